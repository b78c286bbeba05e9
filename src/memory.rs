//! Taking memory: only if it is there, and only once it is needed.

use std::sync::OnceLock;

use crate::error::{Error, Result};
use crate::system::available_memory;

/// Asking the system takes longer than a job this small.
const SURELY_FITS: u64 = 32 << 20;

pub(crate) fn check(needed: u64) -> Result<()> {
    let fix = if cfg!(target_os = "unknown") {
        "use a smaller board, or build the table with the command"
    } else {
        "use fewer threads, a smaller board, or a larger machine"
    };
    check_with(needed, fix)
}

/// `count` copies of `value`, if there is room for them.
pub fn filled<T: Copy>(count: u64, value: T, fix: &'static str) -> Result<Vec<T>> {
    let needed = count.saturating_mul(size_of::<T>() as u64);
    let mut values = Vec::new();
    check_with(needed, fix)?;
    let count = usize::try_from(count).unwrap_or(usize::MAX);
    let refused = |_| Error::NoRoom {
        resource: "memory",
        needed,
        available: available_memory(needed).unwrap_or(0),
        fix,
    };
    values.try_reserve_exact(count).map_err(refused)?;
    values.resize(count, value);
    Ok(values)
}

pub(crate) fn check_with(needed: u64, fix: &'static str) -> Result<()> {
    match (needed > SURELY_FITS).then(|| available_memory(needed)).flatten() {
        Some(available) if needed > available => {
            Err(Error::NoRoom { resource: "memory", needed, available, fix })
        }
        _ => Ok(()),
    }
}

/// What a cell holds, made on first use. Two threads may both make it, but neither waits for the other, and a failure
/// is not kept.
pub(crate) fn cached<T, E>(cell: &OnceLock<T>, make: impl FnOnce() -> Result<T, E>) -> Result<&T, E> {
    match cell.get() {
        Some(value) => Ok(value),
        None => make().map(|value| cell.get_or_init(|| value)),
    }
}
