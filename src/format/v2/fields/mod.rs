//! Opening fields. All that the goals of a tile have in common is read once and kept, so a goal itself costs
//! a read for each pattern and an addition for each class of each block.

mod counted;
mod kept;
mod nearest;

use std::sync::{Mutex, MutexGuard, PoisonError};

use self::counted::Counted;
use self::kept::Kept;
use self::nearest::Nearest;
use super::view::{Lane, View};
use crate::error::Result;
use crate::format::body::Source;
use crate::format::field_levels::{Addresses, FieldLevels, Form};

/// What a table keeps for its fields.
pub(crate) struct Fields {
    addresses: Addresses,
    kept: Mutex<Kept>,
}

impl Fields {
    pub fn new(addresses: Addresses, file_bytes: usize) -> Result<Self> {
        let kept = Kept::new(addresses.sizes.iter().map(|&size| usize::from(size)).sum(), file_bytes)?;
        Ok(Self { addresses, kept: kept.into() })
    }

    /// The levels towards the nearest of some goals. Folding them takes most of the time, and speeds each lookup.
    pub fn open<'a>(
        &self,
        source: impl Source<'a>,
        goals: &[(View<'_>, Lane)],
        folds: bool,
    ) -> Result<FieldLevels> {
        let of_goal = |(view, lane): &(View<'_>, Lane)| -> Result<Counted> {
            let tile = self.kept().tile(source, *view, &self.addresses.sizes)?;
            Ok(tile.field(|row| view.delta(source, row, *lane))?)
        };
        let field = match goals {
            [goal] => of_goal(goal)?,
            _ => goals
                .iter()
                .try_fold(Nearest::new(&self.addresses.sizes), |nearest, goal| {
                    of_goal(goal).map(|field| nearest.with(&field))
                })?
                .finish(),
        };
        let form = folds
            .then(|| self.kept().fold(&field, &self.addresses.sizes))
            .flatten()
            .unwrap_or(Form::ByClasses(field.levels));
        Ok(FieldLevels { addresses: self.addresses.of_states.clone(), form })
    }

    fn kept(&self) -> MutexGuard<'_, Kept> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
