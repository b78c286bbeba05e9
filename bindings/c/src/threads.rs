//! Threads that work in a forked child too. A child has none of its parent's, and would wait for them for ever.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

/// Runs work that may use rayon's pool. That belongs to the first process to come here, so a child starts its own each time.
pub(crate) fn with_threads<T: Send>(
    work: impl FnOnce() -> tablewalk::Result<T> + Send,
) -> tablewalk::Result<T> {
    static OWNER: AtomicU32 = AtomicU32::new(0);
    let process = std::process::id();
    match OWNER.compare_exchange(0, process, Relaxed, Relaxed) {
        Err(owner) if owner != process => tablewalk::internal::on_new_pool(0, work),
        _ => work(),
    }
}

/// A table's small batch uses no other thread, and takes less time than asking which process this is.
pub(crate) fn for_batch(
    table: &tablewalk::Questions,
    answers: usize,
    work: impl FnOnce() -> tablewalk::Result<()> + Send,
) -> tablewalk::Result<()> {
    if table.is_stored() && answers <= tablewalk::internal::UNSHARED_ANSWERS {
        work()
    } else {
        with_threads(work)
    }
}
