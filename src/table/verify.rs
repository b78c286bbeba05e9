//! Checking a table: against its checksums, and against a textbook search.

use std::sync::{Mutex, PoisonError};

use super::any::{AnySearch, AnyTable};
use crate::error::{Error, Result};
use crate::format::TableFile;
use crate::graph::{Site, UNREACHABLE, components};
use crate::search::{self, Searcher};
use crate::space::AnyStep;
use crate::system;

pub(crate) fn verify(file: &TableFile) -> Result<()> {
    system::for_each(file.body.pages(), |page| Ok(file.body.check_page(page)?))?;
    file.rules()?;
    Ok(file.check_tiles()?)
}

impl AnyTable {
    /// Checks every byte against its checksum, and that the rules and the tiles fit together.
    pub fn verify(&self) -> Result<()> {
        verify(&self.file)
    }

    /// Does [`verify`](Self::verify), then compares every level and parent with a textbook search:
    /// towards every goal, or towards `sample` of them, spread out.
    ///
    /// Returns the number of searches.
    pub fn verify_deep(&self, sample: Option<usize>) -> Result<usize> {
        self.verify_deep_with_progress(sample, |_, _| {})
    }

    /// The same. `progress` gets the searches done, and in all.
    #[doc(hidden)]
    pub fn verify_deep_with_progress(
        &self,
        sample: Option<usize>,
        progress: impl FnMut(u64, u64) + Send,
    ) -> Result<usize> {
        self.verify()?;
        self.file.body.checked()?;
        let search = AnySearch::new(self.rules()?).map_err(Error::in_stored_rules)?;
        let graph = search.graph();
        let sites = search.graph().sites().len();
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
                self.compare(&part, goals[index])?;
                let (done, report) = &mut *progress.lock().unwrap_or_else(PoisonError::into_inner);
                *done += 1;
                report(*done, count as u64);
                Ok(())
            })?;
        }
        Ok(count)
    }

    fn compare(&self, component: &Searcher, target: Site) -> Result<()> {
        let graph = &component.graph;
        let scale = self.file.contents.scale;
        let levels = component.levels_to(target);
        let label = graph.labels[target as usize];
        let goal = self.goal(label)?;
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
            let level = goal.best(state)?.1;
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
                Some(slide) if slide.hops > 1 => goal.parent(state)? == slide.index,
                _ => goal.next_move(state)? == first,
            };
            if !is_right || !moves_alike {
                return differs(state);
            }
        }
        // Tiny components share their tiles, so some pairs are stored that the search does not see.
        let mut paths = 0;
        if self.file.version > 1 {
            self.levels_to(label, |_, level| paths += usize::from(level != UNREACHABLE))?;
        }
        match paths > levels.iter().filter(|&&level| level != UNREACHABLE).count() {
            true => Err(Error::damaged(format!("it has a path to {} that no moves make", self.name(label)?))),
            false => Ok(()),
        }
    }
}
