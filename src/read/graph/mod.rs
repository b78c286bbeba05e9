//! Graphs from files: a list of edges, or DIMACS. The kind is told from the content.

mod columns;
mod dimacs;

use std::path::Path;

use columns::Columns;

use crate::cost::{Cost, Rounding};
use crate::error::{Error, Result, excerpt};
use crate::message::{message, setting};
use crate::read::Notes;
use crate::read::rows::is_blank;
use crate::read::rows::{Divider, Line, Lines};
use crate::rules::edge_list::NamedEdges;
use crate::rules::{EdgeList, Names};

/// So many lines tell how a file is divided, and whether it has a header.
const LINES_LOOKED_AT: usize = 40;

pub(super) fn parse(
    bytes: &[u8],
    both_ways: bool,
    rounding: &mut Rounding,
    notes: &mut Notes,
) -> Result<EdgeList> {
    let mut edges = NamedEdges::default();
    let mut push = |from: &str, to: &str, cost| {
        edges.push(from, to, cost)?;
        if both_ways { edges.push(to, from, cost) } else { Ok(()) }
    };
    let declared = match dimacs::is_dimacs(lines_of(bytes)?)? {
        true => dimacs::read(lines_of(bytes)?, rounding, notes, push)?,
        false => read_list(bytes, rounding, notes, &mut push).map(|()| None)?,
    };
    let graph = match declared {
        Some(nodes) => edges.finish_from_one(nodes)?,
        None => edges.finish()?,
    };
    if graph.nodes() == 0 {
        return Err(Error::syntax(1, 1, "there is no edge; write one a line, as FROM TO or FROM TO COST"));
    }
    let mut pairs: Vec<(u32, u32)> =
        graph.edges().filter(|_| !both_ways).map(|(from, to, _)| (from, to)).collect();
    pairs.sort_unstable();
    if !pairs.is_empty() && !pairs.iter().any(|&(from, to)| pairs.binary_search(&(to, from)).is_ok()) {
        notes.push(message!(
            "no edge has its reverse, so each is one-way; if they are not, add {}",
            setting("both-ways", true)
        ));
    }
    notes.extend(lookalikes(&graph));
    Ok(graph)
}

/// A note on two names that may be one node, typed in two ways.
fn lookalikes(graph: &EdgeList) -> Option<String> {
    let Names::Listed(names) = &graph.names else { return None };
    let mut by_plain_form = hashbrown::HashMap::new();
    // Short names are codes, in which case may well matter.
    let mut words = names.iter().filter(|name| name.len() > 3);
    let (earlier, name) = words.find_map(|name| {
        Some((by_plain_form.insert(name.trim_end_matches('.').to_lowercase(), name)?, name))
    })?;
    Some(format!(
        "read {:?} and {:?} as two nodes; spell them alike if they are one",
        excerpt(earlier),
        excerpt(name)
    ))
}

fn lines_of(bytes: &[u8]) -> Result<Lines<&[u8]>> {
    Lines::new(bytes, Path::new("the graph"))
}

fn is_content(line: &str) -> bool {
    !is_blank(line) && !line.trim_start().starts_with(['#', '%'])
}

fn read_list(
    bytes: &[u8],
    rounding: &mut Rounding,
    notes: &mut Notes,
    push: &mut impl FnMut(&str, &str, Option<Cost>) -> Result<()>,
) -> Result<()> {
    let mut lines = lines_of(bytes)?;
    let mut top = Vec::new();
    while top.len() < LINES_LOOKED_AT
        && let Some(Line { number, text }) = lines.next(&mut || {})?
    {
        if let Some(kind) = other_kind(text).filter(|_| top.is_empty()) {
            return Err(Error::syntax(
                number,
                1,
                format!("this is {kind}; save its edges as FROM TO COST, one a line"),
            ));
        }
        top.extend(is_content(text).then(|| Line { number, text: text.to_owned() }));
    }
    let divider = Divider::of(&Vec::from_iter(top.iter().map(|line| &*line.text)));
    let (columns, first_edge) = Columns::of(&top, divider, notes);
    let mut lines = lines_of(bytes)?;
    let mut has_other_data = false;
    while let Some(Line { number, text }) = lines.next(&mut || {})? {
        if number < first_edge || !is_content(text) {
            continue;
        }
        let cells = divider.cells(text);
        let (from, to, cost) = columns.pick(&cells).map_err(|problem| {
            Error::syntax(number, 1, format!("{:?} is not an edge: {problem}", excerpt(text)))
        })?;
        let written = cost.and_then(cost_in);
        has_other_data |= written.is_none() && cost.is_some_and(|data| data != "{}");
        let cost = written.map_or(Ok(Some(Cost::ONE)), |cost| rounding.cost_or_none(cost));
        cost.and_then(|cost| push(from, to, cost)).map_err(Error::at(number, 1))?;
    }
    notes.extend(has_other_data.then_some("some edges have data but no 'weight', so they cost 1"));
    Ok(())
}

/// The cost in a cell: all of it, or the weight in NetworkX's `{'weight': 2.5}`.
fn cost_in(cell: &str) -> Option<&str> {
    if !cell.starts_with('{') {
        return cell.split(" #").next();
    }
    let value =
        cell.split_once("'weight':").or(cell.split_once("\"weight\":"))?.1.split([',', '}']).next()?;
    // NumPy's numbers print as `np.float64(2.5)`.
    value.rsplit('(').next().map(|number| number.trim_matches([' ', ')', '\'', '"']))
}

/// What a file that starts with this line is, if it is a graph in a format that would be misread.
fn other_kind(line: &str) -> Option<&'static str> {
    let starts = [
        ("%%MatrixMarket", "a Matrix Market file"),
        ("<", "XML"),
        ("{", "JSON"),
        ("graph [", "GML"),
        ("digraph ", "a Graphviz file"),
        ("strict ", "a Graphviz file"),
        ("*Vertices", "a Pajek file"),
    ];
    let is_start = |start: &str| {
        line.starts_with(start)
            && (!start.ends_with(' ') || line.ends_with('{'))
            && !line.starts_with("<http")
    };
    starts.into_iter().find(|(start, _)| is_start(start)).map(|(_, kind)| kind)
}
