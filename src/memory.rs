//! Refusing work that memory cannot hold, before it starts.

use crate::error::{Error, Result};

/// Asking the system takes longer than a job this small.
const SURELY_FITS: u64 = 256 << 20;

pub(crate) fn check(needed: u64) -> Result<()> {
    check_with(needed, "use fewer threads, a smaller board, or a larger machine")
}

/// `count` copies of `value`, if there is room for them.
pub(crate) fn filled<T: Copy>(count: u64, value: T, fix: &'static str) -> Result<Vec<T>> {
    let (needed, mut values) = (count.saturating_mul(size_of::<T>() as u64), Vec::new());
    check_with(needed, fix)?;
    let count = usize::try_from(count).unwrap_or(usize::MAX);
    let refused = |_| Error::NoRoom { resource: "memory", needed, available: available().unwrap_or(0), fix };
    values.try_reserve_exact(count).map_err(refused)?;
    values.resize(count, value);
    Ok(values)
}

fn check_with(needed: u64, fix: &'static str) -> Result<()> {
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

/// The least of what the machine has free, and what the container and the process are allowed.
#[cfg(not(read_only))]
fn available() -> Option<u64> {
    use sysinfo::{MemoryRefreshKind, RefreshKind, System};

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
