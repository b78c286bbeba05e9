//! A graph as blocks: the kind of each, and the seams between them.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use hashbrown::HashSet;
use rayon::prelude::*;

use crate::fill::nodes::Moves;
use crate::graph::{Graph, Hops, Node};
use crate::tile::Generation;

/// An outcome has a bit for each seam.
pub(super) const MAX_SEAMS: usize = u64::BITS as usize;

/// So that a path through a block cannot take a base from its limit past 32 bits.
const MAX_COST: u64 = 1 << 22;

/// Blocks that one thread describes in one go.
const BATCH: usize = 128;

/// Every hop of a block, with its cost and its end: a place in the block, or a seam and a rank among its ghosts.
pub(super) type Kind = Arc<[u16]>;

/// A set of places in a block.
#[derive(Clone, Copy, Debug, Default)]
struct Places([u64; 4]);

impl Places {
    #[inline(always)]
    fn insert(&mut self, place: u8) {
        self.0[usize::from(place / 64)] |= 1 << (place % 64);
    }

    #[inline(always)]
    fn for_each(self, first: Node, mut each: impl FnMut(Node)) {
        for (first, mut word) in (first..).step_by(64).zip(self.0) {
            while word != 0 {
                each(first + word.trailing_zeros());
                word &= word - 1;
            }
        }
    }
}

/// One side of where two blocks meet.
#[derive(Clone, Copy, Debug)]
pub(super) struct Seam {
    pub neighbour: u32,
    /// The index of this seam as the neighbour sees it.
    pub back: u32,
}

#[derive(Debug, Default)]
pub(in crate::fill) struct BlockGraph {
    pub generation: Generation,
    /// Whether some thread has found that the node engine suits it better.
    pub(super) is_given_up: AtomicBool,
    /// Each block's first node and first seam, and then the ends of the last.
    starts: Vec<Node>,
    seam_starts: Vec<u32>,
    pub(super) kinds: Vec<Kind>,
    pub(super) seams: Vec<Seam>,
    /// For each seam, the places on its own side that a hop leaves or enters across it.
    rims: Vec<Places>,
}

impl BlockGraph {
    /// `None` if a step is too dear, or a block has too many neighbours.
    pub fn new(graph: &Graph, moves: &Moves, starts: Vec<Node>) -> Option<Self> {
        if moves.most_cost > MAX_COST {
            return None;
        }
        let mut block_of = Vec::with_capacity(graph.len());
        (0..).zip(&starts[1..]).for_each(|(block, &end)| block_of.resize(end as usize, block));
        let blocks = starts.len() - 1;
        let describe = |first: usize| {
            let mut describer = Describer { starts: &starts, block_of: &block_of, ..Describer::default() };
            let back = (!moves.are_mirrored()).then(|| moves.back(graph));
            let described =
                (first..blocks.min(first + BATCH)).map(|block| describer.describe(block, &graph.hops, back));
            described.collect::<Option<Vec<_>>>()
        };
        let described: Vec<_> =
            (0..blocks).into_par_iter().step_by(BATCH).map(describe).collect::<Option<_>>()?;
        let mut block_graph = Self { starts, seam_starts: vec![0], ..Self::default() };
        for (kind, borders) in described.into_iter().flatten() {
            block_graph.kinds.push(kind);
            block_graph
                .seams
                .extend(borders.iter().map(|border| Seam { neighbour: border.neighbour, back: 0 }));
            block_graph.rims.extend(borders.iter().map(|border| border.rim));
            block_graph.seam_starts.push(block_graph.seams.len() as u32);
        }
        for block in block_graph.blocks() {
            for seam in block_graph.seams_of(block) {
                let mut theirs = block_graph.seams_of(block_graph.seams[seam].neighbour);
                block_graph.seams[seam].back =
                    theirs.find(|&back| block_graph.seams[back].neighbour == block)? as u32;
            }
        }
        Some(block_graph)
    }

    pub fn blocks(&self) -> Range<u32> {
        0..self.kinds.len() as u32
    }

    /// The blocks that these nodes make up.
    pub(super) fn blocks_of(&self, nodes: &Range<Node>) -> Range<u32> {
        let block = |node: Node| self.starts.partition_point(|&start| start < node) as u32;
        block(nodes.start)..block(nodes.end)
    }

    #[inline(always)]
    pub(super) fn nodes_of(&self, block: u32) -> Range<Node> {
        self.starts[block as usize]..self.starts[block as usize + 1]
    }

    #[inline(always)]
    pub(super) fn seams_of(&self, block: u32) -> Range<usize> {
        self.seam_starts[block as usize] as usize..self.seam_starts[block as usize + 1] as usize
    }

    /// The nodes that `block` shows across one of its seams, in order.
    #[inline(always)]
    pub(super) fn for_rim(&self, block: u32, seam: usize, each: impl FnMut(Node)) {
        self.rims[seam].for_each(self.starts[block as usize], each);
    }

    /// The nodes that a block is shown across one of its seams, in order.
    #[inline(always)]
    pub(super) fn for_ghosts(&self, seam: usize, each: impl FnMut(Node)) {
        let Seam { neighbour, back } = self.seams[seam];
        self.for_rim(neighbour, back as usize, each);
    }
}

#[derive(Clone)]
struct Border {
    neighbour: u32,
    rim: Places,
    ghosts: Places,
}

#[derive(Default)]
struct Describer<'a> {
    starts: &'a [Node],
    block_of: &'a [u32],
    words: Vec<u16>,
    borders: Vec<Border>,
    /// Which of the words are of ghosts.
    crossings: Vec<u32>,
    /// Equal kinds share their memory.
    seen: HashSet<Kind>,
}

impl Describer<'_> {
    /// The hops `back` are needed unless they are the hops `out`.
    fn describe(&mut self, block: usize, out: &Hops, back: Option<&Hops>) -> Option<(Kind, Vec<Border>)> {
        let nodes = self.starts[block]..self.starts[block + 1];
        self.words.clear();
        self.borders.clear();
        self.crossings.clear();
        self.words.extend([nodes.len() as u16, out.degree() as u16, back.is_some().into()]);
        for hops in [Some(out), back].into_iter().flatten() {
            self.add_hops(&nodes, hops)?;
        }
        // By rank, a kind does not depend on the rest of a neighbour's shape.
        let mut ranks = vec![[0; 256]; self.borders.len()];
        for (border, ranks) in self.borders.iter().zip(&mut ranks) {
            let mut next = 0..;
            border.ghosts.for_each(0, |place| ranks[place as usize] = next.next().unwrap_or(0u16) as u8);
        }
        for &at in &self.crossings {
            let [place, seam] = self.words[at as usize].to_le_bytes();
            self.words[at as usize] =
                u16::from_le_bytes([ranks[usize::from(seam - 1)][usize::from(place)], seam]);
        }
        let kind = self.seen.get_or_insert_with(&self.words[..], |words| words.into());
        Some((kind.clone(), self.borders.clone()))
    }

    fn add_hops(&mut self, nodes: &Range<Node>, hops: &Hops) -> Option<()> {
        let halves = |value: i64| [value as u16, (value >> 16) as u16];
        self.words.extend([hops.shared_costs().is_some().into(), u16::from(hops.has_links())]);
        self.words.extend(hops.shared_costs().into_iter().flatten().flat_map(|&cost| halves(cost)));
        for node in nodes.clone() {
            for &to in hops.row(node) {
                self.add_end(nodes, node, to)?;
            }
            if hops.shared_costs().is_none() {
                self.words.extend(hops.row_costs(node).iter().flat_map(|&cost| halves(cost)));
            }
            if hops.has_links() {
                self.words.extend(halves(hops.links(node).len() as i64));
                for link in hops.links(node) {
                    self.add_end(nodes, node, link.node)?;
                    self.words.extend(halves(link.cost));
                }
            }
        }
        Some(())
    }

    #[inline(always)]
    fn add_end(&mut self, nodes: &Range<Node>, from: Node, to: Node) -> Option<()> {
        if nodes.contains(&to) {
            self.words.push((to - nodes.start) as u16);
            return Some(());
        }
        let neighbour = self.block_of[to as usize];
        let seam = self.borders.iter().position(|border| border.neighbour == neighbour).or_else(|| {
            self.borders.push(Border { neighbour, rim: Places::default(), ghosts: Places::default() });
            (self.borders.len() <= MAX_SEAMS).then(|| self.borders.len() - 1)
        })?;
        let place = (to - self.starts[neighbour as usize]) as u8;
        self.borders[seam].rim.insert((from - nodes.start) as u8);
        self.borders[seam].ghosts.insert(place);
        self.crossings.push(self.words.len() as u32);
        self.words.push(u16::from_le_bytes([place, seam as u8 + 1]));
        Some(())
    }
}
