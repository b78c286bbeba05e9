//! Numbers for people to read, and users' text made safe for each place that it can go.

use std::fmt::Display;

pub use tablewalk::internal::{csv_cell, printable};

/// A name among others on a line: in quotes, if it would otherwise not be one word.
pub fn one_word(name: &str) -> String {
    let needs_quotes =
        name.is_empty() || name.contains(|symbol: char| symbol.is_whitespace() || symbol == '"');
    if needs_quotes { format!("\"{}\"", printable(name).replace('"', "\"\"")) } else { printable(name) }
}

/// Text for the content or an attribute of HTML or SVG.
pub fn markup(text: &str) -> String {
    printable(text).replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}

/// A number for JSON with every digit that it prints as, where a float would round exact decimals and large sums.
pub fn exact(number: impl Display) -> serde_json::Value {
    number.to_string().parse().map_or(serde_json::Value::Null, serde_json::Value::Number)
}

/// At most `most` characters, with an ellipsis if some were cut.
pub fn shortened(text: &str, most: usize) -> String {
    if text.chars().count() <= most {
        text.into()
    } else {
        text.chars().take(most.saturating_sub(1)).chain(['…']).collect()
    }
}

/// `1,234,567.5`
pub fn grouped(number: impl Display) -> String {
    let mut text = number.to_string();
    let first = usize::from(text.starts_with('-'));
    let end = text.find('.').unwrap_or(text.len());
    (first + 1..end).rev().skip(2).step_by(3).for_each(|at| text.insert(at, ','));
    text
}

/// `1 table`, `2 tables`
pub fn counted(count: u64, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// `64.8 billion`
pub fn rounded_count(count: f64) -> String {
    let scales = [(1e15, "quadrillion"), (1e12, "trillion"), (1e9, "billion"), (1e6, "million")];
    match scales.iter().find(|(scale, _)| count >= *scale) {
        Some((scale, name)) => format!("{:.1} {name}", count / scale),
        None => grouped(count.round()),
    }
}

/// `0.25 s`, `12 s`, `3 min 20 s`, `5.5 h`
pub fn duration(seconds: f64) -> String {
    match seconds {
        ..0.01 => format!("{:.0} ms", (seconds * 1e3).max(1.0)),
        ..1.0 => format!("{seconds:.2} s"),
        ..10.0 => format!("{seconds:.1} s"),
        ..120.0 => format!("{seconds:.0} s"),
        ..3600.0 => format!("{} min {} s", seconds as u64 / 60, seconds as u64 % 60),
        _ => format!("{:.1} h", seconds / 3600.0),
    }
}

/// A number to about six figures, with no trailing zeros.
pub fn short_number(value: f64) -> String {
    let decimals =
        if value == 0.0 { 0 } else { (5.0 - value.abs().log10().floor()).clamp(0.0, 18.0) as usize };
    let text = format!("{:.decimals$}", value + 0.0);
    if decimals == 0 { text } else { text.trim_end_matches('0').trim_end_matches('.').into() }
}

/// Lines of a label and a value, the values in one column.
pub fn labelled(rows: &[(&str, String)]) -> String {
    let width = rows.iter().map(|(label, _)| label.len()).max().unwrap_or(0);
    rows.iter().map(|(label, value)| format!("{label:width$}  {}\n", printable(value))).collect()
}

/// Rows in aligned columns: the first `text_columns` to the left, and the rest to the right.
pub fn aligned(rows: &[Vec<String>], text_columns: usize) -> String {
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..rows.first().map_or(0, Vec::len)).map(width).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).enumerate();
        let padded = cells.map(|(column, (cell, &width))| {
            if column < text_columns { format!("{cell:width$}") } else { format!("{cell:>width$}") }
        });
        padded.collect::<Vec<_>>().join("  ").trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digits_are_grouped_before_the_point_only() {
        assert_eq!(
            ["0", "999", "-1000", "-123456.7891"].map(grouped),
            ["0", "999", "-1,000", "-123,456.7891"]
        );
    }

    #[test]
    fn users_text_stays_text() {
        assert_eq!(["=1+1", "@a,\"b\"", "plain"].map(csv_cell), ["'=1+1", "\"'@a,\"\"b\"\"\"", "plain"]);
        assert_eq!(markup("<a href=\"x\">&\x1b"), "&lt;a href=&quot;x&quot;&gt;&amp;\\u{1b}");
    }
}
