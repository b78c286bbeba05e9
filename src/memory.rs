//! Refusing work that memory cannot hold, before it starts.

use crate::error::{Error, Result};

/// Asking the system takes longer than a job this small.
const SURELY_FITS: u64 = 32 << 20;

pub(crate) fn check(needed: u64) -> Result<()> {
    check_with(needed, "use fewer threads, a smaller board, or a larger machine")
}

/// `count` copies of `value`, if there is room for them.
pub(crate) fn filled<T: Copy>(count: u64, value: T, fix: &'static str) -> Result<Vec<T>> {
    let needed = count.saturating_mul(size_of::<T>() as u64);
    let mut values = Vec::new();
    check_with(needed, fix)?;
    let count = usize::try_from(count).unwrap_or(usize::MAX);
    let refused = |_| Error::NoRoom { resource: "memory", needed, available: available().unwrap_or(0), fix };
    values.try_reserve_exact(count).map_err(refused)?;
    values.resize(count, value);
    Ok(values)
}

pub(crate) fn check_with(needed: u64, fix: &'static str) -> Result<()> {
    match (needed > SURELY_FITS).then(available).flatten() {
        Some(available) if needed > available => {
            Err(Error::NoRoom { resource: "memory", needed, available, fix })
        }
        _ => Ok(()),
    }
}

#[cfg(read_only)]
fn available() -> Option<u64> {
    None
}

/// The least of what the machine has free, and what is left of the limits on this process and its control group.
#[cfg(not(read_only))]
fn available() -> Option<u64> {
    use sysinfo::{MemoryRefreshKind, ProcessRefreshKind, ProcessesToUpdate, RefreshKind, System};

    let mut system = System::new_with_specifics(
        RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram()),
    )
    .ok()?;
    let machine = Some(system.available_memory()).filter(|&bytes| bytes > 0);
    let id = sysinfo::Pid::from_u32(std::process::id());
    system.refresh_processes_specifics(
        ProcessesToUpdate::Some(&[id]),
        false,
        ProcessRefreshKind::nothing().with_memory(),
    );
    let process = system.process(id);
    // Slurm and systemd limit the process's own group. Its page cache can be taken back, and so counts as free.
    let groups = [process.and_then(sysinfo::Process::cgroup_limits), system.cgroup_limits()];
    let groups = groups.into_iter().flatten().map(|limits| limits.total_memory.saturating_sub(limits.rss));
    #[cfg(unix)]
    let limits = {
        use rustix::process::{Resource, getrlimit};
        // Address space that is reserved but unused can mostly still serve, so only what is resident counts.
        let used = process.map_or(0, sysinfo::Process::memory);
        [Resource::As, Resource::Data]
            .map(|resource| getrlimit(resource).current.map(|limit| limit.saturating_sub(used)))
    };
    #[cfg(not(unix))]
    let limits = [None];
    machine.into_iter().chain(groups).chain(limits.into_iter().flatten()).min()
}
