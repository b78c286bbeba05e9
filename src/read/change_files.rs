//! Changes to a table from files: one of squares or nodes, and one of edges.

use std::path::Path;

use super::choice::Choice;
use super::limits::LIST_BYTES;
use super::list::{Change, Entry, Form, List};
use super::rows::{Lines, undecodable};
use super::{Input, Loader, edge_file, graph};
use crate::error::{Error, Result};
use crate::message::{message, option};
use crate::rules::AnyRules;
use crate::sort::Sort;
use crate::table::{Changes, Questions};

const WORDS: &str = "write a cost, wall or open after it";

impl Loader {
    /// Adds the changes of a file: a square or a node a line, and then its cost of entry, `wall` or `open`.
    /// With `xy`, a square's column comes first.
    pub fn changes(&mut self, file: &Input, of: &Questions, xy: bool, changes: &mut Changes) -> Result<()> {
        let of = &of.map()?;
        file.parse(LIST_BYTES, |bytes, _| {
            let (lines, markers) =
                (Lines::new(bytes, Path::new("the changes"), self.encoding)?, of.markers()?);
            let mut list = List::new(
                lines,
                of,
                of.numbering().notation(xy, &markers).in_frame(of.frame()?),
                Form::Change,
            );
            let mut count = 0;
            while let Some((line, Entry { to: label, value, .. })) = list.next_or_fail(&mut self.notes)? {
                count += 1;
                let refuse = |problem: String| Error::syntax(line, 1, format!("{problem}; {WORDS}"));
                let word = value.ok_or_else(|| refuse("this square has no change".into()))?;
                match Change::parse(&word, &mut self.rounding).map_err(|error| refuse(error.to_string()))? {
                    Change::Close => changes.close(label),
                    Change::Open => changes.open(label),
                    Change::Cost(cost) => changes.cost(label, cost),
                };
            }
            self.notes.extend((count == 0).then_some("the file of changes has none"));
            Ok(())
        })
    }

    /// Adds the edges of a file, which is read as a board's edges are, or as a graph's list of them is. If this loader has
    /// been told which ways edges go, that holds for all of `changes`.
    pub fn changed_edges(&mut self, file: &Input, of: &Questions, changes: &mut Changes) -> Result<()> {
        let rules = of.rules()?;
        self.both_ways.into_iter().for_each(|both_ways| _ = changes.both_ways(both_ways));
        file.parse(LIST_BYTES, |bytes, _| {
            if let AnyRules::Board(rules) = &*rules {
                if self.choice != Choice::default() {
                    let (columns, weight) = (option("columns"), option("weight"));
                    let problem =
                        message!("a board's edges take no {} or {}; name the column `cost`", columns, weight);
                    return Err(Error::Options { problem });
                }
                // A wall may be opened by another change.
                let edges = edge_file::parse(bytes, rules, |square| rules.topology().check(square), self)?;
                edges.into_iter().for_each(|(from, to, cost)| _ = changes.edge(from, to, cost));
                return Ok(());
            }
            let edges = graph::parse_rows(bytes, self)?;
            let mut names = Vec::from_iter(&edges.numbers);
            names.order_unstable_by_key(|&(_, &first_use)| first_use);
            let nodes = names.into_iter().map(|(name, _)| find(of, name)).collect::<Result<Vec<u32>>>()?;
            edges.rows.iter().for_each(|&(from, to, cost)| {
                _ = changes.edge(nodes[from as usize], nodes[to as usize], cost)
            });
            Ok(())
        })
    }
}

fn find(graph: &Questions, name: &str) -> Result<u32> {
    graph.find(name).map_err(|error| undecodable(name).map_or(error, |problem| Error::syntax(0, 0, problem)))
}
