//! Sums over the goals, for each site. Sites that see a tile by one pattern share the work on its lanes, and those
//! that also have one base share the rest.

use hashbrown::HashMap;

use super::block_sums::BlockSums;
use super::terms::{Sums, Terms};
use super::tiles::{Reducer, Tiles};
use crate::error::Result;
use crate::graph::{Level, Site};
use crate::simd::{InstructionSet, vectorised};
use crate::tile::{BlockPools, BlockTile, Levels, PatternSet, Patterns, Span, Tiling};

/// The levels from each node of a group to a tile's targets, as in [`Levels`]. They count no moves.
#[derive(Clone, Copy)]
struct View<'a> {
    first_site: Site,
    first_target: Site,
    bases: &'a [Level],
    ids: &'a [u32],
    patterns: &'a Patterns,
}

/// One thread's sums over the tiles that it has seen.
pub(super) struct Summer<'a> {
    poses: usize,
    tie_scale: i64,
    limits: &'a [Level],
    /// For each site of the table, as are the sums.
    weights: Option<&'a [u64]>,
    pub by_site: Sums,
    terms: Terms,
    /// The sites of the tile at hand, with their bases, grouped by how they see it.
    grouped: Vec<(u32, Level)>,
    /// What each base of one group has come to, and whether that is known yet.
    by_base: Sums,
    is_known: Vec<bool>,
    /// `None` where blocks would seldom see tiles alike.
    blocks: Option<BlockSums>,
    most_uncounted: usize,
}

impl<'a> Summer<'a> {
    pub fn new(tiles: &Tiles<'_>, limits: &'a [Level], weights: Option<&'a [u64]>) -> Self {
        let graph = tiles.graph;
        Self {
            poses: graph.poses as usize,
            tie_scale: tiles.scale.tie_scale,
            limits,
            weights,
            by_site: Sums::new(tiles.labels.len(), limits.len()),
            terms: Terms::default(),
            grouped: Vec::new(),
            by_base: Sums::new(0, limits.len()),
            is_known: Vec::new(),
            blocks: (graph.is_open_board && graph.poses == 1 && weights.is_none()).then(BlockSums::default),
            most_uncounted: tiles.tuning.uncounted_blocks,
        }
    }

    fn add(&mut self, view: View<'_>) {
        let (sites, poses) = (view.ids.len() / self.poses, self.poses);
        let targets =
            view.first_target as usize..sites.min(view.first_target as usize + view.patterns.lanes());
        let weights =
            self.weights.map(|all| all.get(view.first_site as usize + targets.start..).unwrap_or_default());
        // A target leaves its own lane out.
        for (lane, site) in targets.clone().enumerate() {
            let base = self.terms.of_site(
                view.patterns,
                &view.ids[site * poses..][..poses],
                &view.bases[site * poses..],
                Some(lane),
                weights,
            );
            self.add_group(view.first_site, &[(site as u32, base)]);
        }
        let others = (0..targets.start.min(sites)).chain(targets.end..sites);
        let mut grouped = std::mem::take(&mut self.grouped);
        let ends = if poses == 1 {
            group(
                others.map(|site| (view.ids[site], site as u32, view.bases[site])),
                view.patterns.len(),
                &mut grouped,
            )
        } else {
            let outlooks = outlooks(view, others);
            group(outlooks.0.into_iter(), outlooks.1, &mut grouped)
        };
        for members in ends
            .array_windows()
            .map(|&[start, end]| &grouped[start..end])
            .filter(|members| !members.is_empty())
        {
            let node = members[0].0 as usize * poses;
            self.terms.of_site(view.patterns, &view.ids[node..][..poses], &view.bases[node..], None, weights);
            self.add_group(view.first_site, members);
        }
        self.grouped = grouped;
    }

    /// Adds the terms at hand to each of these sites, at its base.
    fn add_group(&mut self, first_site: Site, members: &[(u32, Level)]) {
        let Self { limits, by_site, terms, by_base, is_known, .. } = self;
        if terms.is_empty() {
            return;
        }
        let bases = members.iter().map(|&(_, base)| base);
        let (least, most) =
            bases.fold((Level::MAX, Level::MIN), |(least, most), base| (least.min(base), most.max(base)));
        // Bases repeat only where they lie close together.
        let places = usize::try_from(most.abs_diff(least)).ok().filter(|&span| span < 4 * members.len());
        is_known.clear();
        is_known.resize(places.map_or(1, |span| span + 1), false);
        if by_base.sums.len() < is_known.len() {
            by_base.reset(2 * is_known.len());
        }
        vectorised!(InstructionSet::new(), _simd => for &(site, base) in members {
            let place = places.map_or(0, |_| (base - least) as usize);
            if !std::mem::replace(&mut is_known[place], places.is_some()) {
                by_base.set(place, terms, base, limits);
            }
            by_site.add((first_site + site) as usize, by_base, place);
        });
    }
}

impl Reducer for Summer<'_> {
    fn add_nodes(&mut self, levels: &Levels, first_site: Site) -> Result<()> {
        let mut levels = std::borrow::Cow::Borrowed(levels);
        if self.tie_scale != 1 {
            levels.to_mut().remove_ties(self.tie_scale, &mut PatternSet::default());
        }
        let Levels { first_target, bases, ids, patterns, .. } = &*levels;
        self.add(View { first_site, first_target: *first_target, bases, ids, patterns });
        Ok(())
    }

    fn add_blocks(&mut self, tile: BlockTile, tiling: &Tiling, span: &Span) -> Result<()> {
        if let Some(blocks) = &mut self.blocks {
            span.targets.clone().for_each(|site| self.by_site.leave_out_own(site as usize, self.limits));
            let is_full = blocks.add(tile, tiling, span.group_blocks.clone()) >= 8 * self.most_uncounted;
            return if is_full { self.flush(tile.pools) } else { Ok(()) };
        }
        let family = &tile.pools.families[tile.family];
        let nodes = span.group.len() * self.poses;
        let (mut bases, mut ids) = (Vec::with_capacity(nodes), Vec::with_capacity(nodes));
        let mut room = [0; crate::limits::MAX_BLOCK_NODES];
        for (block, levels) in span.group_blocks.clone().zip(tile.levels) {
            let (shape, list) =
                (tile.pools.shapes.get(levels.signature.shape), family.list(&levels.signature.list));
            debug_assert_eq!(shape.classes.len(), tiling.block(block).len() * self.poses);
            bases.extend(
                shape.offsets(&mut room).iter().map(|&offset| Level::from(levels.base) + Level::from(offset)),
            );
            ids.extend(shape.classes.iter().map(|&class| list[usize::from(class)]));
        }
        let (first_site, first_target) = (span.group.start, span.targets_in_group().start);
        self.add(View { first_site, first_target, bases: &bases, ids: &ids, patterns: family.levels() });
        Ok(())
    }

    fn flush(&mut self, pools: &BlockPools) -> Result<()> {
        self.blocks.iter_mut().for_each(|blocks| blocks.add_up(pools, self.limits, &mut self.by_site));
        Ok(())
    }
}

/// A counting sort of sites and their bases, by keys below `keys`. Returns where each group starts, and the last ends.
fn group(
    sites: impl Iterator<Item = (u32, u32, Level)> + Clone,
    keys: usize,
    grouped: &mut Vec<(u32, Level)>,
) -> Vec<usize> {
    let mut ends = vec![0; keys + 2];
    sites.clone().for_each(|(key, ..)| ends[key as usize + 2] += 1);
    (2..ends.len()).for_each(|key| ends[key] += ends[key - 1]);
    grouped.resize(ends[keys + 1], (0, 0));
    sites.for_each(|(key, site, base)| {
        grouped[ends[key as usize + 1]] = (site, base);
        ends[key as usize + 1] += 1;
    });
    ends.pop();
    ends
}

/// For sites of four poses: a key that is equal where the patterns and the gaps between their bases are, the site,
/// and its least base. Then the count of keys.
fn outlooks(view: View<'_>, sites: impl Iterator<Item = usize>) -> (Vec<(u32, u32, Level)>, usize) {
    let unreachable = view.patterns.unreachable();
    let mut keys = HashMap::new();
    let outlook = |site: usize| {
        let poses: [_; 4] =
            std::array::from_fn(|pose| (view.ids[4 * site + pose], view.bases[4 * site + pose]));
        let base = poses
            .iter()
            .filter(|&&(id, _)| Some(id) != unreachable)
            .map(|&(_, base)| base)
            .min()
            .unwrap_or(0);
        let gaps =
            poses.map(|(id, own)| (id, if Some(id) == unreachable { 0 } else { own.wrapping_sub(base) }));
        let next = keys.len() as u32;
        (*keys.entry(gaps).or_insert(next), site as u32, base)
    };
    (sites.map(outlook).collect(), keys.len())
}
