//! What the C and Rust exports share: the opening comment, and nested array literals.

use super::array::Array;
use super::cells::Selection;
use super::element::Element;
use super::options::What;

const LINE_BYTES: usize = 100;

/// How a language writes an array.
pub(super) struct Syntax {
    pub open: u8,
    pub close: u8,
    pub sentinel: fn(Element) -> String,
}

/// Such as `knight_next_move`.
pub(super) fn identifier(array: &Array<'_>, name: &str) -> String {
    let what = match array.cells.what {
        What::Distance => "distance",
        What::NextMove => "next_move",
        What::Parent => "parent",
    };
    format!("{name}_{what}")
}

/// The rules, the index order and the sentinel. `spell` gives the name of an item by its suffix.
pub(super) fn comment(array: &Array<'_>, spell: impl Fn(&str) -> String) -> String {
    let cells = &array.cells;
    let piece = array.rules.as_board().map(|rules| rules.piece());
    let (moves, nodes) = (spell("_moves"), spell("_nodes"));
    let holds = match (cells.what, piece) {
        (What::Distance, _) => "the cost of the shortest path".into(),
        (What::NextMove, Some(_)) => format!("the first move of the shortest path, as an index into {moves}"),
        (What::Parent, Some(_)) => format!("the last move of the shortest path, as an index into {moves}"),
        (What::NextMove, None) => format!("the second node of the shortest path, as an index into {nodes}"),
        (What::Parent, None) => {
            format!("the last node but one of the shortest path, as an index into {nodes}")
        }
    };
    let mut lines = vec![format!("Made by tablewalk for {}", array.rules)];
    if let Some(rules) = array.rules.as_board() {
        lines.push(format!("Moves, in priority order: {}", rules.piece().move_list()));
        lines.push(format!("Cuts corners: {}. Wraps: {}", rules.piece().corners(), rules.wrap()));
        lines.extend(rules.board().hex().map(|hex| format!("Hexagons: {hex}. Offsets are axial")));
    }
    lines.push(format!("{}{} is {holds}", spell(""), array.index_order()));
    lines.push(match (piece, cells.selection) {
        (None, Selection::Matrix) => format!("{nodes} names each index"),
        (None, _) => {
            format!("{nodes} names each node, and {} gives each first index as a node", spell("_firsts"))
        }
        (Some(_), _) => {
            let floor = cells.numbering.floors().map_or("", |_| "floor, ");
            format!(
                "{} gives each first index as ({floor}row, column), from 0 at the top left",
                spell("_squares")
            )
        }
    });
    lines.extend(
        array.listed_goals().map(|_| format!("{} gives each second index in the same way", spell("_goals"))),
    );
    lines.extend(
        (cells.numbering.headings() > 1).then(|| "The last index is the start's heading: E, S, W, N".into()),
    );
    lines.push(format!("{} stands for no path, a wall, or no move to make", spell("_NONE")));
    // Names are users' text: in ASCII and before a full stop, none can end or continue a comment.
    let ascii = |symbol: char| {
        if symbol == ' ' || symbol.is_ascii_graphic() {
            symbol.to_string()
        } else {
            symbol.escape_unicode().to_string()
        }
    };
    lines.iter().map(|line| format!("// {}.\n", line.chars().map(ascii).collect::<String>())).collect()
}

/// A small array that tells what the large one's indices or values mean.
pub(super) enum List {
    /// These two hold each one's numbers, with commas between.
    Squares(Vec<String>),
    Offsets(Vec<String>),
    Numbers(Vec<u32>),
    Texts(Vec<String>),
}

/// Each with the suffix of its name.
pub(super) fn lists(array: &Array<'_>) -> Vec<(&'static str, List)> {
    let cells = &array.cells;
    let goals = array.listed_goals();
    if array.rules.as_graph().is_some() {
        let mut lists = vec![("_nodes", List::Texts(array.names(0..cells.numbering.goals())))];
        lists.extend(
            (cells.selection != Selection::Matrix).then(|| ("_firsts", List::Numbers(cells.firsts.clone()))),
        );
        lists.extend(goals.map(|goals| ("_goals", List::Numbers(goals))));
        return lists;
    }
    let joined = |numbers: Vec<i64>| {
        numbers
            .chunks(array.axes())
            .map(|one| Vec::from_iter(one.iter().map(i64::to_string)).join(", "))
            .collect()
    };
    let squares = |goals: &[u32]| List::Squares(joined(array.squares(goals)));
    let (names, offsets) =
        (cells.moves.moves.iter().map(|(name, _)| name.clone()).collect(), joined(array.offsets()));
    let mut lists = vec![("_squares", squares(&cells.firsts))];
    lists.extend(goals.map(|goals| ("_goals", squares(&goals))));
    lists.extend([("_moves", List::Offsets(offsets)), ("_move_names", List::Texts(names))]);
    lists
}

/// Items with commas between them, in indented lines.
pub(super) fn wrapped(items: impl Iterator<Item = String>) -> String {
    let mut text = String::from("   ");
    let mut line_start = 0;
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
pub(super) fn write(array: &Array<'_>, cells: &[u8], syntax: &Syntax, text: &mut Vec<u8>) {
    let sentinel = (syntax.sentinel)(array.element);
    for slice in cells.chunks_exact(array.cells.in_a_slice * array.element.bytes()) {
        write_nested(&array.shape[1..], array.element, slice, (syntax, &sentinel), text);
    }
}

fn write_nested(
    shape: &[usize],
    element: Element,
    cells: &[u8],
    (syntax, sentinel): (&Syntax, &str),
    text: &mut Vec<u8>,
) {
    let mut line_start = text.len();
    text.push(syntax.open);
    if let [length, inner @ ..] = shape
        && !inner.is_empty()
    {
        text.push(b'\n');
        cells
            .chunks_exact(cells.len() / length)
            .for_each(|cells| write_nested(inner, element, cells, (syntax, sentinel), text));
    } else {
        for value in element.values(cells) {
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
    }
    text.extend([syntax.close, b',', b'\n']);
}
