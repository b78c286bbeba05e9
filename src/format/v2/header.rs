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
use crate::format::stored_rules::{decode, describe, encode, outline_from};
use crate::graph::Scale;

/// No block has more sites than this many bits can number.
pub(super) const MAX_PLACE_BITS: u8 = 8;

#[derive(Serialize, Deserialize)]
struct Header {
    kind: String,
    description: Vec<u8>,
    fingerprint: u64,
    unit: (i64, u64),
    tie_scale: i64,
    sites: u32,
    components: u32,
    pairs: u64,
    tiles: u32,
    layout: Layout,
    part: Option<Part>,
}

/// How the body begins. All the parts of a table have the same.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Layout {
    pub(super) blocks: u32,
    /// An address is a block's number, above this many bits for a place in it.
    pub(super) place_bits: u8,
    pub(super) map: SiteMap,
    /// The name and the length of each section. They follow each other from the start of the body.
    pub(super) sections: Vec<(String, u64)>,
}

impl Layout {
    /// Where a section starts, and its length.
    pub(super) fn section(&self, name: &str) -> Option<(u64, u64)> {
        let index = self.sections.iter().position(|(other, _)| other == name)?;
        Some((
            self.sections[..index].iter().fold(0, |sum: u64, &(_, length)| sum.saturating_add(length)),
            self.sections[index].1,
        ))
    }

    /// The length of all the sections.
    pub(super) fn front_bytes(&self) -> u64 {
        self.sections.iter().fold(0, |sum, &(_, length)| sum.saturating_add(length))
    }
}

pub(super) fn to_bytes(contents: &Contents, layout: &Layout) -> Vec<u8> {
    let Contents { fingerprint, scale, sites, components, pairs, tiles, .. } = *contents;
    let (kind, description) = describe(&contents.outline);
    encode(&Header {
        kind: kind.into(),
        description,
        fingerprint,
        unit: scale.unit.to_fraction(),
        tie_scale: scale.tie_scale,
        sites,
        components,
        pairs,
        tiles,
        layout: layout.clone(),
        part: contents.part.clone(),
    })
}

pub(super) fn from_bytes(bytes: &[u8]) -> Result<(Contents, Layout)> {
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
