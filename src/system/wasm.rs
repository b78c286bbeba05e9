//! WebAssembly with no operating system: one memory of 32-bit addresses, no disk and no clock.

use std::path::Path;

/// Memory never shrinks, and what has been freed is used again, so only the address space is a sure limit.
pub(crate) fn available_memory() -> Option<u64> {
    Some(isize::MAX as u64)
}

pub(crate) fn free_space(_: &Path) -> Option<u64> {
    None
}

/// What `work` returns, and 0 seconds.
pub(crate) fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    (work(), 0.0)
}
