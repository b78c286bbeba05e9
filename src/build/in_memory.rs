//! Building into memory.

use std::io::Cursor;
use std::path::Path;

use super::builder::Builder;
use crate::error::Result;
use crate::rules::{AnyRules, Rules};
use crate::space::Space;
use crate::table::{AnyTable, Table};

impl Builder<'_> {
    /// Builds a table in memory, ready for questions.
    pub fn to_table(&self, rules: &Rules) -> Result<Table> {
        Table::from_bytes(self.to_bytes(rules)?)
    }

    /// The same for any rules.
    pub fn to_any_table(&self, rules: &AnyRules) -> Result<AnyTable> {
        AnyTable::from_bytes(self.bytes_of(Space::of(rules))?)
    }

    /// Builds the bytes of a table file in memory.
    pub fn to_bytes(&self, rules: &Rules) -> Result<Vec<u8>> {
        self.bytes_of(Space::Board(rules))
    }

    fn bytes_of(&self, space: Space<'_>) -> Result<Vec<u8>> {
        self.on_pool(|| {
            self.check_memory(&[space], true)?;
            let (sink, _) = self.write(
                space,
                None,
                Cursor::new(Vec::new()),
                Path::new("memory"),
                &self.meter([space.pairs()])?,
            )?;
            Ok(sink.into_inner())
        })
    }
}
