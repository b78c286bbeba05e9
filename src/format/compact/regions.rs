//! The tree of regions. Each is listed before its halves, and the first half's regions before the second's.

use std::ops::Range;

#[derive(Clone, Debug)]
pub(crate) struct Region {
    pub blocks: Range<u32>,
    /// The first block of its second half; for a leaf, the end of its block.
    pub middle: u32,
    /// The numbers of its own tiles, among all.
    pub tiles: Range<u32>,
    /// How many tiles it has with all the regions around it.
    pub depth: u32,
}

/// Where the halves of the region at `index` are listed. A region of k blocks has 2k - 1 regions in it.
#[inline(always)]
pub(super) fn halves(index: usize, first_block: u32, middle: u32) -> [usize; 2] {
    [index + 1, index + 2 * (middle - first_block) as usize]
}

impl Region {
    pub fn is_leaf(&self) -> bool {
        self.blocks.len() == 1
    }

    /// Where its halves are listed, given where it is.
    pub fn halves(&self, index: usize) -> Option<[usize; 2]> {
        (!self.is_leaf()).then(|| halves(index, self.blocks.start, self.middle))
    }

    /// The tree that has these middles and depths, if there is one.
    pub(super) fn all(records: impl Iterator<Item = [u32; 2]>, blocks: u32) -> Option<Vec<Self>> {
        let (mut regions, mut tiles) = (Vec::new(), 0u32);
        let mut waiting = Vec::from_iter((blocks > 0).then_some((0..blocks, 0)));
        for [middle, depth] in records {
            let (blocks, outer_depth) = waiting.pop()?;
            let first = tiles;
            tiles = tiles.checked_add(depth.checked_sub(outer_depth)?)?;
            if blocks.len() > 1 {
                (blocks.start < middle && middle < blocks.end).then_some(())?;
                waiting.extend([(middle..blocks.end, depth), (blocks.start..middle, depth)]);
            }
            regions.push(Self { blocks, middle, tiles: first..tiles, depth });
        }
        waiting.is_empty().then_some(regions)
    }
}

/// Calls `each` for the entries of the tiles that are `wanted`, in the order in which they are stored. It gets the block,
/// the tile, and the block's place in that tile's region.
pub(crate) fn for_each_entry<E>(
    regions: &[Region],
    wanted: impl Fn(u32) -> bool,
    mut each: impl FnMut(u32, u32, usize) -> Result<(), E>,
) -> Result<(), E> {
    // Each tile of the regions around the one at hand, and its region's blocks.
    let mut around: Vec<(u32, Range<u32>)> = Vec::new();
    for region in regions {
        let block = region.blocks.start;
        while around.pop_if(|(_, blocks)| blocks.end <= block).is_some() {}
        around.extend(
            region.tiles.clone().filter(|&tile| wanted(tile)).map(|tile| (tile, region.blocks.clone())),
        );
        if region.is_leaf() {
            around
                .iter()
                .try_for_each(|(tile, blocks)| each(block, *tile, (block - blocks.start) as usize))?;
        }
    }
    Ok(())
}
