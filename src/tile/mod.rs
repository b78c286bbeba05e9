//! What a tile is, and cutting a graph into tiles.
//!
//! A tile is a group of targets that lie close together, one lane each. Seen from afar it looks
//! the same from whole regions of the board, so its levels and parents are a few patterns:
//!
//! ```text
//! level[target][node]  = base[node] + level_pattern[level_id[node]][lane of target]
//! parent[target][node] =             parent_pattern[parent_id[node]][lane of target]
//! ```

mod classes;
mod cores;
mod cut;
mod filled;
mod graphs;
mod halving;
mod index;
mod lane;
mod lines;
mod neighbours;
mod patterns;
mod pool;
mod reach;

mod signatures;
mod tiling;

pub(crate) use classes::Classifier;
pub(crate) use cut::{Cut, Sizes, by_position};
pub(crate) use filled::{Filled, Levels, Parents, Tile, Wanted};
pub(crate) use index::hash;
pub(crate) use lane::{Lane, LaneVec, Width, with_lane};
pub(crate) use lines::Keyed;
pub(crate) use neighbours::Neighbours;
pub(crate) use patterns::{PatternSet, Patterns};
pub(crate) use pool::{INDEX_BYTES, Pool};
pub(crate) use reach::Reach;

pub(crate) use signatures::{
    BlockLevels, BlockPools, BlockTile, Family, Generation, List, NONE, Shapes, Signature,
};
pub(crate) use tiling::{Span, Tiling};
