//! What an operating system can tell: free memory, free disk and the time.

use std::path::Path;
use std::time::Instant;

/// The least of what the machine has free, and what is left of the limits on this process and its control groups.
pub(crate) fn available_memory(_wanted: u64) -> Option<u64> {
    use sysinfo::{MemoryRefreshKind, RefreshKind, System};

    let system = System::new_with_specifics(
        RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram()),
    )
    .ok()?;
    let machine = Some(system.available_memory()).filter(|&bytes| bytes > 0);
    let groups = super::control_groups::memory_left("/".as_ref());
    #[cfg(unix)]
    let limits = {
        use rustix::process::{Resource, getrlimit};
        // Address space that is reserved but unused can mostly still serve, so only what is resident counts.
        let (id, mut system) = (sysinfo::Pid::from_u32(std::process::id()), system);
        let memory = sysinfo::ProcessRefreshKind::nothing().with_memory();
        system.refresh_processes_specifics(sysinfo::ProcessesToUpdate::Some(&[id]), false, memory);
        let used = system.process(id).map_or(0, sysinfo::Process::memory);
        [Resource::As, Resource::Data]
            .map(|resource| getrlimit(resource).current.map(|limit| limit.saturating_sub(used)))
    };
    #[cfg(not(unix))]
    let limits = [None];
    machine.into_iter().chain(groups).chain(limits.into_iter().flatten()).min()
}

/// The bytes free on the disk that holds the nearest folder above `path` that exists.
pub(crate) fn free_space(path: &Path) -> Option<u64> {
    let path = std::path::absolute(path).ok()?;
    let disk = path.ancestors().skip(1).find_map(|folder| fs4::statvfs(folder).ok())?;
    // Some network file systems report no blocks at all.
    (disk.total_space() > 0).then(|| disk.available_space())
}

/// What `work` returns, and the seconds that it took.
pub(crate) fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let started = Instant::now();
    (work(), started.elapsed().as_secs_f64())
}
