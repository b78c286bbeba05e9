//! What every version's file has: a prefix, a header, a body, and the body's checksums.

use bytes::Bytes;
use crc32fast::Hasher;

use super::body::{Body, PAGE_BYTES};
use crate::error::{Error, Result};

pub(crate) const MAGIC: [u8; 8] = *b"\x89TWK\r\n\x1a\n";
pub(crate) const NEWEST_VERSION: u32 = 2;
pub(crate) const PREFIX_BYTES: usize = 28;
pub(crate) const MAX_HEADER_BYTES: usize = 1 << 20;

/// The body starts on a cache line, and is a whole number of them long.
pub(crate) const ALIGNMENT: usize = 64;

/// A file whose header matches its checksum, and which is exactly as long as it says.
pub(crate) struct Container {
    pub version: u32,
    pub header: Bytes,
    pub body: Body,
}

impl Container {
    pub fn open(file: &Bytes) -> Result<Self> {
        if !file.starts_with(&MAGIC) {
            return Err(Error::NotATable);
        }
        let cut_short = || Error::damaged("it ends inside its header");
        let prefix = file.first_chunk::<PREFIX_BYTES>().ok_or_else(cut_short)?;
        let u32_at = |at: usize| u32::from_le_bytes(std::array::from_fn(|index| prefix[at + index]));
        let version = u32_at(8);
        if version > NEWEST_VERSION {
            return Err(Error::NewerFormat { found: version, known: NEWEST_VERSION });
        }
        let start = PREFIX_BYTES + (u32_at(12) as usize).min(MAX_HEADER_BYTES);
        if head_checksum(file.get(..start).ok_or_else(cut_short)?) != u32_at(24) {
            return Err(Error::damaged("its header does not match its checksum"));
        }
        let body_bytes = u128::from(u32_at(16)) | u128::from(u32_at(20)) << 32;
        let expected = start as u128 + body_bytes + 4 * body_bytes.div_ceil(PAGE_BYTES as u128);
        if expected != file.len() as u128 {
            return Err(Error::damaged(format!("it is {} bytes long, and should be {expected}", file.len())));
        }
        let end = start + body_bytes as usize;
        let body = Body::new(file.slice(start..end), file.slice(end..), file.slice(24..PREFIX_BYTES));
        Ok(Self { version, header: file.slice(PREFIX_BYTES..start), body })
    }
}

/// Covers the prefix and header, less the checksum's own four bytes.
pub(crate) fn head_checksum(head: &[u8]) -> u32 {
    let mut hasher = Hasher::new();
    hasher.update(&head[..24]);
    hasher.update(&head[PREFIX_BYTES..]);
    hasher.finalize()
}
