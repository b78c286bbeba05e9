//! What each version must be able to read. Every answer is made of these steps.

use super::body::Source;
use super::fault::{Damage, Fault};
use crate::graph::{Level, UNREACHABLE};

/// Levels and parents are stored alike. A parent is a kind of move, and its base is 0.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Layer {
    #[default]
    Levels,
    Parents,
}

/// Where a site is in a table's own order. The sites of a tile have neighbouring addresses.
pub(crate) type Address = u64;

/// What a node has for all of a tile's targets.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Record {
    pub base: Level,
    /// Equal numbers, within one view, mean equal patterns.
    pub pattern: u64,
}

pub(crate) trait Decoder {
    /// One layer of one tile.
    type View<'a>: Copy
    where
        Self: 'a;
    /// One target of a tile.
    type Lane: Copy;

    fn address<'a>(&self, source: impl Source<'a>, label: u32) -> Result<Address, Fault>;

    /// The tile that has the site at this label and address as a target.
    fn view<'a>(
        &'a self,
        source: impl Source<'a>,
        label: u32,
        goal: Address,
        layer: Layer,
    ) -> Result<Self::View<'a>, Damage>;

    /// `None` if the site is not one of the tile's targets.
    fn lane(&self, view: &Self::View<'_>, goal: Address) -> Option<Self::Lane>;

    /// `None` if no move joins the start to the tile.
    fn record<'a>(
        &self,
        source: impl Source<'a>,
        view: &Self::View<'_>,
        start: Address,
        pose: u32,
    ) -> Result<Option<Record>, Damage>;

    /// What a pattern adds to the base in one lane; `None` if there is no path.
    fn delta<'a>(
        &self,
        source: impl Source<'a>,
        view: &Self::View<'_>,
        pattern: u64,
        lane: Self::Lane,
    ) -> Result<Option<u64>, Damage>;

    /// The same for many lanes, with [`UNREACHABLE`] where there is no path.
    fn deltas<'a>(
        &self,
        source: impl Source<'a>,
        view: &Self::View<'_>,
        pattern: u64,
        lanes: &[Self::Lane],
        deltas: &mut [Level],
    ) -> Result<(), Damage> {
        for (delta, &lane) in deltas.iter_mut().zip(lanes) {
            *delta = self.delta(source, view, pattern, lane)?.map_or(UNREACHABLE, u64::cast_signed);
        }
        Ok(())
    }

    /// Finds a goal, for any number of starts.
    #[inline(always)]
    fn aim<'a>(
        &'a self,
        source: impl Source<'a>,
        goal: u32,
        layer: Layer,
    ) -> Result<(Self::View<'a>, Self::Lane), Fault> {
        let address = self.address(source, goal)?;
        let view = self.view(source, goal, address, layer)?;
        Ok((view, self.lane(&view, address).ok_or(Damage::Tile)?))
    }

    /// The level or the parent of a start; [`UNREACHABLE`] if it is known to have none.
    #[inline(always)]
    fn value<'a>(
        &self,
        source: impl Source<'a>,
        (view, lane): &(Self::View<'_>, Self::Lane),
        start: u32,
        pose: u32,
    ) -> Result<Level, Fault> {
        let Some(record) = self.record(source, view, self.address(source, start)?, pose)? else {
            return Ok(UNREACHABLE);
        };
        let delta = self.delta(source, view, record.pattern, *lane)?;
        Ok(delta.map_or(UNREACHABLE, |delta| record.base.wrapping_add_unsigned(delta)))
    }
}
