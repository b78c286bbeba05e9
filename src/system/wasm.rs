//! WebAssembly with no operating system: one memory of 32-bit addresses, no disk and no clock.

use std::path::Path;

/// Only the allocator knows what has been freed, and only the host how far memory may grow. So both are asked for `wanted`, then
/// for half of it, and so on. What they grant stays in the module, for the job to use.
///
/// Each amount must be granted three times over, since an estimate can be half the truth, a list that grows is copied, and
/// running out would end the module.
pub(crate) fn available_memory(wanted: u64) -> Option<u64> {
    const MOST: u64 = 1 << 30;
    let is_granted = |&bytes: &u64| {
        let mut trials = [const { Vec::<u8>::new() }; 3];
        trials.iter_mut().all(|trial| std::hint::black_box(trial).try_reserve_exact(bytes as usize).is_ok())
    };
    if wanted > MOST {
        Some(MOST)
    } else {
        (0..u64::BITS).map(|halvings| wanted >> halvings).find(is_granted)
    }
}

pub(crate) fn free_space(_: &Path) -> Option<u64> {
    None
}

/// What `work` returns, and 0 seconds.
pub(crate) fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    (work(), 0.0)
}
