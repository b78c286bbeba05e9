//! A piece: its moves in priority order, and how it treats corners.

use std::path::Path;

use super::{Corners, Move, piece_file};
use crate::error::{Error, Result};
use crate::{limits, text};

macro_rules! built_in {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("../../data/pieces/", $name, ".toml")))),*] };
}

const BUILT_IN: &[(&str, &str)] = built_in![
    "red-knight",
    "grid4",
    "grid8",
    "octile",
    "king",
    "knight",
    "camel",
    "zebra",
    "giraffe",
    "antelope",
    "fiveleaper",
    "rook",
    "bishop",
    "queen",
    "xiangqi-horse"
];

/// A list of moves in priority order: among shortest paths, the earlier move wins.
///
/// ```
/// use tablewalk::{Move, Piece};
///
/// assert_eq!(Piece::named("leaper:1,2")?.moves(), Piece::named("knight")?.moves());
/// let pawn = Piece::new("pawn", [Move::leap(-1, 0), Move::leap(-2, 0).blocked_by(-1, 0)])?;
/// assert_eq!(pawn.moves()[1].name(), "U2");
/// # Ok::<(), tablewalk::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Piece {
    name: String,
    moves: Vec<Move>,
    corners: Corners,
}

impl Piece {
    /// A piece of your own, which always cuts corners.
    pub fn new(name: &str, moves: impl IntoIterator<Item = Move>) -> Result<Self> {
        let moves: Vec<Move> = moves.into_iter().take(limits::MOVES.most as usize + 1).collect();
        limits::NAME_BYTES.check(name.len() as u64)?;
        limits::MOVES.check(moves.len() as u64)?;
        if moves.is_empty() {
            return Err(Error::invalid("piece", name, "it has no moves; give it at least one"));
        }
        moves.iter().try_for_each(Move::check)?;
        Ok(Self { name: name.into(), moves, corners: Corners::Always })
    }

    /// A built-in piece, or `leaper:A,B`.
    pub fn named(name: &str) -> Result<Self> {
        let wanted = name.trim().to_lowercase().replace(['_', ' '], "-");
        if let Some(sides) = wanted.strip_prefix("leaper:") {
            let side = |digits: &str| digits.parse::<i32>().ok().filter(|&side| side >= 0);
            let (a, b) = sides
                .split_once(',')
                .and_then(|(a, b)| side(a).zip(side(b)))
                .ok_or_else(|| Error::invalid("piece", name, "write two whole numbers, as in leaper:1,2"))?;
            let mut moves = piece_file::in_every_direction(&Move::leap(a, b));
            piece_file::sort_clockwise(&mut moves);
            return Self::new(&format!("leaper:{a},{b}"), moves);
        }
        if let Some((_, source)) = BUILT_IN.iter().find(|(known, _)| *known == wanted) {
            return Self::from_toml(source);
        }
        let likeness = |known: &&str| strsim::normalized_damerau_levenshtein(known, &wanted);
        let nearest = Self::built_in_names().max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
        let hint =
            nearest.filter(|known| likeness(known) >= 0.4).map(|known| format!("did you mean {known}? "));
        let choices = "`tablewalk pieces` lists the built-in ones; leaper:A,B and FILE.toml work too";
        Err(Error::invalid("piece", name, hint.unwrap_or_default() + choices))
    }

    /// The names that [`Piece::named`] knows, beside `leaper:A,B`.
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        BUILT_IN.iter().map(|(name, _)| *name)
    }

    /// A piece from a list such as `UL:-2,-1 R:0,2 dive:3,0@2.5`. Its name is `moves`.
    pub fn from_moves(list: &str) -> Result<Self> {
        let items = list.split(|symbol: char| symbol.is_whitespace() || symbol == ';');
        let moves =
            items.map(|item| item.trim_end_matches(',')).filter(|item| !item.is_empty()).map(str::parse);
        Self::new("moves", moves.collect::<Result<Vec<Move>>>()?)
    }

    /// A piece from the text of a piece file.
    pub fn from_toml(source: &str) -> Result<Self> {
        piece_file::parse(
            text::Lines::new(source.as_bytes(), Path::new("the piece")),
            "custom",
            Self::from_file,
        )
    }

    /// A piece from a piece file. One that gives no name takes the file's.
    pub fn read(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        piece_file::parse(text::open(path, limits::PIECE_BYTES)?, &stem, Self::from_file)
    }

    fn from_file(name: &str, moves: Vec<Move>, corners: Corners) -> Result<Self> {
        Ok(Self::new(name, moves)?.with_corners(corners))
    }

    /// Changes the corner rule.
    #[must_use]
    pub fn with_corners(mut self, corners: Corners) -> Self {
        self.corners = corners;
        self
    }

    /// The name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The moves, in priority order.
    #[inline]
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The corner rule.
    pub fn corners(&self) -> Corners {
        self.corners
    }
}
