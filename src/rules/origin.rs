//! The map that a board was made from, for a large piece or in cells. Changes are made to that map.

use super::{Board, Wrap};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Origin {
    /// It has no origin of its own, and no markers.
    pub map: Board,
    /// What was done to the map, in order.
    pub shapings: Vec<Shaping>,
}

/// One way of making each square stand for several.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Shaping {
    Footprint { rows: u32, cols: u32, wrap: Wrap },
    Radius { radius: f64, wrap: Wrap },
    Cells { side: u32 },
}

/// No radius is NaN.
impl Eq for Shaping {}
