//! Checking a table: against its checksums, and against a textbook search.

use std::sync::{Mutex, PoisonError};

use super::Questions;
use crate::error::{Error, Result};
use crate::format::{Layer, TableFile};
use crate::graph::{Site, UNREACHABLE, components};
use crate::search::{self, Searcher};
use crate::space::AnyStep;
use crate::system;
use crate::table::backend::Stored;

impl Questions {
    /// Checks every byte against its checksum, and that the rules and the tiles fit together. A search or a
    /// changed table has no bytes of its own, and passes.
    pub fn verify(&self) -> Result<()> {
        self.file().map_or(Ok(()), TableFile::verify)
    }

    /// Does [`verify`](Self::verify), then compares every level and parent with a textbook search:
    /// towards every goal, or towards `sample` of them, spread out.
    ///
    /// Returns the number of searches.
    pub fn verify_deep(&self, sample: Option<usize>) -> Result<usize> {
        self.verify_deep_with_progress(sample, |_, _| {})
    }

    /// Does [`verify_deep`](Self::verify_deep). `progress` gets the searches done, and in all.
    #[doc(hidden)]
    pub fn verify_deep_with_progress(
        &self,
        sample: Option<usize>,
        progress: impl FnMut(u64, u64) + Send,
    ) -> Result<usize> {
        let Some(table) = self.stored() else { return Ok(0) };
        table.file.verify()?;
        let graph = &table.rules()?.graph().map_err(Error::in_stored_rules)?;
        let sites = graph.sites().len();
        let count = sample.map_or(sites, |sample| sample.min(sites));
        let mut is_goal = vec![false; sites];
        for index in 0..count as u64 {
            // One from each of `count` equal runs, at a place in it that avoids any period of the board.
            let [start, end] = [index, index + 1].map(|index| (index * sites as u64 / count as u64) as Site);
            is_goal[(start + (index as u32).wrapping_mul(0x9E37_79B9) % (end - start)) as usize] = true;
        }
        let progress = Mutex::new((0, progress));
        let mut scratch = vec![0; graph.len()];
        // A search stays in its component, so the work grows with the pairs that are stored.
        for members in components(graph) {
            let goals: Vec<Site> = (0..)
                .zip(&members)
                .filter(|&(_, &site)| is_goal[site as usize])
                .map(|(goal, _)| goal)
                .collect();
            if goals.is_empty() {
                continue;
            }
            let part = Searcher::new(graph.subgraph(&members, &mut scratch));
            system::for_each(goals.len(), |index| {
                self.compare(table, &part, goals[index])?;
                let (done, report) = &mut *progress.lock().unwrap_or_else(PoisonError::into_inner);
                *done += 1;
                report(*done, count as u64);
                Ok(())
            })?;
        }
        Ok(count)
    }

    fn compare(&self, table: &Stored, component: &Searcher, target: Site) -> Result<()> {
        let graph = &component.graph;
        let scale = table.scale();
        let levels = component.levels_to(target);
        let label = graph.labels[target as usize];
        let goal = self.goal(label)?;
        let stored = |layer| table.file.towards(label, layer).map_err(|fault| table.file.error(fault));
        let [stored_levels, stored_parents] = [stored(Layer::Levels)?, stored(Layer::Parents)?];
        let differs = |state: u32| -> Result<()> {
            let from = self.numbering().pose(state).map_or_else(
                || self.name(state),
                |pose| Ok(self.numbering().notation(false, &[]).text(pose)),
            )?;
            Err(Error::damaged(format!(
                "its answer from {from} to {} differs from a textbook search's",
                self.name(label)?
            )))
        };
        for ((node, &searched), first) in (0..).zip(&levels).zip(search::first_moves(graph, &levels)) {
            let state = self.numbering().state_at(graph, node);
            let (from, pose) = self.numbering.split(state);
            let level = stored_levels.value(from, pose).map_err(|fault| table.file.error(fault))?;
            let is_right = match scale.tie_scale {
                1 => scale.distance(level)? == graph.scale.distance(searched)?,
                _ => (level, scale) == (searched, graph.scale),
            };
            let first = first.filter(|_| !search::has_arrived(graph, &levels, target, node));
            let first = first.map(|edge| AnyStep {
                index: edge.kind as u32,
                hops: edge.hops,
                to: self.numbering().state_at(graph, edge.node),
            });
            let moves_alike = match first {
                // A slide's length is not stored, but follows from the levels, which are all compared.
                Some(slide) if slide.hops > 1 => {
                    stored_parents.value(from, pose).is_ok_and(|kind| kind == i64::from(slide.index))
                }
                _ => goal.next_move(state)? == first,
            };
            if !is_right || !moves_alike {
                return differs(state);
            }
        }
        // Tiny components share their tiles, so some pairs are stored that the search does not see.
        let mut paths = 0;
        table.levels_to(label, |_, level| paths += usize::from(level != UNREACHABLE))?;
        match paths > levels.iter().filter(|&&level| level != UNREACHABLE).count() {
            true => Err(Error::damaged(format!("it has a path to {} that no moves make", self.name(label)?))),
            false => Ok(()),
        }
    }
}
