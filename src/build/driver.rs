//! The two parallel loops: over tables, and over the jobs of one table.

use std::collections::BTreeMap;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Condvar, Mutex, PoisonError};

use rayon::prelude::*;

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
    let (next, failed) = (AtomicUsize::new(0), AtomicBool::new(false));
    let worker = || {
        let indices = std::iter::repeat_with(|| next.fetch_add(1, Relaxed));
        let indices = indices.take_while(|&index| index < items.len() && !failed.load(Relaxed));
        indices
            .map(|index| (index, work(&items[index]).inspect_err(|_| failed.store(true, Relaxed))))
            .collect::<Vec<_>>()
    };
    let results: BTreeMap<usize, _> = on_idle_threads(items.len(), worker).into_iter().flatten().collect();
    results.into_values().collect()
}

struct Queue<T, C, E> {
    consume: C,
    /// The job whose result is due next, and later results that are ready.
    due: usize,
    early: BTreeMap<usize, T>,
    /// Results that have been consumed, for their memory.
    spare: Vec<T>,
    error: Option<E>,
    stopped: bool,
}

/// Runs jobs `0..jobs` in parallel and consumes their results in order, holding few at a time.
///
/// `produce` gets its thread's workspace and a used result to overwrite. It must not itself
/// wait on the thread pool.
pub fn in_order<S, T: Default + Send, E: Send>(
    jobs: usize,
    workspace: impl Fn() -> S + Sync,
    produce: impl Fn(&mut S, usize, &mut T) -> Result<(), E> + Sync,
    consume: impl FnMut(&T) -> Result<(), E> + Send,
) -> Result<(), E> {
    let (next, moved_on, lead) = (AtomicUsize::new(0), Condvar::new(), 2 * rayon::current_num_threads());
    let queue =
        Queue { consume, due: 0, early: BTreeMap::new(), spare: Vec::new(), error: None, stopped: false };
    let shared = Mutex::new(queue);
    let lock = || shared.lock().unwrap_or_else(PoisonError::into_inner);
    on_idle_threads(jobs, || {
        // A panic in a caller's code must not leave the others waiting for its job.
        let _wake_the_others = OnDrop(|| {
            lock().stopped |= std::thread::panicking();
            moved_on.notify_all();
        });
        let mut own = None;
        loop {
            let job = next.fetch_add(1, Relaxed);
            let too_early =
                |queue: &mut Queue<T, _, E>| job < jobs && job >= queue.due + lead && !queue.stopped;
            let mut queue = moved_on.wait_while(lock(), too_early).unwrap_or_else(PoisonError::into_inner);
            if job >= jobs || queue.stopped {
                return;
            }
            let mut result = queue.spare.pop().unwrap_or_default();
            drop(queue);
            let produced = produce(own.get_or_insert_with(&workspace), job, &mut result);
            let mut queue = lock();
            if let Err(error) = produced.and_then(|()| queue.deliver(job, result)) {
                queue.stopped = true;
                queue.error.get_or_insert(error);
            }
            moved_on.notify_all();
        }
    });
    lock().error.take().map_or(Ok(()), Err)
}

impl<T, C: FnMut(&T) -> Result<(), E>, E> Queue<T, C, E> {
    fn deliver(&mut self, job: usize, result: T) -> Result<(), E> {
        self.early.insert(job, result);
        while let Some(result) = self.early.remove(&self.due) {
            (self.consume)(&result)?;
            self.spare.push(result);
            self.due += 1;
        }
        Ok(())
    }
}

struct OnDrop<F: FnMut()>(F);

impl<F: FnMut()> Drop for OnDrop<F> {
    fn drop(&mut self) {
        (self.0)();
    }
}
