//! Building from a board's rules. Each is the method for any rules, under a shorter name.

use std::path::Path;

use super::{Builder, Built, Estimate};
use crate::error::Result;
use crate::rules::{AnyRules, Rules};
use crate::table::Table;

impl Builder<'_> {
    /// [`to_any_table`](Self::to_any_table), for a board.
    pub fn to_table(&self, rules: &Rules) -> Result<Table> {
        self.to_any_table(&rules.clone().into())?.try_into()
    }

    /// Builds the bytes of a table file in memory.
    pub fn to_bytes(&self, rules: &Rules) -> Result<Vec<u8>> {
        self.bytes_of(&rules.clone().into())
    }

    /// [`to_any_file`](Self::to_any_file), for a board.
    pub fn to_file(&self, rules: &Rules, path: impl AsRef<Path>) -> Result<Built> {
        self.to_any_file(&rules.clone().into(), path)
    }

    /// [`any_estimate`](Self::any_estimate), for boards.
    pub fn estimate(&self, tables: &[Rules]) -> Result<Estimate> {
        self.any_estimate(&Vec::from_iter(tables.iter().cloned().map(AnyRules::from)))
    }
}
