//! The plain searches: slow, easy to trust, and the measure of the engine.

mod bellman_ford;
mod bfs;
mod dijkstra;
mod floyd_warshall;
mod parents;
mod predecessors;
mod slides;

pub(crate) use bellman_ford::bellman_ford;
pub(crate) use bfs::bfs;
pub(crate) use dijkstra::dijkstra;
pub(crate) use floyd_warshall::floyd_warshall;
pub(crate) use parents::{entering_moves, first_move, first_moves, has_arrived};
pub(crate) use predecessors::Predecessors;
pub(crate) use slides::Passes;
