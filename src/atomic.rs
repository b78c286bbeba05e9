//! Replacing a file all at once, or not at all.
//!
//! The bytes go to a hidden sibling, which is synced and then renamed. Its writer holds a lock on
//! it, which the system drops if the process is killed; that is how leftovers are told from
//! another build's work in progress.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tempfile::TempPath;

use crate::error::{Error, Result};

/// As many links as Linux follows.
const MAX_LINKS: usize = 40;

const SUFFIX: &str = ".tmp";

/// The temporary files of this process.
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Deletes every unfinished file, then runs `exit` before another can be started or finished.
pub fn abandon_all(exit: impl FnOnce()) {
    // A thread that ran out of memory while it held the lock will never release it.
    let attempt =
        |_| UNFINISHED.try_lock().inspect_err(|_| std::thread::sleep(Duration::from_millis(1))).ok();
    let paths = (0..5000).find_map(attempt);
    paths.iter().flat_map(|paths| paths.iter()).for_each(|path| drop(fs::remove_file(path)));
    exit();
}

/// A file that takes its name only when it is committed. Dropping it leaves nothing behind.
#[derive(Debug)]
pub struct AtomicFile {
    // Declared first, so that it is deleted while the lock is still held.
    temporary: Temporary,
    file: BufWriter<File>,
    destination: PathBuf,
}

#[derive(Debug)]
struct Temporary(TempPath);

impl Drop for Temporary {
    fn drop(&mut self) {
        let mut paths = unfinished();
        drop(fs::remove_file(&self.0));
        paths.retain(|path| **path != *self.0);
    }
}

impl AtomicFile {
    /// Starts to write `path`, making its folder if need be.
    pub fn create(path: &Path) -> Result<Self> {
        let create = || match descriptor_named(path) {
            // The file behind it may be a log that others are adding to.
            Some(_) => Err(io::Error::other("it is an open stream; name a file")),
            None => Self::try_create(&through_links(path)),
        };
        create().map_err(Error::io("write", path))
    }

    fn try_create(destination: &Path) -> io::Result<Self> {
        let old = destination.metadata();
        match &old {
            Ok(found) if found.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
            Ok(found) if !found.is_file() => {
                return Err(io::Error::other("it is a device or a pipe; name a file"));
            }
            _ if destination.is_symlink() => {
                return Err(io::Error::other("its links go round in a circle; remove one"));
            }
            _ => fs::create_dir_all(folder_of(destination))?,
        }
        loop {
            let mut paths = unfinished();
            // Opened by hand to get the usual permissions, where `tempfile` would make it private.
            let (file, temporary) =
                (tempfile::Builder::new().prefix(&prefix_for(destination)).suffix(SUFFIX))
                    .disable_cleanup(true)
                    .make_in(folder_of(destination), |path| File::create_new(path))?
                    .into_parts();
            old.iter().for_each(|old| take_access_of(old, &file));
            // Where locks are not supported, leftovers are simply never cleared.
            drop(file.lock());
            // Another build may have taken it for a leftover in the instant before the lock.
            if temporary.exists() {
                paths.push(temporary.to_path_buf());
                let file = BufWriter::with_capacity(64 << 10, file);
                return Ok(Self { temporary: Temporary(temporary), file, destination: destination.into() });
            }
        }
    }

    /// Puts the file in place, durably.
    pub fn commit(mut self) -> Result<()> {
        let mut steps = || {
            self.file.flush()?;
            self.file.get_ref().sync_all()?;
            replace(&self.temporary.0, &self.destination)?;
            sync_folder(folder_of(&self.destination))
        };
        steps().map_err(Error::io("write", &self.destination))
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Seek for AtomicFile {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }
}

/// Windows may refuse while the old file is open, as it is for a moment under a virus scanner or another build.
fn replace(new: &Path, old: &Path) -> io::Result<()> {
    for _ in 0..100 {
        let registry = unfinished();
        match fs::rename(new, old) {
            Err(error) if cfg!(windows) && error.kind() == io::ErrorKind::PermissionDenied => drop(registry),
            outcome => return outcome,
        }
        std::thread::sleep(Duration::from_millis(20));
    }
    Err(io::Error::other("it is open in some program, or read-only; close it, or choose another path"))
}

/// Deletes what killed writers of these files left behind. Failing to is harmless.
pub fn clear_leftovers<'a>(destinations: impl IntoIterator<Item = &'a Path>) {
    let mut prefixes: HashMap<PathBuf, HashSet<String>> = HashMap::new();
    for path in destinations.into_iter().map(through_links) {
        prefixes.entry(folder_of(&path).into()).or_default().insert(prefix_for(&path));
    }
    for (folder, prefixes) in prefixes {
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            let name = entry.file_name().to_string_lossy().into_owned();
            let is_ours =
                name.ends_with(SUFFIX) && name.rfind('-').is_some_and(|end| prefixes.contains(&name[..=end]));
            if is_ours
                && let Ok(file) =
                    File::options().write(true).open(entry.path()).or_else(|_| File::open(entry.path()))
                && file.try_lock().is_ok()
            {
                drop(fs::remove_file(entry.path()));
            }
        }
    }
}

/// Refuses to start on `needed` bytes if the disk that will hold `path` lacks room for them.
pub fn check_disk(path: &Path, needed: u64, fix: &'static str) -> Result<()> {
    match free_space(path) {
        Some(available) if needed > available => {
            Err(Error::NoRoom { resource: "disk", needed, available, fix })
        }
        _ => Ok(()),
    }
}

pub(crate) fn free_space(path: &Path) -> Option<u64> {
    crate::system::free_space(&through_links(path))
}

/// A path, then where each link leads, whether or not anything is there.
fn links_from(path: &Path) -> impl Iterator<Item = PathBuf> {
    let next = |path: &PathBuf| Some(path.parent()?.join(path.read_link().ok()?));
    std::iter::successors(Some(path.into()), next).take(MAX_LINKS)
}

/// A link is written through, not replaced.
fn through_links(path: &Path) -> PathBuf {
    links_from(path).last().unwrap_or_default()
}

/// The number of the open file that a path such as `/dev/stdout` or `/dev/fd/3` stands for.
pub fn descriptor_named(path: &Path) -> Option<u32> {
    links_from(path).find_map(|path| {
        let folder = folder_of(&path).canonicalize().ok().filter(|folder| folder.ends_with("fd"))?;
        (folder.starts_with("/proc") || folder.starts_with("/dev"))
            .then(|| path.file_name()?.to_str()?.parse().ok())?
    })
}

/// Some file systems have no owners or modes to keep, and only root may give a file away.
fn take_access_of(old: &fs::Metadata, new: &File) {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        drop(fchown(new, Some(old.uid()), Some(old.gid())).or_else(|_| fchown(new, None, Some(old.gid()))));
    }
    drop(new.set_permissions(old.permissions()));
}

/// Makes a rename durable. Windows and some network file systems have no such step, which is no failure.
fn sync_folder(folder: &Path) -> io::Result<()> {
    use io::ErrorKind::{InvalidInput, PermissionDenied, ReadOnlyFilesystem, Unsupported};
    match File::open(folder).and_then(|folder| folder.sync_all()) {
        Err(error)
            if matches!(error.kind(), InvalidInput | PermissionDenied | ReadOnlyFilesystem | Unsupported) =>
        {
            Ok(())
        }
        result => result,
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A hash stands for the name, which may already be as long as a name can be.
fn prefix_for(path: &Path) -> String {
    let hash = xxhash_rust::xxh3::xxh3_64(path.file_name().unwrap_or_default().as_encoded_bytes());
    format!(".tablewalk-{hash:016x}-")
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    /// `/proc` behaves as those network file systems do.
    #[test]
    fn a_file_system_with_no_blocks_and_no_sync_is_neither_full_nor_broken() {
        assert!(File::open("/proc").unwrap().sync_all().is_err() && sync_folder(Path::new("/proc")).is_ok());
        assert!(check_disk(Path::new("/proc/t.twk"), 1, "").is_ok());
    }
}
