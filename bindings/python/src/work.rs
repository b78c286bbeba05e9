//! Long work: off the interpreter lock, on threads that survive a fork, and stopped by Ctrl-C.

use std::ops::ControlFlow;
use std::panic::AssertUnwindSafe;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use tablewalk::{Builder, Questions};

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

/// What a worker and its watcher tell each other.
#[derive(Default)]
struct Shared {
    done: AtomicU64,
    total: AtomicU64,
    reports: AtomicU64,
    is_cancelled: AtomicBool,
    has_ended: AtomicBool,
}

/// Runs `work` on other threads, while this one calls `progress` and watches for signals.
///
/// Planning cannot be stopped, so it is left to end by itself. It has no file until its second report.
pub fn watched<T: Send + 'static>(
    py: Python<'_>,
    progress: Option<Bound<'_, PyAny>>,
    work: impl FnOnce(Builder<'_>) -> tablewalk::Result<T> + Send + 'static,
) -> PyResult<T> {
    let shared = Arc::new(Shared::default());
    let (pool, watcher, theirs) = (pool(py)?, std::thread::current(), shared.clone());
    let worker = std::thread::Builder::new().spawn(move || {
        let builder = Builder::new().on_progress_or_cancel(|now| {
            theirs.total.store(now.pairs_total, SeqCst);
            theirs.done.store(now.pairs_done, SeqCst);
            theirs.reports.fetch_add(1, SeqCst);
            if theirs.is_cancelled.load(SeqCst) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        let outcome = pool.install(|| work(builder));
        theirs.has_ended.store(true, SeqCst);
        watcher.unpark();
        outcome
    })?;
    let report = || match (&progress, shared.done.load(SeqCst)) {
        (Some(progress), done @ 1..) => progress.call1((done, shared.total.load(SeqCst))).map(drop),
        _ => Ok(()),
    };
    let mut watching = Ok(());
    while watching.is_ok() && !shared.has_ended.load(SeqCst) && !worker.is_finished() {
        py.detach(|| std::thread::park_timeout(POLL));
        watching = py.check_signals().and_then(|()| report());
    }
    shared.is_cancelled.store(watching.is_err(), SeqCst);
    if shared.reports.load(SeqCst) < 2 {
        std::mem::replace(&mut watching, Ok(()))?;
    }
    let outcome = py.detach(|| worker.join()).unwrap_or_else(|panic| std::panic::resume_unwind(panic));
    watching?;
    let value = outcome.or_raise()?;
    report().map(|()| value)
}

/// Runs a batch of searches on other threads, while this one watches for signals. It ends between two searches.
pub fn searching<T: Send>(
    py: Python<'_>,
    search: &Questions,
    work: impl FnOnce(&Questions) -> tablewalk::Result<T> + Send,
) -> PyResult<T> {
    let (stop, outcome, watcher) =
        (Arc::new(AtomicBool::new(false)), Mutex::new(None), std::thread::current());
    let (search, lock) =
        (search.until(stop.clone()), || outcome.lock().unwrap_or_else(PoisonError::into_inner));
    let mut watching = Ok(());
    pool(py)?.in_place_scope(|scope| {
        scope.spawn(|_| {
            let ended = std::panic::catch_unwind(AssertUnwindSafe(|| work(&search)));
            *lock() = Some(ended);
            watcher.unpark();
        });
        while lock().is_none() {
            py.detach(|| std::thread::park_timeout(POLL));
            watching = std::mem::replace(&mut watching, Ok(())).and_then(|()| py.check_signals());
            stop.store(watching.is_err(), SeqCst);
        }
    });
    let ended = lock().take().unwrap_or(Ok(Err(tablewalk::Error::Cancelled)));
    watching.and(ended.unwrap_or_else(|panic| std::panic::resume_unwind(panic)).or_raise())
}
