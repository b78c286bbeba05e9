//! Refusing work that memory cannot hold, before it starts.

use sysinfo::{MemoryRefreshKind, RefreshKind, System};

use crate::error::{Error, Result};

/// Asking the system takes longer than a job this small.
const SURELY_FITS: u64 = 256 << 20;

pub(crate) fn check(needed: u64) -> Result<()> {
    match (needed > SURELY_FITS).then(available).flatten() {
        Some(available) if needed > available => Err(Error::NoRoom {
            resource: "memory",
            needed,
            available,
            fix: "use fewer threads, a smaller board, or a larger machine",
        }),
        _ => Ok(()),
    }
}

/// The least of what the machine has free, and what the container and the process are allowed.
fn available() -> Option<u64> {
    let system = System::new_with_specifics(
        RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram()),
    );
    let system = system.ok();
    let machine = system.as_ref().map(System::available_memory).filter(|&bytes| bytes > 0);
    let container = system.and_then(|system| system.cgroup_limits()).map(|limits| limits.total_memory);
    #[cfg(unix)]
    let process = rustix::process::getrlimit(rustix::process::Resource::As).current;
    #[cfg(not(unix))]
    let process = None;
    [machine, container, process].into_iter().flatten().min()
}
