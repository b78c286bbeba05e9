//! The header.
//!
//! It names the kind of state, and each section of the body. So a later release can add a kind or a
//! section with no new version, and this one can say what it does not know.

use serde::{Deserialize, Serialize};

use super::site_map::SiteMap;
use crate::cost::Cost;
use crate::error::{Error, Result, excerpt};
use crate::format::contents::{Contents, Part};
use crate::format::fault::Damage;
use crate::format::sections::Section;
use crate::format::stored_rules::{decode, outline_from};
use crate::graph::Scale;

/// No block has more sites than this many bits can number.
pub(crate) const MAX_PLACE_BITS: u8 = 8;

#[derive(Serialize, Deserialize)]
pub(crate) struct Header {
    pub kind: String,
    pub description: Vec<u8>,
    pub fingerprint: u64,
    pub unit: (i64, u64),
    pub tie_scale: i64,
    pub sites: u32,
    pub components: u32,
    pub pairs: u64,
    pub tiles: u32,
    pub layout: FrontLayout,
    pub part: Option<Part>,
}

/// How the body begins. All the parts of a table have the same.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct FrontLayout {
    pub(crate) blocks: u32,
    /// An address is a block's number, above this many bits for a place in it.
    pub(crate) place_bits: u8,
    pub(crate) map: SiteMap,
    /// The name and the length of each section. They follow each other from the start of the body.
    pub(crate) sections: Vec<(String, u64)>,
}

impl FrontLayout {
    /// Where a section starts, and its length.
    pub(crate) fn section(&self, name: &str) -> Option<(u64, u64)> {
        let index = self.sections.iter().position(|(other, _)| other == name)?;
        Some((
            self.sections[..index].iter().fold(0, |sum: u64, &(_, length)| sum.saturating_add(length)),
            self.sections[index].1,
        ))
    }

    /// The length of all the sections.
    pub(crate) fn front_bytes(&self) -> u64 {
        self.sections.iter().fold(0, |sum, &(_, length)| sum.saturating_add(length))
    }
}

pub(crate) fn from_bytes(bytes: &[u8]) -> Result<(Contents, FrontLayout)> {
    let header: Header = decode(bytes).ok_or(Damage::Header)?;
    let Header { fingerprint, tie_scale, sites, components, pairs, tiles, layout, part, .. } = header;
    let outline = outline_from(&header.kind, &header.description)?;
    if let Some((name, _)) = layout.sections.iter().find(|(name, _)| !Section::NAMES.contains(&&**name)) {
        return Err(Error::NewerKind { what: excerpt(name) });
    }
    let unit = Cost::fraction(header.unit.0, header.unit.1).filter(|&unit| unit > Cost::ZERO);
    let scale = Scale { unit: unit.ok_or(Damage::Header)?, tie_scale };
    let contents = Contents { outline, fingerprint, scale, sites, components, pairs, tiles, part };
    let is_possible = contents.is_possible()
        && (tiles..=sites).contains(&layout.blocks)
        && layout.place_bits <= MAX_PLACE_BITS;
    if is_possible { Ok((contents, layout)) } else { Err(Damage::Header.into()) }
}
