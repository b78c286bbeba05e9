//! Reading the body through its checksums. Each block is checked the first time it is used.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::bits::ones;
use crate::error::Error;

pub(crate) const BLOCK_BYTES: usize = 16 << 10;

/// A checksum also covers this much of the next block, so that one test clears a whole word.
pub(crate) const OVERLAP_BYTES: usize = 8;

/// What is wrong with a table: small, so that hot paths can pass it about.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Damage {
    Checksum,
    OutOfBounds,
    Tile,
    Id,
    Walk,
}

impl From<Damage> for Error {
    #[cold]
    fn from(damage: Damage) -> Self {
        Self::damaged(match damage {
            Damage::Checksum => "some bytes do not match their checksum",
            Damage::OutOfBounds => "it points outside itself",
            Damage::Tile => "a tile's description is impossible",
            Damage::Id => "a stored number is out of range",
            Damage::Walk => "its moves do not lead to the goal",
        })
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Blocks<'a> {
    pub body: &'a [u8],
    pub checksums: &'a [u8],
    /// The bytes never change, so a flag orders nothing, and two threads may both do a check.
    pub checked: &'a [AtomicBool],
}

impl<'a> Blocks<'a> {
    #[inline(always)]
    fn ensure(&self, block: usize) -> Result<(), Damage> {
        match self.checked.get(block) {
            Some(flag) if flag.load(Relaxed) => Ok(()),
            _ => self.check(block),
        }
    }

    #[cold]
    #[inline(never)]
    fn check(self, block: usize) -> Result<(), Damage> {
        let flag = self.checked.get(block).ok_or(Damage::OutOfBounds)?;
        let rest = self.body.get(block * BLOCK_BYTES..).ok_or(Damage::OutOfBounds)?;
        let checksum = crc32fast::hash(&rest[..rest.len().min(BLOCK_BYTES + OVERLAP_BYTES)]);
        if self.checksums.get(4 * block..4 * block + 4) != Some(&checksum.to_le_bytes()) {
            return Err(Damage::Checksum);
        }
        flag.store(true, Relaxed);
        Ok(())
    }

    /// `N` bytes that are either at most a word, or inside one block.
    #[inline(always)]
    pub fn array<const N: usize>(&self, at: u64) -> Result<&'a [u8; N], Damage> {
        let at = usize::try_from(at).map_err(|_| Damage::OutOfBounds)?;
        self.ensure(at / BLOCK_BYTES)?;
        self.body
            .get(at..at.wrapping_add(N))
            .and_then(|bytes| bytes.try_into().ok())
            .ok_or(Damage::OutOfBounds)
    }

    #[inline(always)]
    pub fn u32(&self, at: u64) -> Result<u32, Damage> {
        Ok(u32::from_le_bytes(*self.array(at)?))
    }

    #[inline(always)]
    pub fn u64(&self, at: u64) -> Result<u64, Damage> {
        Ok(u64::from_le_bytes(*self.array(at)?))
    }

    /// The field that starts at bit `at`.
    #[inline(always)]
    pub fn field(&self, at: u64, bits: u8) -> Result<u64, Damage> {
        Ok(self.u64(at / 8)? >> (at % 8) & ones(bits))
    }

    pub fn slice(&self, at: u64, length: u64) -> Result<&'a [u8], Damage> {
        let (start, end) = (usize::try_from(at), usize::try_from(at.saturating_add(length)));
        let (Ok(start), Ok(end)) = (start, end) else { return Err(Damage::OutOfBounds) };
        let bytes = self.body.get(start..end).ok_or(Damage::OutOfBounds)?;
        (start / BLOCK_BYTES..end.div_ceil(BLOCK_BYTES)).try_for_each(|block| self.ensure(block))?;
        Ok(bytes)
    }
}
