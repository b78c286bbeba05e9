//! The block engine: a tile's searches a block at a time, with each visit remembered.
//!
//! Take a corridor with steps of cost 1, in blocks of three nodes. The tile is the first block.
//!
//! ```text
//! block      A        B        C        D        E
//! bases    0 0 0    1 2 3    4 5 6    7 8 9   10 11 12
//! pattern  r q p    p p p    p p p    p p p    p  p  p
//! ```
//!
//! A block's **kind** is its edges by place, and a **seam** is where it meets a neighbour (`block_graph`). B, C and D are
//! of one kind. A block's **signature** is a shape and a list: here, the offsets `0 1 2` and the one pattern `p`. Across
//! each seam it shows a **face**, which is the values of its nodes at that seam. Those nodes are the neighbour's
//! **ghosts**.
//!
//! The faces that a block is shown decide its signature. So a **visit** has a key: the kind, and each face with its
//! base less the least. C is shown one node at base 3. That key is new, so `solve` works through C's nodes, and
//! `record` records the **outcome**: the signature, the faces that it shows, and that D **gains** by one. D is shown one
//! node at base 6. That is the same key, and D costs one lookup. `sweep` visits the blocks that gain, nearest
//! first, until none does.
//!
//! - Where every face has one and the same pattern, the visit is **plain**: it is a search for bases alone, and
//!   the pattern is left out of its key. Such keys serve every tile, which is what makes a map fast.
//! - Any other visit is **mixed**. Its key has the faces' patterns too, and serves one family of tiles. The node
//!   engine solves it.
//! - The tile and the blocks around it, A and B here, are the **near field**. Their patterns change many times
//!   before they settle, so they are solved together, under one key.
//!
//! **Why it is exact.** A lane of a node always holds the cost of some real path to that lane's target, since a visit
//! only extends the paths that its ghosts hold. A visit leaves no step inside its block that would lower a lane, and
//! queues each neighbour that a step across a seam would lower. So once the queue is empty, no step anywhere lowers
//! any lane, and costs of real paths that no step improves are the shortest (Bellman's condition).
//!
//! **Why it ends.** A block is queued only if one of its lanes will fall, and no visit raises one, since faces only
//! fall. Levels are whole numbers and no step is negative, so they can fall only so many times. Taking the nearest
//! block first is for speed alone: most blocks are then visited once.
//!
//! `parents` then looks each block up once more, by its final faces. `memo` holds all this from tile to tile and
//! from board to board, within a budget. It changes only the time taken: every outcome follows from its key.

mod block_graph;
mod cache;
mod engine;
mod faces;
mod id_map;
mod memo;
mod parents;
mod record;
mod search;
mod solve;
mod sweep;
mod workspace;

pub(super) use block_graph::BlockGraph;
pub(super) use engine::BlockEngine;

#[cfg(test)]
mod tests;
