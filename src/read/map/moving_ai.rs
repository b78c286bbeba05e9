//! The header of a Moving AI `.map` file.

use super::grid::{Grid, Layout};
use super::symbols::Defaults;
use crate::error::{Error, Result, excerpt};
use crate::read::rows::Line;
use crate::rules::board::check_size;
use crate::text::{values, whole_number};

/// A header line as its lower-case key and its value.
fn entry(line: &Line) -> (String, &str) {
    let mut words = values(&line.text);
    (words.next().unwrap_or_default().trim_end_matches(':').to_lowercase(), words.next().unwrap_or_default())
}

/// Where the header starts, if there is one near the top.
pub(super) fn header_start(lines: &[Line]) -> Option<usize> {
    lines.iter().take(4).position(|line| matches!(&*entry(line).0, "type" | "height" | "width"))
}

pub(super) fn grid(lines: &[Line]) -> Result<Grid<'_>> {
    let (mut height, mut width) = (None, None);
    for (index, line) in lines.iter().enumerate() {
        let (key, value) = entry(line);
        let refuse = |problem: String| Error::syntax(line.number, 1, problem);
        let side = || whole_number(value).ok_or_else(|| refuse(format!("write the {key} as a whole number")));
        match &*key {
            "type" if value.eq_ignore_ascii_case("octile") => {}
            "type" => {
                let kind = excerpt(value);
                return Err(refuse(format!(
                    "`type {kind}` is a different format; only `type octile` maps are read"
                )));
            }
            "height" => height = Some(side()?),
            "width" => width = Some(side()?),
            "map" => {
                let (height, width) = (height.zip(width))
                    .ok_or_else(|| refuse("add the lines `height H` and `width W` above `map`".into()))?;
                check_size(height, width)?;
                return rows_below(line, &lines[index + 1..], height as usize, width as usize);
            }
            _ => return Err(refuse("expected `type octile`, `height H`, `width W` or `map`".into())),
        }
    }
    Err(Error::syntax(
        lines.last().map_or(1, |line| line.number),
        1,
        "add the line `map`, and the rows below it",
    ))
}

fn rows_below<'a>(map_line: &Line, rows: &'a [Line], height: usize, width: usize) -> Result<Grid<'a>> {
    if rows.len() != height {
        let line = rows.get(height).or(rows.last()).unwrap_or(map_line);
        let problem =
            format!("the map has {} rows, but its header says {height}; make them agree", rows.len());
        return Err(Error::syntax(line.number, 1, problem));
    }
    Ok(Grid {
        rows,
        skipped: 0,
        width,
        width_from: "the header".into(),
        layout: Layout::Packed,
        defaults: Defaults::MovingAi,
    })
}
