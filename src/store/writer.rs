//! Writing a table of either version, from tiles that are just filled or that parts hold.

use std::io::{self, Seek, Write};

use super::{v1, v2};
use crate::error::{Error, Result};
use crate::format::{Contents, Damage, Reader, TableFile};
use crate::graph::{Graph, Scale, Site};
use crate::space::Space;
use crate::tile::{Levels, Span, Tile, Tiling};

/// A version of the file format.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Version {
    V1 = 1,
    #[default]
    V2 = 2,
}

impl Version {
    pub fn numbered(number: u32) -> Result<Self> {
        let known = [Self::V1, Self::V2].into_iter().find(|&version| version as u32 == number);
        known.ok_or_else(|| Error::invalid("format version", &number.to_string(), "write 1 or 2"))
    }

    /// Refuses rules that it cannot hold.
    pub fn check(self, space: Space<'_>) -> Result<()> {
        match space.addition().filter(|_| self == Self::V1) {
            Some(what) => {
                Err(Error::invalid("format version", "1", format!("it cannot hold {what}; use version 2")))
            }
            None => Ok(()),
        }
    }

    /// The scale of the levels that it stores for a graph. Counts of moves, which break ties in a
    /// search, would widen every field. Only a walk that must find where a slide ends needs them.
    pub fn scale(self, graph: &Graph) -> Scale {
        let keeps_ties = self == Self::V1 || graph.hops.has_slides();
        Scale { tie_scale: if keeps_ties { graph.scale.tie_scale } else { 1 }, ..graph.scale }
    }

    /// The most memory that its writer holds.
    pub fn writer_bytes(self) -> u64 {
        if self == Self::V1 { 0 } else { v2::MEMORY_BYTES as u64 }
    }
}

/// Some tiles on their way to a [`Writer`], all of one version. Its memory is reused.
#[derive(Debug, Default)]
pub(crate) struct Batch {
    arrays: v1::EncodedTiles,
    /// The first `used` of these.
    pieces: Vec<v2::TilePieces>,
    used: usize,
    encoder: v2::Encoder,
}

impl Batch {
    pub fn clear(&mut self) {
        self.arrays.clear();
        self.used = 0;
    }

    /// Adds a tile of `graph`, which is its group's.
    pub fn push(&mut self, version: Version, tile: &Tile, graph: &Graph, tiling: &Tiling, span: &Span) {
        match version {
            Version::V1 => self.arrays.push(tile, span.group.start, graph.hops.degree()),
            Version::V2 => {
                let index = self.next_pieces();
                self.encoder.encode(tile, tiling, span, &mut self.pieces[index]);
            }
        }
    }

    /// Adds a tile that a file holds.
    pub fn copy(&mut self, file: &TableFile, tile: u32) -> Result<(), Damage> {
        match &file.reader {
            Reader::V1(reader) => reader.copy_tile(file.body.checked()?, tile, &mut self.arrays),
            Reader::V2(reader) => {
                let index = self.next_pieces();
                reader.read_pieces(file.body.checked()?, tile, &mut self.pieces[index])
            }
        }
    }

    /// Roughly the memory that it takes.
    pub fn bytes(&self) -> usize {
        self.arrays.file_bytes() + self.pieces.iter().map(v2::TilePieces::bytes).sum::<usize>()
    }

    fn next_pieces(&mut self) -> usize {
        self.used += 1;
        self.pieces.resize_with(self.used.max(self.pieces.len()), Default::default);
        self.used - 1
    }
}

pub(crate) enum Writer<W> {
    V1(v1::Writer<W>),
    V2(Box<v2::Writer<W>>),
}

impl<W: Write + Seek> Writer<W> {
    pub fn new(
        sink: W,
        version: Version,
        contents: &Contents,
        space: Space<'_>,
        tiling: &Tiling,
    ) -> io::Result<Self> {
        Ok(match (version, space) {
            (Version::V1, Space::Board(rules)) => {
                Self::V1(v1::Writer::new(sink, contents, &v1::front(rules, tiling))?)
            }
            _ => {
                let (layout, front) = v2::front(space, tiling);
                Self::V2(v2::Writer::new(sink, contents, &layout, &front)?.into())
            }
        })
    }

    /// Starts the whole table that `part` belongs to.
    pub fn for_whole_of(sink: W, part: &TableFile) -> io::Result<Self> {
        let front = part.front().map_err(|damage| io::Error::other(Error::from(damage)))?;
        let contents = part.contents.of_whole();
        Ok(match &part.reader {
            Reader::V1(_) => Self::V1(v1::Writer::new(sink, &contents, front)?),
            Reader::V2(reader) => Self::V2(v2::Writer::new(sink, &contents, &reader.layout, front)?.into()),
        })
    }

    pub fn write(&mut self, batch: &Batch) -> io::Result<()> {
        match self {
            Self::V1(writer) => writer.write_tiles(&batch.arrays),
            Self::V2(writer) => {
                batch.pieces[..batch.used].iter().try_for_each(|tile| writer.write_tile(tile))
            }
        }
    }

    /// About the length of the file if it ended here, and how much of that tiles may share.
    pub fn sizes(&self) -> (u64, u64) {
        match self {
            Self::V1(writer) => (writer.size(), 0),
            Self::V2(writer) => writer.sizes(),
        }
    }

    /// Returns the sink and the length of the file.
    pub fn finish(self) -> io::Result<(W, u64)> {
        match self {
            Self::V1(writer) => writer.finish(),
            Self::V2(writer) => writer.finish(),
        }
    }
}

impl TableFile {
    /// Unpacks a tile's levels. Returns the first of the sites that they are from.
    pub fn read_levels(&self, tile: u32, levels: &mut Levels) -> Result<Site> {
        match &self.reader {
            Reader::V1(reader) => reader.read_levels(self.body.checked()?, tile, levels),
            Reader::V2(reader) => reader.read_levels(self.body.checked()?, tile, levels),
        }
    }

    /// Whether the two are, or are parts of, the same rules cut into the same tiles.
    pub fn is_same_table(&self, other: &Self) -> bool {
        let same_layout = match (&self.reader, &other.reader) {
            (Reader::V1(_), Reader::V1(_)) => true,
            (Reader::V2(ours), Reader::V2(theirs)) => ours.layout == theirs.layout,
            _ => false,
        };
        same_layout
            && self.contents.of_whole() == other.contents.of_whole()
            && self.front().ok() == other.front().ok()
    }
}
