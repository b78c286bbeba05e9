//! What the machine offers: its cores, its memory, its disks and its clock.

#[cfg(not(target_os = "unknown"))]
mod control_groups;
#[cfg_attr(target_os = "unknown", path = "wasm.rs")]
mod host;

use rayon::prelude::*;

pub(crate) use self::host::{available_memory, free_space, timed};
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
