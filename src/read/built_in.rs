//! Pieces by name.

use std::path::Path;

use self::Moves::{Around, Listed};
use super::input::{is_piece_file, read_bytes, stem};
use super::limits::PIECE_BYTES;
use super::{Loader, betza, piece_file};
use crate::error::{Error, Result, nearest};
use crate::message::{message, option, setting};
use crate::rules::Corners::{self, Always, Never};
use crate::rules::{Move, Piece};

/// A built-in piece's moves, as `--moves` takes them.
enum Moves {
    Listed(&'static str),
    /// Each in every direction, and all clockwise from straight up.
    Around(&'static str),
}

const EIGHT: &str = "U:-1,0 UR:-1,1 R:0,1 DR:1,1 D:1,0 DL:1,-1 L:0,-1 UL:-1,-1";
const OCTILE: &str = "U:-1,0 UR:-1,1@sqrt2 R:0,1 DR:1,1@sqrt2 D:1,0 DL:1,-1@sqrt2 L:0,-1 UL:-1,-1@sqrt2";
const TWENTY_SIX: &str = "U:0,-1,0 UR:0,-1,1 R:0,0,1 DR:0,1,1 D:0,1,0 DL:0,1,-1 L:0,0,-1 UL:0,-1,-1 \
    A:1,0,0 AU:1,-1,0 AUR:1,-1,1 AR:1,0,1 ADR:1,1,1 AD:1,1,0 ADL:1,1,-1 AL:1,0,-1 AUL:1,-1,-1 \
    B:-1,0,0 BU:-1,-1,0 BUR:-1,-1,1 BR:-1,0,1 BDR:-1,1,1 BD:-1,1,0 BDL:-1,1,-1 BL:-1,0,-1 BUL:-1,-1,-1";

const BUILT_IN: &[(&str, Moves, Corners)] = &[
    ("red-knight", Listed("UL:-2,-1 UR:-2,1 R:0,2 LR:2,1 LL:2,-1 L:0,-2"), Always),
    ("grid4", Listed("U:-1,0 R:0,1 D:1,0 L:0,-1"), Always),
    ("grid8", Listed(EIGHT), Never),
    ("octile", Listed(OCTILE), Never),
    ("king", Listed(EIGHT), Always),
    ("knight", Around("1,2"), Always),
    ("camel", Around("1,3"), Always),
    ("zebra", Around("2,3"), Always),
    ("giraffe", Around("1,4"), Always),
    ("antelope", Around("3,4"), Always),
    ("fiveleaper", Around("0,5 3,4"), Always),
    ("rook", Around("0,1*"), Always),
    ("bishop", Around("1,1*"), Always),
    ("queen", Around("0,1* 1,1*"), Always),
    ("xiangqi-horse", Around("-2,1!-1,0"), Always),
    ("robot", Listed("F:-1,0 CW:0,0^1 CCW:0,0^-1"), Always),
    ("wazir", Around("1,0"), Always),
    ("ferz", Around("1,1"), Always),
    ("alfil", Around("2,2"), Always),
    ("dabbaba", Around("2,0"), Always),
    ("nightrider", Around("2,1*"), Always),
    ("grid6", Listed("U:0,-1,0 R:0,0,1 D:0,1,0 L:0,0,-1 A:1,0,0 B:-1,0,0"), Always),
    ("grid26", Listed(TWENTY_SIX), Always),
];

impl Piece {
    /// A built-in piece; `leaper:A,B`, or `leaper:A,B,C` in three dimensions; or Betza's notation, as in `betza:WfF`.
    ///
    /// For hexagons, see [`Hex::piece`](crate::Hex::piece).
    pub fn named(name: &str) -> Result<Self> {
        let wanted = name.trim().to_lowercase().replace(['_', ' '], "-");
        if let Some((_, notation)) = name.trim().split_once(':').filter(|_| wanted.starts_with("betza:")) {
            let moves =
                betza::moves(notation.trim()).map_err(|problem| Error::invalid("piece", name, problem))?;
            return Self::new(&format!("betza:{}", notation.trim()), moves);
        }
        if let Some(sides) = wanted.strip_prefix("leaper:") {
            let side = |digits: &str| digits.parse::<i32>().ok().filter(|&side| side >= 0);
            let (name, mut moves) = match sides.split(',').map(side).collect::<Vec<_>>()[..] {
                [Some(a), Some(b)] => {
                    (format!("leaper:{a},{b}"), piece_file::in_every_direction(&Move::leap(a, b)))
                }
                [Some(a), Some(b), Some(c)] => {
                    (format!("leaper:{a},{b},{c}"), piece_file::through_floors(&Move::leap(b, c).climbing(a)))
                }
                _ => {
                    return Err(Error::invalid(
                        "piece",
                        name,
                        "write two whole numbers, as in leaper:1,2, or three for floors",
                    ));
                }
            };
            piece_file::sort_clockwise(&mut moves);
            return Self::new(&name, moves);
        }
        if let Some((name, given @ (Listed(list) | Around(list)), corners)) =
            BUILT_IN.iter().find(|(known, ..)| *known == wanted)
        {
            let listed = Self::from_moves(list)?;
            let mut moves = listed.moves().to_vec();
            if let Around(_) = given {
                moves = moves.iter().flat_map(piece_file::in_every_direction).collect();
                piece_file::sort_clockwise(&mut moves);
            }
            return Ok(Self::of_moves(name, moves, listed.has_headings())?.with_corners(*corners));
        }
        if wanted == "hex" {
            let problem =
                message!("it needs a board of hexagons; say how they lie, as in {}", setting("hex", "odd-r"));
            return Err(Error::invalid("piece", name, problem));
        }
        let hint = nearest(&wanted, Self::built_in_names()).map(|known| format!("did you mean {known}? "));
        let problem = message!(
            "{}choose one of {}, hex or leaper:A,B; or describe it with {}, a .toml piece file, or Betza's notation, as in betza:WfF",
            hint.unwrap_or_default(),
            Vec::from_iter(Self::built_in_names()).join(", "),
            option("moves")
        );
        Err(Error::invalid("piece", name, problem))
    }

    /// The names of the built-in pieces for squares. `grid6` and `grid26` need floors.
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        BUILT_IN.iter().map(|(name, ..)| *name)
    }
}

impl Loader {
    /// A name that [`Piece::named`] takes, or the path of a `.toml` file.
    pub fn piece(&mut self, name: &str) -> Result<Piece> {
        let path = Path::new(name);
        if !is_piece_file(path) {
            return Piece::named(name);
        }
        piece_file::parse(&read_bytes(path, PIECE_BYTES)?, &stem(path), self.encoding, &mut self.rounding)
    }
}
