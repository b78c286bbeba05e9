//! The rows of a Moving AI scenario: two squares and their published octile length.

use crate::error::excerpt;
use crate::message::Message;
use crate::read::Notes;
use crate::rules::Square;
use crate::space::Numbering;
use crate::text::{values, whole_number};

#[derive(Default)]
pub(super) struct Scenario {
    /// The map that the last row named.
    map_name: Option<String>,
}

impl Scenario {
    /// Bucket, map name, width and height (but not in the older form), start x and y, goal x and y, length.
    pub fn read(
        &mut self,
        line: &str,
        numbering: Numbering,
        notes: &mut Notes,
    ) -> Option<Result<(Square, Square, f64), Message>> {
        // Between tabs, a name may hold spaces and end with a number.
        let mut cells: Vec<&str> = line.split('\t').map(str::trim).collect();
        if !matches!(cells.len(), 7 | 9) {
            cells = values(line).collect();
        }
        let [bucket, head @ .., from_x, from_y, to_x, to_y, length] = &cells[..] else { return None };
        let is_word = |value: &str| value.parse::<f64>().is_err();
        let (name, size) = match head {
            [.., last] if is_word(last) => (head, None),
            // A decimal comma would shift every value by one, leaving a number at the end of the name.
            [name @ .., cols, rows] if name.len() == 1 || is_word(name.last()?) => {
                (name, Some((whole_number(rows)?, whole_number(cols)?)))
            }
            _ => return None,
        };
        whole_number(bucket)?;
        let square = |x, y| Some(Square { row: whole_number(y)?, col: whole_number(x)? });
        let length = length.parse().ok().filter(|length: &f64| length.is_finite())?;
        let row = (square(from_x, from_y)?, square(to_x, to_y)?, length);
        let name = name.join(" ");
        if let Some(earlier) = self.map_name.replace(name.clone()).filter(|earlier| *earlier != name) {
            let [name, earlier] = [name, earlier].map(|name| excerpt(&name));
            notes.push(format!(
                "the scenario goes on from {earlier:?} to {name:?}, but one map answers it all; split it by map"
            ));
        }
        let (rows, cols) = numbering.size()?;
        let Some((high, wide)) = size.filter(|&size| size != (rows, cols)) else { return Some(Ok(row)) };
        Some(Err(format!("the scenario is for a board {wide} wide and {high} high, but this one is {cols} wide and {rows} high; use its own map").into()))
    }
}
