//! The options of a build, and building one table into any sink.

use std::fmt;
use std::io::{Cursor, Seek, Write};
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::Mutex;

use super::layouts::is_surely_full;
use super::planner::Planner;
use super::progress::{Callback, Meter};
use super::{Progress, Shard, in_order};
use crate::error::{Error, Result};
use crate::fill::{Algorithm, FillerPool};
use crate::limits::Limit;
use crate::rules::{AnyRules, Layout};
use crate::store::Batch;
use crate::table::AnyTable;
use crate::tuning::Tuning;

/// Worker threads.
pub const THREADS: Limit = Limit { what: "threads", most: 1024 };

/// Builds tables, to files or to memory, on all cores.
///
/// The bytes depend on the rules and the layout alone: not on threads, algorithm, processor or time.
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
    pub(super) layout: Layout,
    pub(super) force: bool,
    pub(crate) tuning: Tuning,
    pub(super) shard: Option<Shard>,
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

    /// Chooses how tables are stored. A file that is up to date is kept, unless it has another layout than one named here.
    #[must_use]
    pub fn layout(mut self, layout: Layout) -> Self {
        self.layout = layout;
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

    /// Makes a build to a file write only this shard's part, beside where the table will go.
    /// [`merge`](crate::merge) joins the parts. Builds in memory stay whole.
    #[must_use]
    pub fn shard(mut self, shard: Shard) -> Self {
        self.shard = Some(shard);
        self
    }

    /// Calls back as the work advances, from the worker threads, one call at a time.
    #[must_use]
    pub fn on_progress(self, mut callback: impl FnMut(Progress) + Send + 'a) -> Self {
        self.on_progress_or_cancel(move |progress| {
            callback(progress);
            ControlFlow::Continue(())
        })
    }

    /// Calls back in the same way, and lets the callback stop the work, which then fails with [`Error::Cancelled`]
    /// and leaves no unfinished file.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use tablewalk::{Board, Builder, Error, Piece, Rules};
    ///
    /// let builder = Builder::new().on_progress_or_cancel(|_| ControlFlow::Break(()));
    /// let built = builder.to_table(&Rules::new(Board::open(8, 8)?, Piece::named("king")?));
    /// assert!(matches!(built, Err(Error::Cancelled)));
    /// # Ok::<(), tablewalk::Error>(())
    /// ```
    #[must_use]
    pub fn on_progress_or_cancel(
        mut self,
        callback: impl FnMut(Progress) -> ControlFlow<()> + Send + 'a,
    ) -> Self {
        self.callback = Some(Mutex::new(Box::new(callback)));
        self
    }

    /// Builds a table in memory, ready for questions.
    pub fn to_any_table(&self, rules: &AnyRules) -> Result<AnyTable> {
        AnyTable::from_bytes(self.bytes_of(rules)?)
    }

    pub(super) fn bytes_of(&self, rules: &AnyRules) -> Result<Vec<u8>> {
        self.on_pool(|| {
            let planner = self.planner();
            planner.check_full_room(&[rules], self.layout, None, 1)?;
            let (fillers, meter) = (FillerPool::new(self.tuning), self.meter([rules.pairs()])?);
            let (bytes, _) = self.write(
                rules,
                None,
                (None, || Ok(Cursor::new(Vec::new()))),
                (&planner, &fillers, &meter),
            )?;
            Ok(bytes.into_inner())
        })
    }

    /// Builds a table, or a shard's part of it, into a sink for a `path` or in memory. Returns the sink, the length
    /// and the layout.
    ///
    /// Room for a table that is surely full has been checked with the others of its list. Any other is checked here.
    pub(super) fn write<'r, W: Write + Seek + Send>(
        &self,
        rules: &'r AnyRules,
        shard: Option<&Shard>,
        (path, new_sink): (Option<&Path>, impl FnOnce() -> Result<W>),
        (planner, fillers, meter): (&Planner<'r>, &FillerPool, &Meter<'_, '_>),
    ) -> Result<(W, (u64, Layout))> {
        let failed = Error::io("write", path.unwrap_or(Path::new("memory")));
        let (advance, shares) = (&|pairs| meter.advance(pairs), shard.map_or(1, Shard::count));
        let plan = if is_surely_full(rules, self.layout) {
            planner.plan(rules)?
        } else {
            let planner = self.planner();
            if let Some(plan) = planner.compact_plan(rules, self.layout, advance)? {
                let (hubs, contents) = (plan.hubs(), plan.contents(shard));
                plan.check_room(&hubs, path, shares, advance)?;
                let sink = new_sink()?;
                plan.fill(&hubs, &|tile| contents.holds(tile), (rules.pairs(), advance))?;
                let (sink, length) = plan.write(&hubs, &contents, sink).map_err(&failed)?;
                return Ok((sink, (length, Layout::Compact)));
            }
            planner.check_full_room(&[rules], Layout::Full, path, shares)?;
            planner.plan(rules)?
        };
        // Work that was cancelled while it planned never makes a file, so a caller need not wait for it.
        meter.advance(0)?;
        let mut writer = plan.writer(new_sink()?, shard).map_err(&failed)?;
        let jobs = plan.jobs(shard);
        let encoder = writer.encoder();
        in_order(
            (jobs.len(), Batch::AHEAD),
            || (fillers.lend(), encoder.another()),
            |(filler, encoder), job, batch| {
                for &tile in &jobs[job].tiles {
                    plan.encode(filler, encoder, tile, batch);
                }
                meter.advance(jobs[job].pairs)
            },
            |batch| writer.write(batch).map_err(&failed),
        )?;
        let (sink, length) = writer.finish().map_err(&failed)?;
        Ok((sink, (length, Layout::Full)))
    }

    pub(crate) fn planner<'r>(&self) -> Planner<'r> {
        Planner::new(self.algorithm, self.tuning)
    }

    pub(crate) fn meter(&self, pairs_of_tables: impl IntoIterator<Item = u64>) -> Result<Meter<'_, 'a>> {
        Meter::new(self.callback.as_ref(), pairs_of_tables)
    }

    pub(crate) fn on_pool<T: Send>(&self, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
        if self.threads == 0 { work() } else { on_new_pool(self.threads, work) }
    }
}

/// Runs `work` on so many new threads, or with 0, on one for each core.
pub fn on_new_pool<T: Send>(threads: usize, work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    THREADS.check(threads as u64)?;
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
    pool.map_err(|error| Error::invalid("thread count", &threads.to_string(), format!("{error}; use fewer")))?
        .install(work)
}

impl fmt::Debug for Builder<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { algorithm, layout, force, shard, threads, .. } = self;
        write!(out, "Builder({algorithm:?}, {layout}, force {force}, {shard:?}, {threads} threads)")
    }
}

#[cfg(test)]
impl Builder<'_> {
    /// One that treats a small board as it would a large one.
    pub(crate) fn small() -> Self {
        Self { tuning: Tuning::SMALL, ..Self::default() }
    }
}
