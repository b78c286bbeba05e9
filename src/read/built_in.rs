//! Pieces by name.

use super::piece_file;
use crate::error::{Error, Result, nearest};
use crate::rules::Move;
use crate::rules::Piece;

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
    "robot"
];

impl Piece {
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
        let hint = nearest(&wanted, BUILT_IN.iter().map(|(name, _)| *name))
            .map(|known| format!("did you mean {known}? "));
        let choices =
            format!("choose one of {}, or leaper:A,B", Vec::from_iter(Self::built_in_names()).join(", "));
        Err(Error::invalid("piece", name, hint.unwrap_or_default() + &choices))
    }

    /// The names that [`Piece::named`] knows, beside `leaper:A,B`.
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        BUILT_IN.iter().map(|(name, _)| *name)
    }
}
