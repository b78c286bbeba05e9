//! DIMACS `.gr` files: `c` comments, a line `p sp NODES EDGES`, and edges `a FROM TO COST`.

use crate::cost::{Cost, Rounding};
use crate::error::{Error, Result, excerpt};
use crate::limits;
use crate::read::Notes;
use crate::read::rows::is_blank;
use crate::read::rows::{Line, Lines};
use crate::rules::edge_list::NamedEdges;
use crate::rules::{EdgeList, Names, counted_from};
use crate::text::values;

fn is_comment(line: &str) -> bool {
    is_blank(line)
        || line.starts_with('#')
        || values(line).next().is_some_and(|first| first.eq_ignore_ascii_case("c"))
}

/// An edge of a plain list has at most three values, so the first line that is no comment tells.
pub(super) fn is_dimacs(mut lines: Lines<&[u8]>) -> Result<bool> {
    while let Some(Line { text, .. }) = lines.next(&mut || {})? {
        if !is_comment(text) {
            let values: Vec<&str> = values(text).take(5).collect();
            let is_number = |value: &str| value.parse::<u64>().is_ok();
            return Ok(match values[..] {
                ["p" | "P", _, nodes, _] => is_number(nodes),
                ["a" | "A", from, to, _] => is_number(from) && is_number(to),
                _ => false,
            });
        }
    }
    Ok(false)
}

/// Hands over each edge. Returns the count of nodes, if the file declares one.
pub(super) fn read(
    mut lines: Lines<&[u8]>,
    rounding: &mut Rounding,
    notes: &mut Notes,
    mut push: impl FnMut(&str, &str, Option<Cost>) -> Result<()>,
) -> Result<Option<u32>> {
    let mut declared = None;
    let mut found = 0;
    while let Some(Line { number, text }) = lines.next(&mut || {})? {
        let values: Vec<&str> = values(text).take(5).collect();
        let refuse = |problem: String| Error::syntax(number, 1, problem);
        match values[..] {
            _ if is_comment(text) => {}
            ["p" | "P", _, nodes, edges]
                if let (Ok(nodes), Ok(edges), None, 0) = (nodes.parse(), edges.parse(), declared, found) =>
            {
                limits::NODES.check(nodes).and(limits::EDGES.check(edges))?;
                declared = Some((nodes, edges));
            }
            ["a" | "A", from, to, cost] => {
                if let Some((nodes, _)) = declared
                    && let Some(stray) = [from, to]
                        .iter()
                        .find(|name| !name.parse().is_ok_and(|node| (1..=nodes).contains(&node)))
                {
                    return Err(refuse(format!(
                        "the p line declares nodes 1 to {nodes}, and {:?} is not one; correct either",
                        excerpt(stray)
                    )));
                }
                rounding
                    .cost_or_none(cost)
                    .and_then(|cost| push(from, to, cost))
                    .map_err(Error::at(number, 1))?;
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
    if let Some((_, edges)) = declared.filter(|&(_, edges)| edges != found) {
        notes.push(format!(
            "the p line declares {edges} edges, but the file has {found}; check that it is whole"
        ));
    }
    Ok(declared.map(|(nodes, _)| nodes as u32))
}

impl NamedEdges {
    /// The graph of the nodes 1 to `nodes`, which must be all that the edges name.
    pub fn finish_from_one(mut self, nodes: u32) -> Result<EdgeList> {
        let mut numbers = vec![0; self.numbers.len()];
        for (name, &first_use) in &self.numbers {
            numbers[first_use as usize] = counted_from(1, nodes, name)?;
        }
        self.renumber(&numbers);
        EdgeList::of_rows(nodes, Names::From(1), self.rows)
    }
}
