//! The sections that start a body: where each site is, and the rules.

use super::column;
use super::header::Layout;
use super::site_map::SiteMap;
use crate::format::bits::bits_for;
use crate::format::decoder::Address;
use crate::format::sections::{Section, columns};
use crate::space::Space;
use crate::tile::Tiling;

pub(crate) fn front(space: Space<'_>, tiling: &Tiling) -> (Layout, Vec<u8>) {
    let sizes = tiling.block_starts.array_windows().map(|&[start, end]| end - start);
    let place_bits = bits_for(u64::from(sizes.max().unwrap_or(1)) - 1);
    let mut sites = Vec::with_capacity(tiling.labels.len());
    let mut blocks = Vec::new();
    for (tile, span) in (0u32..).zip(&tiling.tiles) {
        for block in span.target_blocks.clone() {
            let members = tiling.block(block);
            blocks.extend([tile, members.start].into_iter().flat_map(u32::to_le_bytes));
            let labels = &tiling.labels[members.start as usize..members.end as usize];
            sites.extend(labels.iter().copied().zip(Address::from(block) << place_bits..));
        }
    }
    let numbering = space.numbering();
    let (map, addresses) =
        SiteMap::build(&sites, numbering.size().map_or(numbering.goals().max(1), |(_, cols)| cols));
    let mut sections = vec![(Section::Map, addresses), (Section::Blocks, blocks)];
    sections.extend(columns(space).into_iter().map(|(name, values)| (name, column::encode(&values))));
    let layout = Layout {
        blocks: tiling.block_starts.len() as u32 - 1,
        place_bits,
        map,
        sections: sections
            .iter()
            .map(|(section, bytes)| (section.name().into(), bytes.len() as u64))
            .collect(),
    };
    (layout, sections.into_iter().map(|(_, bytes)| bytes).collect::<Vec<_>>().concat())
}
