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
    pub version: u32,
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

/// Evaluates `$body` with `$reader` naming the reader of a file's version. This is the only way to version 1.
macro_rules! with_reader {
    ($file:expr, $reader:ident => $body:expr) => {
        match &$file.reader {
            $crate::format::file::Reader::V1($reader) => {
                std::hint::cold_path();
                $body
            }
            $crate::format::file::Reader::V2($reader) => $body,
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

pub(crate) use {with_reader, with_source};

/// One layer of one goal, found once for any number of starts.
#[derive(Clone, Copy)]
pub(crate) struct Towards<'a> {
    file: &'a TableFile,
    goal: u32,
    layer: Layer,
    /// Only the newest version keeps it. Any other finds the goal again for each start.
    aim: Option<(&'a v2::Reader, (v2::View<'a>, v2::Lane))>,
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
        Ok(Self {
            numbering: contents.outline.numbering(),
            version,
            contents,
            bytes,
            body,
            reader,
            slide_units,
        })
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
        self.newest()?.level_by_shortcut(self.body.if_checked()?, &self.numbering, start, goal)
    }

    /// The same for many pairs, by their numbers, into `levels`.
    #[inline(always)]
    pub fn quick_levels<const N: usize>(
        &self,
        starts: &[u32; N],
        goals: &[u32; N],
        levels: &mut [Level; N],
    ) -> Option<()> {
        self.newest()?.levels(self.body.if_checked()?, self.numbering, starts, goals, levels)
    }

    pub fn level(&self, start: u32, pose: u32, goal: u32) -> Result<Level, Fault> {
        self.value(Layer::Levels, start, pose, goal)
    }

    #[inline(never)]
    fn value(&self, layer: Layer, start: u32, pose: u32, goal: u32) -> Result<Level, Fault> {
        self.body.count(1);
        with_reader!(self, reader => with_source!(self, source => {
            // Where both ends are wrong, the start is the one that is named.
            reader.address(source, start)?;
            reader.value(source, &reader.aim(source, goal, layer)?, start, pose)
        }))
    }

    #[inline(always)]
    pub fn towards(&self, goal: u32, layer: Layer) -> Result<Towards<'_>, Fault> {
        if let (Some(reader), Some(source)) = (self.newest(), self.body.if_checked()) {
            return Ok(Towards {
                file: self,
                goal,
                layer,
                aim: Some((reader, reader.aim(source, goal, layer)?)),
            });
        }
        self.towards_any(goal, layer)
    }

    #[inline(never)]
    fn towards_any(&self, goal: u32, layer: Layer) -> Result<Towards<'_>, Fault> {
        let aim = match self.newest() {
            Some(reader) => Some((reader, reader.aim(&self.body, goal, layer)?)),
            None => self.address(goal).map(|_| None)?,
        };
        Ok(Towards { file: self, goal, layer, aim })
    }

    /// The reader, if the table is of the newest version.
    #[inline(always)]
    pub fn newest(&self) -> Option<&v2::Reader> {
        if let Reader::V2(reader) = &self.reader { Some(reader) } else { None }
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
        if let Some((reader, aim)) = &levels.aim {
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
}

impl Towards<'_> {
    /// The level or the parent of a start.
    #[inline(always)]
    pub fn value(&self, start: u32, pose: u32) -> Result<Level, Fault> {
        match (&self.aim, self.file.body.if_checked()) {
            (Some((reader, aim)), Some(source)) => reader.value(source, aim, start, pose),
            _ => self.file.value(self.layer, start, pose, self.goal),
        }
    }

    /// Hands `step` the parent of a start, then of each label and pose that it returns. Returns the last parent.
    #[inline(always)]
    pub fn follow(
        &self,
        mut start: (u32, u32),
        mut step: impl FnMut(usize) -> Option<(u32, u32)>,
    ) -> Result<usize, Fault> {
        if let (Some((reader, aim)), Some(source)) = (&self.aim, self.file.body.if_checked()) {
            return reader.follow(source, aim, start, step);
        }
        loop {
            let kind = self.file.value(self.layer, start.0, start.1, self.goal)? as usize;
            let Some(next) = step(kind) else { return Ok(kind) };
            start = next;
        }
    }
}
