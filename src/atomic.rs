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
use std::thread::JoinHandle;

use tempfile::TempPath;

use crate::error::{Error, Result};

const SUFFIX: &str = ".tmp";

/// The disk is set to work after this much, so that the last sync has little left to wait for.
const EARLY_SYNC_BYTES: usize = 16 << 20;

/// The temporary files of this process.
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Deletes every unfinished file, then runs `exit` before another can be started or finished.
pub fn abandon_all(exit: impl FnOnce()) {
    let paths = unfinished();
    paths.iter().for_each(|path| drop(fs::remove_file(path)));
    exit();
}

/// A file that takes its name only when it is committed. Dropping it leaves nothing behind.
#[derive(Debug)]
pub struct AtomicFile {
    // Declared first, so that it is deleted while the lock is still held.
    temporary: Temporary,
    file: BufWriter<File>,
    destination: PathBuf,
    /// Bytes written since the last early sync began, and that sync.
    unsynced: usize,
    early_sync: Option<JoinHandle<io::Result<()>>>,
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
        Self::try_create(&through_links(path)).map_err(Error::io("write", path))
    }

    fn try_create(destination: &Path) -> io::Result<Self> {
        match destination.metadata() {
            Ok(found) if found.is_dir() => return Err(io::ErrorKind::IsADirectory.into()),
            Ok(found) if !found.is_file() => {
                return Err(io::Error::other("it is a device or a pipe; name a file"));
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
            // Where locks are not supported, leftovers are simply never cleared.
            drop(file.lock());
            // Another build may have taken it for a leftover in the instant before the lock.
            if temporary.exists() {
                paths.push(temporary.to_path_buf());
                let file = BufWriter::with_capacity(64 << 10, file);
                return Ok(Self {
                    temporary: Temporary(temporary),
                    file,
                    destination: destination.into(),
                    unsynced: 0,
                    early_sync: None,
                });
            }
        }
    }

    /// Puts the file in place, durably.
    pub fn commit(mut self) -> Result<()> {
        let mut steps = || {
            self.file.flush()?;
            self.finish_early_sync()?;
            self.file.get_ref().sync_all()?;
            let registry = unfinished();
            fs::rename(&self.temporary.0, &self.destination)?;
            drop(registry);
            // Windows cannot open a folder, and needs no such step.
            #[cfg(unix)]
            File::open(folder_of(&self.destination))?.sync_all()?;
            Ok(())
        };
        steps().map_err(Error::io("write", &self.destination))
    }

    /// The system reports a failed write to one sync only, so no sync's result may be dropped.
    fn finish_early_sync(&mut self) -> io::Result<()> {
        let join = |sync: JoinHandle<_>| sync.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        self.early_sync.take().map_or(Ok(()), join)
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.unsynced >= EARLY_SYNC_BYTES && self.early_sync.as_ref().is_none_or(JoinHandle::is_finished) {
            self.finish_early_sync()?;
            let file = self.file.get_ref().try_clone()?;
            // Without a thread, the last sync simply does it all.
            self.early_sync = std::thread::Builder::new().spawn(move || file.sync_data()).ok();
            self.unsynced = 0;
        }
        self.file.write(bytes).inspect(|written| self.unsynced += written)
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
                && let Ok(file) = File::options().write(true).open(entry.path())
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
    let path = std::path::absolute(through_links(path)).ok()?;
    path.ancestors().skip(1).find_map(|folder| fs4::available_space(folder).ok())
}

/// A link is written through, not replaced.
fn through_links(path: &Path) -> PathBuf {
    path.is_symlink().then(|| path.canonicalize().ok()).flatten().unwrap_or_else(|| path.into())
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// A hash stands for the name, which may already be as long as a name can be.
fn prefix_for(path: &Path) -> String {
    let hash = xxhash_rust::xxh3::xxh3_64(path.file_name().unwrap_or_default().as_encoded_bytes());
    format!(".tablewalk-{hash:016x}-")
}
