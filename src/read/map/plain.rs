//! Text and number grids: finding their rows, and how those divide into squares.

use super::grid::{Grid, Layout};
use super::surroundings::{before_agents, frame, is_title, size_lines};
use super::symbols::Defaults;
use crate::error::{Error, Result};
use crate::message::{message, setting};
use crate::read::Legend;
use crate::read::Notes;
use crate::read::legend::{NAN, is_numeric, spelling};
use crate::read::rows::{Line, gaps};
use crate::text::values;

/// With `has_blanks`, each space is a square.
pub(super) fn grid<'a>(
    lines: &'a [Line],
    legend: &Legend,
    has_blanks: bool,
    notes: &mut Notes,
) -> Result<Grid<'a>> {
    let (lines, agents) = lines.split_at(before_agents(lines));
    notes.extend(agents.first().map(|line| {
        format!("skipped the list of numbers from line {} on, which is below the grid", line.number)
    }));
    // Titles and sizes stand at the top, so the last line is the one sure to be a row.
    let last = &lines[lines.len() - 1].text;
    let layout = if has_blanks {
        Layout::Blanks
    } else {
        cells_of(lines, legend).unwrap_or_else(|| layout_of(last, legend))
    };
    let titles = (0..lines.len() - 1)
        .take_while(|&at| is_title(&lines[at].text, &lines[at + 1..], layout, legend))
        .count();
    let (titles, mut rows) = lines.split_at(titles);
    titles.iter().for_each(|line| notes.skip(line.number, "title", &line.text, ""));

    let is_drawn = |line: &Line| layout.cells(&line.text).iter().any(|cell| matches!(*cell, "." | "#"));
    let defaults = match rows[rows.len().min(2) - 1..].iter().any(is_drawn) {
        _ if has_blanks && !legend.covers(" ") => Defaults::Spaced,
        true => Defaults::Text,
        false => Defaults::Numbers,
    };
    let size_line = rows[0].number;
    let size =
        size_lines(rows, layout, |cell| legend.covers(cell) || defaults.meaning(cell).is_some(), notes)?;
    rows = &rows[size.map_or(0, |(above, _)| above)..];
    let (header, mut skipped) = match (layout, size) {
        (Layout::Separated(_), None) => frame(titles.last(), rows, layout, legend, notes)?,
        _ => (0, 0),
    };
    rows = &rows[header..];
    if layout == Layout::Packed
        && !legend.covers(".")
        && rows.iter().all(|line| line.text.contains('.') && is_numeric(&line.text))
    {
        let problem = message!(
            "each line could be one number, or a square for each character; end each with a comma, or give {}",
            setting("terrain", legend.with(".=1"))
        );
        return Err(Error::syntax(rows[0].number, 1, problem));
    }
    let is_mark = |cell: &str| {
        cell.len() == 1 && !cell.contains(|symbol: char| symbol.is_ascii_digit() || symbol == '.')
    };
    let has_no_floor = |line: &Line| line.text.split(' ').all(|cell| cell.is_empty() || is_mark(cell));
    if layout == Layout::Separated(None) && *legend == Legend::default() && rows.iter().all(has_no_floor) {
        let [squares, separators] = ["space=1", "#=wall"].map(|legend| setting("terrain", legend));
        let problem = message!(
            "the spaces could be squares, or only divide the symbols; give {} if they are squares, and otherwise {}",
            squares,
            separators
        );
        return Err(Error::syntax(rows[0].number, 1, problem));
    }
    if defaults == Defaults::Spaced {
        skipped = rows.iter().filter_map(|line| line.text.find(|symbol| symbol != ' ')).min().unwrap_or(0);
    }
    let (width, width_from) = match (layout, size) {
        (Layout::Blanks, _) => (
            width_with_blanks(rows, legend)?.max(size.map_or(0, |(_, width)| width)) - skipped,
            rows[0].number,
        ),
        (_, Some((_, width))) => (width, size_line),
        _ => (layout.cells(&rows[0].text).len().saturating_sub(skipped), rows[0].number),
    };
    if width == 0 {
        return Err(Error::syntax(rows[0].number, 1, "this row has no squares; remove it"));
    }
    Ok(Grid { rows, skipped, width, width_from: format!("line {width_from}"), layout, defaults })
}

/// Spaces past the last symbol count only as far as most rows have them: a stray one must not open a way round.
fn width_with_blanks(rows: &[Line], legend: &Legend) -> Result<usize> {
    let drawn = rows.iter().map(|line| line.text.trim_end().chars().count()).max().unwrap_or(0);
    let mut lengths: Vec<usize> = rows.iter().map(|line| line.text.chars().count()).collect();
    lengths.sort_unstable();
    let width = drawn.max(lengths[(lengths.len() - 1) / 2]);
    if width > drawn && !legend.covers(" ") {
        let problem = message!(
            "the spaces at the ends of the rows could be squares; remove them, or give {}",
            setting("terrain", legend.with("space=1"))
        );
        return Err(Error::syntax(rows[0].number, drawn + 1, problem));
    }
    // Some files have an empty line after every row.
    let gaps = || rows.array_windows().filter(|[above, below]| below.number > above.number + 1);
    match gaps().next().filter(|_| gaps().count() < rows.len() - 1) {
        Some([above, _]) => Err(Error::syntax(
            above.number + 1,
            1,
            "this empty line could be a row of floor; put a space on it, or remove it",
        )),
        None => Ok(width),
    }
}

/// Whether the lines draw walls with `#` and have nothing but spaces for the floor.
pub(super) fn has_only_blank_floor(lines: &[Line]) -> bool {
    let drawn = || lines.iter().filter(|line| line.text.contains('#'));
    drawn().next().is_some()
        && lines.iter().any(|line| line.text.contains(' '))
        && !drawn().any(|line| line.text.contains(['.', ',', '0']))
}

/// Rows that all have as many cells, of which some hold more than one value: `1,5;2` or `Gg, 1 Kh`.
fn cells_of(lines: &[Line], legend: &Legend) -> Option<Layout> {
    let rows = lines.iter().rev();
    let last = &lines.last()?.text;
    [';', ','].map(|divider| Layout::Separated(Some(divider))).into_iter().find(|layout| {
        let (width, mut has_several) = (layout.cells(last).len(), false);
        let is_alike = |line: &&Line| {
            let cells = layout.cells(&line.text);
            let is_alike = cells.len() == width
                && !cells.iter().any(|cell| cell.contains([';', '[', ']', '(', ')', '"']));
            // Names of columns may hold spaces, above rows of plain values.
            has_several |= is_alike
                && (line.number > lines[0].number
                    || cells.iter().any(|cell| cell.starts_with(char::is_numeric)))
                && cells.iter().any(|cell| values(cell).nth(1).is_some());
            is_alike
        };

        // The first line may be a title.
        width > 1
            && !legend.names_a_separator_in(last)
            && rows.clone().take_while(is_alike).count() + usize::from(lines.len() > 2) >= lines.len()
            && has_several
    })
}

fn layout_of(row: &str, legend: &Legend) -> Layout {
    let values: Vec<&str> = values(row).collect();
    let is_word = |value: &str| value.starts_with(char::is_alphabetic);
    let has_commas = gaps(row).skip(1).all(|gap| gap.matches([',', ';', '\t']).count() == 1);
    let one_each = values.iter().all(|value| {
        value.chars().count() == 1
            || is_numeric(value)
            || spelling(value) == NAN
            || (has_commas && is_word(value))
    });
    // A lone `-3` or `2.5,` is one square, where `115` is three, even with a spreadsheet's comma after it.
    let is_one_square = |value: &str| value.starts_with('-') || (value.contains('.') && row.ends_with(','));
    let lone_number = matches!(values[..], [value] if is_numeric(value) && is_one_square(value));
    let named =
        values.iter().any(|value| value.chars().count() > 1 && !is_numeric(value) && legend.covers(value));
    if !legend.names_a_separator_in(row) && (lone_number || named || (values.len() > 1 && one_each)) {
        Layout::Separated(None)
    } else {
        Layout::Packed
    }
}
