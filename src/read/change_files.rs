//! Changes to a table from files: one of squares or nodes, and one of edges.

use std::path::Path;

use super::limits::LIST_BYTES;
use super::pairs::{Form, Pairs};
use super::rows::{Divider, Line, Lines, is_blank, undecodable};
use super::{Choice, Input, Loader, edge_file, graph};
use crate::cost::Cost;
use crate::error::{Error, Result, excerpt};
use crate::message::{message, option};
use crate::rules::AnyRules;
use crate::table::{Changes, Questions};

const WORDS: &str = "write a cost, wall or open after it";

impl Loader {
    /// Adds the changes of a file: a square or a node a line, and then its cost of entry, `wall` or `open`.
    /// With `xy`, a square's column comes first.
    pub fn changes(&mut self, file: &Input, of: &Questions, xy: bool, changes: &mut Changes) -> Result<()> {
        file.parse(LIST_BYTES, |bytes, _| {
            let mut lines = Lines::new(bytes, Path::new("the changes"), self.encoding)?;
            let (numbering, markers) = (of.numbering(), of.markers()?);
            let mut squares =
                numbering.size().map(|_| Pairs::new(numbering.notation(xy, &markers), Form::Change));
            lines.joins_quoted = squares.is_none();
            let mut count = 0;
            while let Some(Line { number, text }) = lines.next(&mut || {})? {
                let row = match &mut squares {
                    Some(squares) => squares.read(number, text, &mut self.notes)?.map(|pair| {
                        let (_, square, word) = pair.map_err(|why| Error::syntax(number, 1, why))?;
                        let word = word.ok_or_else(|| {
                            Error::syntax(number, 1, format!("this square has no change; {WORDS}"))
                        })?;
                        Ok((numbering.goal(square).map_err(Error::at(number, 1))?, word))
                    }),
                    None => self.node_and_word(number, text, of, count == 0),
                };
                let Some((label, word)) = row.transpose()? else { continue };
                count += 1;
                match self
                    .change(&word)
                    .map_err(|error| Error::syntax(number, 1, format!("{error}; {WORDS}")))?
                {
                    Change::Close => changes.close(label),
                    Change::Open => changes.open(label),
                    Change::Cost(cost) => changes.cost(label, cost),
                };
            }
            self.notes.extend((count == 0).then_some("the file of changes has none"));
            Ok(())
        })
    }

    /// Adds the edges of a file, which is read as a board's edges are, or as a graph's list of them is.
    pub fn changed_edges(&mut self, file: &Input, of: &Questions, changes: &mut Changes) -> Result<()> {
        let rules = of.rules()?;
        file.parse(LIST_BYTES, |bytes, _| {
            if let AnyRules::Board(rules) = &*rules {
                if self.choice != Choice::default() {
                    let (columns, weight) = (option("columns"), option("weight"));
                    let problem =
                        message!("a board's edges take no {} or {}; name the column `cost`", columns, weight);
                    return Err(Error::Options { problem });
                }
                // A wall may be opened by another change.
                let edges = edge_file::parse(bytes, rules, |square| rules.shape().check(square), self)?;
                self.each_way(edges).for_each(|(from, to, cost)| _ = changes.edge(from, to, cost));
                return Ok(());
            }
            let edges = graph::parse_rows(bytes, self)?;
            let mut names = Vec::from_iter(&edges.numbers);
            names.sort_unstable_by_key(|&(_, &first_use)| first_use);
            let nodes = names.into_iter().map(|(name, _)| find(of, name)).collect::<Result<Vec<u32>>>()?;
            edges.rows.iter().for_each(|&(from, to, cost)| {
                _ = changes.edge(nodes[from as usize], nodes[to as usize], cost)
            });
            Ok(())
        })
    }

    fn change(&mut self, word: &str) -> Result<Change> {
        Ok(match &*word.to_lowercase() {
            "wall" | "close" | "closed" => Change::Close,
            "open" => Change::Open,
            _ => self.rounding.cost_or_none(word)?.map_or(Change::Close, Change::Cost),
        })
    }

    /// A line's node and its last cell; `None` if it says nothing.
    fn node_and_word(
        &mut self,
        number: u64,
        text: &str,
        graph: &Questions,
        is_first: bool,
    ) -> Option<Result<(u32, String)>> {
        let cells = Divider::of(&[text]).cells(text);
        let (word, name) = cells.split_last().filter(|_| !is_blank(text))?;
        let node = match name {
            [name] => find(graph, name),
            _ => Err(Error::syntax(
                0,
                0,
                format!("{:?} is not a node and wall or open; quote a name that holds spaces", excerpt(text)),
            )),
        };
        if node.is_err() && text.trim_start().starts_with('#') {
            return None;
        }
        if node.is_err()
            && is_first
            && cells.iter().all(|cell| graph.find(cell).is_err() && self.change(cell).is_err())
        {
            self.notes.push(format!("skipped line {number} as a header: {:?}", excerpt(text)));
            return None;
        }
        Some(node.map(|node| (node, word.to_string())).map_err(Error::at(number, 1)))
    }
}

enum Change {
    Close,
    Open,
    Cost(Cost),
}

fn find(graph: &Questions, name: &str) -> Result<u32> {
    graph.find(name).map_err(|error| undecodable(name).map_or(error, |problem| Error::syntax(0, 0, problem)))
}
