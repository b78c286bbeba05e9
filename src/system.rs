//! What the machine offers to questions: its cores, and its memory. The reader package has its own of these.

use rayon::prelude::*;

use crate::error::Result;

/// Calls `work` with each index below `count`.
pub(crate) fn for_each(count: usize, work: impl Fn(usize) -> Result<()> + Sync + Send) -> Result<()> {
    if count > 1 {
        return (0..count).into_par_iter().try_for_each(work);
    }
    (0..count).try_for_each(work)
}

/// Calls `work` with each run of `length` items, and the index of its first. One run starts no thread.
/// Of several errors, the first run's is returned.
pub(crate) fn for_each_run<T: Send>(
    items: &mut [T],
    length: usize,
    work: impl Fn(usize, &mut [T]) -> Result<()> + Sync + Send,
) -> Result<()> {
    let length = length.max(1);
    let of_run = |(index, run): (usize, &mut [T])| work(index * length, run);
    if items.len() > length {
        return items
            .par_chunks_mut(length)
            .enumerate()
            .map(of_run)
            .find_first(Result::is_err)
            .unwrap_or(Ok(()));
    }
    items.chunks_mut(length).enumerate().try_for_each(of_run)
}

/// What `work` makes of each item. One item starts no thread.
pub(crate) fn map_each<I: Send, T: Send>(items: Vec<I>, work: impl Fn(I) -> T + Sync + Send) -> Vec<T> {
    if items.len() > 1 {
        items.into_par_iter().with_max_len(1).map(work).collect()
    } else {
        items.into_iter().map(work).collect()
    }
}

/// The `value` of each index below `count`. Up to one `run` of them starts no thread.
pub(crate) fn tabulate<T: Send>(
    count: usize,
    run: usize,
    value: impl Fn(usize) -> T + Sync + Send,
) -> Vec<T> {
    if count > run {
        (0..count).into_par_iter().with_min_len(run / 2).map(value).collect()
    } else {
        (0..count).map(value).collect()
    }
}

/// The least of what the machine has free, and what is left of the limits on this process and its control groups.
pub(crate) fn available_memory() -> Option<u64> {
    use sysinfo::{MemoryRefreshKind, RefreshKind, System};

    let system = System::new_with_specifics(
        RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram()),
    )
    .ok()?;
    let machine = Some(system.available_memory()).filter(|&bytes| bytes > 0);
    let groups = crate::control_groups::memory_left("/".as_ref());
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
