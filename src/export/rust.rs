//! A Rust module. It has no inner attributes, so `include!` takes it too.

use super::Array;
use super::element::Element;
use super::source_code::{Syntax, comment, identifier, wrapped};

pub const SYNTAX: Syntax = Syntax { open: b'[', close: b']', sentinel };
pub const TAIL: &str = "];\n";

fn sentinel(element: Element) -> String {
    match element {
        Element::Float(_) => format!("{}::INFINITY", element.name()),
        _ => element.sentinel().to_string(),
    }
}

/// Everything up to the first row.
pub fn head(array: &Array<'_>, name: &str) -> String {
    let (name, kind) = (identifier(array, name).to_uppercase(), array.element.name());
    let (squares, moves) = (array.squares(), &array.moves.moves);
    let unused = "#[allow(dead_code)]\n#[rustfmt::skip]";
    format!(
        "{comment}\n#[allow(dead_code)]\npub const {name}_NONE: {kind} = {none};\n\n\
         {unused}\npub static {name}_SQUARES: [(u32, u32); {square_count}] = [\n{squares}\n];\n\n\
         {unused}\npub static {name}_MOVES: [(i64, i64); {move_count}] = [\n{offsets}\n];\n\n\
         {unused}\npub static {name}_MOVE_NAMES: [&str; {move_count}] = [\n{names}\n];\n\n\
         #[allow(clippy::approx_constant, clippy::excessive_precision)]\n\
         {unused}\npub static {name}: {nested} = [\n",
        comment = comment(array, |suffix| format!("{name}{suffix}").to_uppercase()),
        none = sentinel(array.element),
        square_count = squares.len(),
        squares = wrapped(squares.iter().map(|square| format!("({}, {})", square.row, square.col))),
        move_count = moves.len(),
        offsets = wrapped(moves.iter().map(|(_, [rows, cols])| format!("({rows}, {cols})"))),
        names = wrapped(moves.iter().map(|(name, _)| format!("\"{}\"", name.escape_default()))),
        nested = array.shape.iter().rev().fold(kind.clone(), |inner, length| format!("[{inner}; {length}]")),
    )
}
