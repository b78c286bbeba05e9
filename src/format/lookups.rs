//! Reading a table's rules: whole, or one entry cost, link or name at a time.

use std::cmp::Ordering;

use super::decoder::Decoder;
use super::fault::Damage;
use super::file::{TableFile, with_reader, with_source};
use super::sections::{self, Section};
use crate::error::{Error, Result};
use crate::graph::Level;
use crate::limits;
use crate::rules::{AnyRules, Frame, Marker};
use crate::space::Outline;

impl TableFile {
    /// The rules that the table was built from. This reads them all.
    pub fn rules(&self) -> Result<AnyRules> {
        let rules: AnyRules = match &self.contents.outline {
            Outline::Board(board) => {
                let mut walls = vec![true; self.numbering.goals() as usize];
                self.labels()?.iter().for_each(|&label| walls[label as usize] = false);
                sections::board_from(board, walls, &|section| self.column(section))?.into()
            }
            Outline::Graph(graph) => sections::graph_from(graph, &|section| self.column(section))?.into(),
        };
        if rules.fingerprint() != self.contents.fingerprint || rules.sites() != self.contents.sites as usize {
            return Err(Error::damaged("its rules do not match their fingerprint"));
        }
        Ok(rules)
    }

    pub fn markers(&self) -> Result<Vec<Marker>, Damage> {
        sections::markers(&|section| self.column(section))
    }

    pub fn frame(&self) -> Result<Option<Frame>, Damage> {
        super::map_sections::frame(&|section| self.column(section))
    }

    pub fn has(&self, section: Section) -> bool {
        with_reader!(self, reader => reader.has(section))
    }

    /// What a slide of this kind adds to the level when it ends at `label`.
    pub fn slide_step(&self, kind: usize, label: u32) -> Result<Level, Damage> {
        let has_terrain = self.contents.outline.board().is_some_and(|board| board.has_terrain);
        let entry = if has_terrain { self.cell(Section::Entries, label.into())? } else { 1 };
        Ok(self.contents.scale.step(self.slide_units.get(kind).ok_or(Damage::Id)?.wrapping_mul(entry)))
    }

    /// Where one of a site's edges ends.
    #[inline]
    pub fn edge_end(&self, label: u32, edge: usize) -> Result<u32, Damage> {
        let first = self.cell(Section::EdgeStarts, label.into())?.cast_unsigned();
        Ok(self.cell(Section::EdgeEnds, first.wrapping_add(edge as u64))? as u32)
    }

    /// The name of a node of a graph whose names are listed.
    pub fn listed_name(&self, node: u32) -> Result<Vec<u8>, Damage> {
        let (start, end) = (
            self.cell(Section::NameStarts, node.into())?,
            self.cell(Section::NameStarts, u64::from(node) + 1)?,
        );
        limits::NODE_NAME_BYTES.check(end.abs_diff(start)).map_err(|_| Damage::Id)?;
        (start..end).map(|at| Ok(self.cell(Section::NameBytes, at.cast_unsigned())? as u8)).collect()
    }

    /// The node that is listed with this name, by a binary search.
    pub fn listed_node(&self, name: &str) -> Result<Option<u32>, Damage> {
        let mut left = 0..self.contents.sites;
        while !left.is_empty() {
            let middle = left.start.midpoint(left.end);
            let node = self.cell(Section::NameOrder, middle.into())? as u32;
            match self.listed_name(node)?[..].cmp(name.as_bytes()) {
                Ordering::Less => left.start = middle + 1,
                Ordering::Equal => return Ok(Some(node)),
                Ordering::Greater => left.end = middle,
            }
        }
        Ok(None)
    }

    #[inline]
    fn cell(&self, section: Section, index: u64) -> Result<i64, Damage> {
        with_source!(self, source => {
            with_reader!(self, reader => reader.column(source, section))?.ok_or(Damage::Id)?.get(source, index)
        })
    }

    /// Empty if the table has no such column.
    fn column(&self, section: Section) -> Result<Vec<i64>, Damage> {
        let column = with_reader!(self, reader => reader.column(&self.body, section))?;
        with_source!(self, source => column.map_or(Ok(Vec::new()), |column| column.all(source)))
    }
}
