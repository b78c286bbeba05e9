//! Stands in for `tablewalk`'s module of this name. Loops run in turn, and the machine is asked nothing.

use crate::error::Result;

pub(crate) fn for_each(count: usize, work: impl Fn(usize) -> Result<()>) -> Result<()> {
    (0..count).try_for_each(work)
}

pub(crate) fn for_each_run<T>(
    items: &mut [T],
    length: usize,
    work: impl Fn(usize, &mut [T]) -> Result<()>,
) -> Result<()> {
    let length = length.max(1);
    items.chunks_mut(length).enumerate().try_for_each(|(index, run)| work(index * length, run))
}

pub(crate) fn map_each<I, T>(items: Vec<I>, work: impl Fn(I) -> T) -> Vec<T> {
    items.into_iter().map(work).collect()
}

pub(crate) fn tabulate<T>(count: usize, _run: usize, value: impl Fn(usize) -> T) -> Vec<T> {
    (0..count).map(value).collect()
}

pub(crate) fn available_memory() -> Option<u64> {
    None
}
