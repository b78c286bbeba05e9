//! Building into memory.

use std::io::Cursor;
use std::path::Path;

use super::builder::Builder;
use super::estimate::{ROUGH_SAMPLE_NODES, is_large};
use crate::error::Result;
use crate::rules::Rules;
use crate::space::Space;
use crate::table::Table;

impl Builder<'_> {
    /// Builds a table in memory, ready for questions.
    pub fn to_table(&self, rules: &Rules) -> Result<Table> {
        Table::from_bytes(self.to_bytes(rules)?)
    }

    /// Builds the bytes of a table file in memory.
    pub fn to_bytes(&self, rules: &Rules) -> Result<Vec<u8>> {
        self.on_pool(|| {
            if is_large(rules, self.algorithm) {
                let estimate = self.estimate_here(&[rules], ROUGH_SAMPLE_NODES)?;
                crate::memory::check(estimate.memory + 2 * estimate.bytes)?;
            }
            let (sink, _) = self.write(
                Space::Board(rules),
                None,
                Cursor::new(Vec::new()),
                Path::new("memory"),
                &self.meter([Space::Board(rules)]),
            )?;
            Ok(sink.into_inner())
        })
    }
}
