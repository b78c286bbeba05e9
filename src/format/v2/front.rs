//! The sections that start a body of either layout: where each site is, its block, and the rules.

use std::ops::Range;

use super::directory::BLOCK_BYTES;
use super::header::FrontLayout;
use super::site_map::Lookup;
use crate::format::body::Source;
use crate::format::column::Column;
use crate::format::container::ALIGNMENT;
use crate::format::contents::Contents;
use crate::format::decoder::Address;
use crate::format::fault::{Damage, Fault};
use crate::format::sections::Section;
use crate::graph::Site;

pub(crate) struct FrontReader {
    pub layout: FrontLayout,
    lookup: Lookup,
    place_mask: u32,
    pub sites: u32,
    pub poses: u32,
    pub blocks_at: u64,
    /// Where each section that the table has starts, and its length.
    pub sections: [Option<(u64, u64)>; Section::NAMES.len()],
}

impl FrontReader {
    pub fn new(layout: FrontLayout, contents: &Contents, body_bytes: u64) -> Result<Self, Damage> {
        let blocks_at = layout.map.section_bytes();
        let numbering = contents.outline.numbering();
        let sections = std::array::from_fn(|section| layout.section(Section::NAMES[section]));
        let fits = body_bytes.is_multiple_of(ALIGNMENT as u64)
            && layout.front_bytes() <= body_bytes
            && layout.map.is_possible(contents.sites, numbering.goals())
            && sections[Section::Map as usize] == Some((0, blocks_at))
            && sections[Section::Blocks as usize]
                == Some((blocks_at, u64::from(layout.blocks) * BLOCK_BYTES as u64));
        if !fits {
            return Err(Damage::Header);
        }
        let (lookup, place_mask) = (layout.map.lookup(), (1 << layout.place_bits) - 1);
        Ok(Self {
            layout,
            lookup,
            place_mask,
            sites: contents.sites,
            poses: numbering.headings(),
            blocks_at,
            sections,
        })
    }

    pub fn has(&self, section: Section) -> bool {
        self.sections[section as usize].is_some()
    }

    #[inline]
    pub fn column<'a>(&self, source: impl Source<'a>, section: Section) -> Result<Option<Column>, Damage> {
        self.sections[section as usize].map(|place| Column::open(source, place)).transpose()
    }

    #[inline(always)]
    pub fn address<'a>(&self, source: impl Source<'a>, label: u32) -> Result<Address, Fault> {
        self.lookup.address(source, label)
    }

    /// An address's block, and its place there.
    #[inline(always)]
    pub fn split(&self, address: Address) -> (u32, u32) {
        (address as u32 >> (self.layout.place_bits % 32), address as u32 & self.place_mask)
    }

    /// The sites of a block.
    pub fn block<'a>(&self, source: impl Source<'a>, block: u32) -> Result<Range<Site>, Damage> {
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

    pub fn read_labels<'a>(&self, source: impl Source<'a>) -> Result<Vec<u32>, Damage> {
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
}
