//! Lists of board sizes.

use std::collections::HashSet;

use crate::error::{Error, Result};
use crate::limits;
use crate::read::limits::BOARDS;
use crate::rules::board::check_size;

/// Reads a comma list of `8`, `8x12`, `5..200`, `5..=200`, `5-200` and `10..100:10`
/// as `(rows, columns)`, each size once. Ranges include both ends.
///
/// ```
/// assert_eq!(tablewalk::parse_sizes("10..30:10,8x12")?, [(10, 10), (20, 20), (30, 30), (8, 12)]);
/// # Ok::<(), tablewalk::Error>(())
/// ```
pub fn parse_sizes(text: &str) -> Result<Vec<(u32, u32)>> {
    let mut sizes = Vec::new();
    let mut seen = HashSet::new();
    for item in text.split(',').map(str::trim) {
        let refuse = |problem: &str| Error::invalid("size", item, problem);
        let number = |digits: &str| match digits.trim() {
            digits if digits.is_empty() || !digits.bytes().all(|digit| digit.is_ascii_digit()) => {
                Err(refuse("write 8, 8x12, 5..200, 10..100:10, or a comma list of these"))
            }
            digits => match digits.parse::<u32>() {
                Ok(0) => Err(refuse("sizes and steps start at 1")),
                parsed => parsed.map_err(|_| limits::SIDE.exceeded()),
            },
        };
        let mut add = |rows, cols| {
            check_size(rows, cols)?;
            if seen.insert((rows, cols)) {
                sizes.push((rows, cols));
            }
            BOARDS.check(sizes.len() as u64)
        };
        let (range, step) = item.split_once(':').unwrap_or((item, "1"));
        if let Some((first, last)) = ["..=", "..", "-"].iter().find_map(|dots| range.split_once(dots)) {
            let (first, last) = (number(first)?, number(last)?);
            if first > last {
                return Err(refuse(&format!("a range runs upwards; write {last}..{first}")));
            }
            (first..=last).step_by(number(step)? as usize).try_for_each(|side| add(side, side))?;
        } else {
            let (rows, cols) = item.split_once(['x', 'X', '×']).unwrap_or((item, item));
            add(number(rows)?, number(cols)?)?;
        }
    }
    Ok(sizes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_is_read() {
        for text in ["5..7", "5..=7", "5-7", "5, 6x6,7,5"] {
            assert_eq!(parse_sizes(text).unwrap(), [(5, 5), (6, 6), (7, 7)]);
        }
        assert_eq!(parse_sizes("10..35:10,8x12").unwrap(), [(10, 10), (20, 20), (30, 30), (8, 12)]);
        for text in ["", "0", "-5", "9..5", "5..", "5:2", "5..9:0", "8x", "1000000", "5..99999999999"] {
            assert!(parse_sizes(text).is_err(), "{text}");
        }
    }
}
