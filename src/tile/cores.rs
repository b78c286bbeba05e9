//! Turning boxes, which are compact on the page, into tiles that are compact in moves.
//!
//! The two sides of a wall are far apart in moves, and a tile that holds both has many times the
//! patterns. So each box keeps only its largest connected piece, its core, and every other node
//! joins the core that is fewest moves away. An open board keeps its rectangles, a maze gets
//! runs of corridor, and a long leaper gets balls that are scattered over the page.

use super::Cut;
use super::neighbours::Neighbours;
use crate::graph::Node;

const STRAY: u32 = u32::MAX;

pub(super) struct Cores {
    boxes: Cut,
    tile_of: Vec<u32>,
    /// How many nodes lie in a core.
    pub nodes: usize,
}

impl Cores {
    pub fn of(graph: &Neighbours, boxes: Cut) -> Self {
        let tile_of = largest_pieces(graph, &boxes);
        Self { nodes: tile_of.iter().filter(|&&tile| tile != STRAY).count(), boxes, tile_of }
    }

    /// Grows the cores over the strays, into tiles of at most `most_lanes` nodes.
    pub fn grown(self, graph: &Neighbours, most_lanes: usize) -> Cut {
        let Self { boxes, mut tile_of, .. } = self;
        let mut queue: Vec<Node> =
            boxes.order.iter().copied().filter(|&node| tile_of[node as usize] != STRAY).collect();
        let mut head = 0;
        while let Some(&node) = queue.get(head).filter(|_| queue.len() < graph.len()) {
            head += 1;
            for neighbour in graph.of(node) {
                if tile_of[neighbour as usize] == STRAY {
                    tile_of[neighbour as usize] = tile_of[node as usize];
                    queue.push(neighbour);
                }
            }
        }
        let mut members = vec![Vec::new(); boxes.tiles.len()];
        queue.into_iter().for_each(|node| members[tile_of[node as usize] as usize].push(node));
        let mut cut = Cut::with_capacity(graph.len());
        for tile in members {
            for part in tile.chunks(tile.len().div_ceil(tile.len().div_ceil(most_lanes))) {
                cut.order.extend(part);
                cut.end_tile();
            }
        }
        cut
    }
}

/// Each node's box if it lies in that box's largest connected piece, and `STRAY` if not.
fn largest_pieces(graph: &Neighbours, boxes: &Cut) -> Vec<u32> {
    let (mut unseen, mut tile_of) = (vec![false; graph.len()], vec![STRAY; graph.len()]);
    let (mut piece, mut largest) = (Vec::new(), Vec::new());
    for (index, tile) in (0..).zip(&boxes.tiles) {
        let members = &boxes.order[tile.start as usize..tile.end as usize];
        members.iter().for_each(|&node| unseen[node as usize] = true);
        for &start in members {
            piece.clear();
            piece.extend(std::mem::take(&mut unseen[start as usize]).then_some(start));
            let mut head = 0;
            while let Some(&node) = piece.get(head) {
                head += 1;
                graph
                    .of(node)
                    .for_each(|to| piece.extend(std::mem::take(&mut unseen[to as usize]).then_some(to)));
            }
            if piece.len() > largest.len() {
                std::mem::swap(&mut piece, &mut largest);
            }
        }
        largest.drain(..).for_each(|node: Node| tile_of[node as usize] = index);
    }
    tile_of
}
