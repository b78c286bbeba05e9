//! Why a read fails: small enough for hot paths to pass about.

use crate::error::Error;

/// What is wrong with a table.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Damage {
    Checksum,
    OutOfBounds,
    Header,
    Tile,
    Id,
    Walk,
    Overwritten,
}

impl From<Damage> for Error {
    #[cold]
    fn from(damage: Damage) -> Self {
        Self::damaged(match damage {
            Damage::Checksum => "some bytes do not match their checksum",
            Damage::OutOfBounds => "it points outside itself",
            Damage::Overwritten => "its file was overwritten while it was open, so open it again",
            Damage::Header => "its header describes no possible table",
            Damage::Tile => "a tile's description is impossible",
            Damage::Id => "a stored number is out of range",
            Damage::Walk => "its moves do not lead to the goal",
        })
    }
}

/// What is wrong with a table, or with a question.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Fault {
    Damage(Damage),
    /// This label is a wall's, or past the last.
    NoSite(u32),
}

impl From<Damage> for Fault {
    #[inline(always)]
    fn from(damage: Damage) -> Self {
        Self::Damage(damage)
    }
}

impl Fault {
    /// A stored path that leads to no site is damage too.
    pub fn on_a_path(self) -> Damage {
        match self {
            Self::Damage(damage) => damage,
            Self::NoSite(_) => Damage::Walk,
        }
    }
}
