//! An open table of any version, asked by labels and poses.

use std::fs::File;
use std::path::Path;

use bytes::Bytes;

use super::body::Body;
use super::container::Container;
use super::contents::Contents;
use super::cross::{Goal, Start, cross};
use super::decoder::{Address, Decoder, Layer};
use super::fault::{Damage, Fault};
use super::stored_rules::fingerprint;
use super::v1;
use crate::error::{Error, Result};
use crate::graph::{Level, Site};
use crate::rules::Rules;
use crate::space::Space;
use crate::tile::Levels;

/// A whole table, or one shard's part of it.
pub(crate) struct TableFile {
    pub contents: Contents,
    /// The length of the file.
    pub bytes: u64,
    pub body: Body,
    pub version: Version,
}

pub(crate) enum Version {
    V1(v1::Reader),
}

/// Evaluates `$body` with `$reader` naming the reader of a file's version.
macro_rules! with_reader {
    ($file:expr, $reader:ident => $body:expr) => {
        match &$file.version {
            Version::V1($reader) => $body,
        }
    };
}

/// Evaluates `$body` with `$source` naming a file's bytes, in the fastest form that they allow.
macro_rules! with_source {
    ($file:expr, $source:ident => $body:expr) => {
        match $file.body.if_checked() {
            Some($source) => $body,
            None => {
                let $source = &$file.body;
                $body
            }
        }
    };
}

/// One layer of one goal, found once for any number of starts.
#[derive(Clone, Copy)]
pub(crate) struct Towards<'a> {
    file: &'a TableFile,
    aim: Aim<'a>,
}

#[derive(Clone, Copy)]
enum Aim<'a> {
    V1(&'a v1::Reader, (v1::View, u32)),
}

impl TableFile {
    /// Maps a file into memory.
    pub fn open(path: &Path) -> Result<Self> {
        let failed = Error::io("read", path);
        // Asked before opening, which would wait for ever on a named pipe.
        match path.metadata().map_err(&failed)? {
            found if found.is_dir() => return Err(failed(std::io::ErrorKind::IsADirectory.into())),
            found if !found.is_file() || found.len() == 0 => return Err(Error::NotATable),
            _ => {}
        }
        let file = File::open(path).map_err(&failed)?;
        #[allow(unsafe_code)]
        // SAFETY: the map is read-only, and tables are replaced by renaming, never changed in
        // place. Another program doing so is the one hazard, which `Table::open` documents.
        let map = unsafe { memmap2::Mmap::map(&file) }.map_err(&failed)?;
        Self::new(map)
    }

    pub fn new(bytes: impl AsRef<[u8]> + Send + 'static) -> Result<Self> {
        let bytes = Bytes::from_owner(bytes);
        let Container { version, header, body } = Container::open(&bytes)?;
        let (contents, version) = match version {
            1 => {
                v1::Reader::new(&header, body.len()).map(|(contents, reader)| (contents, Version::V1(reader)))
            }
            _ => None,
        }
        .ok_or(Damage::Header)?;
        Ok(Self { contents, bytes: bytes.len() as u64, body, version })
    }

    /// Refuses a shard's part.
    pub fn whole(self) -> Result<Self> {
        match &self.contents.part {
            Some(part) => Err(Error::Partial { index: part.index, count: part.count }),
            None => Ok(self),
        }
    }

    pub fn version_number(&self) -> u32 {
        match self.version {
            Version::V1(_) => 1,
        }
    }

    #[cold]
    pub fn error(&self, fault: Fault) -> Error {
        match fault {
            Fault::Damage(damage) => damage.into(),
            Fault::NoSite(label) => self.contents.outline.no_site(label),
        }
    }

    pub fn address(&self, label: u32) -> Result<Address, Fault> {
        with_reader!(self, reader => reader.address(&self.body, label))
    }

    #[inline]
    pub fn level(&self, start: u32, pose: u32, goal: u32) -> Result<Level, Fault> {
        self.body.count(1);
        with_reader!(self, reader => with_source!(self, source => {
            // Where both ends are wrong, the start is the one that is named.
            reader.address(source, start)?;
            reader.value(source, &reader.aim(source, goal, Layer::Levels)?, start, pose)
        }))
    }

    #[inline]
    pub fn towards(&self, goal: u32, layer: Layer) -> Result<Towards<'_>, Fault> {
        let aim = with_source!(self, source => match &self.version {
            Version::V1(reader) => Aim::V1(reader, reader.aim(source, goal, layer)?),
        });
        Ok(Towards { file: self, aim })
    }

    /// Calls `put` with the cell and the value of each pair that may have a path.
    /// `goals` must be sorted, and `starts` are read fastest if they are.
    pub fn cross(
        &self,
        layer: Layer,
        starts: &[Start],
        goals: &[Goal],
        put: impl FnMut(usize, Level),
    ) -> Result<(), Damage> {
        self.body.count(starts.len().saturating_mul(goals.len()) / 64);
        with_reader!(self, reader => with_source!(self, source => cross(reader, source, layer, starts, goals, put)))
    }

    /// The label of each site, in the table's order.
    pub fn labels(&self) -> Result<Vec<u32>, Damage> {
        with_reader!(self, reader => reader.labels(&self.body))
    }

    /// Unpacks a tile's levels. Returns the first of the sites that they are from.
    pub fn read_levels(&self, tile: u32, levels: &mut Levels) -> Result<Site, Damage> {
        with_reader!(self, reader => reader.read_levels(self.body.checked()?, tile, levels))
    }

    /// What a slide of this kind adds to the level when it ends at `label`.
    pub fn slide_step(&self, kind: usize, label: u32) -> Result<Level, Damage> {
        let units = with_reader!(self, reader => reader.slide_units(&self.body, kind, label))?;
        Ok(self.contents.scale.step(units))
    }

    /// The rules that the table was built from. This reads the whole board.
    pub fn rules(&self) -> Result<Rules> {
        let rules = with_reader!(self, reader => reader.rules(&self.body, &self.contents))?;
        if fingerprint(Space::Board(&rules)) != self.contents.fingerprint {
            return Err(Error::damaged("its rules do not match their fingerprint"));
        }
        Ok(rules)
    }

    /// Checks that the sites and the tiles fit together.
    pub fn check_tiles(&self) -> Result<(), Damage> {
        with_reader!(self, reader => reader.check_tiles(self.body.checked()?, &self.contents))
    }

    /// What comes before the tiles, which all the parts of a table have alike.
    pub fn front(&self) -> Result<&[u8], Damage> {
        with_reader!(self, reader => reader.front(&self.body))
    }
}

impl Towards<'_> {
    /// The level or the parent of a start.
    #[inline(always)]
    pub fn value(&self, start: u32, pose: u32) -> Result<Level, Fault> {
        with_source!(self.file, source => match &self.aim {
            Aim::V1(reader, aim) => reader.value(source, aim, start, pose),
        })
    }
}
