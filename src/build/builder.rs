//! The options of a build, and building one table into any sink.

use std::fmt;
use std::io::{Cursor, Seek, Write};
use std::path::Path;
use std::sync::Mutex;

use super::estimate::{ROUGH_SAMPLE_NODES, is_large};
use super::progress::{Callback, Meter};
use super::{Plan, Progress, Shard, in_order};
use crate::error::{Error, Result};
use crate::limits;
use crate::rules::Rules;
use crate::search::{Algorithm, Filler};
use crate::table::{EncodedTiles, Header, Table, TableWriter};

/// Builds tables, to files or to memory, on all cores.
///
/// The bytes depend on the rules alone: not on threads, algorithm, processor or time.
///
/// ```
/// use tablewalk::{Board, Builder, Piece, Rules};
///
/// let rules = Rules::new(Board::open(20, 20)?, Piece::named("zebra")?);
/// let mut pairs = 0;
/// let table = Builder::new().threads(2).on_progress(|now| pairs = now.pairs_done).to_table(&rules)?;
/// assert_eq!((pairs, table.info().squares), (400 * 400, 400));
/// # Ok::<(), tablewalk::Error>(())
/// ```
#[derive(Default)]
pub struct Builder<'a> {
    pub(crate) algorithm: Algorithm,
    pub(super) force: bool,
    threads: usize,
    callback: Option<Mutex<Box<Callback<'a>>>>,
}

impl<'a> Builder<'a> {
    /// The tile engine, on rayon's current thread pool.
    pub fn new() -> Self {
        Self::default()
    }

    /// Chooses a textbook algorithm in place of the tile engine.
    #[must_use]
    pub fn algorithm(mut self, algorithm: Algorithm) -> Self {
        self.algorithm = algorithm;
        self
    }

    /// Runs on a pool of this many threads. With 0, it uses rayon's current pool.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = threads;
        self
    }

    /// Rebuilds a table that is up to date, and replaces a file that is not a table.
    #[must_use]
    pub fn force(mut self, force: bool) -> Self {
        self.force = force;
        self
    }

    /// Calls back as the work advances, from the worker threads, one call at a time.
    #[must_use]
    pub fn on_progress(mut self, callback: impl FnMut(Progress) + Send + 'a) -> Self {
        self.callback = Some(Mutex::new(Box::new(callback)));
        self
    }

    /// Builds a table in memory, ready for questions.
    pub fn to_table(&self, rules: &Rules) -> Result<Table> {
        Table::from_bytes(self.to_bytes(rules)?)
    }

    /// Builds the bytes of a table file in memory.
    pub fn to_bytes(&self, rules: &Rules) -> Result<Vec<u8>> {
        self.on_pool(|| {
            if is_large(rules, self.algorithm) {
                let estimate = self.estimate_here(&[rules], ROUGH_SAMPLE_NODES)?;
                crate::memory::check(estimate.memory + 2 * estimate.bytes)?;
            }
            let (sink, _) =
                self.write(rules, None, Cursor::new(Vec::new()), Path::new("memory"), &self.meter([rules]))?;
            Ok(sink.into_inner())
        })
    }

    /// Streams a table, or a shard's part of it, into `sink`. Returns the sink and the length.
    pub(super) fn write<W: Write + Seek + Send>(
        &self,
        rules: &Rules,
        shard: Option<&Shard>,
        sink: W,
        name: &Path,
        meter: &Meter<'_, '_>,
    ) -> Result<(W, u64)> {
        let plan = Plan::new(rules, self.algorithm)?;
        let mut header: Header = plan.header.clone();
        header.part = shard.map(Shard::part);
        let failed = Error::io("write", name);
        let mut writer = TableWriter::new(sink, header, &plan.board_sections(rules)).map_err(&failed)?;
        let jobs = plan.jobs(shard);
        let fill = |filler: &mut Filler, job: usize, encoded: &mut EncodedTiles| {
            plan.encode(filler, &jobs[job].tiles, encoded);
            meter.advance(jobs[job].pairs);
            Ok(())
        };
        in_order(jobs.len(), || Filler::new(self.algorithm), fill, |tiles| writer.write_tiles(tiles))
            .map_err(&failed)?;
        writer.finish().map_err(&failed)
    }

    pub(crate) fn meter<'r>(&self, tables: impl IntoIterator<Item = &'r Rules>) -> Meter<'_, 'a> {
        Meter::new(self.callback.as_ref(), tables)
    }

    pub(crate) fn on_pool<T: Send>(&self, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
        if self.threads == 0 {
            return work();
        }
        limits::THREADS.check(self.threads as u64)?;
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads).build();
        let refused =
            |error| Error::invalid("thread count", &self.threads.to_string(), format!("{error}; use fewer"));
        pool.map_err(refused)?.install(work)
    }
}

impl fmt::Debug for Builder<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = out.debug_struct("Builder");
        fields
            .field("algorithm", &self.algorithm)
            .field("force", &self.force)
            .field("threads", &self.threads);
        fields.finish_non_exhaustive()
    }
}
