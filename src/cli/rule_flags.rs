//! The flags that describe rules.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::ValueEnum;
use tablewalk::{AnyRules, Board, Corners, Legend, Loader, Piece, Rules, Wrap, parse_sizes};

use super::failure::{in_file, usage};
use super::output::{extension, note, read_input};
use crate::render::describe;

#[derive(clap::Args)]
#[command(next_help_heading = "Rules")]
#[group(id = "rules")]
pub struct RuleFlags {
    /// Open boards: 8, 8x12 (rows x columns), 5..200, 10..100:10, or a comma list
    #[arg(short = 'n', long, value_name = "SIZES")]
    size: Option<String>,

    /// A board from a Moving AI, text or number map; - is standard input
    #[arg(long, value_name = "FILE", conflicts_with = "size")]
    map: Option<PathBuf>,

    /// A built-in piece, leaper:A,B, or a .toml file [default with -n: red-knight]
    #[arg(long)]
    piece: Option<String>,

    /// Moves in priority order, each [NAME:]ROWS,COLS[@COST]
    #[arg(long, value_name = "LIST", conflicts_with = "piece", allow_hyphen_values = true)]
    moves: Option<String>,

    /// When a diagonal step may pass a wall's corner [default: the piece's rule]
    #[arg(long, value_name = "WHEN", ignore_case = true)]
    cut_corners: Option<CornersFlag>,

    /// Join opposite edges of the board
    #[arg(long, value_name = "EDGES", ignore_case = true)]
    wrap: Option<WrapFlag>,

    /// The cost of entering each symbol of the map: '.=1,S=5,T=wall', or numbers
    #[arg(long, value_name = "LEGEND", allow_hyphen_values = true)]
    terrain: Option<String>,

    /// What a turn on the spot costs, for a piece with headings
    #[arg(long, value_name = "COST", allow_hyphen_values = true)]
    turn_cost: Option<String>,

    /// A cost for each step, by the square that it leaves: .w, .npy or JSON
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,

    /// Changed steps and links: two squares and a cost a line
    #[arg(long, value_name = "FILE")]
    edges: Option<PathBuf>,

    /// A graph in place of a board and a piece: an edge list, or DIMACS
    #[arg(long, value_name = "FILE")]
    graph: Option<PathBuf>,

    /// Let each edge of --edges or --graph go both ways
    #[arg(long)]
    both_ways: bool,

    /// Round every cost to N decimals [default: up to 9 are kept, and more become 6]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(0..=9))]
    decimals: Option<u32>,
}

#[derive(Clone, Copy, ValueEnum)]
enum CornersFlag {
    Never,
    OneSide,
    Always,
}

#[derive(Clone, Copy, ValueEnum)]
enum WrapFlag {
    Horizontal,
    Vertical,
    Both,
}

/// A built-in name, `leaper:A,B`, or a piece file.
pub fn piece_from(loader: &mut Loader, name: &str) -> Result<Piece> {
    let piece = loader.piece(name);
    let path = Path::new(name);
    if extension(path) == "toml" { piece.map_err(in_file(path)) } else { Ok(piece?) }
}

pub fn show_notes(loader: &mut Loader) {
    loader.take_notes().iter().for_each(|assumed| note(format_args!("note: {assumed}")));
}

impl RuleFlags {
    /// Each flag that describes a board or a piece, if it is given.
    fn board_flags(&self) -> impl Iterator<Item = &'static str> {
        let flags = [
            ("-n", self.size.is_some()),
            ("--map", self.map.is_some()),
            ("--piece", self.piece.is_some()),
            ("--moves", self.moves.is_some()),
            ("--cut-corners", self.cut_corners.is_some()),
            ("--wrap", self.wrap.is_some()),
            ("--terrain", self.terrain.is_some()),
            ("--turn-cost", self.turn_cost.is_some()),
            ("--weights", self.weights.is_some()),
            ("--edges", self.edges.is_some()),
        ];
        flags.into_iter().filter_map(|(flag, is_given)| is_given.then_some(flag))
    }

    pub fn any_given(&self) -> bool {
        self.board_flags().next().is_some()
            || self.graph.is_some()
            || self.both_ways
            || self.decimals.is_some()
    }

    /// Whether the piece is the red knight only because none was named.
    pub fn has_default_piece(&self) -> bool {
        self.size.is_some() && self.piece.is_none() && self.moves.is_none()
    }

    /// The files that the flags read.
    pub fn inputs(&self) -> impl Iterator<Item = &Path> {
        let files =
            [&self.map, &self.weights, &self.edges, &self.graph].into_iter().filter_map(Option::as_deref);
        files.chain(self.piece.as_deref().map(Path::new))
    }

    /// The rules for each board, or the graph.
    pub fn all(&self) -> Result<Vec<AnyRules>> {
        self.refuse_clashes()?;
        let mut loader = self.loader()?;
        let all = match &self.graph {
            Some(path) if path == "-" => loader
                .parse_graph(&read_input(path)?)
                .map(|graph| vec![graph.named("stdin").into()])
                .map_err(in_file(path)),
            Some(path) => loader.graph(path).map(|graph| vec![graph.into()]).map_err(in_file(path)),
            None => self.each_board(&mut loader),
        };
        show_notes(&mut loader);
        all
    }

    /// The rules, for a command that takes one board.
    pub fn one(&self) -> Result<AnyRules> {
        let [rules] = self
            .all()?
            .try_into()
            .map_err(|_| usage("this command takes one board; give -n a single size"))?;
        Ok(rules)
    }

    fn refuse_clashes(&self) -> Result<()> {
        if let (Some(_), Some(flag)) = (&self.graph, self.board_flags().next()) {
            return Err(usage(format!(
                "a graph takes the place of a board and a piece, so {flag} has no meaning beside --graph; leave one out"
            )));
        }
        let clashes = [
            (
                self.both_ways && self.graph.is_none() && self.edges.is_none(),
                "--both-ways is about the edges of a file; use it with --edges or --graph",
            ),
            (
                self.turn_cost.is_some() && self.weights.is_some(),
                "weights give turns their costs too, as each square's fifth number; leave out --turn-cost",
            ),
            (
                self.size.is_some() && self.terrain.is_some(),
                "--terrain gives costs to a map's symbols; use it with --map",
            ),
            (
                self.inputs().filter(|path| *path == "-").count() > 1,
                "only one file can be standard input; name the others",
            ),
        ];
        clashes.into_iter().find(|(is_so, _)| *is_so).map_or(Ok(()), |(_, why)| Err(usage(why)))
    }

    fn loader(&self) -> Result<Loader> {
        let loader = Loader::new().both_ways(self.both_ways);
        Ok(if let Some(decimals) = self.decimals { loader.decimals(decimals)? } else { loader })
    }

    fn each_board(&self, loader: &mut Loader) -> Result<Vec<AnyRules>> {
        let piece = self.piece(loader)?;
        let wrap = match self.wrap {
            None => Wrap::None,
            Some(WrapFlag::Horizontal) => Wrap::Horizontal,
            Some(WrapFlag::Vertical) => Wrap::Vertical,
            Some(WrapFlag::Both) => Wrap::Both,
        };
        let boards = self.boards(loader)?;
        if self.weights.is_some() && boards.len() > 1 {
            return Err(usage("weights are for the squares of one board; give -n a single size"));
        }
        // Standard input can be read only once, and a range has many boards.
        let piped = [&self.weights, &self.edges]
            .into_iter()
            .flatten()
            .find(|path| *path == "-")
            .map(|path| read_input(path))
            .transpose()?;
        let of_board = |board| {
            let mut rules = Rules::new(board, piece.clone()).with_wrap(wrap);
            if let Some(path) = &self.weights {
                let read = if let Some(bytes) = piped.as_ref().filter(|_| path == "-") {
                    loader.parse_weights(rules, bytes)
                } else {
                    loader.weights(rules, path)
                };
                rules = read.map_err(in_file(path))?;
            }
            if let Some(path) = &self.edges {
                let read = if let Some(bytes) = piped.as_ref().filter(|_| path == "-") {
                    loader.parse_edges(rules, bytes)
                } else {
                    loader.edges(rules, path)
                };
                rules = read.map_err(in_file(path))?;
            }
            Ok(rules.into())
        };
        boards.into_iter().map(of_board).collect()
    }

    fn piece(&self, loader: &mut Loader) -> Result<Piece> {
        let mut piece = match (&self.piece, &self.moves) {
            (Some(name), _) => piece_from(loader, name)?,
            (None, Some(list)) => loader.moves(list)?,
            (None, None) if self.map.is_some() => {
                return Err(usage(
                    "a map does not say how one moves on it; add --piece (grid4 or octile, say) or --moves",
                ));
            }
            (None, None) => Piece::named("red-knight")?,
        };
        if let Some(cost) = &self.turn_cost {
            piece = piece.with_turn_cost(loader.cost(cost)?)?;
        }
        Ok(match self.cut_corners {
            None => piece,
            Some(CornersFlag::Never) => piece.with_corners(Corners::Never),
            Some(CornersFlag::OneSide) => piece.with_corners(Corners::OneSide),
            Some(CornersFlag::Always) => piece.with_corners(Corners::Always),
        })
    }

    fn legend(&self, loader: &mut Loader) -> Result<Legend> {
        Ok(loader.legend(self.terrain.as_deref().unwrap_or_default())?)
    }

    fn boards(&self, loader: &mut Loader) -> Result<Vec<Board>> {
        let legend = self.legend(loader)?;
        match (&self.size, &self.map) {
            (Some(sizes), _) => {
                parse_sizes(sizes)?.into_iter().map(|(rows, cols)| Ok(Board::open(rows, cols)?)).collect()
            }
            (None, Some(path)) if path == "-" => {
                Ok(vec![loader.parse_map(std::io::stdin(), &legend).map_err(in_file(path))?.named("stdin")])
            }
            (None, Some(path)) => Ok(vec![loader.map(path, &legend).map_err(in_file(path))?]),
            (None, None) => Err(usage("no board is given; add -n SIZES, --map FILE or --graph FILE")),
        }
    }

    /// What a table of these rules is called.
    pub fn file_name(&self, rules: &AnyRules) -> Result<String> {
        let legend = self.legend(&mut self.loader()?)?;
        Ok(describe::file_name(rules, &legend, self.both_ways, self.decimals))
    }
}
