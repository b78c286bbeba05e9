//! DIMACS `.gr` files: `c` comments, a line `p sp NODES EDGES`, and edges `a FROM TO COST`.

use super::gathered::Gathered;
use crate::error::{Error, Result, excerpt};
use crate::limits;
use crate::read::kind::is_dimacs_comment;
use crate::read::rows::Line;
use crate::read::rows::Source;
use crate::rules::Names;
use crate::text::values;

pub(super) fn read(source: Source<'_>, graph: &mut Gathered<'_>) -> Result<()> {
    let mut lines = source.lines()?;
    let mut declared = None;
    let mut found = 0;
    while let Some(Line { number, text }) = lines.next(&mut || {})? {
        let values: Vec<&str> = values(text).take(5).collect();
        let refuse = |problem: String| Error::syntax(number, 1, problem);
        match values[..] {
            _ if is_dimacs_comment(text) => {}
            ["p" | "P", _, nodes, edges]
                if let (Ok(nodes), Ok(edges), None, 0) = (nodes.parse(), edges.parse(), declared, found) =>
            {
                limits::NODES.check(nodes).and(limits::EDGES.check(edges))?;
                declared = Some((nodes, edges));
            }
            ["a" | "A", from, to, cost] => {
                let mut node = |name: &str| match (declared, name.parse::<u64>()) {
                    (None, _) => graph.edges.number(name).map_err(Error::at(number, 1)),
                    (Some((nodes, _)), Ok(node)) if (1..=nodes).contains(&node) => Ok(node as u32 - 1),
                    (Some((nodes, _)), _) => Err(refuse(format!(
                        "the p line declares nodes 1 to {nodes}, and {:?} is not one; correct either",
                        excerpt(name)
                    ))),
                };
                let (from, to) = (node(from)?, node(to)?);
                graph.cost(cost).and_then(|cost| graph.push(from, to, cost)).map_err(Error::at(number, 1))?;
                found += 1;
            }
            _ => {
                return Err(refuse(format!(
                    "expected `a FROM TO COST`, or one `p sp NODES EDGES` above those, but found {:?}",
                    excerpt(text)
                )));
            }
        }
    }
    graph.check_count(declared.map_or(0, |(_, edges)| edges), found, "edges")?;
    graph.declared = declared.map(|(nodes, _)| (nodes as u32, Names::From(1)));
    Ok(())
}
