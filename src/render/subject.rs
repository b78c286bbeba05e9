//! What some figures or a picture are about, in words that tell it from the others beside it.

use std::collections::{BTreeMap, BTreeSet};

use tablewalk::{AnyRules, Corners, Cost, Piece, Wrap};

use super::describe::{additions, cost_name, tag};
use super::text::counted;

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
    /// The piece's moves in short, or a graph's edges.
    pub moves: String,
    /// Both are 0 for a graph.
    rows_and_cols: (u32, u32),
    /// What stands for n: the longer side, or a graph's nodes.
    pub side: u32,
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
                rows_and_cols: (0, 0),
                side: nodes,
            };
        };
        let board = rules.board();
        let piece = rules.piece();
        let turn_cost = piece.moves().iter().find(|each| each.offset() == (0, 0)).map(|turn| turn.cost());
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
            variant += &format!(" (turn cost: {})", cost_name(cost));
        }
        if piece.corners() != known.map_or(Corners::Always, |known| known.corners()) {
            variant += &format!(" (cuts corners: {})", piece.corners());
        }
        if rules.wrap() != Wrap::None {
            variant += &format!(" (wrap: {})", rules.wrap());
        }
        if let Some(what) = additions(rules) {
            variant += &format!(" ({what} {:04x})", any.fingerprint() as u16);
        }
        let entries = || board.open_squares().filter_map(|square| board.entry_cost(square));
        let distinction = match entries().min().zip(entries().max()) {
            _ if board.name().is_empty()
                && entries().filter(|&cost| cost == Cost::ONE).count() as u32
                    == board.rows() * board.cols() =>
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
            moves: piece.move_list(),
            piece: piece.name().into(),
            map: named(board.name()),
            variant,
            rows_and_cols: (board.rows(), board.cols()),
            side: board.rows().max(board.cols()),
        }
    }

    pub fn is_graph(&self) -> bool {
        self.rows_and_cols.0 == 0
    }

    /// Boards of one series differ only in size.
    pub fn series(&self) -> String {
        let word = if self.is_graph() { "" } else { " on" };
        self.map.as_ref().map_or_else(|| self.variant.clone(), |map| format!("{}{word} {map}", self.variant))
    }

    /// Boards of one line grow steadily, so that a chart against n can join them.
    pub fn line(&self) -> String {
        self.series() + &self.family
    }

    /// `8` or `8x12`, as `-n` takes it; or a graph's nodes.
    pub fn size(&self) -> String {
        match self.rows_and_cols {
            (rows, cols) if rows != cols => format!("{rows}x{cols}"),
            _ => self.side.to_string(),
        }
    }

    pub fn title(&self) -> String {
        match self.rows_and_cols {
            (0, _) => format!("{}, {}", self.series(), counted(self.side.into(), "node")),
            (rows, cols) => {
                format!("{}{} {rows} x {cols}", self.series(), if self.map.is_some() { "," } else { " on" })
            }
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
    let size = |subject: &Subject| subject.rows_and_cols;
    let sizes = Vec::from_iter(BTreeSet::from_iter(series.iter().map(|subject| size(subject))));
    if sizes
        .array_windows()
        .all(|[small, large]| small.1 <= large.1 && small.0.max(small.1) < large.0.max(large.1))
    {
        return;
    }
    for subject in series.into_iter().filter(|subject| size(subject).0 != size(subject).1) {
        let (rows, cols) = size(subject);
        let mut alike = sizes
            .iter()
            .filter(|other| u64::from(other.0) * u64::from(cols) == u64::from(other.1) * u64::from(rows));
        subject.family = match (alike.next(), alike.next()) {
            (Some((rows, cols)), Some(_)) => format!(", shaped as {rows} x {cols}"),
            _ if rows < cols => format!(", {rows} x n"),
            _ => format!(", n x {cols}"),
        };
    }
}
