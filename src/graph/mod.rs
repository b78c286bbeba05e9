//! Numbered nodes, and edges with integer costs. Nothing here knows of walls, pieces or names.
//!
//! A **site** is what a path can have as its goal: a square, or a node of a user's graph. Each has
//! the same number of nodes, one for each **pose** that a mover can have there, numbered
//! `site * poses + pose`.

mod components;
mod hops;
pub(crate) mod network;
mod potentials;
mod scale;

pub(crate) use components::components;
pub(crate) use hops::{Edge, Hops, Link, Node};
pub(crate) use network::{Flaw, Graph, Site};
pub(crate) use scale::{Level, Scale, UNREACHABLE};

/// So many nodes or sites are worth handing to another thread.
pub(crate) const RUN: usize = 1 << 15;
