//! The node engine: the searches to all of a tile's targets at once, a lane each.
//!
//! Take a corridor `a b c d e` with steps of cost 1, and a tile of the two targets `a` and `b`.
//!
//! ```text
//! node   level to a, b   base   pattern
//!  a         0  1         0      0  1
//!  b         1  0         0      1  0
//!  c         2  1         1      1  0
//!  d         3  2         2      1  0
//!  e         4  3         3      1  0
//! ```
//!
//! A node's **base** is its level to the nearest target, and its **pattern** is what each lane adds
//! to that. One scalar search (`bases`) finds every base, and an order to visit the nodes in.
//!
//! A **visit** gives a node the lane-wise least of its neighbours' **offers**. An offer is the
//! neighbour's pattern plus the **reduced cost** of the move: its cost, plus the neighbour's base,
//! less the node's. From `d`, the move to `c` has reduced cost 1 + 1 - 2 = 0, so `d` takes `c`'s
//! pattern as it is. A node visited earlier may **gain** by the result, as `a` does when `b` gets its
//! own zero lane, and is then visited again. `pass` goes on until no node gains.
//!
//! Patterns are stored once and known by id, so a visit seldom needs to look at a lane:
//!
//! - `keyed`: where every node has the same moves at the same costs, the neighbours' ids and relative
//!   bases decide the visit. `e` sees what `d` saw, and takes the result from `memo`. `recall` has the
//!   hot loops for runs of such nodes.
//! - `pairwise`: anywhere else, it is remembered for each two patterns how dear an offer of one must
//!   be to add nothing to the other. Mostly one offer is left, and is the result.
//!
//! Only what is left goes to the vector code in `kernels`. `finish` then derives the parents from the
//! final levels, by the same two roads. Slides take another, in `rays`.
//!
//! `node_engine` fills a whole tile this way, and `patch` the few blocks that the block engine has not met before.

mod bases;
mod engine;
mod finish;
mod kernels;
mod keyed;
mod memo;
mod moves;
mod pairwise;
mod pass;
mod patch;
mod rays;
mod recall;
mod task;
mod word;
mod workspace;

pub(super) use engine::NodeEngine;
pub(super) use moves::Moves;
pub(super) use patch::Patch;
pub(super) use rays::{Rays, fill_by_rays};
pub(super) use task::Task;
