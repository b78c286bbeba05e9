//! Building into files: what to keep, what to refuse, and putting each table in place.

use std::path::{Path, PathBuf};
use std::sync::mpsc::sync_channel;

use super::estimate::{ROUGH_SAMPLE_NODES, is_large, worst_case_bytes};
use super::{Builder, Shard, each_table};
use crate::atomic::{self, AtomicFile};
use crate::error::{Error, Result};
use crate::format::{TableFile, fingerprint};
use crate::rules::Rules;
use crate::space::Space;
use crate::table::verify;

/// Finished files that may be waiting for the disk.
const COMMIT_QUEUE: usize = 8;

/// A file that a build has put in place, or found there.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Built {
    /// Where it is.
    pub path: PathBuf,
    /// Its length.
    pub bytes: u64,
    /// Ordered pairs of open squares on its board.
    pub pairs: u64,
    /// Whether it was already there, whole and for the same rules.
    pub kept: bool,
}

impl Builder<'_> {
    /// Builds a table into a file, which is replaced all at once or not at all.
    ///
    /// A whole table for the same rules is kept. A damaged or different one is replaced.
    /// Any other file is refused, unless the build is [forced](Self::force).
    pub fn to_file(&self, rules: &Rules, path: impl AsRef<Path>) -> Result<Built> {
        Ok(self.build_files(&[(rules, path.as_ref())], None)?.swap_remove(0))
    }

    /// Does [`to_file`](Self::to_file) for many tables, sharing the cores between them.
    /// If one fails, those already finished stay.
    pub fn to_files(&self, tables: &[(Rules, PathBuf)]) -> Result<Vec<Built>> {
        self.build_files(&borrowed(tables), None)
    }

    /// Builds one shard's part of each table, beside where the table will go.
    #[doc(hidden)]
    pub fn to_parts(&self, tables: &[(Rules, PathBuf)], shard: &Shard) -> Result<Vec<Built>> {
        self.build_files(&borrowed(tables), Some(shard))
    }

    fn build_files(&self, tables: &[(&Rules, &Path)], shard: Option<&Shard>) -> Result<Vec<Built>> {
        self.on_pool(|| {
            // Every destination is checked before any long work starts.
            let mut files = each_table(tables, |&(rules, path)| self.survey(rules, path, shard))?;
            atomic::clear_leftovers(files.iter().map(|file| &*file.path));
            let rules = tables.iter().map(|&(rules, _)| rules);
            let wanted: Vec<_> =
                rules.zip(&files).filter(|(_, file)| !file.kept).map(|(r, f)| (r, &*f.path)).collect();
            self.check_room(&wanted, shard)?;
            let lengths = self.write_all(&wanted, shard)?;
            files
                .iter_mut()
                .filter(|file| !file.kept)
                .zip(lengths)
                .for_each(|(file, bytes)| file.bytes = bytes);
            Ok(files)
        })
    }

    /// Decides which file is to be written, and whether it is there already.
    fn survey(&self, rules: &Rules, table: &Path, shard: Option<&Shard>) -> Result<Built> {
        let mut file =
            Built { path: table.into(), bytes: 0, pairs: Space::Board(rules).pairs(), kept: false };
        let mut found = if self.force { None } else { up_to_date(rules, table, None)? };
        if let (Some(shard), None) = (shard, found) {
            file.path = shard.path_for(table);
            found = if self.force { None } else { up_to_date(rules, &file.path, Some(shard))? };
        }
        Ok(Built { bytes: found.unwrap_or(0), kept: found.is_some(), ..file })
    }

    fn check_room(&self, tables: &[(&Rules, &Path)], shard: Option<&Shard>) -> Result<()> {
        let Some(&(_, path)) = tables.first() else { return Ok(()) };
        let rules: Vec<&Rules> = tables.iter().map(|&(rules, _)| rules).collect();
        let worst_case = rules.iter().copied().map(worst_case_bytes).fold(0, u64::saturating_add);
        let has_room = atomic::free_space(path).is_none_or(|free| worst_case <= free);
        if has_room && !rules.iter().any(|rules| is_large(rules, self.algorithm)) {
            return Ok(());
        }
        let estimate = self.estimate_here(&rules, ROUGH_SAMPLE_NODES)?;
        crate::memory::check(estimate.memory)?;
        let share = estimate.bytes / shard.map_or(1, |shard| u64::from(shard.count));
        atomic::check_disk(path, share, "free some space, or choose another disk with -o")
    }

    fn write_all(&self, tables: &[(&Rules, &Path)], shard: Option<&Shard>) -> Result<Vec<u64>> {
        let meter = self.meter(tables.iter().map(|&(rules, _)| Space::Board(rules)));
        let write = |&(rules, path): &(&Rules, &Path)| {
            self.write(Space::Board(rules), shard, AtomicFile::create(path)?, path, &meter)
        };
        // Syncing waits for the disk, so a thread outside the pool does it while the next table fills.
        let (finished, to_commit) = sync_channel::<AtomicFile>(COMMIT_QUEUE);
        std::thread::scope(|scope| {
            let committer = std::thread::Builder::new()
                .spawn_scoped(scope, || to_commit.into_iter().try_for_each(AtomicFile::commit))
                .map_err(Error::io("start a thread to write", Path::new("the tables")))?;
            let lengths = each_table(tables, |table| {
                let (file, length) = write(table).map_err(Some)?;
                finished.send(file).map(|()| length).map_err(|_| None)
            });
            drop(finished);
            committer.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
            // A send fails only after a commit has, and that error was returned above.
            lengths.or_else(|error| error.map_or(Ok(Vec::new()), Err))
        })
    }
}

fn borrowed(tables: &[(Rules, PathBuf)]) -> Vec<(&Rules, &Path)> {
    tables.iter().map(|(rules, path)| (rules, &**path)).collect()
}

/// The length of the file at `path`, if it is whole and is what would be built.
fn up_to_date(rules: &Rules, path: &Path, shard: Option<&Shard>) -> Result<Option<u64>> {
    let Some(table) = replaceable(path)? else { return Ok(None) };
    let share = table.contents.part.as_ref().map(|part| (part.index, part.count));
    let same = table.contents.fingerprint == fingerprint(Space::Board(rules))
        && share == shard.map(|shard| (shard.index, shard.count));
    Ok((same && verify(&table).is_ok()).then_some(table.bytes))
}

/// The table at `path` if one opens, and an error if what is there must not be replaced.
pub(super) fn replaceable(path: &Path) -> Result<Option<TableFile>> {
    let refuse = |what| Err(Error::WouldOverwrite { path: path.into(), what });
    match TableFile::open(path) {
        Ok(table) => Ok(Some(table)),
        Err(Error::NotFound { .. } | Error::Damaged { .. }) => Ok(None),
        Err(Error::NotATable) => refuse("not a tablewalk table"),
        Err(Error::NewerFormat { .. }) => refuse("a table of a newer format"),
        Err(Error::Io { path, cause, .. }) => Err(Error::Io { action: "write", path, cause }),
        Err(error) => Err(error),
    }
}
