//! The flags that describe rules, and the file names that rules get.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::ValueEnum;
use tablewalk::internal::parse_sizes;
use tablewalk::{Board, Corners, Legend, Map, Piece, Rules, Wrap};

use super::failure::{in_file, usage};
use super::output::{extension, note};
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
pub fn piece_from(name: &str) -> Result<Piece> {
    let path = Path::new(name);
    if extension(path) == "toml" { Piece::read(path).map_err(in_file(path)) } else { Ok(Piece::named(name)?) }
}

impl RuleFlags {
    pub fn any_given(&self) -> bool {
        let texts = [&self.size, &self.piece, &self.moves, &self.terrain];
        texts.iter().any(|text| text.is_some())
            || self.map.is_some()
            || self.cut_corners.is_some()
            || self.wrap.is_some()
    }

    /// The files that the flags read.
    pub fn inputs(&self) -> impl Iterator<Item = &Path> {
        self.map.as_deref().into_iter().chain(self.piece.as_deref().map(Path::new))
    }

    /// The rules for each board.
    pub fn all(&self) -> Result<Vec<Rules>> {
        let piece = self.piece()?;
        let wrap = match self.wrap {
            None => Wrap::None,
            Some(WrapFlag::Horizontal) => Wrap::Horizontal,
            Some(WrapFlag::Vertical) => Wrap::Vertical,
            Some(WrapFlag::Both) => Wrap::Both,
        };
        Ok(self.boards()?.into_iter().map(|board| Rules::new(board, piece.clone()).with_wrap(wrap)).collect())
    }

    /// The rules, for a command that takes one board.
    pub fn one(&self) -> Result<Rules> {
        let [rules] = self
            .all()?
            .try_into()
            .map_err(|_| usage("this command takes one board; give -n a single size"))?;
        Ok(rules)
    }

    fn piece(&self) -> Result<Piece> {
        let piece = match (&self.piece, &self.moves) {
            (Some(name), _) => piece_from(name)?,
            (None, Some(list)) => Piece::from_moves(list)?,
            (None, None) if self.map.is_some() => {
                return Err(usage(
                    "a map does not say how one moves on it; add --piece (grid4 or octile, say) or --moves",
                ));
            }
            (None, None) => Piece::named("red-knight")?,
        };
        Ok(match self.cut_corners {
            None => piece,
            Some(CornersFlag::Never) => piece.with_corners(Corners::Never),
            Some(CornersFlag::OneSide) => piece.with_corners(Corners::OneSide),
            Some(CornersFlag::Always) => piece.with_corners(Corners::Always),
        })
    }

    fn legend(&self) -> Result<Legend> {
        Ok(self.terrain.as_deref().unwrap_or_default().parse()?)
    }

    fn boards(&self) -> Result<Vec<Board>> {
        match (&self.size, &self.map) {
            (Some(_), _) if self.terrain.is_some() => {
                Err(usage("--terrain gives costs to a map's symbols; use it with --map"))
            }
            (Some(sizes), _) => {
                parse_sizes(sizes)?.into_iter().map(|(rows, cols)| Ok(Board::open(rows, cols)?)).collect()
            }
            (None, Some(path)) => {
                let legend = self.legend()?;
                let map = if path == "-" {
                    Map::from_reader(std::io::stdin(), &legend)
                } else {
                    Map::read(path, &legend)
                };
                let Map { board, notes, .. } = map.map_err(in_file(path))?;
                notes.iter().for_each(|assumed| note(format_args!("note: {assumed}")));
                Ok(vec![if path == "-" { board.named("stdin") } else { board }])
            }
            (None, None) => Err(usage("no board is given; add -n SIZES or --map FILE")),
        }
    }

    /// What a table of these rules is called. Anything but a plain built-in piece adds a tag,
    /// which depends on the flags and not on the map's content, so an edited map keeps its name.
    pub fn file_name(&self, rules: &Rules) -> Result<String> {
        let (board, piece, legend) = (rules.board(), rules.piece(), self.legend()?);
        let safe = |name: &str| -> String {
            let kept = name.chars().map(|c| if c.is_alphanumeric() || "_.+".contains(c) { c } else { '-' });
            let kept: String = kept.skip_while(|c| "-.".contains(*c)).collect();
            kept[..kept.floor_char_boundary(80)].into()
        };
        let mut name = match (board.name(), board.rows(), board.cols()) {
            ("", rows, cols) if rows == cols => format!("{}-{rows}", safe(piece.name())),
            ("", rows, cols) => format!("{}-{rows}x{cols}", safe(piece.name())),
            (map, ..) => format!("{}-{}", safe(map), safe(piece.name())),
        };
        let is_plain =
            describe::is_built_in(piece) && rules.wrap() == Wrap::None && legend == Legend::default();
        if !is_plain || safe(board.name()) != board.name() {
            name +=
                &format!("-{}", describe::tag(piece, rules.wrap(), &format!("{legend} {}", board.name())));
        }
        Ok(name + ".twk")
    }
}
