//! A header that is valid C99 and C++.

use super::Array;
use super::element::Element;
use super::source_code::{Syntax, comment, identifier, wrapped};

pub const SYNTAX: Syntax = Syntax { open: b'{', close: b'}', sentinel };
pub const TAIL: &str = "};\n\n#endif\n";

fn sentinel(element: Element) -> String {
    match element {
        Element::Float(_) => "INFINITY".into(),
        Element::Unsigned(64) => "UINT64_MAX".into(),
        _ => element.sentinel().to_string(),
    }
}

/// Everything up to the first row.
pub fn head(array: &Array<'_>, name: &str) -> String {
    let (name, element) = (identifier(array, name), array.element);
    let upper = name.to_uppercase();
    let spell =
        |suffix: &str| if suffix == "_NONE" { format!("{upper}{suffix}") } else { format!("{name}{suffix}") };
    let (kind, math) = match element {
        Element::Unsigned(bits) => (format!("uint{bits}_t"), ""),
        Element::Signed(bits) => (format!("int{bits}_t"), ""),
        Element::Float(bits) => ((if bits == 32 { "float" } else { "double" }).into(), "#include <math.h>\n"),
    };
    let (squares, moves) = (array.squares(), &array.moves.moves);
    format!(
        "{comment}\n#ifndef {upper}_H\n#define {upper}_H\n\n{math}#include <stdint.h>\n\n\
         #define {upper}_NONE {none}\n\n\
         static const int32_t {name}_squares[{square_count}][2] = {{\n{squares}\n}};\n\n\
         static const int64_t {name}_moves[{move_count}][2] = {{\n{offsets}\n}};\n\n\
         static const char *const {name}_move_names[{move_count}] = {{\n{names}\n}};\n\n\
         static const {kind} {name}{dimensions} = {{\n",
        comment = comment(array, spell),
        none = sentinel(element),
        square_count = squares.len(),
        squares = wrapped(squares.iter().map(|square| format!("{{{}, {}}}", square.row, square.col))),
        move_count = moves.len(),
        offsets = wrapped(moves.iter().map(|(_, [rows, cols])| format!("{{{rows}, {cols}}}"))),
        names = wrapped(moves.iter().map(|(name, _)| string_literal(name))),
        dimensions = array.shape.iter().map(|length| format!("[{length}]")).collect::<String>(),
    )
}

/// Octal escapes end after three digits, and leave no room for a trigraph.
fn string_literal(text: &str) -> String {
    let is_plain = |byte: u8| byte.is_ascii_graphic() && !b"\"\\?".contains(&byte);
    let escaped = text
        .bytes()
        .map(|byte| if is_plain(byte) { char::from(byte).to_string() } else { format!("\\{byte:03o}") });
    format!("\"{}\"", escaped.collect::<String>())
}
