//! Users' text made safe for a terminal or a spreadsheet.

/// Text with its control characters escaped, so that a name cannot drive a terminal or break a line.
pub fn printable(text: &str) -> String {
    let is_unsafe = |c: char| {
        c.is_control()
            || matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{fffe}' | '\u{ffff}')
    };
    text.chars().fold(String::new(), |mut safe, symbol| {
        if is_unsafe(symbol) {
            safe.extend(symbol.escape_default());
        } else {
            safe.push(symbol);
        }
        safe
    })
}

/// A CSV cell that a spreadsheet shows as text and never runs as a formula.
pub fn csv_cell(text: &str) -> String {
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    let text = printable(text);
    if text.contains([',', ';', '"']) {
        format!("\"{guard}{}\"", text.replace('"', "\"\""))
    } else {
        format!("{guard}{text}")
    }
}
