//! Loops on all cores. A build that only reads tables has no threads, and runs them in turn.

#[cfg(not(read_only))]
use rayon::prelude::*;

use crate::error::Result;

/// Calls `work` with each index below `count`.
pub(crate) fn for_each(count: usize, work: impl Fn(usize) -> Result<()> + Sync + Send) -> Result<()> {
    #[cfg(not(read_only))]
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
    #[cfg(not(read_only))]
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
