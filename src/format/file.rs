//! An open table of any version, asked by labels and poses.

use std::fs::File;
use std::path::Path;

use bytes::Bytes;

use super::body::Body;
use super::container::Container;
use super::contents::Contents;
use super::cross::{Goal, PutRun, Start, cross};
use super::decoder::{Address, Decoder, Layer};
use super::fault::{Damage, Fault};
use super::v2::MapSink;
use super::{v1, v2};
use crate::error::{Error, Result};
use crate::graph::{Level, UNREACHABLE};
use crate::space::Numbering;

/// A whole table, or one shard's part of it.
pub(crate) struct TableFile {
    pub contents: Contents,
    pub numbering: Numbering,
    /// The whole file.
    pub bytes: Bytes,
    pub body: Body,
    pub(crate) reader: Reader,
    /// Each move's cost in units, if any slides.
    pub(crate) slide_units: Vec<i64>,
}

#[allow(clippy::large_enum_variant, reason = "every question reads it, so it is not put behind a pointer")]
pub(crate) enum Reader {
    V1(v1::Reader),
    V2(v2::Reader),
}

/// Evaluates `$body` with `$reader` naming the reader of a file's version.
macro_rules! with_reader {
    ($file:expr, $reader:ident => $body:expr) => {
        match &$file.reader {
            Reader::V1($reader) => $body,
            Reader::V2($reader) => $body,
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

pub(crate) use with_source;

/// One layer of one goal, found once for any number of starts.
#[derive(Clone, Copy)]
pub(crate) struct Towards<'a> {
    file: &'a TableFile,
    aim: Aim<'a>,
}

#[derive(Clone, Copy)]
enum Aim<'a> {
    V1(&'a v1::Reader, (v1::View, u32)),
    V2(&'a v2::Reader, (v2::View<'a>, v2::Lane)),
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
        let (contents, reader) = match version {
            1 => v1::Reader::new(&header, body.len())
                .map(|(contents, reader)| (contents, Reader::V1(reader)))
                .ok_or(Damage::Header)?,
            2 => v2::Reader::new(&header, body.len())
                .map(|(contents, reader)| (contents, Reader::V2(reader)))?,
            _ => return Err(Damage::Header.into()),
        };
        let slide_units = contents.outline.slide_units(contents.scale.unit).ok_or(Damage::Header)?;
        Ok(Self { numbering: contents.outline.numbering(), contents, bytes, body, reader, slide_units })
    }

    pub fn length(&self) -> u64 {
        self.bytes.len() as u64
    }

    /// Refuses a shard's part.
    pub fn whole(self) -> Result<Self> {
        match &self.contents.part {
            Some(part) => Err(Error::Partial { index: part.index, count: part.count }),
            None => Ok(self),
        }
    }

    pub fn version_number(&self) -> u32 {
        match self.reader {
            Reader::V1(_) => 1,
            Reader::V2(_) => 2,
        }
    }

    #[cold]
    pub fn error(&self, fault: Fault) -> Error {
        match fault {
            Fault::Damage(damage) => damage.into(),
            Fault::NoSite(label) => self.numbering.no_site(label),
        }
    }

    pub fn address(&self, label: u32) -> Result<Address, Fault> {
        with_reader!(self, reader => reader.address(&self.body, label))
    }

    /// A pair's level, if the table is of the newest version, is checked, and has it at hand. This is what is
    /// inlined into callers' loops; all else, errors included, is left to [`level`](Self::level).
    #[inline(always)]
    pub fn quick_level(&self, start: u32, goal: u32) -> Option<Level> {
        let (Reader::V2(reader), Some(source)) = (&self.reader, self.body.if_checked()) else { return None };
        reader.level_by_shortcut(source, &self.numbering, start, goal)
    }

    /// The same for many pairs, by their numbers, into `levels`.
    #[inline(always)]
    pub fn quick_levels<const N: usize>(
        &self,
        starts: &[u32; N],
        goals: &[u32; N],
        levels: &mut [Level; N],
    ) -> Option<()> {
        let (Reader::V2(reader), Some(source)) = (&self.reader, self.body.if_checked()) else { return None };
        reader.levels(source, self.numbering, starts, goals, levels)
    }

    #[inline(never)]
    pub fn level(&self, start: u32, pose: u32, goal: u32) -> Result<Level, Fault> {
        self.body.count(1);
        with_reader!(self, reader => with_source!(self, source => {
            // Where both ends are wrong, the start is the one that is named.
            reader.address(source, start)?;
            reader.value(source, &reader.aim(source, goal, Layer::Levels)?, start, pose)
        }))
    }

    /// Whether the tiles of these goals say so. Version 1's are not asked.
    pub fn has_no_negative_level(&self, goals: &[u32]) -> bool {
        let says_so =
            |towards: Towards<'_>| matches!(towards.aim, Aim::V2(_, (view, _)) if view.floor() >= 0);
        goals.iter().all(|&goal| self.towards(goal, Layer::Levels).is_ok_and(says_so))
    }

    #[inline(always)]
    pub fn towards(&self, goal: u32, layer: Layer) -> Result<Towards<'_>, Fault> {
        if let (Reader::V2(reader), Some(source)) = (&self.reader, self.body.if_checked()) {
            return Ok(Towards { file: self, aim: Aim::V2(reader, reader.aim(source, goal, layer)?) });
        }
        self.towards_any(goal, layer)
    }

    #[inline(never)]
    fn towards_any(&self, goal: u32, layer: Layer) -> Result<Towards<'_>, Fault> {
        let aim = with_source!(self, source => match &self.reader {
            Reader::V1(reader) => Aim::V1(reader, reader.aim(source, goal, layer)?),
            Reader::V2(reader) => Aim::V2(reader, reader.aim(source, goal, layer)?),
        });
        Ok(Towards { file: self, aim })
    }

    /// Calls `put` with the cell and the value of each pair that has a path; of parents, perhaps of others too.
    /// `goals` must be sorted, and `starts` are read fastest if they are.
    #[inline]
    pub fn cross(
        &self,
        layer: Layer,
        starts: &[Start],
        goals: &[Goal],
        mut put: impl FnMut(usize, Level),
    ) -> Result<(), Damage> {
        self.cross_by_runs(layer, starts, goals, &mut |start, goals, base, deltas| {
            for (goal, &delta) in goals.iter().zip(deltas).filter(|&(_, &delta)| delta != UNREACHABLE) {
                put(start.offset + goal.offset, base.wrapping_add(delta));
            }
        })
    }

    fn cross_by_runs(
        &self,
        layer: Layer,
        starts: &[Start],
        goals: &[Goal],
        put: PutRun<'_>,
    ) -> Result<(), Damage> {
        self.body.count(starts.len().saturating_mul(goals.len()) / 64);
        with_reader!(self, reader => with_source!(self, source => cross(reader, source, layer, starts, goals, put)))
    }

    /// Hands over every level towards a goal. `labels` are those of [`labels`](Self::labels).
    pub fn levels_to(&self, goal: u32, labels: &[u32], sink: &mut dyn MapSink) -> Result<(), Fault> {
        self.body.count(labels.len() / 64);
        let levels = self.towards(goal, Layer::Levels)?;
        if let Aim::V2(reader, aim) = &levels.aim {
            return Ok(with_source!(self, source => reader.levels_to(source, aim, sink))?);
        }
        for (first, labels) in (0..).step_by(256).zip(labels.chunks(256)) {
            sink.put(
                first,
                &labels.iter().map(|&label| levels.value(label, 0)).collect::<Result<Vec<_>, _>>()?,
            );
        }
        Ok(())
    }

    /// The label of each site, in the table's order.
    pub fn labels(&self) -> Result<Vec<u32>, Damage> {
        with_reader!(self, reader => reader.labels(&self.body))
    }

    /// Checks that the sites and the tiles fit together.
    pub fn check_tiles(&self) -> Result<(), Damage> {
        with_reader!(self, reader => reader.check_tiles(self.body.checked()?, &self.contents))
    }

    /// What comes before the tiles, which all the parts of a table have alike.
    pub(crate) fn front(&self) -> Result<&[u8], Damage> {
        with_reader!(self, reader => reader.front(&self.body))
    }
}

impl Towards<'_> {
    /// The level or the parent of a start.
    #[inline(always)]
    pub fn value(&self, start: u32, pose: u32) -> Result<Level, Fault> {
        match (&self.aim, self.file.body.if_checked()) {
            (Aim::V2(reader, aim), Some(source)) => reader.value(source, aim, start, pose),
            _ => self.value_of_any(start, pose),
        }
    }

    /// Hands `step` the parent of a start, then of each label and pose that it returns. Returns the last parent.
    #[inline(always)]
    pub fn follow(
        &self,
        mut start: (u32, u32),
        mut step: impl FnMut(usize) -> Option<(u32, u32)>,
    ) -> Result<usize, Fault> {
        if let (Aim::V2(reader, aim), Some(source)) = (&self.aim, self.file.body.if_checked()) {
            return reader.follow(source, aim, start, step);
        }
        // Version 1 has no shorter way, but is spared the tests for each step.
        let quick = if let Aim::V1(reader, aim) = &self.aim {
            self.file.body.if_checked().map(|source| (reader, aim, source))
        } else {
            None
        };
        loop {
            let kind = match quick {
                Some((reader, aim, source)) => reader.value(source, aim, start.0, 0)?,
                None => self.value_of_any(start.0, start.1)?,
            } as usize;
            let Some(next) = step(kind) else { return Ok(kind) };
            start = next;
        }
    }

    #[inline(never)]
    fn value_of_any(&self, start: u32, pose: u32) -> Result<Level, Fault> {
        self.file.body.count(1);
        with_source!(self.file, source => match &self.aim {
            Aim::V1(reader, aim) => reader.value(source, aim, start, pose),
            Aim::V2(reader, aim) => reader.value(source, aim, start, pose),
        })
    }
}
