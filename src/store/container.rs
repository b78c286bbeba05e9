//! Writing what every version's file has: a prefix, a header, a body, and the body's checksums.

use std::io::{self, Seek, Write};

use crc32fast::Hasher;

use crate::format::body::{OVERLAP_BYTES, PAGE_BYTES};
use crate::format::container::{ALIGNMENT, MAGIC, PREFIX_BYTES, head_checksum};

/// The length of a file up to its body.
fn head_bytes(header: &[u8]) -> usize {
    (PREFIX_BYTES + header.len()).next_multiple_of(ALIGNMENT)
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
            let run;
            (run, bytes) = bytes.split_at(bytes.len().min(stop - within));
            self.length += run.len() as u64;
            self.current.update(run);
            self.overlapping.iter_mut().for_each(|hasher| hasher.update(run));
            if within + run.len() == stop {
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
            for run in [3, 5000, length] {
                let mut checksums = Checksums::default();
                body.chunks(run).for_each(|bytes| checksums.update(bytes));
                assert_eq!(checksums.finish(), expected);
            }
        }
    }
}
