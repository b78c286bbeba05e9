//! The one door to each version: tiles go in when they are filled, and come out for statistics and merges.

use std::io::{self, Seek, Write};

use super::{Version, v1, v2};
use crate::error::{Error, Result};
use crate::format::body::Source;
use crate::format::file::{Reader, with_reader};
use crate::format::{Contents, Damage, TableFile};
use crate::graph::{Graph, Site};
use crate::rules::AnyRules;
use crate::tile::{Levels, Span, Tile, Tiling};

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
        match version.number {
            1 => self.arrays.push(tile, span.group.start, graph.hops.degree()),
            _ => {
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
        self.arrays.bytes.len() + self.pieces.iter().map(v2::TilePieces::bytes).sum::<usize>()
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
        rules: &AnyRules,
        tiling: &Tiling,
    ) -> io::Result<Self> {
        Ok(match (version.number, rules) {
            (1, AnyRules::Board(rules)) => {
                Self::V1(v1::Writer::new(sink, contents, &v1::front(rules, tiling))?)
            }
            _ => {
                let (layout, front) = v2::front(rules, tiling);
                Self::V2(v2::Writer::new(sink, contents, &layout, &front)?.into())
            }
        })
    }

    /// Starts the whole table that `part` belongs to.
    pub fn for_whole_of(sink: W, part: &TableFile) -> io::Result<Self> {
        let front = part.front().map_err(|damage| io::Error::other(Error::from(damage)))?;
        let contents = whole(&part.contents);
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
        with_reader!(self, reader => reader.read_levels(self.body.checked()?, tile, levels))
    }

    /// What comes before the tiles, which all the parts of a table have alike.
    fn front(&self) -> Result<&[u8], Damage> {
        let length = match &self.reader {
            Reader::V1(reader) => reader.front_bytes(),
            Reader::V2(reader) => reader.layout.front_bytes(),
        };
        (&self.body).slice(0, length)
    }

    /// Whether the two are, or are parts of, the same rules cut into the same tiles.
    pub fn is_same_table(&self, other: &Self) -> bool {
        self.newest().map(|reader| &reader.layout) == other.newest().map(|reader| &reader.layout)
            && whole(&self.contents) == whole(&other.contents)
            && self.front().ok() == other.front().ok()
    }
}

/// The contents of the table that a file is, or is a part of.
fn whole(contents: &Contents) -> Contents {
    Contents { part: None, ..contents.clone() }
}
