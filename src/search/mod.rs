//! The plain searches: slow, easy to trust, and the measure of the engines.

mod bfs;
mod bounded;
mod dijkstra;
mod parents;
mod predecessors;
mod searcher;
mod slides;

pub(crate) use bounded::levels_within;
pub(crate) use parents::{entering_moves, first_move, first_moves, has_arrived};
pub(crate) use searcher::{Searcher, levels_from};
