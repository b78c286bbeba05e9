//! A header that is valid C99 and C++.

use super::array::Array;
use super::element::Element;
use super::source_code::{List, Syntax, comment, identifier, lists, wrapped};

pub(super) const SYNTAX: Syntax = Syntax { open: b'{', close: b'}', sentinel };
pub(super) const TAIL: &str = "};\n\n#endif\n";

fn sentinel(element: Element) -> String {
    match element {
        Element::Float(_) => "INFINITY".into(),
        Element::Unsigned(64) => "UINT64_MAX".into(),
        _ => element.sentinel().to_string(),
    }
}

/// Everything up to the first row.
pub(super) fn head(array: &Array<'_>, name: &str) -> String {
    let name = identifier(array, name);
    let element = array.element;
    let upper = name.to_uppercase();
    let spell =
        |suffix: &str| if suffix == "_NONE" { format!("{upper}{suffix}") } else { format!("{name}{suffix}") };
    let (kind, math) = match element {
        Element::Unsigned(bits) => (format!("uint{bits}_t"), ""),
        Element::Signed(bits) => (format!("int{bits}_t"), ""),
        Element::Float(bits) => ((if bits == 32 { "float" } else { "double" }).into(), "#include <math.h>\n"),
    };
    let declared = |(suffix, list): (&str, List)| {
        let braced = |all: &[String]| wrapped(all.iter().map(|numbers| format!("{{{numbers}}}")));
        let axes = &*format!("[{}]", array.axes());
        let (kind, count, inner, items) = match &list {
            List::Squares(squares) => ("int32_t", squares.len(), axes, braced(squares)),
            List::Offsets(offsets) => ("int64_t", offsets.len(), axes, braced(offsets)),
            List::Numbers(numbers) => {
                ("uint32_t", numbers.len(), "", wrapped(numbers.iter().map(u32::to_string)))
            }
            List::Texts(texts) => {
                ("char *const", texts.len(), "", wrapped(texts.iter().map(|text| string_literal(text))))
            }
        };
        format!("static const {kind} {name}{suffix}[{count}]{inner} = {{\n{items}\n}};\n\n")
    };
    let lists: String = lists(array).into_iter().map(declared).collect();
    let dimensions: String = array.shape.iter().map(|length| format!("[{length}]")).collect();
    // Another export under the same name must clash with this one, and not be skipped as a repeat.
    let content = format!("{:x} {kind} {} {lists}", array.rules.fingerprint(), array.index_order());
    let guard = format!("{upper}_{:08X}_H", crc32fast::hash(content.as_bytes()));
    format!(
        "{comment}\n#ifndef {guard}\n#define {guard}\n\n{math}#include <stdint.h>\n\n\
         #define {upper}_NONE {none}\n\n{lists}static const {kind} {name}{dimensions} = {{\n",
        comment = comment(array, spell),
        none = sentinel(element),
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
