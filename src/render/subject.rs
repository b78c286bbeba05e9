//! What some figures or a picture are about, in words that tell it from the others beside it.

use std::collections::{BTreeMap, BTreeSet};

use tablewalk::{AnyRules, Corners, Cost, Hex, Piece, Wrap};

use super::describe::{additions, joined, moves_in_words, size_flag, tag};
use super::text::counted;

#[derive(Clone)]
pub struct Subject {
    /// `graph` for a graph.
    pub piece: String,
    /// The name of the map or the graph.
    pub map: Option<String>,
    /// The piece, and what sets it apart from others of its name.
    variant: String,
    /// What to add to that if other rules would have the same words.
    distinction: String,
    /// The shape of its board, if its series has boards of several.
    family: String,
    /// The piece's moves in words, or a graph's edges.
    pub moves: String,
    /// Any floors, the rows and the columns; empty for a graph.
    sides: Vec<u32>,
    pub hex: Option<Hex>,
    /// What stands for n: the side that grows in a range of strips, or else the longest; or a graph's nodes.
    pub side: u32,
    is_strip: bool,
    /// Which component it is, among several that are shown.
    pub component: Option<u32>,
}

impl Subject {
    pub fn of(any: &AnyRules) -> Self {
        let named = |name: &str| Some(name.to_owned()).filter(|name| !name.is_empty());
        let Some(rules) = any.as_board() else {
            let (map, nodes) = any.as_graph().map_or((None, 0), |graph| (named(graph.name()), graph.nodes()));
            return Self {
                piece: "graph".into(),
                map,
                variant: "graph".into(),
                distinction: format!("{:04x}", any.fingerprint() as u16),
                family: String::new(),
                moves: counted(
                    any.as_graph().map_or(0, |graph| graph.edges().count() as u64),
                    "one-way edge",
                ),
                sides: Vec::new(),
                hex: None,
                side: nodes,
                is_strip: false,
                component: None,
            };
        };
        let board = rules.board();
        let piece = rules.piece();
        let turn_cost = piece
            .moves()
            .iter()
            .find(|each| each.offset() == (0, 0) && each.climb() == 0)
            .map(|turn| turn.cost());
        let with_our_turns = |known: Piece| {
            turn_cost.and_then(|cost| known.clone().with_turn_cost(cost).ok()).unwrap_or(known)
        };
        let known = Piece::named(piece.name())
            .ok()
            .map(with_our_turns)
            .filter(|known| known.moves() == piece.moves());
        let mut variant = match &known {
            None if piece.name() == "moves" && piece.move_list().len() <= 40 => piece.move_list(),
            None if piece.name() == "moves" => format!("moves {}", tag(piece, Wrap::None, "")),
            _ => piece.name().into(),
        };
        if let Some(cost) = turn_cost.filter(|&cost| cost != Cost::ONE) {
            variant += &format!(" (turn cost: {})", cost.as_written());
        }
        if piece.corners() != known.map_or(Corners::Always, |known| known.corners()) {
            variant += &format!(" (cuts corners: {})", piece.corners());
        }
        if rules.wrap() != Wrap::None {
            variant += &format!(" (wrap: {})", rules.wrap());
        }
        variant.extend(board.hex().map(|hex| format!(" ({hex})")));
        if let Some(what) = additions(rules) {
            variant += &format!(" ({what} {:04x})", any.fingerprint() as u16);
        }
        let entries = || board.open_squares().filter_map(|square| board.entry_cost(square));
        let distinction = match entries().min().zip(entries().max()) {
            _ if board.name().is_empty()
                && entries().filter(|&cost| cost == Cost::ONE).count() as u32
                    == any.numbering().sides().iter().product::<u32>() =>
            {
                tag(piece, Wrap::None, "")[..4].into()
            }
            Some((least, most)) if least < most => {
                format!("terrain {least} to {most}, {:04x}", any.fingerprint() as u16)
            }
            _ => format!("{:04x}", any.fingerprint() as u16),
        };
        Self {
            distinction,
            family: String::new(),
            moves: moves_in_words(piece, board.hex()),
            piece: piece.name().into(),
            map: named(board.name()),
            variant,
            sides: any.numbering().sides(),
            is_strip: false,
            component: None,
            hex: board.hex(),
            side: any.numbering().sides().into_iter().fold(0, u32::max),
        }
    }

    pub fn is_graph(&self) -> bool {
        self.sides.is_empty()
    }

    /// Makes it of only some pairs, which these words name.
    pub fn narrow(&mut self, part: &str) {
        self.variant += &format!(" ({part})");
    }

    /// The board's place in a sequence, if it is a square, a cube, or one of a range of strips.
    pub fn n(&self) -> Option<u32> {
        (!self.is_graph() && (self.is_strip || self.sides.iter().all(|&side| side == self.side)))
            .then_some(self.side)
    }

    /// Boards of one series differ only in size.
    pub fn series(&self) -> String {
        let word = if self.is_graph() { "" } else { " on" };
        let variant = self.variant.clone()
            + &self.component.map(|number| format!(" (component {number})")).unwrap_or_default();
        self.map.as_ref().map_or_else(|| variant.clone(), |map| format!("{variant}{word} {map}"))
    }

    /// Boards of one line grow steadily, so that a chart against n can join them.
    pub fn line(&self) -> String {
        self.series() + &self.family
    }

    /// As `-n` takes it; or a graph's nodes.
    pub fn size(&self) -> String {
        if self.is_graph() { self.side.to_string() } else { size_flag(&self.sides) }
    }

    pub fn title(&self) -> String {
        match self.is_graph() {
            true => format!("{}, {}", self.series(), counted(self.side.into(), "node")),
            false => format!(
                "{}{} {}",
                self.series(),
                if self.map.is_some() { "," } else { " on" },
                joined(&self.sides, " x ")
            ),
        }
    }
}

/// Gives different rules different series, and each shape of board a line of its own.
pub fn tell_apart<'a>(subjects: impl Iterator<Item = &'a mut Subject>) {
    for mut namesakes in by_series(subjects) {
        if BTreeSet::from_iter(namesakes.iter().map(|subject| &subject.distinction)).len() > 1 {
            namesakes
                .iter_mut()
                .for_each(|subject| subject.variant += &format!(" ({})", subject.distinction));
        }
        by_series(namesakes.into_iter()).for_each(name_families);
    }
}

fn by_series<'a>(
    subjects: impl Iterator<Item = &'a mut Subject>,
) -> impl Iterator<Item = Vec<&'a mut Subject>> {
    let mut groups: BTreeMap<String, Vec<&mut Subject>> = BTreeMap::new();
    subjects.for_each(|subject| groups.entry(subject.series()).or_default().push(subject));
    groups.into_values()
}

fn name_families(series: Vec<&mut Subject>) {
    let sizes = Vec::from_iter(BTreeSet::from_iter(series.iter().map(|subject| subject.sides.clone())));
    let varies = |&axis: &usize| {
        sizes.iter().any(|other| other.len() != sizes[0].len() || other[axis] != sizes[0][axis])
    };
    if let [axis] = Vec::from_iter((0..sizes[0].len()).filter(varies))[..] {
        for subject in series {
            (subject.side, subject.is_strip) = (subject.sides[axis], true);
            let or_n = |(at, side): (usize, &u32)| if at == axis { "n".into() } else { side.to_string() };
            subject.family =
                format!(", {}", Vec::from_iter(subject.sides.iter().enumerate().map(or_n)).join(" x "));
        }
        return;
    }
    let grows = |[small, large]: &[Vec<u32>; 2]| {
        small.len() == large.len()
            && small.iter().zip(large).all(|(small, large)| small <= large)
            && small.iter().max() < large.iter().max()
    };
    if sizes.array_windows().all(grows) {
        return;
    }
    for subject in series.into_iter().filter(|subject| size_flag(&subject.sides).contains('x')) {
        let sides = &subject.sides;
        let is_alike = |other: &&Vec<u32>| {
            let in_step = |(&ours, &theirs)| {
                u64::from(ours) * u64::from(other[0]) == u64::from(theirs) * u64::from(sides[0])
            };
            other.len() == sides.len() && sides.iter().zip(*other).all(in_step)
        };
        let mut alike = sizes.iter().filter(is_alike);
        let or_n = |&side: &u32| if side == subject.side { "n".into() } else { side.to_string() };
        subject.family = match (alike.next(), alike.next()) {
            (Some(least), Some(_)) => format!(", shaped as {}", joined(least, " x ")),
            _ => format!(", {}", Vec::from_iter(sides.iter().map(or_n)).join(" x ")),
        };
    }
}
