//! A Rust module. It has no inner attributes, so `include!` takes it too.

use super::array::Array;
use super::element::Element;
use super::source_code::{List, Syntax, comment, identifier, lists, wrapped};

pub(super) const SYNTAX: Syntax = Syntax { open: b'[', close: b']', sentinel };
pub(super) const TAIL: &str = "];\n";

fn sentinel(element: Element) -> String {
    match element {
        Element::Float(_) => format!("{}::INFINITY", element.name()),
        _ => element.sentinel().to_string(),
    }
}

/// Everything up to the first row.
pub(super) fn head(array: &Array<'_>, name: &str) -> String {
    let name = identifier(array, name).to_uppercase();
    let kind = array.element.name();
    let unused = "#[allow(dead_code)]\n#[rustfmt::skip]";
    let declared = |(suffix, list): (&str, List)| {
        let tuples = |all: &[String]| wrapped(all.iter().map(|numbers| format!("({numbers})")));
        let [square, offset] =
            ["u32", "i64"].map(|kind| format!("({})", vec![kind; array.axes()].join(", ")));
        let (kind, count, items) = match &list {
            List::Squares(squares) => (&*square, squares.len(), tuples(squares)),
            List::Offsets(offsets) => (&*offset, offsets.len(), tuples(offsets)),
            List::Numbers(numbers) => ("u32", numbers.len(), wrapped(numbers.iter().map(u32::to_string))),
            List::Texts(texts) => (
                "&str",
                texts.len(),
                wrapped(texts.iter().map(|text| format!("\"{}\"", text.escape_default()))),
            ),
        };
        format!(
            "{unused}\npub static {name}{}: [{kind}; {count}] = [\n{items}\n];\n\n",
            suffix.to_uppercase()
        )
    };
    format!(
        "{comment}\n#[allow(dead_code)]\npub const {name}_NONE: {kind} = {none};\n\n{lists}\
         #[allow(clippy::approx_constant, clippy::excessive_precision)]\n\
         {unused}\npub static {name}: {nested} = [\n",
        comment = comment(array, |suffix| format!("{name}{suffix}").to_uppercase()),
        none = sentinel(array.element),
        lists = lists(array).into_iter().map(declared).collect::<String>(),
        nested = array.shape.iter().rev().fold(kind.clone(), |inner, length| format!("[{inner}; {length}]")),
    )
}
