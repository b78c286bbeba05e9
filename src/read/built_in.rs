//! Pieces by name.

use std::path::Path;

use super::input::{is_piece_file, read_bytes, stem};
use super::limits::PIECE_BYTES;
use super::{Loader, betza, piece_file};
use crate::error::{Error, Result, nearest};
use crate::message::{message, option, setting};
use crate::rules::{Move, Piece};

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
    "xiangqi-horse",
    "robot",
    "wazir",
    "ferz",
    "alfil",
    "dabbaba",
    "nightrider",
    "grid6",
    "grid26"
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
        if let Some((_, source)) = BUILT_IN.iter().find(|(known, _)| *known == wanted) {
            return Self::from_toml(source);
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
        BUILT_IN.iter().map(|(name, _)| *name)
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
