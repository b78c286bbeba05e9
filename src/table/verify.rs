//! Checking a table: against its checksums, and against a textbook search.

use rayon::prelude::*;

use super::board::Table;
use crate::error::{Error, Result};
use crate::format::TableFile;
use crate::graph::Site;
use crate::search::{Algorithm, Prepared, textbook};
use crate::space::Space;

pub(crate) fn verify(file: &TableFile) -> Result<()> {
    (0..file.body.pages()).into_par_iter().try_for_each(|page| file.body.check_page(page))?;
    file.rules()?;
    Ok(file.check_tiles()?)
}

impl Table {
    /// Checks every byte against its checksum, and that the board and the tiles fit together.
    pub fn verify(&self) -> Result<()> {
        verify(&self.file)
    }

    /// Does [`verify`](Self::verify), then compares every level and parent with a textbook search:
    /// towards every square, or towards `sample` of them spread over the board.
    ///
    /// Returns the number of searches.
    pub fn verify_deep(&self, sample: Option<usize>) -> Result<usize> {
        self.verify()?;
        let rules = self.rules()?;
        let prepared = Prepared::new(Space::Board(&rules).graph(1).map_err(Error::in_stored_rules)?);
        let graph = &prepared.graph;
        let count = sample.map_or(graph.len(), |sample| sample.min(graph.len()));
        (0..count).into_par_iter().try_for_each(|index| {
            // One goal from each of `count` equal runs, at a place in it that avoids any period of the board.
            let [start, end] =
                [index, index + 1].map(|index| (index as u64 * graph.len() as u64 / count as u64) as Site);
            self.compare(&prepared, start + (index as u32).wrapping_mul(0x9E37_79B9) % (end - start))
        })?;
        Ok(count)
    }

    fn compare(&self, prepared: &Prepared, target: Site) -> Result<()> {
        let (graph, shape) = (&prepared.graph, self.outline().shape);
        let (levels, goal) =
            (prepared.levels_to(target, Algorithm::Auto), shape.square(graph.labels[target as usize]));
        for (node, &label) in (0..).zip(&graph.labels) {
            let from = shape.square(label);
            let level = self
                .file
                .level(label, 0, graph.labels[target as usize])
                .map_err(|fault| self.file.error(fault))?;
            let stored = self.next_move(from, goal)?.map(|step| (step.index, step.hops));
            let searched = textbook::first_move(graph, &levels, node).map(|edge| (edge.kind, edge.hops));
            let scale = self.file.contents.scale;
            let is_right = match scale.tie_scale {
                1 => scale.distance(level)? == graph.scale.distance(levels[node as usize])?,
                _ => (level, scale) == (levels[node as usize], graph.scale),
            };
            if !is_right || stored != searched {
                return Err(Error::damaged(format!(
                    "its answer from {from} to {goal} differs from a textbook search's"
                )));
            }
        }
        Ok(())
    }
}
