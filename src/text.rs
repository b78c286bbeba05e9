//! Splitting a line into values, whatever stands between them.

use strum::{VariantArray, VariantNames};

use crate::error::{Error, Result};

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

/// The values of a line, in order.
#[inline]
pub fn values(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(is_separator).filter(|value| !value.is_empty())
}

/// Reads `6`, or `6.0` and `6.00e+00` as spreadsheets and NumPy write it.
#[inline]
pub fn whole_number(text: &str) -> Option<u32> {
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

/// The variant of an enum that has this name, in any case. `what` is for the error.
pub(crate) fn variant<T: VariantArray + VariantNames + Copy>(what: &'static str, text: &str) -> Result<T> {
    let (names, wanted) = (<T as VariantNames>::VARIANTS, text.to_ascii_lowercase().replace('_', "-"));
    let found = names.iter().position(|&name| name == wanted).map(|at| <T as VariantArray>::VARIANTS[at]);
    found.ok_or_else(|| Error::invalid(what, text, format!("write one of {}", names.join(", "))))
}
