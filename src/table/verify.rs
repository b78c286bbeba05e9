//! Checking a table: against its checksums, and against a textbook search.

use rayon::prelude::*;

use super::reader::Table;
use crate::error::{Error, Result};
use crate::format::blocks::{BLOCK_BYTES, Damage};
use crate::format::v1::header::NONE;
use crate::graph::{Graph, Node, UNREACHABLE};
use crate::search::textbook;

impl Table {
    /// Checks every byte against its checksum, and that the board and the tiles fit together.
    pub fn verify(&self) -> Result<()> {
        let blocks = self.blocks();
        let starts = (0..blocks.body.len()).into_par_iter().step_by(BLOCK_BYTES);
        starts.try_for_each(|start| blocks.slice(start as u64, 1).map(drop))?;
        self.rules()?;
        let squares = self.squares_by_node()?;
        let tile_of =
            |node: Node| blocks.u32(self.header.sections()[0] + 4 * self.shape.index(squares[node as usize]));
        let (mut end, mut targets) = (self.header.sections()[2], 0);
        for index in 0..self.header.stored_tiles() {
            let entry = self.tile(index)?.entry;
            let number = self.header.part.as_ref().map_or(index, |part| index * part.count + part.index - 1);
            let mut nodes = (entry.first_node + entry.first_target..).take(entry.lanes.into());
            if entry.offset != end || !nodes.all(|node| tile_of(node).is_ok_and(|tile| tile == number)) {
                return Err(Damage::Tile.into());
            }
            (end, targets) = (end + entry.length(), targets + usize::from(entry.lanes));
        }
        let tiled =
            (0..self.header.nodes).filter(|&node| tile_of(node).is_ok_and(|tile| tile != NONE)).count();
        if self.header.part.is_none() && tiled != targets { Err(Damage::Tile.into()) } else { Ok(()) }
    }

    /// Does [`verify`](Self::verify), then compares every level and parent with a textbook search:
    /// towards every square, or towards `sample` of them spread over the board.
    ///
    /// Returns the number of searches.
    pub fn verify_deep(&self, sample: Option<usize>) -> Result<usize> {
        self.verify()?;
        let rules = self.rules()?;
        crate::memory::check(Graph::bytes_for(&rules))?;
        let graph = Graph::new(&rules).map_err(|_| Error::damaged("its rules have no shortest paths"))?;
        let count = sample.map_or(graph.len(), |sample| sample.min(graph.len()));
        (0..count).into_par_iter().try_for_each(|index| {
            // One goal from each of `count` equal runs, at a place in it that avoids any period of the board.
            let [start, end] =
                [index, index + 1].map(|index| (index as u64 * graph.len() as u64 / count as u64) as Node);
            self.compare(&graph, start + (index as u32).wrapping_mul(0x9E37_79B9) % (end - start))
        })?;
        Ok(count)
    }

    fn compare(&self, graph: &Graph, target: Node) -> Result<()> {
        let (levels, goal) = (textbook::levels_to(graph, target), graph.squares[target as usize]);
        for (node, &from) in (0..).zip(&graph.squares) {
            let level = self.level(from, goal)?.unwrap_or(UNREACHABLE);
            let stored = self.next_move(from, goal)?.map(|step| (step.index, step.hops));
            let searched = textbook::first_move(graph, &levels, node).map(|edge| (edge.kind, edge.hops));
            if (level, stored) != (levels[node as usize], searched)
                || self.prices.tie_scale != graph.prices.tie_scale
            {
                return Err(Error::damaged(format!(
                    "its answer from {from} to {goal} differs from a textbook search's"
                )));
            }
        }
        Ok(())
    }
}
