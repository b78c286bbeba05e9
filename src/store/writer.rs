//! The one door to each version: tiles go in when they are filled, and come out for statistics and merges.

use std::io::{self, Seek, Write};

use super::{Version, v1, v2};
use crate::error::{Error, Result};
use crate::format::body::Source;
use crate::format::file::{Reader, with_reader};
use crate::format::{Contents, Damage, TableFile};
use crate::graph::{Graph, Site};
use crate::rules::AnyRules;
use crate::tile::{Filled, Levels, Span, Tiling};

/// Some tiles on their way to a [`Writer`], all of one version. Its memory is reused.
#[derive(Debug, Default)]
pub(crate) struct Batch {
    arrays: v1::EncodedTiles,
    /// The first `used` of these.
    filed: Vec<v2::FiledTile>,
    used: usize,
}

impl Batch {
    /// Roughly the memory that it takes.
    pub fn bytes(&self) -> usize {
        self.arrays.bytes.len() + self.filed.iter().map(v2::FiledTile::bytes).sum::<usize>()
    }

    fn next_tile(&mut self) -> &mut v2::FiledTile {
        self.used += 1;
        self.filed.resize_with(self.used.max(self.filed.len()), Default::default);
        &mut self.filed[self.used - 1]
    }
}

/// One thread's way of making batches for one [`Writer`], which must get them in the order that they were made.
#[derive(Debug, Default)]
pub(crate) struct Encoder {
    /// `None` for version 1.
    desk: Option<v2::Desk>,
    pieces: v2::Encoder,
}

impl Encoder {
    /// One for another thread.
    pub fn another(&self) -> Self {
        Self { desk: self.desk.clone(), pieces: v2::Encoder::default() }
    }

    /// Adds a tile of `graph`, which is its group's.
    pub fn push(&mut self, tile: Filled, graph: &Graph, tiling: &Tiling, span: &Span, batch: &mut Batch) {
        match (&self.desk, tile) {
            (Some(desk), _) => self.pieces.encode(tile, tiling, span, desk, batch.next_tile()),
            (None, Filled::Nodes(tile)) => batch.arrays.push(tile, span.group.start, graph.hops.degree()),
            (None, Filled::Blocks(_)) => unreachable!("version 1 has no blocks, so its plans have none"),
        }
    }

    /// Adds a tile that a file of the writer's version holds.
    pub fn copy(&mut self, file: &TableFile, tile: u32, batch: &mut Batch) -> Result<(), Damage> {
        match (&file.reader, &self.desk) {
            (Reader::V1(reader), _) => reader.copy_tile(file.body.checked()?, tile, &mut batch.arrays),
            (Reader::V2(reader), Some(desk)) => {
                self.pieces.copy((reader, file.body.checked()?), tile, desk, batch.next_tile())
            }
            (Reader::V2(_), None) => Err(Damage::Tile),
        }
    }

    /// Roughly the memory that it takes.
    pub fn bytes(&self) -> usize {
        self.pieces.bytes()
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

    pub fn encoder(&self) -> Encoder {
        let desk = if let Self::V2(writer) = self { Some(writer.desk.clone()) } else { None };
        Encoder { desk, ..Encoder::default() }
    }

    /// Writes a batch, and empties it.
    pub fn write(&mut self, batch: &mut Batch) -> io::Result<()> {
        match self {
            Self::V1(writer) => writer.write_tiles(&batch.arrays).map(|()| batch.arrays.clear()),
            Self::V2(writer) => batch.filed[..std::mem::take(&mut batch.used)]
                .iter_mut()
                .try_for_each(|tile| writer.write_tile(tile)),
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
