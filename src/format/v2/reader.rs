//! Reading the front of a body whole: the order of the sites, and the columns.

use std::ops::Range;

use super::column::Column;
use super::decoder::Reader;
use super::directory::BLOCK_BYTES;
use crate::format::body::Source;
use crate::format::decoder::Decoder;
use crate::format::fault::{Damage, Fault};
use crate::format::sections::Section;
use crate::graph::Site;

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

    /// A column of the rules, if the table has it.
    #[inline]
    pub fn column<'a>(&self, source: impl Source<'a>, section: Section) -> Result<Option<Column>, Damage> {
        self.sections[section as usize].map(|place| Column::open(source, place)).transpose()
    }

    pub fn has(&self, section: Section) -> bool {
        self.sections[section as usize].is_some()
    }
}
