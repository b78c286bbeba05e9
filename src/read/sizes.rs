//! Lists of board sizes.

use std::collections::HashSet;

use crate::error::{Error, Result};
use crate::limits;
use crate::read::limits::BOARDS;
use crate::rules::Board;
use crate::rules::board::check_size;

/// Reads a comma list of `8`, `8x12`, `3x8x12`, `5..200`, `5..=200`, `5-200`, `10..100:10` and `3x4..20`, each size
/// once. Ranges include both ends. With `are_cubes`, one side stands for three.
pub(super) fn open_boards(text: &str, are_cubes: bool) -> Result<Vec<Board>> {
    let mut boards = Vec::new();
    let mut seen = HashSet::new();
    for item in text.split(',').map(str::trim) {
        let refuse = |problem: &str| Error::invalid("size", item, problem);
        let sides: Vec<_> =
            item.split(['x', 'X', '×']).take(4).map(|side| lengths(side, refuse)).collect::<Result<_>>()?;
        if sides.iter().filter(|side| side.len() > 1).count() > 1 {
            return Err(refuse("only one side can be a range, as in 3x4..20; for squares, write 4..20"));
        }
        for step in 0..sides.iter().map(Vec::len).max().unwrap_or(0) {
            let (floors, rows, cols) =
                match Vec::from_iter(sides.iter().map(|side| side[step % side.len()]))[..] {
                    [side] => (are_cubes.then_some(side), side, side),
                    _ if are_cubes => return Err(refuse("a cube has one length of side; write 8, or 4..12")),
                    [rows, cols] => (None, rows, cols),
                    [floors, rows, cols] => (Some(floors), rows, cols),
                    _ => return Err(refuse(FORMS)),
                };
            if seen.insert((floors, rows, cols)) {
                boards.push(Board::of_size(floors, rows, cols)?);
            }
            BOARDS.check(boards.len() as u64)?;
        }
    }
    Ok(boards)
}

const FORMS: &str = "write 8, 8x12, 3x8x12, 5..200, 10..100:10, 3x4..20, or a comma list of these";

/// One length of a side, or a range of them.
fn lengths(side: &str, refuse: impl Fn(&str) -> Error) -> Result<Vec<u32>> {
    let number = |digits: &str| match digits.trim() {
        digits if digits.is_empty() || !digits.bytes().all(|digit| digit.is_ascii_digit()) => {
            Err(refuse(FORMS))
        }
        digits => match digits.parse::<u32>() {
            Ok(0) => Err(refuse("sizes and steps start at 1")),
            parsed => parsed.map_err(|_| limits::SIDE.exceeded()),
        },
    };
    let (range, step) = side.split_once(':').unwrap_or((side, "1"));
    let Some((first, last)) = ["..=", "..", "-"].iter().find_map(|dots| range.split_once(dots)) else {
        return Ok(vec![number(side)?]);
    };
    let (first, last) = (number(first)?, number(last)?);
    if first > last {
        return Err(refuse(&format!("a range runs upwards; write {last}..{first}")));
    }
    Ok((first..=last).step_by(number(step)? as usize).take(BOARDS.most as usize + 1).collect())
}

impl Board {
    /// An open board, where `rows` are those of one floor.
    pub(super) fn of_size(floors: Option<u32>, rows: u32, cols: u32) -> Result<Self> {
        check_size(rows, cols)?;
        limits::SQUARES.check(u64::from(floors.unwrap_or(1)) * u64::from(rows * cols))?;
        floors.into_iter().try_fold(Self::open(floors.unwrap_or(1) * rows, cols)?, Self::with_floors)
    }

    /// An open board for an array of two or three axes. `None` if it has others.
    pub(super) fn of_shape(shape: &[usize]) -> Option<Result<Self>> {
        match Vec::from_iter(shape.iter().map(|&side| u32::try_from(side).unwrap_or(u32::MAX)))[..] {
            [rows, cols] => Some(Self::of_size(None, rows, cols)),
            [floors, rows, cols] => Some(Self::of_size(Some(floors), rows, cols)),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse_sizes(text: &str) -> Result<Vec<(u32, u32)>> {
        Ok(open_boards(text, false)?.iter().map(|board| (board.rows, board.cols)).collect())
    }

    #[test]
    fn every_form_is_read() {
        for text in ["5..7", "5..=7", "5-7", "5, 6x6,7,5"] {
            assert_eq!(parse_sizes(text).unwrap(), [(5, 5), (6, 6), (7, 7)]);
        }
        assert_eq!(parse_sizes("10..35:10,8x12").unwrap(), [(10, 10), (20, 20), (30, 30), (8, 12)]);
        assert_eq!(parse_sizes("3x4..8:2,2..3x9").unwrap(), [(3, 4), (3, 6), (3, 8), (2, 9), (3, 9)]);
        let shapes = |text, are_cubes| {
            Vec::from_iter(
                open_boards(text, are_cubes).unwrap().iter().map(|board| board.topology().to_string()),
            )
        };
        assert_eq!(shapes("1..2", true), ["1 x 1 x 1", "2 x 2 x 2"]);
        assert_eq!(shapes("2..3x8x12", false), ["2 x 8 x 12", "3 x 8 x 12"]);
        for text in [
            "",
            "0",
            "-5",
            "9..5",
            "5..",
            "5:2",
            "5..9:0",
            "8x",
            "1000000",
            "5..99999999999",
            "2x2x2x2",
            "2..3x2..3",
        ] {
            assert!(parse_sizes(text).is_err(), "{text}");
        }
    }
}
