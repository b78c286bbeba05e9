//! The **units** that cuts keep whole, and the seams between them.
//!
//! On a board a unit is a connected part of a small box, so that blocks look alike wherever the board does. In a graph
//! it is one node.

use std::ops::Range;

use crate::format::compact::BLOCK_NODES;
use crate::graph::{Graph, Site};
use crate::sort::Sort;
use crate::space::Numbering;

/// The most nodes in a block of a graph. Its leaves never repeat, and each takes the square of its size.
const GRAPH_LEAF_NODES: u32 = 16;

/// Where a board's sites lie.
#[derive(Clone, Copy)]
pub(crate) struct Grid {
    pub numbering: Numbering,
    /// Whether moves go between floors, so that boxes should span them.
    pub is_solid: bool,
}

/// A box's floor, row and column among the boxes.
pub(super) type BoxPlace = [i32; 3];

impl Grid {
    /// With `is_halved` a box has half the nodes that a block may.
    fn box_of(self, is_halved: bool) -> impl Fn(u32) -> BoxPlace {
        let (rows, cols) = self.numbering.size().unwrap_or((1, 1));
        // The sides, as powers of two.
        let mut shifts = match (self.is_solid, self.numbering.headings()) {
            (false, 1) => [0, 3, 3],
            (false, _) => [0, 2, 2],
            (true, 1) => [2, 2, 2],
            (true, _) => [1, 1, 2],
        };
        shifts[1] -= u32::from(is_halved);
        move |label| {
            let place = [label / cols / rows, label / cols % rows, label % cols];
            std::array::from_fn(|axis| (place[axis] >> shifts[axis]) as i32)
        }
    }
}

/// Which unit each site is in.
pub(super) struct Grouping {
    unit_of: Vec<u32>,
    units: usize,
    /// For each unit, or empty for a graph.
    pub boxes: Vec<BoxPlace>,
    pub leaf_nodes: u32,
}

/// The lowest member of a set, in a union-find where none points to a higher one.
pub(super) fn leader(leaders: &mut [u32], mut member: u32) -> u32 {
    while leaders[member as usize] != member {
        leaders[member as usize] = leaders[leaders[member as usize] as usize];
        member = leaders[member as usize];
    }
    member
}

impl Grouping {
    pub fn new(graph: &Graph, grid: Option<Grid>) -> Self {
        let mut unit_of = Vec::from_iter(graph.sites());
        let Some(grid) = grid else {
            return Self { units: unit_of.len(), unit_of, boxes: Vec::new(), leaf_nodes: GRAPH_LEAF_NODES };
        };
        // Among varied costs leaves seldom repeat, and smaller ones take less room.
        let is_halved = graph.hops.shared_costs().is_none();
        let of_sites = Vec::from_iter(graph.labels.iter().copied().map(grid.box_of(is_halved)));
        for node in graph.nodes() {
            let site = graph.site_of(node);
            let mut ours = leader(&mut unit_of, site);
            graph.hops.for_each(node, |hop| {
                let other = graph.site_of(hop.node);
                if unit_of[other as usize] != ours && of_sites[other as usize] == of_sites[site as usize] {
                    let theirs = leader(&mut unit_of, other);
                    unit_of[ours.max(theirs) as usize] = ours.min(theirs);
                    ours = ours.min(theirs);
                }
            });
        }
        let mut boxes = Vec::new();
        // Each site's leader is replaced by its unit, which later sites then read.
        for (site, place) in of_sites.into_iter().enumerate() {
            let leader = unit_of[site] as usize;
            boxes.extend((leader == site).then_some(place));
            unit_of[site] = if leader == site { boxes.len() as u32 - 1 } else { unit_of[leader] };
        }
        Self { unit_of, units: boxes.len(), boxes, leaf_nodes: BLOCK_NODES as u32 >> u32::from(is_halved) }
    }

    /// The sites of each leaf in turn, rising; and where each leaf starts among them, and the last ends.
    pub fn sites_by_leaf(&self, leaves: &[Vec<u32>]) -> (Vec<Site>, Vec<Site>) {
        let mut leaf_of = vec![0; self.units];
        for (leaf, units) in leaves.iter().enumerate() {
            units.iter().for_each(|&unit| leaf_of[unit as usize] = leaf);
        }
        let mut starts = vec![0; leaves.len() + 1];
        self.unit_of.iter().for_each(|&unit| starts[leaf_of[unit as usize]] += 1);
        (1..starts.len()).for_each(|leaf| starts[leaf] += starts[leaf - 1]);
        let mut order = vec![0; self.unit_of.len()];
        for (site, &unit) in self.unit_of.iter().enumerate().rev() {
            let start = &mut starts[leaf_of[unit as usize]];
            *start -= 1;
            order[*start as usize] = site as Site;
        }
        (order, starts)
    }
}

/// One side of where two units meet.
#[derive(Clone, Copy, Default)]
pub(super) struct Seam {
    pub to: u32,
    /// About how many hubs a cut here would take.
    pub width: u32,
    /// The index of this seam as the other unit sees it.
    pub back: u32,
}

/// The units of one region, numbered from 0.
#[derive(Default)]
pub(super) struct Units {
    /// Each one's number in the whole graph.
    pub ids: Vec<u32>,
    /// Each one's count of nodes.
    pub weights: Vec<u32>,
    starts: Vec<u32>,
    pub seams: Vec<Seam>,
}

impl Units {
    pub fn new(graph: &Graph, Grouping { unit_of, units, .. }: &Grouping) -> Self {
        let mut weights = vec![0; *units];
        // For each node and each other unit that it steps into: the lower unit, the higher, and which is the node's.
        let mut crossings: Vec<u64> = Vec::new();
        let mut last_from = vec![u32::MAX; *units];
        for node in graph.nodes() {
            let ours = unit_of[graph.site_of(node) as usize];
            weights[ours as usize] += 1;
            graph.hops.for_each(node, |hop| {
                let theirs = unit_of[graph.site_of(hop.node) as usize];
                if theirs != ours && std::mem::replace(&mut last_from[theirs as usize], node) != node {
                    let [lower, higher] = [ours.min(theirs), ours.max(theirs)].map(u64::from);
                    crossings.push(lower << 32 | higher << 1 | u64::from(ours < theirs));
                }
            });
        }
        crossings.order_unstable();
        let pairs = crossings.chunk_by(|one, other| one >> 1 == other >> 1).map(|both_ways| {
            let one_way = both_ways.partition_point(|crossing| crossing & 1 == 0);
            let ends = [(both_ways[0] >> 32) as u32, both_ways[0] as u32 >> 1];
            (ends, one_way.max(both_ways.len() - one_way) as u32)
        });
        let pairs = Vec::from_iter(pairs);
        let mut starts = vec![0; units + 1];
        pairs.iter().flat_map(|(ends, _)| ends).for_each(|&unit| starts[unit as usize] += 1);
        (1..starts.len()).for_each(|unit| starts[unit] += starts[unit - 1]);
        let mut seams = vec![Seam::default(); 2 * pairs.len()];
        for ([lower, higher], width) in pairs.into_iter().rev() {
            let [up, down] = [lower, higher].map(|unit| {
                starts[unit as usize] -= 1;
                starts[unit as usize]
            });
            seams[up as usize] = Seam { to: higher, width, back: down };
            seams[down as usize] = Seam { to: lower, width, back: up };
        }
        Self { ids: (0..*units as u32).collect(), weights, starts, seams }
    }

    pub fn len(&self) -> usize {
        self.ids.len()
    }

    pub fn nodes(&self) -> u64 {
        self.weights.iter().copied().map(u64::from).sum()
    }

    /// The indices of a unit's seams.
    #[inline(always)]
    pub fn seam_range(&self, unit: usize) -> Range<usize> {
        self.starts[unit] as usize..self.starts[unit + 1] as usize
    }

    /// The width of a unit's seams with the other side of a cut.
    pub fn width_across(&self, unit: usize, is_first: &[bool]) -> u32 {
        let seams = self.seams[self.seam_range(unit)].iter();
        seams.map(|seam| seam.width * u32::from(is_first[seam.to as usize] != is_first[unit])).sum()
    }

    /// About how many hubs a cut has.
    pub fn hubs_between(&self, is_first: &[bool]) -> u64 {
        let mut rims = [0; 2];
        for (unit, &weight) in self.weights.iter().enumerate() {
            rims[usize::from(is_first[unit])] += u64::from(self.width_across(unit, is_first).min(weight));
        }
        rims[0].min(rims[1])
    }

    /// The two sides of a cut, each with no seam to the other.
    pub fn split(self, is_first: &[bool]) -> [Self; 2] {
        let mut halves: [Self; 2] = Default::default();
        // The new index of each unit and of each seam.
        let (mut numbers, mut places) = (Vec::with_capacity(self.len()), vec![0; self.seams.len()]);
        for (unit, &side) in is_first.iter().enumerate() {
            let half = &mut halves[usize::from(!side)];
            numbers.push(half.len() as u32);
            half.ids.push(self.ids[unit]);
            half.weights.push(self.weights[unit]);
            half.starts.push(half.seams.len() as u32);
            for index in
                self.seam_range(unit).filter(|&index| is_first[self.seams[index].to as usize] == side)
            {
                places[index] = half.seams.len() as u32;
                half.seams.push(self.seams[index]);
            }
        }
        for half in &mut halves {
            half.starts.push(half.seams.len() as u32);
            for seam in &mut half.seams {
                (seam.to, seam.back) = (numbers[seam.to as usize], places[seam.back as usize]);
            }
        }
        halves
    }

    /// Sets the count of seams on the way from `from` to each unit that it is joined to, where `hops` is [`UNSEEN`].
    /// Returns those units, nearest first.
    pub fn spread(&self, from: u32, hops: &mut [i32]) -> Vec<u32> {
        let (mut queue, mut head) = (vec![from], 0);
        hops[from as usize] = 0;
        while let Some(&unit) = queue.get(head) {
            head += 1;
            for seam in &self.seams[self.seam_range(unit as usize)] {
                if hops[seam.to as usize] == UNSEEN {
                    hops[seam.to as usize] = hops[unit as usize] + 1;
                    queue.push(seam.to);
                }
            }
        }
        queue
    }
}

pub(super) const UNSEEN: i32 = i32::MAX;
