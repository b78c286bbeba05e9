//! Long work: off the interpreter lock, on threads that survive a fork, and stopped by Ctrl-C.

use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use tablewalk::Builder;

use crate::errors::OrRaise;

const MAX_THREADS: usize = tablewalk::internal::THREADS.most as usize;

const POLL: Duration = Duration::from_millis(50);

/// This process's threads. A forked child has none of its parent's, and would wait for them for ever.
///
/// The lock is only taken with the interpreter's, which a fork holds, so no child finds it held.
pub fn pool(_: Python<'_>) -> PyResult<&'static ThreadPool> {
    static POOL: Mutex<Option<(u32, &'static ThreadPool)>> = Mutex::new(None);
    let mut known = POOL.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, pool)) = known.filter(|&(process, _)| process == std::process::id()) {
        return Ok(pool);
    }
    let wanted = std::env::var("RAYON_NUM_THREADS").ok().and_then(|count| count.parse().ok()).unwrap_or(0);
    let pool = ThreadPoolBuilder::new()
        .num_threads(MAX_THREADS.min(wanted))
        .build()
        .map_err(|error| PyOSError::new_err(format!("cannot start threads: {error}")))?;
    Ok(known.insert((std::process::id(), Box::leak(pool.into()))).1)
}

/// Runs `work` on other threads, while this one calls `progress` and watches for signals.
pub fn watched<T: Send>(
    py: Python<'_>,
    progress: Option<Bound<'_, PyAny>>,
    work: impl FnOnce(Builder<'_>) -> tablewalk::Result<T> + Send,
) -> PyResult<T> {
    let done = AtomicU64::new(0);
    let total = AtomicU64::new(0);
    let is_cancelled = AtomicBool::new(false);
    let has_ended = AtomicBool::new(false);
    let builder = Builder::new().on_progress_or_cancel(|now| {
        total.store(now.pairs_total, Relaxed);
        done.store(now.pairs_done, Relaxed);
        if is_cancelled.load(Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    let report = || match &progress {
        Some(progress) if done.load(Relaxed) > 0 => {
            progress.call1((done.load(Relaxed), total.load(Relaxed))).map(drop)
        }
        _ => Ok(()),
    };
    let pool = pool(py)?;
    let watcher = std::thread::current();
    std::thread::scope(|scope| {
        let worker = std::thread::Builder::new().spawn_scoped(scope, || {
            let outcome = pool.install(|| work(builder));
            has_ended.store(true, Relaxed);
            watcher.unpark();
            outcome
        })?;
        let mut watching = Ok(());
        while watching.is_ok() && !has_ended.load(Relaxed) && !worker.is_finished() {
            py.detach(|| std::thread::park_timeout(POLL));
            watching = py.check_signals().and_then(|()| report());
        }
        is_cancelled.store(watching.is_err(), Relaxed);
        let outcome = py.detach(|| worker.join()).unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        watching?;
        let value = outcome.or_raise()?;
        report().map(|()| value)
    })
}
