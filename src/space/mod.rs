//! From what users describe to a [`Graph`](crate::graph::Graph), and from its nodes back.
//!
//! A site's **label** is its square in row-major order, walls included, or its place among a graph's
//! nodes. A **state** is `label * poses + pose`.

mod board;
mod cover;
mod geometry;
mod kinds;
mod map_changes;
mod mover;
mod network;
mod numbering;
mod outline;
mod prices;
mod stepper;

pub(crate) use mover::Mover;
pub use numbering::{AnyStep, Numbering};
pub(crate) use outline::{BoardOutline, GraphOutline, Outline};
pub(crate) use prices::Prices;
pub(crate) use stepper::{Hop, Stepper};
