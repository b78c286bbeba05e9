//! Telling a graph's format from its content, and naming those that are not read.

use super::{Choice, Source, dimacs, matrix_layout};
use crate::error::{Error, Result};
use crate::read::rows::{decoded, might_be_comment};
use crate::text::{named_variants, values};

/// So much of a file's start shows its format.
const HEAD_BYTES: usize = 64 << 10;

/// The format of a graph's file, for when its content does not say.
///
/// ```
/// let mut loader = tablewalk::Loader::new().graph_format("matrix".parse()?);
/// assert_eq!(loader.parse_graph(b"0,1,9\n1,0,2\n9,2,0")?.edges().count(), 6);
/// # Ok::<(), tablewalk::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GraphFormat {
    /// A row for each edge.
    Edges,
    /// A row for each start and a column for each end, as text or `.npy`.
    Matrix,
    /// DIMACS `.gr`.
    Dimacs,
    /// Matrix Market's coordinates.
    MatrixMarket,
    /// GraphML.
    GraphMl,
}

named_variants!(GraphFormat, "graph format": Edges "edges", Matrix "matrix", Dimacs "dimacs", MatrixMarket "mtx", GraphMl "graphml");

pub(super) fn of_content(source: Source<'_>, choice: &Choice) -> Result<GraphFormat> {
    let head = decoded(&source.bytes[..source.bytes.len().min(HEAD_BYTES)], source.encoding)?;
    let start = head.trim_start();
    Ok(match start {
        _ if start.starts_with('<') && start.contains("<graphml") => GraphFormat::GraphMl,
        _ if start.starts_with('%')
            && start.trim_start_matches('%').to_lowercase().starts_with("matrixmarket") =>
        {
            GraphFormat::MatrixMarket
        }
        _ if let Some(problem) = foreign_kind(&head).or_else(|| general_kind(&head)) => {
            return Err(Error::syntax(1, 1, problem));
        }
        _ if dimacs::is_dimacs(source)? => GraphFormat::Dimacs,
        _ if !choice.has_ends() && matrix_layout::is_labelled(source)? => GraphFormat::Matrix,
        _ => GraphFormat::Edges,
    })
}

/// The way out of any format that NetworkX reads.
pub(super) fn convert_with(reader: &str) -> String {
    format!("convert it with NetworkX: nx.write_graphml(nx.{reader}(FILE), 'graph.graphml')")
}

fn content(head: &str) -> impl Iterator<Item = &str> {
    head.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty() && !might_be_comment(line))
}

/// What a text is and how to convert it, if it is a graph in a format that is not read.
pub(in crate::read) fn foreign_kind(head: &str) -> Option<String> {
    let lines = Vec::from_iter(
        content(head).filter(|line| !line.starts_with("c ") && *line != "c").take(4).map(str::to_lowercase),
    );
    let first = lines.first()?;
    let opens_gml = |at: usize| lines[at..].concat().replace([' ', '\t'], "").starts_with("graph[");
    let is_signed = ["creator ", "version "].iter().any(|word| first.starts_with(word));
    let is_coordinates = |line: &String| {
        line.starts_with("v ")
            && values(line).skip(1).filter(|value| value.parse::<i64>().is_ok()).count() == 3
    };
    let (kind, cure) = match &**first {
        _ if opens_gml(0) || (is_signed && (1..lines.len()).any(opens_gml)) => {
            ("GML", convert_with("read_gml"))
        }
        _ if first.starts_with('<') && head.contains("<gexf") => ("GEXF", convert_with("read_gexf")),
        _ if ["*vertices", "*network", "*arcs", "*edges"].contains(&values(first).next()?) => {
            ("a Pajek file", convert_with("read_pajek"))
        }
        _ if first.starts_with("<number of ") => (
            "a TNTP file",
            "keep its links and the line of their columns' names, without ~ and ;, and choose among those"
                .into(),
        ),
        _ if first.starts_with("p aux sp co") || lines.iter().all(is_coordinates) => {
            ("a DIMACS .co file, which holds coordinates", "give the .gr file that goes with it".into())
        }
        _ if ["digraph", "graph", "strict"].contains(&first.split([' ', '{']).next()?)
            && first.contains('{')
            && !first.contains("{'") =>
        {
            ("a Graphviz file", convert_with("nx_pydot.read_dot"))
        }
        _ => return None,
    };
    Some(format!("this is {kind}, which is not read; {cure}"))
}

fn general_kind(head: &str) -> Option<String> {
    let first = content(head).next()?;
    let kind = match first.as_bytes() {
        [b'<', ..] if !first.starts_with("<http") => "XML, but not GraphML",
        [b'{', ..] | [b'[', b'{', ..] => "JSON",
        _ => return None,
    };
    Some(format!("this is {kind}; save its edges as FROM TO COST, one a line"))
}

/// Whether the file is METIS's: the counts of nodes and edges, then a line of neighbours for each node.
pub(super) fn is_metis(source: Source<'_>) -> Result<bool> {
    let mut lines = source.lines()?;
    let (mut counts, mut node, mut listed) = (None, 0, 0);
    while let Some(line) = lines.next(&mut || {})? {
        if might_be_comment(line.text) || (line.text.is_empty() && counts.is_none()) {
            continue;
        }
        let Ok(numbers) = line.text.split_whitespace().map(str::parse).collect::<Result<Vec<u64>, _>>()
        else {
            return Ok(false);
        };
        let Some((nodes, edges, stride, skipped)) = counts else {
            // The last digit of a third number says that each neighbour has a weight, and the one before that each node has.
            counts = match numbers[..] {
                [nodes, edges] => Some((nodes, edges, 1, 0)),
                [nodes, edges, form @ (0 | 1 | 10 | 11)] => {
                    Some((nodes, edges, 1 + form as usize % 10, form as usize / 10))
                }
                _ => return Ok(false),
            };
            continue;
        };
        node += 1;
        for &neighbour in numbers.iter().skip(skipped).step_by(stride) {
            listed += 1;
            if node > nodes || neighbour == node || !(1..=nodes).contains(&neighbour) || listed / 2 > edges {
                return Ok(false);
            }
        }
    }
    // A ring reads as well as edges below their counts, which get a note.
    Ok(counts.is_some_and(|(nodes, edges, ..)| {
        node >= nodes && nodes > 2 && edges > 0 && edges.checked_mul(2) == Some(listed) && node != edges
    }))
}
