//! Reading the front of a body whole: the order of the sites, and the rules.

use std::ops::Range;

use super::column::Column;
use super::decoder::Reader;
use super::directory::BLOCK_BYTES;
use crate::format::body::Source;
use crate::format::decoder::Decoder;
use crate::format::fault::{Damage, Fault};
use crate::graph::Site;
use crate::rules::Rules;
use crate::space::BoardOutline;

impl Reader {
    pub fn front<'a>(&self, source: impl Source<'a>) -> Result<&'a [u8], Damage> {
        source.slice(0, self.layout.front_bytes())
    }

    /// The sites of a block.
    pub(super) fn block<'a>(&self, source: impl Source<'a>, block: u32) -> Result<Range<Site>, Damage> {
        let start_of = |block: u32| match block.cmp(&self.layout.blocks) {
            std::cmp::Ordering::Less => {
                source.u32(self.blocks_at + u64::from(block) * BLOCK_BYTES as u64 + 4)
            }
            std::cmp::Ordering::Equal => Ok(self.sites),
            std::cmp::Ordering::Greater => Err(Damage::Tile),
        };
        let sites = start_of(block)?..start_of(block.saturating_add(1))?;
        let is_possible = sites.end <= self.sites && (1..=1 << self.layout.place_bits).contains(&sites.len());
        if is_possible { Ok(sites) } else { Err(Damage::Tile) }
    }

    pub fn labels<'a>(&self, source: impl Source<'a>) -> Result<Vec<u32>, Damage> {
        let blocks: Vec<Range<Site>> =
            (0..self.layout.blocks).map(|block| self.block(source, block)).collect::<Result<_, _>>()?;
        let mut labels = vec![None; self.sites as usize];
        for label in self.layout.map.labels() {
            let (block, place) = match self.address(source, label) {
                Ok(address) => self.split(address),
                Err(Fault::NoSite(_)) => continue,
                Err(Fault::Damage(damage)) => return Err(damage),
            };
            let site = blocks.get(block as usize).and_then(|sites| sites.clone().nth(place as usize));
            if labels[site.ok_or(Damage::Id)? as usize].replace(label).is_some() {
                return Err(Damage::Id);
            }
        }
        labels.into_iter().collect::<Option<_>>().ok_or(Damage::Id)
    }

    /// The cost of entering a square, in units.
    pub fn entry_units<'a>(&self, source: impl Source<'a>, label: u32) -> Result<i64, Damage> {
        self.value_in(source, "entries", label.into())
    }

    pub fn rules<'a>(&self, source: impl Source<'a>, outline: &BoardOutline) -> Result<Rules, Damage> {
        let mut walls = vec![true; outline.shape.rows as usize * outline.shape.cols as usize];
        self.labels(source)?.into_iter().for_each(|label| walls[label as usize] = false);
        let entries = self.column(source, "entries")?;
        let is_whole = entries.len() == if outline.has_terrain { walls.len() } else { 0 };
        if is_whole { Ok(outline.rules(walls, entries)) } else { Err(Damage::Id) }
    }

    /// One value of a column of the rules.
    #[inline]
    pub fn value_in<'a>(&self, source: impl Source<'a>, name: &str, index: u64) -> Result<i64, Damage> {
        Column::open(source, self.layout.section(name).ok_or(Damage::Header)?)?.get(source, index)
    }

    /// All of a column of the rules; empty if the table has no such column.
    pub fn column<'a>(&self, source: impl Source<'a>, name: &str) -> Result<Vec<i64>, Damage> {
        self.layout.section(name).map_or(Ok(Vec::new()), |section| Column::open(source, section)?.all(source))
    }
}
