//! Searches that cost only what they touch. They go by states, over steps that are worked out from the rules as they are needed.
//!
//! `steps` lists the unchanged rules' steps a page at a time, and an `overlay` lays some changes over those. A `network` prices them
//! for one search: a `spread` from some roots until it has gone far enough, or the search for one `pair`, which a `bound` guides.
//!
//! They take no slides and no negative costs. Those get the textbook searches.

mod bound;
mod differences;
mod network;
mod overlay;
mod pages;
mod pair;

mod scratch;
mod spread;
mod steps;
mod straight;

pub(crate) use network::{Found, Network};
pub(crate) use overlay::Overlay;
pub(crate) use scratch::{Lent, Scratch};
pub(crate) use spread::{BACKWARD, FORWARD, Spread};
pub(crate) use steps::Steps;
pub(crate) use straight::Ruler;

use crate::graph::Level;

/// The level where there is no path. A few of them can be added without overflow.
pub(crate) const FAR: Level = 1 << 60;
/// No path that is searched for here costs as much as this.
pub(crate) const MAX_SUM: Level = 1 << 58;
