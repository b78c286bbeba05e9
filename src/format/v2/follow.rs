//! Reading one goal's parents along a path. It stays in a block for several steps, and in a class
//! for most of those, so most steps need only their address and their class.

use std::hint::cold_path;

use super::reader::Reader;
use super::view::{Lane, View};
use crate::format::body::{Checked, Source};
use crate::format::decoder::{Address, Layer};
use crate::format::fault::{Damage, Fault};

const KNOWN_ROWS: usize = 32;

impl Reader {
    /// Hands `step` the parent of a start, then of each label and pose that it returns. Returns the last parent.
    #[inline(always)]
    pub(in crate::format) fn follow(
        &self,
        source: Checked<'_>,
        aim: &(View<'_>, Lane),
        start: (u32, u32),
        step: impl FnMut(usize) -> Option<(u32, u32)>,
    ) -> Result<usize, Fault> {
        let map = &self.layout.map;
        match (self.poses, map.uncropped::<2>(source), map.uncropped::<4>(source)) {
            (1, Some(stored), _) => self.follow_by(source, aim, 1, start, step, stored),
            (1, _, Some(stored)) => self.follow_by(source, aim, 1, start, step, stored),
            (poses, ..) => self.follow_by(source, aim, poses.into(), start, step, |label| {
                self.front.address(source, label).ok()
            }),
        }
    }

    /// `stored` gives a label's address, or anything that is in no block.
    #[inline(always)]
    fn follow_by(
        &self,
        source: Checked<'_>,
        &(view, lane): &(View<'_>, Lane),
        poses: u64,
        (mut label, mut pose): (u32, u32),
        mut step: impl FnMut(usize) -> Option<(u32, u32)>,
        stored: impl Fn(u32) -> Option<Address>,
    ) -> Result<usize, Fault> {
        let view = view.of(Layer::Parents);
        let block_cells = poses << (self.layout.place_bits % 32);
        // The last block: the number of its first cell, each cell's class, and its list.
        let mut first_cell = 0;
        let mut classes = &[][..];
        let mut list = 0;
        let mut class = 0;
        let mut kind = 0;
        // A path meets few patterns, and each of them many times: in block after block, or in turn along a wall.
        let mut kinds_of_rows = [(u64::MAX, 0); KNOWN_ROWS];
        loop {
            let address = stored(label).ok_or(Damage::Walk)?;
            let cell = if poses == 1 { address } else { address * poses + u64::from(pose) };
            if classes.get(cell.wrapping_sub(first_cell) as usize) != Some(&class) {
                cold_path();
                if cell.wrapping_sub(first_cell) >= classes.len() as u64 {
                    let block = self.split(address).0;
                    let entry = view.entry(source, view.start_of(block).ok_or(Damage::Walk)?)?;
                    (first_cell, list) = (u64::from(block) * block_cells, entry.list);
                    classes = source.slice(entry.shape_at, block_cells)?;
                }
                class = *classes.get(cell.wrapping_sub(first_cell) as usize).ok_or(Damage::Walk)?;
                let row = view.row(source, list, class.into())?;
                let known = &mut kinds_of_rows[(row.wrapping_mul(0x9E37_79B9) >> 24) as usize % KNOWN_ROWS];
                if known.0 != row {
                    *known = (row, view.delta(source, row, lane)?.ok_or(Damage::Walk)? as usize);
                }
                kind = known.1;
            }
            let Some(next) = step(kind) else { return Ok(kind) };
            (label, pose) = next;
        }
    }
}
