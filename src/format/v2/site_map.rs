//! The map from labels to addresses. It leaves out a margin of walls.

use serde::{Deserialize, Serialize};

use crate::format::body::{Checked, Source};
use crate::format::decoder::Address;
use crate::format::fault::Fault;

/// Rows of `width` addresses, for the labels from `first`, `first + stride`, and so on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SiteMap {
    pub first: u32,
    pub stride: u32,
    pub width: u32,
    /// Addresses in all.
    pub length: u32,
    /// Bytes in each: 2 or 4. One with every bit set is a wall's.
    pub bytes: u8,
}

/// A map, with what each question would otherwise work out again.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lookup {
    map: SiteMap,
    /// So many labels, from the first, need no division.
    direct_labels: u32,
    wall: u32,
}

impl Lookup {
    /// The map starts the body.
    #[inline(always)]
    pub fn address<'a>(&self, source: impl Source<'a>, label: u32) -> Result<Address, Fault> {
        let mut index = label.wrapping_sub(self.map.first);
        if index >= self.direct_labels {
            std::hint::cold_path();
            index = self.map.index(label).ok_or(Fault::NoSite(label))?;
        }
        let address = source.u64(u64::from(index) * u64::from(self.map.bytes))? as u32 & self.wall;
        if address == self.wall { Err(Fault::NoSite(label)) } else { Ok(address.into()) }
    }
}

impl SiteMap {
    pub fn section_bytes(&self) -> u64 {
        u64::from(self.length) * u64::from(self.bytes)
    }

    /// Whether it can hold `sites` sites, and holds no label from `labels` on.
    pub fn is_possible(&self, sites: u32, labels: u32) -> bool {
        let ends_in_time = |last| self.label(last) < labels.into();
        [2, 4].contains(&self.bytes)
            && (1..=self.stride).contains(&self.width)
            && sites <= self.length
            && self.length.checked_sub(1).is_none_or(ends_in_time)
    }

    /// Every label that may be a site's.
    pub fn labels(&self) -> impl Iterator<Item = u32> {
        (0..self.length).map(|index| self.label(index) as u32)
    }

    pub fn lookup(self) -> Lookup {
        Lookup {
            map: self,
            direct_labels: if self.width == self.stride { self.length } else { 0 },
            wall: if self.bytes == 2 { u16::MAX.into() } else { u32::MAX },
        }
    }

    /// Whether addresses have two bytes, and no column is left out.
    pub fn is_short(&self) -> bool {
        self.bytes == 2 && self.width == self.stride
    }

    /// The address of a label that is no wall, on a map that is short. Unlike [`uncropped`](Self::uncropped)
    /// it does not test that again, since it is called for each distance and not once for a path.
    #[inline(always)]
    pub fn short(self, source: Checked<'_>) -> Option<impl Fn(u32) -> Option<Address>> {
        let addresses = source.slice(0, 2 * u64::from(self.length)).ok()?.as_chunks().0;
        Some(move |label: u32| {
            let address = u16::from_le_bytes(*addresses.get(label.wrapping_sub(self.first) as usize)?);
            if address == u16::MAX { None } else { Some(address.into()) }
        })
    }

    /// If addresses have `N` bytes and no column is left out, the shortest way to what is stored for
    /// a label, which may be a wall's mark.
    #[inline(always)]
    pub fn uncropped<const N: usize>(self, source: Checked<'_>) -> Option<impl Fn(u32) -> Option<Address>> {
        let is_so = usize::from(self.bytes) == N && self.width == self.stride;
        let addresses = source.slice(0, self.section_bytes()).ok().filter(|_| is_so)?.as_chunks::<N>().0;
        Some(move |label: u32| {
            let mut bytes = [0; 8];
            bytes[..N].copy_from_slice(addresses.get(label.wrapping_sub(self.first) as usize)?);
            Some(u64::from_le_bytes(bytes))
        })
    }

    #[inline(always)]
    pub fn index(&self, label: u32) -> Option<u32> {
        let index = label.wrapping_sub(self.first);
        let (row, col) = (index.checked_div(self.stride)?, index.checked_rem(self.stride)?);
        (col < self.width).then(|| row * self.width + col).filter(|&index| index < self.length)
    }

    fn label(&self, index: u32) -> u64 {
        let (row, col) = (index / self.width, index % self.width);
        u64::from(self.first) + u64::from(row) * u64::from(self.stride) + u64::from(col)
    }
}
