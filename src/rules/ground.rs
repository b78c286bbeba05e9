//! What an open square is like: its cost, its water, and the ways in which it may be left.

use std::cmp::Ordering;
use std::fmt;

use super::{Hex, Move};
use crate::cost::Cost;
use crate::error::{Error, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Ground {
    /// The cost of entry.
    pub cost: Cost,
    pub is_water: bool,
    /// A bit for each [`sector`] into which no step may leave it.
    pub barred: u32,
}

impl Ground {
    pub const FLOOR: Self = Self { cost: Cost::ONE, is_water: false, barred: 0 };

    pub fn costing(cost: Cost) -> Self {
        Self { cost, ..Self::FLOOR }
    }
}

/// Sectors 0 to 15 run clockwise from the right. An even one is exactly along an axis or a diagonal, and an odd one is all
/// that lies between two of those. This one is straight up or down, to another floor.
const VERTICAL: u32 = 16;

/// The sector that a move goes into, as it is drawn. `None` for a turn on the spot.
pub(crate) fn sector(step: &Move, hex: Option<Hex>) -> Option<u32> {
    let [rows, cols] = [step.offset.0, step.offset.1].map(i64::from);
    // Hexagons are counted in halves along their lines, which are the root of 3 such halves apart.
    let (x, y, x_weight, y_weight) = match hex.map(Hex::pushes_rows) {
        None => (cols, rows, 1, 1),
        Some(true) => (2 * cols + rows, rows, 1, 3),
        Some(false) => (cols, 2 * rows + cols, 3, 1),
    };
    let from_the_level = match (y * y * y_weight).cmp(&(x * x * x_weight)) {
        _ if (x, y) == (0, 0) => return (step.floors != 0).then_some(VERTICAL),
        _ if y == 0 => 0,
        _ if x == 0 => 4,
        Ordering::Less => 1,
        Ordering::Equal => 2,
        Ordering::Greater => 3,
    };
    Some(match (x < 0, y < 0) {
        (false, false) => from_the_level,
        (true, false) => 8 - from_the_level,
        (true, true) => 8 + from_the_level,
        (false, true) => 16 - from_the_level,
    })
}

/// How a one-way square may be left, as a legend says it: `only:R+D`, or `not:L`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Exits {
    is_only: bool,
    /// A bit for each of `DIRECTIONS`.
    named: u8,
}

/// Each is the middle of sector twice its index.
const DIRECTIONS: [&str; 8] = ["R", "DR", "D", "DL", "L", "UL", "U", "UR"];

impl Exits {
    /// `None` unless the text starts with one of the two words.
    pub fn parse(text: &str) -> Option<Result<Self>> {
        let (word, directions) = text.split_once(':')?;
        let is_only = ["not", "only"].iter().position(|known| word.trim().eq_ignore_ascii_case(known))? == 1;
        let bit = |name: &str| {
            let index = DIRECTIONS.iter().position(|known| name.trim().eq_ignore_ascii_case(known));
            let problem = "write R, L, U, D, UR, UL, DR or DL, with + between several, as in only:R+D";
            index.map(|index| 1 << index).ok_or_else(|| Error::invalid("direction", name, problem))
        };
        let named = directions.split('+').try_fold(0, |named, name| Ok(named | bit(name)?));
        Some(named.map(|named| Self { is_only, named }))
    }

    /// The sectors that it forbids. A direction takes in the steps that are nearer to it than to the next. After `not`, one
    /// along an axis takes in every step that goes that way at all.
    pub fn barred(self) -> u32 {
        let sectors = (0..8).filter(|index| self.named >> index & 1 == 1).fold(0u16, |all, index| {
            let reach = if self.is_only || index % 2 == 1 { 1 } else { 3 };
            all | ((1u16 << (2 * reach + 1)) - 1).rotate_right(reach).rotate_left(2 * index)
        });
        if self.is_only { u32::from(!sectors) | 1 << VERTICAL } else { sectors.into() }
    }
}

impl fmt::Display for Exits {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = (0..8).filter(|index| self.named >> index & 1 == 1).map(|index| DIRECTIONS[index]);
        write!(out, "{}:{}", if self.is_only { "only" } else { "not" }, Vec::from_iter(names).join("+"))
    }
}
