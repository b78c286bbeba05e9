//! Splitting a line into values, whatever stands between them.

/// A value, and where it starts in its line.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Field<'a> {
    pub text: &'a str,
    /// In bytes.
    pub offset: usize,
}

impl Field<'_> {
    /// The column in `line`, in characters from 1.
    pub fn column(&self, line: &str) -> usize {
        line[..self.offset].chars().count() + 1
    }
}

/// Whether `symbol` only stands between values: white space, punctuation, brackets or quotes.
#[inline]
pub(crate) fn is_separator(symbol: char) -> bool {
    match symbol {
        '0'..='9' => false,
        ',' | ';' | '|' | '"' | '\'' | '(' | ')' | '[' | ']' | '“' | '”' | '‘' | '’' | '\u{200b}' => {
            true
        }
        _ => symbol.is_whitespace(),
    }
}

/// Whether a line holds no value, like a spreadsheet's empty row.
pub(crate) fn is_blank(line: &str) -> bool {
    line.chars().all(is_separator)
}

/// The values of a line, in order.
#[inline]
pub(crate) fn fields(line: &str) -> impl Iterator<Item = Field<'_>> {
    let mut symbols = line.char_indices();
    std::iter::from_fn(move || {
        let (offset, _) = symbols.find(|&(_, symbol)| !is_separator(symbol))?;
        let end = symbols.find(|&(_, symbol)| is_separator(symbol)).map_or(line.len(), |(end, _)| end);
        Some(Field { text: &line[offset..end], offset })
    })
}

/// Reads `6`, or `6.0` and `6.00e+00` as spreadsheets and NumPy write it.
#[inline]
pub(crate) fn whole_number(text: &str) -> Option<u32> {
    text.parse().ok().or_else(|| {
        let value: f64 = text.parse().ok()?;
        (!might_be_thousands(text) && value == f64::from(value as u32)).then_some(value as u32)
    })
}

/// In much of the world, `6.000` is six thousand.
pub(crate) fn might_be_thousands(text: &str) -> bool {
    let parts = text
        .split_once('.')
        .filter(|(_, rest)| rest.len() == 3 && rest.bytes().all(|digit| digit.is_ascii_digit()));
    parts.is_some_and(|(whole, _)| whole.parse::<u16>().is_ok_and(|whole| whole > 0))
}

/// The byte at which a row skips a cell, which would shift the values after it, and what to say.
pub(crate) fn empty_cell(row: &str) -> Option<(usize, &'static str)> {
    let mut end = 0;
    fields(row).find_map(|field| {
        let start = std::mem::replace(&mut end, field.offset + field.text.len());
        let mut dividers = row[start..field.offset].match_indices([',', ';']);
        let (offset, _) = dividers.nth(usize::from(start > 0))?;
        Some((start + offset, "this cell is empty; put a value in every one"))
    })
}
