//! Rules turned into numbered nodes and the moves between them.
//!
//! Nothing above this module knows about walls, corners or wrapping.

mod components;
mod network;
mod prices;
mod pricing;

pub(crate) use components::components;
pub(crate) use network::{Edge, Graph, Node};
pub(crate) use prices::{Level, Prices, UNREACHABLE};
