//! The two parallel loops: over tables, and over the jobs of one table.

use std::collections::BTreeMap;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Condvar, Mutex, PoisonError};

use rayon::prelude::*;

use crate::sort::Sort;

/// Runs `worker` on each thread that is or becomes idle, up to `most` times.
///
/// Workers take their jobs from a shared counter, so each keeps one workspace however the
/// jobs fall, and jobs start in order.
pub(crate) fn on_idle_threads<T: Send>(most: usize, worker: impl Fn() -> T + Sync) -> Vec<T> {
    (0..rayon::current_num_threads().min(most)).into_par_iter().with_max_len(1).map(|_| worker()).collect()
}

/// Maps `items` in parallel, starting them in order and no more after one has failed.
///
/// Each thread takes a table of its own, so small boards keep all of them busy; a thread with
/// no table left helps with the tiles of another's.
pub(crate) fn each_table<I: Sync, T: Send, E: Send>(
    items: &[I],
    work: impl Fn(&I) -> Result<T, E> + Sync,
) -> Result<Vec<T>, E> {
    let next = AtomicUsize::new(0);
    let failed = AtomicBool::new(false);
    let worker = || {
        let indices = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
        let indices = indices.take_while(|&index| index < items.len() && !failed.load(Relaxed));
        indices
            .map(|index| (index, work(&items[index]).inspect_err(|_| failed.store(true, Relaxed))))
            .collect::<Vec<_>>()
    };
    let mut results = Vec::from_iter(on_idle_threads(items.len(), worker).into_iter().flatten());
    results.order_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}

struct Queue<T, C, E> {
    /// Taken by the thread that is consuming, so that it holds no lock while it waits for a disk.
    consume: Option<C>,
    /// The job whose result is due next, and later results that are ready.
    due: usize,
    early: BTreeMap<usize, T>,
    /// Results that have been consumed, for their memory.
    spare: Vec<T>,
    error: Option<E>,
    stopped: bool,
}

impl<T, C, E> Queue<T, C, E> {
    fn take_due(&mut self) -> Option<T> {
        self.early.remove(&self.due)
    }
}

/// Runs jobs `0..jobs` in parallel and consumes their results in order, holding at most `ahead` for each thread.
///
/// `produce` gets its thread's workspace and a result that has been consumed. It must not itself
/// wait on the thread pool.
pub(crate) fn in_order<S, T: Default + Send, E: Send>(
    (jobs, ahead): (usize, usize),
    workspace: impl Fn() -> S + Sync,
    produce: impl Fn(&mut S, usize, &mut T) -> Result<(), E> + Sync,
    consume: impl FnMut(&mut T) -> Result<(), E> + Send,
) -> Result<(), E> {
    let next = AtomicUsize::new(0);
    let moved_on = Condvar::new();
    let lead = ahead * rayon::current_num_threads();
    let consume = Some(consume);
    let early = BTreeMap::new();
    let spare = Vec::new();
    let shared = Mutex::new(Queue { consume, due: 0, early, spare, error: None, stopped: false });
    let lock = || shared.lock().unwrap_or_else(PoisonError::into_inner);
    let deliver = |job: usize, result: T| {
        let mut queue = lock();
        queue.early.insert(job, result);
        let Some(mut consume) = queue.consume.take() else { return Ok(()) };
        while let Some(mut result) = queue.take_due() {
            drop(queue);
            consume(&mut result)?;
            queue = lock();
            queue.spare.push(result);
            queue.due += 1;
            moved_on.notify_all();
        }
        queue.consume = Some(consume);
        Ok(())
    };
    on_idle_threads(jobs, || {
        // Neither an error nor a panic in a caller's code may leave the others waiting for this job.
        let _wake_the_others = OnDrop(|| {
            let mut queue = lock();
            queue.stopped |= queue.error.is_some() || std::thread::panicking();
            moved_on.notify_all();
        });
        let mut own = None;
        for job in std::iter::repeat_with(|| next.fetch_add(1, Relaxed)).take_while(|&job| job < jobs) {
            let too_early = |queue: &mut Queue<T, _, E>| job >= queue.due + lead && !queue.stopped;
            let mut queue = moved_on.wait_while(lock(), too_early).unwrap_or_else(PoisonError::into_inner);
            if queue.stopped {
                return;
            }
            let mut result = queue.spare.pop().unwrap_or_default();
            drop(queue);
            let produced = produce(own.get_or_insert_with(&workspace), job, &mut result);
            if let Err(error) = produced.and_then(|()| deliver(job, result)) {
                lock().error.get_or_insert(error);
                return;
            }
        }
    });
    lock().error.take().map_or(Ok(()), Err)
}

struct OnDrop<F: FnMut()>(F);

impl<F: FnMut()> Drop for OnDrop<F> {
    fn drop(&mut self) {
        (self.0)();
    }
}
