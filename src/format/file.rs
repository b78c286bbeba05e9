//! An open table of any version, asked by labels and poses.

use std::fs::File;
use std::path::Path;
use std::sync::OnceLock;

use bytes::Bytes;

use super::body::Body;
use super::container::{Container, NEWEST_VERSION};
use super::contents::Contents;
use super::decoder::{Address, Decoder, End, Layer, MapSink, PAIRS_AT_ONCE, Pairs, PutRun, Sites};
use super::fault::{Damage, Fault};
use super::field_levels::FieldLevels;
use super::sections::Section;
use super::{compact, v1, v2};
use crate::error::{Error, Result};
use crate::graph::{Level, Site, UNREACHABLE};
use crate::memory::cached;
use crate::rules::Layout;
use crate::space::Numbering;
use crate::system;

/// A whole table, or one shard's part of it.
pub(crate) struct TableFile {
    pub contents: Contents,
    pub numbering: Numbering,
    pub version: u32,
    /// The whole file.
    pub bytes: Bytes,
    pub body: Body,
    pub(super) reader: Reader,
    labels: OnceLock<Vec<u32>>,
    /// Each move's cost in units, if any slides.
    pub(super) slide_units: Vec<i64>,
}

#[allow(clippy::large_enum_variant, reason = "every question reads it, so it is not put behind a pointer")]
pub(super) enum Reader {
    V1(v1::Reader),
    V2(v2::Reader),
    Compact(compact::Reader),
}

/// Evaluates `$body` with `$reader` naming the decoder of a file's layout.
macro_rules! with_reader {
    ($file:expr, $reader:ident => $body:expr) => {
        match &$file.reader {
            $crate::format::file::Reader::V1($reader) => {
                std::hint::cold_path();
                $body
            }
            $crate::format::file::Reader::V2($reader) => $body,
            // Its questions take long enough to pay for a jump.
            $crate::format::file::Reader::Compact($reader) => {
                std::hint::cold_path();
                $body
            }
        }
    };
}

/// Evaluates `$body` with `$source` naming a file's bytes, in the fastest form that they allow.
macro_rules! with_source {
    ($file:expr, $source:ident => $body:expr) => {
        $file.body.sealed(match $file.body.if_checked() {
            Some($source) => $body,
            None => {
                let $source: &$crate::format::body::Body = &$file.body;
                $body
            }
        })
    };
}
pub(super) use {with_reader, with_source};

/// One layer of one goal, found once for any number of starts.
#[derive(Clone)]
pub(crate) struct Towards<'a> {
    body: &'a Body,
    aim: Aim<'a>,
}

#[derive(Clone)]
enum Aim<'a> {
    V1(&'a v1::Reader, <v1::Reader as Decoder>::Aim<'a>),
    V2(&'a v2::Reader, <v2::Reader as Decoder>::Aim<'a>),
    Compact(&'a compact::Reader, <compact::Reader as Decoder>::Aim<'a>),
}

/// Evaluates `$body` with `$reader` and `$aim` naming what an [`Aim`] holds.
macro_rules! with_aim {
    ($of:expr, $reader:ident, $aim:ident => $body:expr) => {
        match $of {
            Aim::V1($reader, $aim) => {
                std::hint::cold_path();
                $body
            }
            Aim::V2($reader, $aim) => $body,
            Aim::Compact($reader, $aim) => $body,
        }
    };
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
            2 => {
                let (contents, layout) = v2::header::from_bytes(&header)?;
                let front = v2::FrontReader::new(layout, &contents, body.len())?;
                let reader = match front.has(Section::Regions) {
                    true => Reader::Compact(compact::Reader::new(front, &contents, &body)?),
                    false => Reader::V2(v2::Reader::new(front, &contents, body.len())?),
                };
                (contents, reader)
            }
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
            labels: OnceLock::new(),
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
            Fault::NoSite(label) => self.numbering.no_site(label).for_size(self.has(Section::MapShape)),
        }
    }

    /// Whether `upgrade` would rewrite it.
    pub fn is_outdated(&self) -> bool {
        self.version < NEWEST_VERSION
    }

    /// The file's tiles, if they can be read whole.
    pub fn tiles(&self) -> Option<&v2::Reader> {
        if let Reader::V2(reader) = &self.reader { Some(reader) } else { None }
    }

    /// The file's hubs, if it is compact.
    pub fn hubs(&self) -> Option<&compact::Reader> {
        if let Reader::Compact(reader) = &self.reader { Some(reader) } else { None }
    }

    pub fn layout(&self) -> Layout {
        if self.hubs().is_some() { Layout::Compact } else { Layout::Full }
    }

    /// Checks every byte against its checksum, and that the rules, the sites and the tiles fit together.
    pub fn verify(&self) -> Result<()> {
        system::for_each(self.body.pages(), |page| Ok(self.body.check_page(page)?))?;
        self.rules()?;
        Ok(with_reader!(self, reader => reader.check(self.body.checked()?, &self.contents))?)
    }

    pub fn address(&self, label: u32) -> Result<Address, Fault> {
        self.body.sealed(with_reader!(self, reader => reader.address(&self.body, label)))
    }

    /// The label of each site, in the table's order.
    pub fn labels(&self) -> Result<&[u32], Damage> {
        cached(&self.labels, || self.body.sealed(with_reader!(self, reader => reader.labels(&self.body))))
            .map(Vec::as_slice)
    }

    fn sites(&self) -> Result<Sites<'_>, Damage> {
        Ok(Sites { numbering: self.numbering, labels: self.labels()? })
    }

    /// A pair's level by their numbers, if it is at hand. All else, errors included, is left to [`level`](Self::level).
    #[inline(always)]
    pub fn quick_level(&self, start: u32, goal: u32) -> Option<Level> {
        with_reader!(self, reader => reader.quick_level(self.body.if_checked()?, &self.numbering, start, goal)).filter(|_| self.body.is_unchanged())
    }

    /// Does `quick_level` for many pairs, or for none.
    #[inline(always)]
    pub fn quick_levels(&self, pairs: Pairs<'_>, levels: &mut [Level; PAIRS_AT_ONCE]) -> Option<()> {
        with_reader!(self, reader => reader.quick_levels(self.body.if_checked()?, self.numbering, pairs, levels)).filter(|()| self.body.is_unchanged())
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

    #[inline(always)]
    pub fn towards(&self, goal: u32, layer: Layer) -> Result<Towards<'_>, Fault> {
        match (&self.reader, self.body.if_checked()) {
            (Reader::V2(reader), Some(source)) => {
                Ok(Towards { body: &self.body, aim: Aim::V2(reader, reader.aim(source, goal, layer)?) })
            }
            _ => self.towards_slowly(goal, layer),
        }
    }

    #[inline(never)]
    fn towards_slowly(&self, goal: u32, layer: Layer) -> Result<Towards<'_>, Fault> {
        let body = &self.body;
        let aim = match &self.reader {
            Reader::V1(reader) => Aim::V1(reader, reader.aim(body, goal, layer)?),
            Reader::V2(reader) => Aim::V2(reader, reader.aim(body, goal, layer)?),
            Reader::Compact(reader) => Aim::Compact(reader, reader.aim(body, goal, layer)?),
        };
        Ok(Towards { body, aim })
    }

    /// Calls `put` with the cell and the value of each pair that has a path; of parents, perhaps of others too.
    /// Only a table with [`tiles`](Self::tiles) may be asked for parents. Both lists must be sorted.
    #[inline]
    pub fn cross(
        &self,
        layer: Layer,
        starts: &[End],
        goals: &[End],
        mut put: impl FnMut(usize, Level),
    ) -> Result<()> {
        self.cross_by_runs(layer, starts, goals, &mut |start, goals, base, deltas| {
            for (goal, &delta) in goals.iter().zip(deltas).filter(|&(_, &delta)| delta != UNREACHABLE) {
                put(start.offset + goal.offset, base.wrapping_add(delta));
            }
        })
    }

    fn cross_by_runs(&self, layer: Layer, starts: &[End], goals: &[End], put: PutRun<'_>) -> Result<()> {
        self.body.count(starts.len().saturating_mul(goals.len()) / 64);
        with_reader!(self, reader => with_source!(self, source => reader.cross(source, layer, starts, goals, put))).map_err(|fault| self.error(fault))
    }

    /// Hands over every level towards a goal.
    pub fn levels_to(&self, goal: u32, sink: &mut dyn MapSink) -> Result<()> {
        let sites = self.sites()?;
        self.body.count(sites.labels.len() / 64);
        with_reader!(self, reader => with_source!(self, source => {
        reader.aim(source, goal, Layer::Levels).and_then(|aim| reader.levels_to(source, sites, &aim, sink))
    }))
    .map_err(|fault| self.error(fault))
    }

    /// Calls `put` with each site whose level from a start is at most `limit`, and that level.
    pub fn levels_within(&self, start: End, limit: Level, put: impl FnMut(Site, Level)) -> Result<()> {
        let sites = self.sites()?;
        self.body.count(self.contents.tiles.max(1) as usize);
        with_reader!(self, reader => with_source!(self, source => reader.levels_within(source, sites, start, limit, put))).map_err(|fault| self.error(fault))
    }

    /// The levels towards the nearest of some goals, if the layout has a smaller form than a value for each state.
    pub fn field(&self, goals: &[u32], folds: bool) -> Result<Option<FieldLevels>> {
        // The sum of a value and an offset must be the whole answer, with no ties to divide out.
        if self.contents.scale.tie_scale != 1 {
            return Ok(None);
        }
        self.body.count(goals.len());
        with_reader!(self, reader => with_source!(self, source => {
            let aim = |&goal| reader.aim(source, goal, Layer::Levels).map_err(|fault| self.error(fault));
            reader.field(source, self.sites()?, &goals.iter().map(aim).collect::<Result<Vec<_>>>()?, folds)
        }))
    }
}

impl Towards<'_> {
    /// The level or the parent of a start.
    #[inline(always)]
    pub fn value(&self, start: u32, pose: u32) -> Result<Level, Fault> {
        match (&self.aim, self.body.if_checked()) {
            (Aim::V2(reader, aim), Some(source)) => self.body.sealed(reader.value(source, aim, start, pose)),
            _ => self.value_slowly(start, pose),
        }
    }

    #[inline(never)]
    fn value_slowly(&self, start: u32, pose: u32) -> Result<Level, Fault> {
        self.body.count(1);
        with_aim!(&self.aim, reader, aim => with_source!(self, source => reader.value(source, aim, start, pose)))
    }

    /// A level that none towards the goal is below.
    pub fn lower_bound(&self) -> Level {
        with_aim!(&self.aim, reader, aim => reader.lower_bound(aim))
    }

    /// Hands `step` the parent of a start, then of each label and pose that it returns. Returns the last parent.
    #[inline(always)]
    pub fn follow(
        &mut self,
        start: (u32, u32),
        step: impl FnMut(usize) -> Option<(u32, u32)>,
    ) -> Result<usize, Fault> {
        match (&mut self.aim, self.body.if_checked()) {
            (Aim::V2(reader, aim), Some(source)) => self.body.sealed(reader.follow(source, aim, start, step)),
            // Moved, so that the loop above can still keep what the closure owns in registers.
            _ => self.follow_slowly(start, &mut { step }),
        }
    }

    #[inline(never)]
    fn follow_slowly(
        &mut self,
        start: (u32, u32),
        step: &mut dyn FnMut(usize) -> Option<(u32, u32)>,
    ) -> Result<usize, Fault> {
        self.body.count(1);
        with_aim!(&mut self.aim, reader, aim => with_source!(self, source => reader.follow_slowly(source, aim, start, step)))
    }
}
