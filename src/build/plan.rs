//! Everything about a table that is settled before any tile is filled. It follows from the rules alone.

use std::ops::Range;

use super::Shard;
use crate::error::Result;
use crate::graph::{Graph, Node, components};
use crate::rules::{Rules, Square};
use crate::search::{Algorithm, Filler, Subject, Wanted};
use crate::table::{EncodedTiles, Header, NONE, board_sections};
use crate::tile::{Cut, Tile};

/// Small tiles are gathered into jobs of about this many nodes, to be worth handing to a thread.
const JOB_NODES: usize = 16_384;

pub(crate) struct Component {
    pub subject: Subject,
    pub first_node: Node,
}

#[derive(Clone, Debug)]
pub(crate) struct PlannedTile {
    component: u32,
    targets: Range<Node>,
}

/// Some tiles to fill in one go.
pub(crate) struct Job {
    pub tiles: Vec<PlannedTile>,
    /// Its share of the board's pairs, for progress.
    pub pairs: u64,
}

pub(crate) struct Plan {
    pub header: Header,
    /// The squares in the table's order: by component, then by tile.
    pub squares: Vec<Square>,
    /// Those of more than one node. A lone square needs no tile.
    components: Vec<Component>,
    pub tiles: Vec<PlannedTile>,
}

impl Plan {
    pub fn new(rules: &Rules, algorithm: Algorithm) -> Result<Self> {
        // The whole graph, a component of it, and that component renumbered.
        crate::memory::check(2 * Graph::bytes_for(rules))?;
        let graph = Graph::new(rules)?;
        algorithm.check(&graph)?;
        let header = Header::new(rules, graph.prices.tie_scale);
        let mut plan = Self {
            header,
            squares: Vec::with_capacity(graph.len()),
            components: Vec::new(),
            tiles: Vec::new(),
        };
        let mut scratch = vec![0; graph.len()];
        for members in components(&graph) {
            plan.header.components += 1;
            plan.header.pairs += (members.len() as u64).pow(2);
            if let [lone] = members[..] {
                plan.squares.push(graph.squares[lone as usize]);
                continue;
            }
            let unordered = graph.subgraph(&members, &mut scratch);
            let Cut { order, tiles } = Cut::new(&unordered);
            let subject = Subject::new(unordered.subgraph(&order, &mut scratch));
            let (component, first_node) = (plan.components.len() as u32, plan.squares.len() as Node);
            plan.tiles.extend(tiles.into_iter().map(|targets| PlannedTile { component, targets }));
            plan.squares.extend(&subject.graph.squares);
            plan.components.push(Component { subject, first_node });
        }
        (plan.header.nodes, plan.header.tiles) = (graph.len() as u32, plan.tiles.len() as u32);
        Ok(plan)
    }

    pub fn component_of(&self, tile: &PlannedTile) -> &Component {
        &self.components[tile.component as usize]
    }

    pub fn pairs_in(&self, tile: &PlannedTile) -> u64 {
        self.component_of(tile).subject.graph.len() as u64 * tile.targets.len() as u64
    }

    pub fn board_sections(&self, rules: &Rules) -> Vec<u8> {
        let board = rules.board();
        let (mut node_at, mut tile_at) = (vec![NONE; board.area()], vec![NONE; board.area()]);
        (0..).zip(&self.squares).for_each(|(node, &square)| node_at[board.index(square)] = node);
        for (index, tile) in (0..).zip(&self.tiles) {
            let squares = &self.component_of(tile).subject.graph.squares;
            tile.targets.clone().for_each(|target| tile_at[board.index(squares[target as usize])] = index);
        }
        board_sections(board, &node_at, &tile_at)
    }

    /// The tiles of one shard, or all of them, as jobs. There is always at least one.
    pub fn jobs(&self, shard: Option<&Shard>) -> Vec<Job> {
        let (skip, step) = shard.map_or((0, 1), |shard| (shard.index as usize - 1, shard.count as usize));
        let tiles = self.tiles.iter().skip(skip).step_by(step);
        let work = |tile| u128::from(self.pairs_in(tile));
        let (all_work, all_pairs) =
            (tiles.clone().map(work).sum::<u128>(), u128::from(self.header.nodes).pow(2));
        let (mut jobs, mut gathered, mut nodes, mut work_done, mut pairs_done) =
            (Vec::new(), Vec::new(), 0, 0, 0);
        for tile in tiles {
            gathered.push(tile.clone());
            (nodes, work_done) =
                (nodes + self.component_of(tile).subject.graph.len(), work_done + work(tile));
            if nodes >= JOB_NODES && work_done < all_work {
                let pairs = (all_pairs * work_done / all_work) as u64 - pairs_done;
                jobs.push(Job { tiles: std::mem::take(&mut gathered), pairs });
                (nodes, pairs_done) = (0, pairs_done + pairs);
            }
        }
        jobs.push(Job { tiles: gathered, pairs: all_pairs as u64 - pairs_done });
        jobs
    }

    pub fn fill<'f>(&self, filler: &'f mut Filler, tile: &PlannedTile, wanted: Wanted) -> &'f Tile {
        filler.fill(&self.component_of(tile).subject, tile.targets.clone(), wanted)
    }

    /// Fills tiles, and packs them in place of whatever `encoded` held.
    pub fn encode(&self, filler: &mut Filler, tiles: &[PlannedTile], encoded: &mut EncodedTiles) {
        encoded.clear();
        for tile in tiles {
            let Component { subject, first_node } = self.component_of(tile);
            encoded.push(
                self.fill(filler, tile, Wanted::LevelsAndParents),
                *first_node,
                subject.graph.degree(),
            );
        }
    }
}
