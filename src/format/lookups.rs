//! Reading a table's rules: whole, or one entry cost, link or name at a time.

use std::cmp::Ordering;

use super::fault::Damage;
use super::file::{Reader, TableFile, with_source};
use super::sections::{self, Section};
use super::stored_rules::fingerprint;
use crate::error::{Error, Result};
use crate::graph::Level;
use crate::limits;
use crate::rules::{AnyRules, Marker};
use crate::space::{Outline, Space};

impl TableFile {
    /// The rules that the table was built from. This reads them all.
    pub fn rules(&self) -> Result<AnyRules> {
        let column = |section| self.column(section);
        let rules = match (&self.contents.outline, &self.reader) {
            (Outline::Board(board), Reader::V1(reader)) => reader.rules(&self.body, board)?.into(),
            (Outline::Board(board), Reader::V2(_)) => {
                let mut walls = vec![true; self.numbering.goals() as usize];
                self.labels()?.into_iter().for_each(|label| walls[label as usize] = false);
                sections::board_from(board, walls, &column)?.into()
            }
            (Outline::Graph(graph), _) => sections::graph_from(graph, &column)?.into(),
        };
        let space = Space::of(&rules);
        if fingerprint(space) != self.contents.fingerprint || space.sites() != self.contents.sites as usize {
            return Err(Error::damaged("its rules do not match their fingerprint"));
        }
        Ok(rules)
    }

    pub fn markers(&self) -> Result<Vec<Marker>, Damage> {
        sections::markers(&|section| self.column(section))
    }

    pub fn has(&self, section: Section) -> bool {
        matches!(&self.reader, Reader::V2(reader) if reader.has(section))
    }

    /// What a slide of this kind adds to the level when it ends at `label`.
    pub fn slide_step(&self, kind: usize, label: u32) -> Result<Level, Damage> {
        let entry = match &self.reader {
            _ if !self.contents.outline.board().is_some_and(|board| board.has_terrain) => 1,
            Reader::V1(reader) => reader.entry_units(&self.body, label)?,
            Reader::V2(_) => self.value(Section::Entries, label.into())?,
        };
        Ok(self.contents.scale.step(self.slide_units.get(kind).ok_or(Damage::Id)?.wrapping_mul(entry)))
    }

    /// Where one of a site's edges ends.
    #[inline]
    pub fn edge_end(&self, label: u32, edge: usize) -> Result<u32, Damage> {
        let first = self.value(Section::EdgeStarts, label.into())?.cast_unsigned();
        Ok(self.value(Section::EdgeEnds, first.wrapping_add(edge as u64))? as u32)
    }

    /// The name of a node of a graph whose names are listed.
    pub fn listed_name(&self, node: u32) -> Result<Vec<u8>, Damage> {
        let (start, end) = (
            self.value(Section::NameStarts, node.into())?,
            self.value(Section::NameStarts, u64::from(node) + 1)?,
        );
        limits::NODE_NAME_BYTES.check(end.abs_diff(start)).map_err(|_| Damage::Id)?;
        (start..end).map(|at| Ok(self.value(Section::NameBytes, at.cast_unsigned())? as u8)).collect()
    }

    /// The node that is listed with this name, by a binary search.
    pub fn listed_node(&self, name: &str) -> Result<Option<u32>, Damage> {
        let mut left = 0..self.contents.sites;
        while !left.is_empty() {
            let middle = left.start.midpoint(left.end);
            let node = self.value(Section::NameOrder, middle.into())? as u32;
            match self.listed_name(node)?[..].cmp(name.as_bytes()) {
                Ordering::Less => left.start = middle + 1,
                Ordering::Equal => return Ok(Some(node)),
                Ordering::Greater => left.end = middle,
            }
        }
        Ok(None)
    }

    #[inline]
    fn value(&self, section: Section, index: u64) -> Result<i64, Damage> {
        let Reader::V2(reader) = &self.reader else { return Err(Damage::Id) };
        with_source!(self, source => reader.column(source, section)?.ok_or(Damage::Id)?.get(source, index))
    }

    /// Empty if the table has no such column.
    fn column(&self, section: Section) -> Result<Vec<i64>, Damage> {
        let Reader::V2(reader) = &self.reader else { return Ok(Vec::new()) };
        with_source!(self, source => reader.column(source, section)?.map_or(Ok(Vec::new()), |column| column.all(source)))
    }
}
