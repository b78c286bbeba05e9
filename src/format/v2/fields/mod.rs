//! Opening fields. All that the goals of a tile have in common is read once and kept, so a goal itself costs
//! a read for each pattern and an addition for each class of each block.

mod counted;
mod kept;
mod nearest;

use std::ops::Range;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use counted::Counted;
use kept::Kept;
use nearest::Nearest;

use crate::limits::MAX_BLOCK_NODES;

use super::view::{Lane, View};
use crate::error::Result;
use crate::format::body::Source;
use crate::format::decoder::Sites;
use crate::format::fault::Damage;
use crate::format::field_levels::{BYTE_BITS, FEWER_FIELDS, FieldLevels, Form};
use crate::graph::Site;

/// What a table keeps for its fields.
pub(crate) struct Fields {
    addresses: Arc<[u32]>,
    /// The nodes in each block.
    sizes: Vec<u16>,
    kept: Mutex<Kept>,
}

impl Fields {
    /// From the sites of each block. `None` if there are more blocks than an address can number.
    pub fn new(
        runs: impl ExactSizeIterator<Item = Result<Range<Site>, Damage>>,
        Sites { numbering, labels }: Sites<'_>,
        file_bytes: usize,
    ) -> Result<Option<Self>> {
        let blocks = runs.len() as u32;
        if blocks >= 1 << (u32::BITS - BYTE_BITS) {
            return Ok(None);
        }
        // Walls are in a block after the last.
        let mut addresses =
            crate::memory::filled(numbering.states().into(), blocks << BYTE_BITS, FEWER_FIELDS)?;
        let mut sizes = Vec::new();
        for (block, sites) in (0..).zip(runs) {
            let sites = sites?;
            let labels = labels.get(sites.start as usize..sites.end as usize).ok_or(Damage::Tile)?;
            let size =
                Some(labels.len() * numbering.headings() as usize).filter(|&size| size <= MAX_BLOCK_NODES);
            sizes.push(size.ok_or(Damage::Tile)? as u16);
            let states = labels.iter().flat_map(|&label| numbering.states_of(label));
            for (address, state) in (block << BYTE_BITS..).zip(states) {
                *addresses.get_mut(state as usize).ok_or(Damage::Id)? = address;
            }
        }
        let kept = Kept::new(sizes.iter().map(|&size| usize::from(size)).sum(), file_bytes)?;
        Ok(Some(Self { addresses: addresses.into(), sizes, kept: kept.into() }))
    }

    /// The levels towards the nearest of some goals. Folding them takes most of the time, and speeds each lookup.
    pub fn open<'a>(
        &self,
        source: impl Source<'a>,
        goals: &[(View<'_>, Lane)],
        folds: bool,
    ) -> Result<FieldLevels> {
        let of_goal = |(view, lane): &(View<'_>, Lane)| -> Result<Counted> {
            let tile = self.kept().tile(source, *view, &self.sizes)?;
            Ok(tile.field(|row| view.delta(source, row, *lane))?)
        };
        let field = match goals {
            [goal] => of_goal(goal)?,
            _ => goals
                .iter()
                .try_fold(Nearest::new(&self.sizes), |nearest, goal| {
                    of_goal(goal).map(|field| nearest.with(&field))
                })?
                .finish(),
        };
        let form = folds
            .then(|| self.kept().fold(&field, &self.sizes))
            .flatten()
            .unwrap_or(Form::ByClasses(field.levels));
        Ok(FieldLevels { addresses: self.addresses.clone(), form })
    }

    fn kept(&self) -> MutexGuard<'_, Kept> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
