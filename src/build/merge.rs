//! Joining the parts that shards wrote.

use std::collections::BTreeMap;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::files::replaceable;
use super::{Shard, each_table, in_order};
use crate::atomic::{self, AtomicFile};
use crate::error::{Error, Result};
use crate::format::{Damage, TableFile};
use crate::store::{Batch, Encoder, Front, Hubs, Writer};
use crate::tuning::Tuning;

/// What became of one table's parts.
///
/// ```
/// use tablewalk::{Board, Builder, Piece, Rules, Shard, merge};
///
/// # let folder = tempfile::tempdir().unwrap();
/// # let folder = folder.path();
/// let rules = Rules::new(Board::open(30, 30)?, Piece::named("knight")?);
/// Builder::new().shard(Shard::new(1, 2)?).to_file(&rules, folder.join("knight.twk"))?;
/// assert!(merge(folder)?[0].outcome.as_ref().is_err_and(|faults| faults[0].contains("missing")));
/// Builder::new().shard(Shard::new(2, 2)?).to_file(&rules, folder.join("knight.twk"))?;
/// assert!(merge(folder)?[0].outcome.is_ok());
/// # Ok::<(), tablewalk::Error>(())
/// ```
#[derive(Debug)]
#[non_exhaustive]
pub struct Merged {
    /// The table.
    pub path: PathBuf,
    /// The table's length, or why its parts were left as they are: a line for each fault, with its fix.
    pub outcome: Result<u64, Vec<String>>,
}

/// A file named like a part.
struct Found {
    path: PathBuf,
    shard: Shard,
    part: Result<TableFile>,
}

/// Joins each complete set of parts in `folder` into the table that a plain build would write,
/// and removes the parts once that table is in place. A set with any fault is left untouched.
pub fn merge(folder: impl AsRef<Path>) -> Result<Vec<Merged>> {
    merge_with(folder.as_ref(), Tuning::default())
}

pub(crate) fn merge_with(folder: &Path, tuning: Tuning) -> Result<Vec<Merged>> {
    let mut sets: BTreeMap<PathBuf, Vec<(PathBuf, Shard)>> = BTreeMap::new();
    for entry in fs::read_dir(folder).map_err(Error::io("read", folder))? {
        let path = entry.map_err(Error::io("read", folder))?.path();
        if let Some((table, shard)) = Shard::of_path(&path) {
            sets.entry(table).or_default().push((path, shard));
        }
    }
    atomic::clear_leftovers(sets.keys().map(|path| &**path));
    each_table(&Vec::from_iter(sets), |(path, files)| {
        let open = |(path, shard): &(PathBuf, Shard)| {
            let part = TableFile::open(path).and_then(|part| part.verify().map(|()| part));
            Found { path: path.clone(), shard: shard.clone(), part }
        };
        // Another merge may be at work here. It removes parts only once their table is in place.
        let is_gone = |file: &Found| {
            matches!(file.part, Err(Error::NotFound { .. })) && !file.path.is_symlink() && path.exists()
        };
        let mut found: Vec<Found> = files.iter().map(open).filter(|file| !is_gone(file)).collect();
        found.sort_by_key(|file| (file.shard.count, file.shard.index));
        Ok(Merged { path: path.clone(), outcome: merge_set(path, found, tuning) })
    })
}

fn merge_set(path: &Path, found: Vec<Found>, tuning: Tuning) -> Result<u64, Vec<String>> {
    let failed = |error: Error| vec![error.to_string()];
    // An earlier merge may have stopped between placing the table and removing the parts.
    let is_part_of = |table: &TableFile| {
        found.iter().all(|file| file.part.as_ref().is_ok_and(|part| is_same_table(part, table)))
    };
    let existing = replaceable(path).map_err(failed)?;
    let bytes = match existing
        .filter(|table| table.contents.part.is_none() && is_part_of(table) && table.verify().is_ok())
    {
        Some(table) => table.length(),
        None => join(path, &complete_set(path, &found)?, tuning).map_err(failed)?,
    };
    for Found { path, part, .. } in found {
        drop(part); // Windows will not delete a mapped file.
        let removed = fs::remove_file(&path)
            .or_else(|error| if error.kind() == ErrorKind::NotFound { Ok(()) } else { Err(error) });
        removed.map_err(Error::io("remove", &path)).map_err(failed)?;
    }
    Ok(bytes)
}

/// The parts in order, or everything that is wrong with them.
fn complete_set<'a>(table: &Path, found: &'a [Found]) -> Result<Vec<&'a TableFile>, Vec<String>> {
    // The build that most of the files belong to is taken to be the one that is wanted.
    let mut builds: BTreeMap<(u32, u64, bool), Vec<&TableFile>> = BTreeMap::new();
    for part in found.iter().flat_map(|file| &file.part).filter(|part| !part.is_outdated()) {
        if let Some(mark) = &part.contents.part {
            builds
                .entry((mark.count, part.contents.fingerprint, part.hubs().is_some()))
                .or_default()
                .push(part);
        }
    }
    let model = builds.values().max_by_key(|parts| parts.len()).map(|parts| parts[0]);
    let mark = model.and_then(|model| model.contents.part.as_ref());
    let count = mark.map(|mark| mark.count).or(found.first().map(|file| file.shard.count)).unwrap_or(1);
    let command = mark.map(|mark| &*mark.command).filter(|command| !command.is_empty());
    let remake = |index, is_forced: bool| match command {
        Some(command) => {
            format!("{command} --shard {index}/{count}{}", if is_forced { " --force" } else { "" })
        }
        None => {
            format!("the same build{}, as shard {index}/{count}", if is_forced { ", forced" } else { "" })
        }
    };

    let mut parts = Vec::new();
    let mut faults = Vec::new();
    for file in found {
        let name = file.path.display();
        let index = file.shard.index;
        let fault = match &file.part {
            _ if file.shard.count != count => {
                faults.push(format!(
                    "{name} is foreign: it is one of {} parts, not of {count}; move it away",
                    file.shard.count
                ));
                continue;
            }
            Err(Error::Damaged { problem }) => format!("is damaged: {problem}"),
            Err(Error::NotATable) => "is damaged: it does not start as a part does".into(),
            Err(error) => format!("cannot be used: {error}"),
            Ok(part) if part.is_outdated() => {
                faults.push(format!("{name} is in format {}, which is no longer written; remove it, and build the table again", part.version));
                continue;
            }
            Ok(part) => match &part.contents.part {
                Some(mark)
                    if mark.count == count && model.is_some_and(|model| is_same_table(model, part)) =>
                {
                    if mark.index == index {
                        parts.push(part);
                        continue;
                    }
                    format!("is a duplicate of part {}", mark.index)
                }
                _ => "is foreign: it was built from other rules or another map, in another layout or by another release".into(),
            },
        };
        // A shard keeps a part that looks right to it, and leaves alone a file that is not a table.
        let is_kept = |part: &TableFile| {
            model.is_some_and(|model| model.contents.fingerprint == part.contents.fingerprint)
        };
        let needs_force =
            file.part.as_ref().map_or_else(|error| !matches!(error, Error::Damaged { .. }), is_kept);
        faults.push(format!("{name} {fault}; remake it with: {}", remake(index, needs_force)));
    }
    for shard in (1..=count).flat_map(|index| Shard::new(index, count)) {
        if found
            .binary_search_by_key(&(count, shard.index), |file| (file.shard.count, file.shard.index))
            .is_err()
        {
            faults.push(format!(
                "{} is missing; make it with: {}",
                shard.path_for(table).display(),
                remake(shard.index, false)
            ));
        }
    }
    if faults.is_empty() { Ok(parts) } else { Err(faults) }
}

fn join(path: &Path, parts: &[&TableFile], tuning: Tuning) -> Result<u64> {
    // Parts repeat each other's fragments, so the table is only sure to need what the largest does.
    let needed = parts.iter().map(|part| part.length()).max().unwrap_or(0);
    atomic::check_disk(path, needed, "the parts are kept until the table is whole, so free that much")?;
    let failed = Error::io("write", path);
    let front = Front::of(parts[0]).ok_or(Damage::Header)?;
    if let Some(reader) = parts[0].hubs() {
        let regions = reader.regions(&parts[0].body)?;
        let entries = regions.iter().map(|region| region.tiles.len() as u64 * region.blocks.len() as u64);
        crate::memory::check(entries.fold(0, u64::saturating_add).saturating_mul(48).max(2 * needed))?;
        let hubs = Hubs::new(&regions, reader.sets().len());
        each_table(parts, |part| hubs.copy(part))?;
        let (file, bytes) =
            hubs.write(AtomicFile::create(path)?, &parts[0].contents.whole(), &front).map_err(&failed)?;
        return file.commit().map(|()| bytes);
    }
    let mut writer = Writer::new(AtomicFile::create(path)?, &parts[0].contents.whole(), &front, tuning)
        .map_err(&failed)?;
    let read = |encoder: &mut Encoder, tile: usize, batch: &mut Batch| {
        Ok(encoder.copy(parts[tile % parts.len()], (tile / parts.len()) as u32, batch)?)
    };
    let (encoder, tiles) = (writer.encoder(), parts[0].contents.tiles as usize);
    in_order(
        (tiles, Batch::AHEAD),
        || encoder.another(),
        read,
        |batch| writer.write(batch).map_err(&failed),
    )?;
    let (file, bytes) = writer.finish().map_err(&failed)?;
    file.commit()?;
    Ok(bytes)
}

/// Whether the two are, or are parts of, the same rules cut into the same tiles.
fn is_same_table(one: &TableFile, other: &TableFile) -> bool {
    one.contents.whole() == other.contents.whole() && Front::of(one) == Front::of(other)
}
