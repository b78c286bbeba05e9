//! A tile held plainly, a row of lanes for every node, and its compression into patterns.

use std::ops::Range;

use bytemuck::cast_slice_mut;

use crate::graph::{Graph, Level, Node, Site, UNREACHABLE};
use crate::search::first_moves;
use crate::tile::{Lane, LaneVec, PatternSet, Patterns, Tile, Width, with_lane};

#[derive(Debug, Default)]
pub(super) struct Dense {
    /// Levels with potentials applied, so that none is negative.
    pub levels: Patterns,
    pub parents: Patterns,
    distinct: PatternSet,
}

impl Dense {
    /// Makes every level unreachable.
    pub fn reset(&mut self, width: Width, graph: &Graph, lanes: usize) {
        self.levels.reset(width, lanes);
        self.levels.resize(graph.len());
        self.parents.reset(Width::for_parents(graph), lanes);
        self.parents.resize(graph.len());
    }

    /// Fills the tile a lane at a time, from a search for each target.
    pub fn fill_by_lane(
        &mut self,
        graph: &Graph,
        targets: Range<Site>,
        levels_to: impl Fn(Site) -> Vec<Level>,
    ) {
        let mut width = Width::U8;
        'wider: loop {
            self.reset(width, graph, targets.len());
            for (lane, target) in targets.clone().enumerate() {
                let levels = levels_to(target);
                let shifted = |node: Node| {
                    let level = Some(levels[node as usize]).filter(|&level| level != UNREACHABLE)?;
                    Some((level - graph.potential(node) + graph.goal_potential(target)) as u64)
                };
                let needed = Width::holding(graph.nodes().filter_map(shifted).max().unwrap_or(0));
                if needed > width {
                    width = needed;
                    continue 'wider;
                }
                with_lane!(width, L => for node in graph.nodes() {
                    self.levels.row_mut::<L>(node)[lane] = shifted(node).map_or(L::MAX, L::clamped);
                });
                with_lane!(self.parents.width(), P => for (node, first) in (0..).zip(first_moves(graph, &levels)) {
                    self.parents.row_mut(node)[lane] = first.map_or(0, |edge| edge.kind as P);
                });
            }
            return;
        }
    }

    pub fn compress_levels(&mut self, tile: &mut Tile) {
        let nodes = self.levels.len() as Node;
        let levels = &mut tile.levels;
        levels.bases.clear();
        levels.ids.clear();
        self.distinct.reset(self.levels.width(), self.levels.lanes());
        let mut pattern = vec![LaneVec::FULL; self.levels.stride()];
        with_lane!(self.levels.width(), L => for node in 0..nodes {
            let row = self.levels.row::<L>(node);
            let base = Some(row.iter().fold(L::MAX, |least, &level| least.min(level))).filter(|&base| base != L::MAX);
            let base = base.unwrap_or(0);
            for (delta, &level) in cast_slice_mut::<_, L>(&mut pattern).iter_mut().zip(row) {
                *delta = if level == L::MAX { level } else { level - base };
            }
            levels.bases.push(Into::<u64>::into(base) as Level);
            levels.ids.push(self.distinct.intern(&pattern));
        });
        self.distinct.swap_out(&mut levels.patterns);
    }

    pub fn compress_parents(&mut self, tile: &mut Tile) {
        self.distinct.reset(self.parents.width(), self.parents.lanes());
        tile.parents.ids.clear();
        let nodes = 0..self.parents.len() as Node;
        tile.parents.ids.extend(nodes.map(|node| self.distinct.intern(self.parents.vectors(node))));
        self.distinct.swap_out(&mut tile.parents.patterns);
    }
}
