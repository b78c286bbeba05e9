//! Reading the body through its checksums.
//!
//! At first each page is checked when it is used, so opening takes no time. Once there have been as
//! many questions as pages, most have been read anyway: the rest are checked, and the tests stop.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use bytes::Bytes;

use super::bits::ones;
use super::fault::Damage;

/// The bytes under one checksum.
pub(crate) const PAGE_BYTES: usize = 16 << 10;

/// A checksum also covers this much of the next page, so that one test clears a whole word.
pub(crate) const OVERLAP_BYTES: usize = 8;

/// The bytes never change, so a flag orders nothing, and two threads may both do a check.
pub(crate) struct Body {
    bytes: Bytes,
    checksums: Bytes,
    is_checked: Vec<AtomicBool>,
    is_whole: AtomicBool,
    questions: AtomicUsize,
    /// The header's checksum in the file, and as it was at first.
    seal: (Bytes, [u8; 4]),
}

/// A body that has been checked whole.
#[derive(Clone, Copy)]
pub(crate) struct Checked<'a>(&'a [u8]);

/// Bytes that are handed out only if they match their checksums.
pub(crate) trait Source<'a>: Copy {
    fn array<const N: usize>(self, at: u64) -> Result<&'a [u8; N], Damage>;

    fn slice(self, at: u64, length: u64) -> Result<&'a [u8], Damage>;

    #[inline(always)]
    fn u32(self, at: u64) -> Result<u32, Damage> {
        Ok(u32::from_le_bytes(*self.array(at)?))
    }

    #[inline(always)]
    fn u64(self, at: u64) -> Result<u64, Damage> {
        Ok(u64::from_le_bytes(*self.array(at)?))
    }

    /// The field that starts at bit `at`. It is at most [`MAX_BITS`](super::bits::MAX_BITS) wide.
    #[inline(always)]
    fn field(self, at: u64, bits: u8) -> Result<u64, Damage> {
        Ok(self.u64(at / 8)? >> (at % 8) & ones(bits))
    }
}

impl<'a> Source<'a> for Checked<'a> {
    #[inline(always)]
    fn array<const N: usize>(self, at: u64) -> Result<&'a [u8; N], Damage> {
        // In this form the bound is worked out once for many reads, and each takes one comparison.
        let last = self.0.len().checked_sub(N).ok_or(Damage::OutOfBounds)?;
        let at = usize::try_from(at).ok().filter(|&at| at <= last).ok_or(Damage::OutOfBounds)?;
        self.0[at..].first_chunk().ok_or(Damage::OutOfBounds)
    }

    #[inline]
    fn slice(self, at: u64, length: u64) -> Result<&'a [u8], Damage> {
        let range = usize::try_from(at).ok().zip(usize::try_from(at.saturating_add(length)).ok());
        range.and_then(|(start, end)| self.0.get(start..end)).ok_or(Damage::OutOfBounds)
    }
}

impl<'a> Source<'a> for &'a Body {
    #[inline(always)]
    fn array<const N: usize>(self, at: u64) -> Result<&'a [u8; N], Damage> {
        let bytes = Checked(&self.bytes).array(at)?;
        self.check_page(at as usize / PAGE_BYTES)?;
        if N > OVERLAP_BYTES {
            self.check_page((at as usize + N - 1) / PAGE_BYTES)?;
        }
        Ok(bytes)
    }

    fn slice(self, at: u64, length: u64) -> Result<&'a [u8], Damage> {
        let bytes = Checked(&self.bytes).slice(at, length)?;
        let mut pages = at as usize / PAGE_BYTES..(at as usize + bytes.len()).div_ceil(PAGE_BYTES);
        pages.try_for_each(|page| self.check_page(page))?;
        Ok(bytes)
    }
}

impl Body {
    pub fn new(bytes: Bytes, checksums: Bytes, seal: Bytes) -> Self {
        let seal = (seal.clone(), seal.first_chunk().copied().unwrap_or_default());
        let is_checked = bytemuck::zeroed_vec(bytes.len().div_ceil(PAGE_BYTES));
        Self { bytes, checksums, is_checked, is_whole: false.into(), questions: 0.into(), seal }
    }

    pub fn len(&self) -> u64 {
        self.bytes.len() as u64
    }

    pub fn pages(&self) -> usize {
        self.is_checked.len()
    }

    #[inline(always)]
    pub fn if_checked(&self) -> Option<Checked<'_>> {
        self.is_whole.load(Relaxed).then_some(Checked(&self.bytes))
    }

    /// Whether the file is still the one that was opened. Asked after reading: whatever copies another table over it
    /// writes the header first.
    #[inline(always)]
    pub fn is_unchanged(&self) -> bool {
        // Or the compiler could take mapped bytes for constant.
        std::hint::black_box(self.seal.0.first_chunk()) == Some(&self.seal.1)
    }

    /// What was just read, unless the file has changed.
    #[inline(always)]
    pub fn sealed<T, E: From<Damage>>(&self, read: Result<T, E>) -> Result<T, E> {
        if self.is_unchanged() { read } else { Err(Damage::Overwritten.into()) }
    }

    /// Checks every page that has not been.
    pub fn checked(&self) -> Result<Checked<'_>, Damage> {
        if !self.is_whole.load(Relaxed) {
            (0..self.pages()).try_for_each(|page| self.check_page(page))?;
            self.is_whole.store(true, Relaxed);
        }
        self.sealed(Ok(Checked(&self.bytes)))
    }

    /// Counts reads that were about to be made page by page, and checks the whole body once that is
    /// worth it. If it is damaged, the reads go on as before, and those of sound pages succeed.
    #[inline]
    pub fn count(&self, questions: usize) {
        if self.is_whole.load(Relaxed) {
            return;
        }
        let before = self.questions.fetch_add(questions, Relaxed);
        if (before..before.saturating_add(questions)).contains(&self.pages()) {
            self.checked().ok();
        }
    }

    #[inline(always)]
    pub fn check_page(&self, page: usize) -> Result<(), Damage> {
        match self.is_checked.get(page) {
            Some(flag) if flag.load(Relaxed) => Ok(()),
            _ => self.compare_checksum(page),
        }
    }

    #[cold]
    #[inline(never)]
    fn compare_checksum(&self, page: usize) -> Result<(), Damage> {
        let flag = self.is_checked.get(page).ok_or(Damage::OutOfBounds)?;
        let rest = &self.bytes[page * PAGE_BYTES..];
        let checksum = crc32fast::hash(&rest[..rest.len().min(PAGE_BYTES + OVERLAP_BYTES)]);
        if self.checksums.get(4 * page..4 * page + 4) != Some(&checksum.to_le_bytes()) {
            return Err(Damage::Checksum);
        }
        flag.store(true, Relaxed);
        Ok(())
    }
}
