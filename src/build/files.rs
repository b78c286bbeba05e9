//! Building into files: what to keep, what to refuse, and putting each table in place.

use std::path::{Path, PathBuf};
use std::sync::mpsc::sync_channel;

use super::planner::Planner;
use super::{Builder, Shard, each_table};
use crate::atomic::{self, AtomicFile};
use crate::error::{Error, Result};
use crate::fill::FillerPool;
use crate::format::{NEWEST_VERSION, TableFile};
use crate::rules::{AnyRules, Layout};

/// Finished files that may be waiting for the disk.
const COMMIT_QUEUE: usize = 8;

/// A file that a build has put in place, or found there.
///
/// ```
/// use tablewalk::{Board, Builder, Piece, Rules};
///
/// # let folder = tempfile::tempdir().unwrap();
/// # let path = folder.path().join("king.twk");
/// let rules = Rules::new(Board::open(8, 8)?, Piece::named("king")?);
/// assert!(!Builder::new().to_file(&rules, &path)?.kept);
/// assert!(Builder::new().to_file(&rules, &path)?.kept);
/// # Ok::<(), tablewalk::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Built {
    /// Where it is.
    pub path: PathBuf,
    /// The file's length.
    pub bytes: u64,
    /// Ordered pairs of open squares on its board.
    pub pairs: u64,
    /// Whether it was already there, whole and for the same rules.
    pub kept: bool,
    /// The version of its file format.
    pub format_version: u32,
    /// Its layout, which is never `Auto`.
    pub layout: Layout,
}

impl Builder<'_> {
    /// Builds a table into a file, which is replaced all at once or not at all.
    ///
    /// A whole table for the same rules is kept. A damaged or different one is replaced.
    /// Any other file is refused, unless the build is [forced](Self::force).
    pub fn to_any_file(&self, rules: &AnyRules, path: impl AsRef<Path>) -> Result<Built> {
        Ok(self.build_files(&[(rules, path.as_ref())], self.shard.as_ref(), false)?.swap_remove(0))
    }

    /// Does [`to_any_file`](Self::to_any_file) for many tables, sharing the cores between them.
    /// If one fails, those already finished stay.
    pub fn to_any_files(&self, tables: &[(AnyRules, PathBuf)]) -> Result<Vec<Built>> {
        let tables = Vec::from_iter(tables.iter().map(|(rules, path)| (rules, &**path)));
        self.build_files(&tables, self.shard.as_ref(), false)
    }

    /// Rewrites a table of an older format, as a build of its rules would write it. The old file stays
    /// until the new one is whole, and is left as it is if it is damaged or needs no change.
    pub fn upgrade(&self, path: impl AsRef<Path>) -> Result<Built> {
        let path = path.as_ref();

        let old = TableFile::open(path)?.whole()?;
        self.on_pool(|| old.verify())?;
        let rules = old.rules()?;
        drop(old); // Windows will not replace a mapped file.
        Ok(self.build_files(&[(&rules, path)], None, true)?.swap_remove(0))
    }

    /// If it `upgrades`, a table of an older format is not up to date.
    fn build_files(
        &self,
        tables: &[(&AnyRules, &Path)],
        shard: Option<&Shard>,
        upgrades: bool,
    ) -> Result<Vec<Built>> {
        self.on_pool(|| {
            // Every destination is checked before any long work starts.
            let mut files = each_table(tables, |&(rules, path)| self.survey(rules, path, shard, upgrades))?;
            atomic::clear_leftovers(files.iter().map(|file| &*file.path));
            let wanted = tables.iter().zip(&files).filter(|(_, file)| !file.kept);
            let wanted: Vec<(&AnyRules, &Path)> =
                wanted.map(|(&(rules, _), file)| (rules, &*file.path)).collect();
            let planner = self.planner();
            if let Some(&(_, path)) = wanted.first() {
                let all = Vec::from_iter(wanted.iter().map(|&(rules, _)| rules));
                planner.check_full_room(&all, self.layout, Some(path), shard.map_or(1, Shard::count))?;
            }
            let lengths = self.write_all(&wanted, &planner, shard)?;
            files
                .iter_mut()
                .filter(|file| !file.kept)
                .zip(lengths)
                .for_each(|(file, written)| (file.bytes, file.layout) = written);
            Ok(files)
        })
    }

    /// Decides which file is to be written, and whether it is there already.
    fn survey(&self, rules: &AnyRules, table: &Path, shard: Option<&Shard>, upgrades: bool) -> Result<Built> {
        let mut file = Built {
            path: table.into(),
            bytes: 0,
            pairs: rules.pairs(),
            kept: false,
            format_version: NEWEST_VERSION,
            layout: Layout::Full,
        };
        let suits = |found: &TableFile| [Layout::Auto, found.layout()].contains(&self.layout);
        let mut found =
            if self.force { None } else { up_to_date(rules, table, None, upgrades)?.filter(suits) };
        if let (Some(shard), None) = (shard, &found) {
            file.path = shard.path_for(table);
            // Parts of an older format cannot be merged.
            found = if self.force {
                None
            } else {
                up_to_date(rules, &file.path, Some(shard), true)?.filter(suits)
            };
        }
        Ok(match found {
            Some(found) => Built {
                bytes: found.length(),
                kept: true,
                format_version: found.version,
                layout: found.layout(),
                ..file
            },
            None => file,
        })
    }

    fn write_all<'r>(
        &self,
        tables: &[(&'r AnyRules, &Path)],
        planner: &Planner<'r>,
        shard: Option<&Shard>,
    ) -> Result<Vec<(u64, Layout)>> {
        let meter = self.meter(tables.iter().map(|(rules, _)| rules.pairs()))?;
        let fillers = FillerPool::new(self.tuning);
        let write = |&(rules, path): &(&'r AnyRules, &Path)| {
            self.write(rules, shard, (Some(path), || AtomicFile::create(path)), (planner, &fillers, &meter))
        };
        // Syncing waits for the disk, so a thread outside the pool does it while the next table fills.
        let (finished, to_commit) = sync_channel::<AtomicFile>(COMMIT_QUEUE);
        std::thread::scope(|scope| {
            let committer = std::thread::Builder::new()
                .spawn_scoped(scope, || to_commit.into_iter().try_for_each(AtomicFile::commit))
                .map_err(Error::io("start a thread to write", Path::new("the tables")))?;
            let lengths = each_table(tables, |table| {
                let (file, written) = write(table).map_err(Some)?;
                finished.send(file).map(|()| written).map_err(|_| None)
            });
            drop(finished);
            committer.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
            // A send fails only after a commit has, and that error was returned above.
            lengths.or_else(|error| error.map_or(Ok(Vec::new()), Err))
        })
    }
}

/// The file at `path`, if it is whole and is what would be built.
fn up_to_date(
    rules: &AnyRules,
    path: &Path,
    shard: Option<&Shard>,
    upgrades: bool,
) -> Result<Option<TableFile>> {
    Ok(replaceable(path)?.filter(|table| {
        let share = table.contents.part.as_ref().map(|part| (part.index, part.count));
        table.contents.fingerprint == rules.fingerprint()
            && share == shard.map(|shard| (shard.index, shard.count))

// An older format holds no markers.
&& if table.is_outdated() { !upgrades } else { table.markers().is_ok_and(|markers| markers == rules.markers()) }
            && table.contents.outline == rules.outline()
&& table.verify().is_ok()
    }))
}

/// The table at `path` if one opens, and an error if what is there must not be replaced.
pub(super) fn replaceable(path: &Path) -> Result<Option<TableFile>> {
    let refuse = |what| Err(Error::WouldOverwrite { path: path.into(), what });
    match TableFile::open(path) {
        Ok(table) => Ok(Some(table)),
        Err(Error::NotFound { .. } | Error::Damaged { .. }) => Ok(None),
        Err(Error::NotATable) => refuse("not a tablewalk table"),
        Err(Error::NewerFormat { .. } | Error::NewerKind { .. }) => refuse("a table of a newer format"),
        Err(Error::Io { path, cause, .. }) => Err(Error::Io { action: "write", path, cause }),
        Err(error) => Err(error),
    }
}
