//! What the C and Rust exports share: the opening comment, and nested array literals.

use super::array::{Array, Selection, What};
use super::element::Element;
use crate::render::describe::{Subject, corners_name, move_list, wrap_name};

const LINE_BYTES: usize = 100;

/// How a language writes an array.
pub struct Syntax {
    pub open: u8,
    pub close: u8,
    pub sentinel: fn(Element) -> String,
}

/// Such as `knight_next_move`.
pub fn identifier(array: &Array<'_>, name: &str) -> String {
    let what = match array.what {
        What::Distance => "distance",
        What::NextMove => "next_move",
        What::Parent => "parent",
    };
    format!("{name}_{what}")
}

/// The rules, the index order and the sentinel. `spell` gives the name of an item by its suffix.
pub fn comment(array: &Array<'_>, spell: impl Fn(&str) -> String) -> String {
    let (rules, squares, moves) = (&array.rules, spell("_squares"), spell("_moves"));
    let holds = match array.what {
        What::Distance => "the cost of the shortest path".into(),
        What::NextMove => format!("the first move of the shortest path, as an index into {moves}"),
        What::Parent => format!("the last move of the shortest path, as an index into {moves}"),
    };
    let indices = match array.selection {
        Selection::Matrix => "Both indices count the open squares in row-major order",
        Selection::Goals(_) => "Paths lead from each square to each goal",
        Selection::Sources(_) => "Paths lead from each source to each square",
    };
    let lines = [
        format!("Made by tablewalk for {}", Subject::of(rules).title()),
        format!("Moves, in priority order: {}", move_list(rules.piece())),
        format!(
            "Cuts corners: {}. Wraps: {}",
            corners_name(rules.piece().corners()),
            wrap_name(rules.wrap())
        ),
        format!("{}{} is {holds}", spell(""), array.index_order()),
        format!("{indices}; {squares} gives each first index as (row, column), from 0 at the top left"),
        format!("{} stands for no path, a wall, or no move to make", spell("_NONE")),
    ];
    // Names are users' text: in ASCII and before a full stop, none can end or continue a comment.
    let ascii = |symbol: char| {
        if symbol == ' ' || symbol.is_ascii_graphic() {
            symbol.to_string()
        } else {
            symbol.escape_unicode().to_string()
        }
    };
    lines.map(|line| format!("// {}.\n", line.chars().map(ascii).collect::<String>())).concat()
}

/// Items with commas between them, in indented lines.
pub fn wrapped(items: impl Iterator<Item = String>) -> String {
    let (mut text, mut line_start) = (String::from("   "), 0);
    for item in items {
        if text.len() - line_start + item.len() > LINE_BYTES {
            line_start = text.len();
            text += "\n   ";
        }
        text += &format!(" {item},");
    }
    text
}

/// Writes whole slices of the array as nested literals.
pub fn write(array: &Array<'_>, cells: &[u8], syntax: &Syntax, text: &mut Vec<u8>) {
    let (element, columns) = (array.element, array.shape[array.shape.len() - 1]);
    let (sentinel, is_nested) = ((syntax.sentinel)(element), array.shape.len() == 3);
    for slice in cells.chunks_exact(array.slice_cells() * element.bytes()) {
        text.extend(is_nested.then_some([syntax.open, b'\n']).into_iter().flatten());
        for row in slice.chunks_exact(columns * element.bytes()) {
            let mut line_start = text.len();
            text.push(syntax.open);
            for value in element.values(row) {
                // Some compilers limit the length of a line.
                if text.len() - line_start > 2 * LINE_BYTES {
                    line_start = text.len();
                    text.extend(b"\n ");
                }
                let start = text.len();
                match value {
                    Some(value) => element.print(value, text),
                    None => text.extend(sentinel.bytes()),
                }
                if value.is_some() && matches!(element, Element::Float(_)) && !text[start..].contains(&b'.') {
                    text.extend(b".0");
                }
                text.push(b',');
            }
            text.pop();
            text.extend([syntax.close, b',', b'\n']);
        }
        text.extend(is_nested.then_some([syntax.close, b',', b'\n']).into_iter().flatten());
    }
}
