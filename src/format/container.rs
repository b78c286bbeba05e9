//! What every version's file has: a prefix, a header, a body, and the body's checksums.

use std::io::{self, Seek, Write};

use bytes::Bytes;
use crc32fast::Hasher;

use super::body::{Body, OVERLAP_BYTES, PAGE_BYTES};
use crate::error::{Error, Result};

const MAGIC: [u8; 8] = *b"\x89TWK\r\n\x1a\n";
const NEWEST_VERSION: u32 = 2;
const PREFIX_BYTES: usize = 28;
pub(super) const MAX_HEADER_BYTES: usize = 1 << 20;

/// The body starts on a cache line, and is a whole number of them long.
pub(super) const ALIGNMENT: usize = 64;

/// A file whose header matches its checksum, and which is exactly as long as it says.
pub(super) struct Container {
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
        let body = Body::new(file.slice(start..end), file.slice(end..));
        Ok(Self { version, header: file.slice(PREFIX_BYTES..start), body })
    }
}

/// The length of a file up to its body.
pub(super) fn head_bytes(header: &[u8]) -> usize {
    (PREFIX_BYTES + header.len()).next_multiple_of(ALIGNMENT)
}

/// Covers the prefix and header, less the checksum's own four bytes.
fn head_checksum(head: &[u8]) -> u32 {
    let mut hasher = Hasher::new();
    hasher.update(&head[..24]);
    hasher.update(&head[PREFIX_BYTES..]);
    hasher.finalize()
}

/// Writes a body as a stream, checksumming it on the way.
pub(super) struct ContainerWriter<W> {
    sink: W,
    checksums: Checksums,
}

impl<W: Write + Seek> ContainerWriter<W> {
    /// `header` need only be as long as the one that will finish the file.
    pub fn new(mut sink: W, header: &[u8]) -> io::Result<Self> {
        // Zeros hold the header's place, so an unfinished file is never taken for a table.
        sink.write_all(&vec![0; head_bytes(header)])?;
        Ok(Self { sink, checksums: Checksums::default() })
    }

    /// The length of the body so far.
    pub fn position(&self) -> u64 {
        self.checksums.length
    }

    pub fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.checksums.update(bytes);
        self.sink.write_all(bytes)
    }

    /// Pads the body with zeros to a whole number of cache lines.
    pub fn align(&mut self) -> io::Result<()> {
        let padding = self.position().next_multiple_of(ALIGNMENT as u64) - self.position();
        self.write(&[0; ALIGNMENT][..padding as usize])
    }

    /// Returns the sink and the length of the file.
    pub fn finish(mut self, version: u32, header: &[u8]) -> io::Result<(W, u64)> {
        let header_bytes = (head_bytes(header) - PREFIX_BYTES) as u32;
        let lengths = [&header_bytes.to_le_bytes()[..], &self.position().to_le_bytes()].concat();
        let mut head = [&MAGIC[..], &version.to_le_bytes(), &lengths, &[0; 4], header].concat();
        head.resize(head_bytes(header), 0);
        let checksum = head_checksum(&head);
        head[24..PREFIX_BYTES].copy_from_slice(&checksum.to_le_bytes());
        self.sink.write_all(&self.checksums.finish())?;
        let length = self.sink.stream_position()?;
        self.sink.rewind()?;
        self.sink.write_all(&head)?;
        self.sink.flush()?;
        Ok((self.sink, length))
    }
}

#[derive(Default)]
struct Checksums {
    length: u64,
    current: Hasher,
    /// The last full page, until it has seen its overlap with this one.
    overlapping: Option<Hasher>,
    done: Vec<u8>,
}

impl Checksums {
    fn update(&mut self, mut bytes: &[u8]) {
        while !bytes.is_empty() {
            let within = (self.length % PAGE_BYTES as u64) as usize;
            let stop = if self.overlapping.is_some() { OVERLAP_BYTES } else { PAGE_BYTES };
            let piece;
            (piece, bytes) = bytes.split_at(bytes.len().min(stop - within));
            self.length += piece.len() as u64;
            self.current.update(piece);
            self.overlapping.iter_mut().for_each(|hasher| hasher.update(piece));
            if within + piece.len() == stop {
                match self.overlapping.take() {
                    Some(hasher) => self.done.extend(hasher.finalize().to_le_bytes()),
                    None => self.overlapping = Some(std::mem::take(&mut self.current)),
                }
            }
        }
    }

    fn finish(mut self) -> Vec<u8> {
        let last = (!self.length.is_multiple_of(PAGE_BYTES as u64)).then_some(self.current);
        self.done.extend(
            self.overlapping.into_iter().chain(last).flat_map(|hasher| hasher.finalize().to_le_bytes()),
        );
        self.done
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn streamed_checksums_cover_each_page_and_its_overlap() {
        let mut random = fastrand::Rng::with_seed(2);
        for length in [1, PAGE_BYTES, PAGE_BYTES + 3, PAGE_BYTES + 8, 3 * PAGE_BYTES + 64] {
            let body: Vec<u8> = (0..length).map(|_| random.u8(..)).collect();
            let page =
                |start: usize| crc32fast::hash(&body[start..length.min(start + PAGE_BYTES + OVERLAP_BYTES)]);
            let expected: Vec<u8> =
                (0..length).step_by(PAGE_BYTES).flat_map(|at| page(at).to_le_bytes()).collect();
            for piece in [3, 5000, length] {
                let mut checksums = Checksums::default();
                body.chunks(piece).for_each(|bytes| checksums.update(bytes));
                assert_eq!(checksums.finish(), expected);
            }
        }
    }
}
