//! What a description means: which options go together, and the rules that they make.

use super::input::is_piece_file;
use super::limits::PIECE_BYTES;
use super::{Description, Input, Loader, piece_file};
use crate::cost::Cost;
use crate::error::{Error, Result};
use crate::limits::MAX_LEVEL;
use crate::message::{Message, message, option, setting};
use crate::rules::{AnyRules, Frame, Hex, Piece, Rules};
use crate::space::Prices;

/// An option, and those of which it needs one.
const NEEDS: [(&str, &[&str]); 10] = [
    ("metres", &["map"]),
    ("cube", &["size"]),
    ("layer", &["map"]),
    ("cell", &["map"]),
    ("terrain", &["map"]),
    ("both-ways", &["edges", "graph"]),
    ("one-way", &["edges", "graph"]),
    ("columns", &["graph"]),
    ("weight", &["graph"]),
    ("graph-format", &["graph"]),
];

/// Two options that cannot go together, and why.
const CLASHES: [(&str, &str, &str); 6] = [
    ("metres", "weights", "weights give each step a cost in their own unit"),
    ("both-ways", "one-way", "each says which ways edges go"),
    ("footprint", "radius", "each gives the piece its size"),
    ("size", "map", "each gives the board"),
    ("piece", "moves", "each says how to move"),
    ("weights", "turn-cost", "weights give turns their costs too, as each square's fifth number"),
];

/// The options that a graph takes.
const OF_GRAPHS: [&str; 9] =
    ["graph", "columns", "weight", "graph-format", "both-ways", "one-way", "decimals", "layout", "encoding"];

/// The pieces that would take some steps of two hexagons, or lack some of one.
const OF_SQUARES: [&str; 4] = ["king", "grid4", "grid8", "octile"];

/// The `weight` that names no column.
const NO_WEIGHT: &str = "none";

impl Description {
    /// Fails unless its options go together. It reads no file.
    pub fn check(&self) -> Result<()> {
        let has = |key: &str| match key {
            "cube" => self.cube == Some(true),
            "metres" => self.metres == Some(true),
            "both-ways" => self.both_ways == Some(true),
            "one-way" => self.one_way == Some(true),
            "weight" => self.weight.as_ref().is_some_and(|name| name != NO_WEIGHT),
            _ => self.given().any(|given| given == key),
        };
        let one_of = |keys: &[&'static str]| -> Message {
            keys[1..].iter().fold(option(keys[0]), |list, key| message!("{} or {}", list, option(key)))
        };
        let of_boards = self.given().find(|key| has("graph") && !OF_GRAPHS.contains(key));
        let clash = of_boards.map(|key| ("graph", key, "a graph takes the place of a board and a piece"));
        let problem = if let Some((first, second, why)) =
            clash.or(CLASHES.into_iter().find(|&(first, second, _)| has(first) && has(second)))
        {
            message!("{}, so leave out {} or {}", why, option(second), option(first))
        } else if !["size", "map", "graph"].into_iter().any(has) {
            message!("no board is given; give one of {}", one_of(&["size", "map", "graph"]))
        } else if let Some((key, needed)) =
            NEEDS.into_iter().find(|&(key, needed)| has(key) && !needed.iter().any(|key| has(key)))
        {
            let hint = match key {
                "weight" => message!("; a board takes {}", option("weights")),
                _ => "".into(),
            };
            message!("{} needs {}{}", option(key), one_of(needed), hint)
        } else if self.files().filter(|path| *path == "-").count() > 1 {
            "only one file can be standard input; name the others".into()
        } else {
            return Ok(());
        };
        Err(Error::Options { problem })
    }

    /// The rules for each piece on each board, or the graph. `note` gets what was assumed, skipped or rounded, even before an error.
    pub fn rules(&self, note: impl FnMut(Message)) -> Result<Vec<AnyRules>> {
        self.check()?;
        let read = |loader: &mut Loader| match &self.graph {
            Some(graph) => loader.graph_of(graph).map(|mut graph| {
                graph.is_undirected |= self.is_undirected || loader.both_ways == Some(true);
                vec![graph.into()]
            }),
            None => self.each_board(loader),
        };
        let mut loader = self.loader()?;
        let mut all = read(&mut loader);
        // How finely to round is known only once the dearest cost is.
        if let Some(finer) = loader.rounding.finer().filter(|_| all.is_ok()) {
            loader = Loader { rounding: finer, ..self.loader()? };
            all = read(&mut loader);
        }
        while loader.rounding.count > 0
            && let Some(coarser) = excess_figures(&all).and_then(|fewer| loader.rounding.coarser(fewer))
        {
            loader = Loader { rounding: coarser, ..self.loader()? };
            all = read(&mut loader);
        }
        loader.take_notes().into_iter().for_each(note);
        all
    }

    /// A loader that reads as its options say.
    #[doc(hidden)]
    pub fn loader(&self) -> Result<Loader> {
        let both_ways = self.both_ways.or(self.one_way.filter(|&one_way| one_way).map(|_| false));
        let (xy, encoding, graph_format, layers) =
            (self.xy, self.encoding, self.graph_format, self.layer.clone().unwrap_or_default());
        let loader = Loader { both_ways, xy, encoding, graph_format, layers, ..Loader::new() };
        let loader = loader.metres(self.metres == Some(true)).fractions(&self.fractions);
        let mut loader = self.columns.iter().try_fold(loader, |loader, columns| loader.columns(columns))?;
        if let Some(name) = &self.weight {
            loader = loader.weight(Some(&**name).filter(|&name| name != NO_WEIGHT));
        }
        self.decimals.into_iter().try_fold(loader, Loader::decimals)
    }

    fn each_board(&self, loader: &mut Loader) -> Result<Vec<AnyRules>> {
        let boards = self.boards(loader)?;
        let (hex, frame) = boards.first().map_or((None, None), |board| (board.hex, board.frame));
        let pieces = match &self.piece {
            Some(pieces) => pieces
                .iter()
                .map(|piece| self.piece(Some(piece), (hex, frame), loader))
                .collect::<Result<_>>()?,
            None => vec![self.piece(None, (hex, frame), loader)?],
        };
        if self.weights.is_some() && boards.len() > 1 {
            return Err(Error::Options {
                problem: message!(
                    "weights are for the squares of one board; give {} a single size",
                    option("size")
                ),
            });
        }
        let mut all = Vec::new();
        for board in boards {
            for (board, piece) in std::iter::repeat_n(board, pieces.len()).zip(&pieces) {
                let rules = Rules::new(board, piece.clone()).with_wrap(self.wrap.unwrap_or_default());
                let rules = self
                    .weights
                    .iter()
                    .try_fold(rules, |rules, weights| loader.with_weights(rules, weights))?;
                rules.check()?;
                all.push(
                    self.edges.iter().try_fold(rules, |rules, edges| loader.with_edges(rules, edges))?.into(),
                );
            }
        }
        Ok(all)
    }

    fn piece(
        &self,
        given: Option<&Input>,
        (hex, frame): (Option<Hex>, Option<Frame>),
        loader: &mut Loader,
    ) -> Result<Piece> {
        let mut piece = match (given, &self.moves, hex) {
            (Some(Input::Path(name)), _, Some(hex)) if name.as_os_str().eq_ignore_ascii_case("hex") => {
                Ok(hex.piece())
            }
            (Some(Input::Path(name)), _, Some(_))
                if OF_SQUARES.iter().any(|known| name.as_os_str().eq_ignore_ascii_case(known)) =>
            {
                let problem = message!(
                    "its steps are to the neighbours of a square; on hexagons use {}",
                    setting("piece", "hex")
                );
                Err(Error::invalid("piece for this board", &name.to_string_lossy(), problem))
            }
            (Some(Input::Path(name)), ..) if !is_piece_file(name) => Piece::named(&name.to_string_lossy()),
            (Some(file), ..) => file.parse(PIECE_BYTES, |bytes, name| {
                piece_file::parse(bytes, name, loader.encoding, &mut loader.rounding)
            }),
            (None, Some(list), _) => loader.moves(list),
            (None, None, Some(hex)) => Ok(hex.piece()),
            (None, None, None) if self.map.is_none() => Piece::named("red-knight"),
            (None, None, None) => {
                let [map, piece, moves] = ["map", "piece", "moves"].map(option);
                let problem =
                    message!("{} needs {} or {}, such as {}", map, piece, moves, setting("piece", "grid4"));
                Err(Error::Options { problem })
            }
        }?;
        if let Some(cost) = &self.turn_cost {
            // A move's cost is counted in squares, and a turn's is given in the unit of distances.
            let (top, bottom) = frame.map_or((1, 1), |frame| frame.side.to_fraction());
            let in_squares =
                loader.cost(cost)?.product(Cost::from_fraction(bottom.cast_signed(), top.cast_unsigned())?);
            piece = piece.with_turn_cost(in_squares.ok_or(Error::CostOverflow)?)?;
        }
        Ok(self.cut_corners.into_iter().fold(piece, Piece::with_corners))
    }
}

/// By how many figures the sums of some rules are too long, if they are.
fn excess_figures(all: &Result<Vec<AnyRules>>) -> Option<u32> {
    let excess = |rules: &AnyRules| {
        let Ok(prices) = Prices::new(rules) else { return Some(1) };
        let dearest = prices.bounds().into_iter().map(|cost| i128::from(cost).abs()).max()?;
        let times = dearest * i128::from(rules.numbering().states()) / i128::from(MAX_LEVEL);
        // That is only a bound, and a cycle of zero cost lengthens every sum, so the graph has the last word.
        let overflows =
            (times > 0 || prices.bounds()[0] <= 0) && matches!(rules.graph(), Err(Error::CostOverflow));
        overflows.then(|| 1 + times.checked_ilog10().unwrap_or(0))
    };
    match all {
        Ok(all) => all.iter().filter_map(excess).max(),
        Err(error) => matches!(error.without_file(), Error::CostOverflow).then_some(1),
    }
}
