//! The sections that start a body: where each site is, and the rules.

use rayon::prelude::*;

use super::column;
use super::packer::bits_for;
use crate::format::Address;
use crate::format::TableFile;
use crate::format::body::Source;
use crate::format::sections::{Section, columns};
use crate::format::v2::header::FrontLayout;
use crate::format::v2::site_map::SiteMap;
use crate::graph::RUN;
use crate::rules::AnyRules;
use crate::tile::Tiling;

/// What comes before the tiles. All the parts of a table have the same.
#[derive(PartialEq)]
pub(crate) struct Front {
    pub(super) layout: FrontLayout,
    pub(super) bytes: Vec<u8>,
}

impl Front {
    /// The front of a table or a part. `None` if its format is no longer written.
    pub fn of(file: &TableFile) -> Option<Self> {
        let mut layout =
            file.tiles().map(|tiles| &tiles.front).or(file.hubs().map(|hubs| &hubs.front))?.layout.clone();
        layout
            .sections
            .truncate(layout.sections.iter().take_while(|(name, _)| name != Section::ToHubs.name()).count());
        Some(Self { bytes: (&file.body).slice(0, layout.front_bytes()).ok()?.into(), layout })
    }

    pub fn len(&self) -> u64 {
        self.bytes.len() as u64
    }

    /// The front of a full table.
    pub fn new(rules: &AnyRules, tiling: &Tiling) -> Self {
        let tiles =
            (0..).zip(&tiling.tiles).flat_map(|(tile, span)| span.target_blocks.clone().map(move |_| tile));
        Self::with_sections(rules, tiling, tiles, Vec::new())
    }

    /// `leads` has what each block's record starts with. The `more` sections come after the rules.
    pub(super) fn with_sections(
        rules: &AnyRules,
        tiling: &Tiling,
        leads: impl Iterator<Item = u32>,
        more: Vec<(Section, Vec<u8>)>,
    ) -> Self {
        let sizes = tiling.block_starts.array_windows().map(|&[start, end]| end - start);
        let place_bits = bits_for(u64::from(sizes.max().unwrap_or(1)) - 1);
        let blocks = leads
            .zip(&tiling.block_starts)
            .flat_map(|(lead, &start)| [lead, start])
            .flat_map(u32::to_le_bytes)
            .collect();
        let numbering = rules.numbering();
        let (map, addresses) = SiteMap::build(
            tiling,
            place_bits,
            numbering.size().map_or(numbering.goals().max(1), |(_, cols)| cols),
        );
        let mut sections = vec![(Section::Map, addresses), (Section::Blocks, blocks)];
        sections.extend(columns(rules).into_iter().map(|(name, values)| (name, column::encode(&values))));
        sections.extend(more);
        let layout = FrontLayout {
            blocks: tiling.block_starts.len() as u32 - 1,
            place_bits,
            map,
            sections: sections
                .iter()
                .map(|(section, bytes)| (section.name().into(), bytes.len() as u64))
                .collect(),
        };
        let joined = sections.into_iter().map(|(_, bytes)| bytes).reduce(|mut all, bytes| {
            all.extend(bytes);
            all
        });
        Self { layout, bytes: joined.unwrap_or_default() }
    }
}

impl SiteMap {
    /// The map of a tiling's sites, where a row has `stride` labels, and their addresses.
    fn build(tiling: &Tiling, place_bits: u8, stride: u32) -> (Self, Vec<u8>) {
        let sites = (0..tiling.block_starts.len() as u32 - 1).flat_map(|block| {
            let address = move |site| {
                (Address::from(block) << place_bits) + Address::from(site - tiling.block(block).start)
            };
            tiling.block(block).map(move |site| (tiling.labels[site as usize], address(site)))
        });
        let span = |of: fn(u32, u32) -> u32| {
            let values = tiling.labels.par_iter().with_min_len(RUN).map(|&label| of(label, stride));
            let spans = values.map(|value| value..value + 1);
            spans.reduce_with(|one, other| one.start.min(other.start)..one.end.max(other.end)).unwrap_or(0..0)
        };
        let labels = span(|label, _| label);
        let cols = span(|label, stride| label % stride);
        let highest = sites.clone().next_back().map_or(0, |(_, address)| address);
        let bytes = if highest < u16::MAX.into() { 2 } else { 4 };
        let mut map = Self { first: labels.start, stride, width: stride, length: labels.len() as u32, bytes };
        // Leaving out columns costs each question a division, so a few are not worth it.
        if !labels.is_empty() && 8 * cols.len() as u32 <= 7 * stride {
            let rows = labels.start / stride..labels.end.div_ceil(stride);
            map.first = rows.start * stride + cols.start;
            map.width = cols.len() as u32;
            map.length = rows.len() as u32 * map.width;
        }
        let mut addresses = vec![u8::MAX; map.section_bytes() as usize];
        sites.for_each(|(label, address)| {
            let index =
                if map.width == stride { label - map.first } else { map.index(label).unwrap_or_default() };
            match bytes {
                2 => addresses.as_chunks_mut().0[index as usize] = (address as u16).to_le_bytes(),
                _ => addresses.as_chunks_mut().0[index as usize] = (address as u32).to_le_bytes(),
            }
        });
        (map, addresses)
    }
}
