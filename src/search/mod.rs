//! Searches. The textbook ones here are slow and easy to trust. They check the engines, and answer for slides, negative costs
//! and all the moves from one start. Those in `local` answer the other questions.

mod bfs;
mod dijkstra;
pub(crate) mod local;
mod parents;
mod predecessors;
mod queue;
mod searcher;
mod slides;
mod winners;

pub(crate) use parents::{entering_moves, first_move, first_moves, has_arrived};
pub(crate) use queue::Queue;
pub(crate) use searcher::{Searcher, levels_from, levels_up_to};
pub(crate) use winners::{NO_WINNER, winners};
