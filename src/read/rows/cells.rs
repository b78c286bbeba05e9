//! Splitting a line into cells that may hold spaces, or be empty, as a spreadsheet's do.

use std::borrow::Cow;

use super::quotes::quoted;

/// What stands between a file's cells.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Divider {
    /// Any run of white space.
    #[default]
    Spaces,
    /// Each of these.
    Symbol(char),
}

impl Divider {
    /// The first symbol that divides most of these lines, or else spaces.
    pub fn of(lines: &[&str]) -> Self {
        let divides = |divider: &Self| {
            let divided = lines.iter().filter(|line| divider.divides(line));
            2 * divided.count() > lines.len()
        };
        ['\t', ';', ',', '|'].map(Self::Symbol).into_iter().find(divides).unwrap_or_default()
    }

    fn divides(self, line: &str) -> bool {
        let cells = self.cells(line);
        // In `(0, 0) (0, 1)`, the commas belong to the names.
        let cuts_a_bracket = |cell: &Cow<'_, str>| {
            cell.matches(['(', '[', '{']).count() > cell.matches([')', ']', '}']).count()
        };
        let is_between_spaces =
            || Self::Spaces.cells(line).len() > 1 && !Self::Spaces.cells(line).iter().any(cuts_a_bracket);
        cells.len() > 1
            && !self.is_decimal_in(line)
            && !(cells.iter().any(cuts_a_bracket) && is_between_spaces())
    }

    /// `a b 2,5` is three values, of which the last is written in another way.
    fn is_decimal_in(self, line: &str) -> bool {
        let words: Vec<&str> = line.split_whitespace().collect();
        let is_decimal = |word: &str| word.contains(',') && word.replacen(',', ".", 1).parse::<f64>().is_ok();
        self == Self::Symbol(',')
            && matches!(words[..], [_, _, last] if is_decimal(last))
            && line.matches(',').count() == 1
    }

    fn is(self, symbol: char) -> bool {
        match self {
            Self::Spaces => symbol.is_whitespace(),
            Self::Symbol(divider) => symbol == divider,
        }
    }

    /// A line's cells, without their quotes, and without empty ones at the end.
    pub fn cells(self, line: &str) -> Vec<Cow<'_, str>> {
        let mut cells = self.all_cells(line);
        cells.truncate(cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1));
        cells
    }

    /// A line's cells, with the empty ones at its end.
    pub(in crate::read) fn all_cells(self, line: &str) -> Vec<Cow<'_, str>> {
        let is_padding = |symbol: char| symbol.is_whitespace() && (self == Self::Spaces || !self.is(symbol));
        let mut cells = Vec::new();
        let mut rest = unwrapped(line).trim_start_matches(is_padding);
        let mut is_divided = false;
        while !rest.is_empty() {
            // Between spaces, `#` starts a remark, unless it starts the name of an end.
            if let (Self::Spaces, Some(after)) = (self, rest.strip_prefix('#'))
                && (cells.len() > 1 || !after.starts_with(|next: char| !next.is_whitespace()))
            {
                break;
            }
            let ends_cell = |&length: &usize| {
                let after = &rest[length..];
                after.starts_with(|next| self.is(next))
                    || after.trim_start().chars().next().is_none_or(|next| self.is(next))
            };
            let (enclosed, cell) = enclosure(rest).filter(|(length, _)| ends_cell(length)).unzip();
            let skipped = enclosed.unwrap_or(0);
            let end = rest[skipped..].find(|symbol| self.is(symbol)).map_or(rest.len(), |at| skipped + at);
            cells.push(cell.unwrap_or_else(|| rest[..end].trim_end().into()));
            is_divided = end < rest.len();
            rest = rest[end..]
                .strip_prefix(|symbol| self.is(symbol))
                .unwrap_or("")
                .trim_start_matches(is_padding);
        }
        match self {
            Self::Spaces => cells.retain(|cell: &Cow<'_, str>| cell != "->"),
            Self::Symbol(_) => cells.extend(is_divided.then_some("".into())),
        }
        cells
    }
}

/// Deeper brackets are plain text, so that a line of unclosed ones is not read to its end for each.
const MOST_NESTED: i32 = 16;

/// The length of the quoted or bracketed text that `text` starts with, and that text less any quotes.
fn enclosure(text: &str) -> Option<(usize, Cow<'_, str>)> {
    let open = text.chars().next()?;
    let close = match open {
        '"' => return quoted(text),
        '\'' => '\'',
        '“' => '”',
        '(' => ')',
        '[' => ']',
        '{' => '}',
        _ => return None,
    };
    let mut depth = 1;
    let (end, _) = text
        .char_indices()
        .skip(1)
        .find(|&(_, symbol)| {
            depth += if symbol == close { -1 } else { i32::from(symbol == open) };
            depth == 0 || depth > MOST_NESTED
        })
        .filter(|_| depth == 0)?;
    let is_quote = matches!(open, '\'' | '“');
    Some((end + close.len_utf8(), if is_quote { &text[open.len_utf8()..end] } else { &text[..=end] }.into()))
}

/// A row pasted from code, `[("a", "b", 3),`, without the brackets round it.
fn unwrapped(line: &str) -> &str {
    let row = line.trim_start();
    let row = row.strip_prefix('[').filter(|rest| rest.starts_with(['(', '['])).unwrap_or(row);
    match enclosure(row).filter(|_| row.starts_with(['(', '['])) {
        Some((length, _)) if row[length..].trim_matches([',', ']', ' ']).is_empty() => &row[1..length - 1],
        _ => line,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_keep_what_their_quotes_and_brackets_hold() {
        let cases = [
            ("Old Town;\"Süd; Ost\";2.5;;", "Old Town|Süd; Ost|2.5"),
            ("(0, 0) (0, 1) {'weight': 3}", "(0, 0)|(0, 1)|{'weight': 3}"),
            ("[('a b', 'c', 3),", "a b|c|3"),
            (",O'Hare, \"5\"\" nail\" ,Gate #3", "|O'Hare|5\" nail|Gate #3"),
            ("'s-Hertogenbosch -> “Den Haag” # by rail", "'s-Hertogenbosch|Den Haag"),
            ("a b 2,5", "a|b|2,5"),
            ("a\t\tc", "a||c"),
        ];
        for (line, cells) in cases {
            assert_eq!(Divider::of(&[line]).cells(line).join("|"), cells);
        }
    }
}
