//! Many distances at once. Large batches use all cores.

use std::ffi::c_int;
use std::mem::MaybeUninit;

use tablewalk::Cost;

use crate::errors::guarded;
use crate::pointers::{fill, given, items, room};
use crate::table::Table;
use crate::threads::for_batch;

/// One of the nearest of a list.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Near {
    /// The index in the list that was given.
    pub index: usize,
    pub distance: f64,
}

/// A square or a node that is within reach.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct Reached {
    pub goal: u32,
    pub distance: f64,
}

/// The distance from each `from[i]` to `to[i]`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_distances(
    table: Option<&Table>,
    from: *const u32,
    to: *const u32,
    count: usize,
    distances: *mut f64,
) -> c_int {
    guarded(|| {
        // SAFETY: the header's contract for arrays.
        let (from, to, out) = unsafe {
            (items(from, count, "from")?, items(to, count, "to")?, room(distances, count, "distances")?)
        };
        let table = given(table, "table")?;
        Ok(for_batch(&table.answerer, count, || table.answerer.pairs_into(from, to, out))?)
    })
}

/// The distance from each `from[i]` to each `to[j]`, in `distances[i * to_count + j]`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_matrix(
    table: Option<&Table>,
    from: *const u32,
    from_count: usize,
    to: *const u32,
    to_count: usize,
    distances: *mut f64,
) -> c_int {
    guarded(|| {
        let cells = from_count.saturating_mul(to_count);
        // SAFETY: the header's contract for arrays.
        let (from, to, out) = unsafe {
            (
                items(from, from_count, "from")?,
                items(to, to_count, "to")?,
                room(distances, cells, "distances")?,
            )
        };
        let table = given(table, "table")?;
        Ok(for_batch(&table.answerer, cells, || table.answerer.matrix_into(from, to, out))?)
    })
}

/// The distance from every state to a goal, with INFINITY on walls. `count` must be the table's `states`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_distances_to(
    table: Option<&Table>,
    to: u32,
    distances: *mut f64,
    count: usize,
) -> c_int {
    guarded(|| {
        // SAFETY: the header's contract for arrays.
        Ok(given(table, "table")?
            .answerer
            .distances_to_into(to, unsafe { room(distances, count, "distances") }?)?)
    })
}

/// The distance from a state to every goal, with INFINITY on walls. `count` must be the table's `goals`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_distances_from(
    table: Option<&Table>,
    from: u32,
    distances: *mut f64,
    count: usize,
) -> c_int {
    guarded(|| {
        Ok(given(table, "table")?
            .answerer
            // SAFETY: the header's contract for arrays.
            .distances_from_into(from, unsafe { room(distances, count, "distances") }?)?)
    })
}

/// The state after each `from[i]` on its path to `to[i]`. At the goal, or with no path, that is the start itself.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_next(
    table: Option<&Table>,
    from: *const u32,
    to: *const u32,
    count: usize,
    next: *mut u32,
) -> c_int {
    guarded(|| {
        // SAFETY: the header's contract for arrays.
        let (from, to, next) =
            unsafe { (items(from, count, "from")?, items(to, count, "to")?, room(next, count, "next")?) };
        let table = &given(table, "table")?.answerer;
        Ok(for_batch(table, 0, || table.next_into(from, to, next))?)
    })
}

/// Each goal that is at most `limit` from a state, nearest first. `*count` counts them even past `capacity`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_within(
    table: Option<&Table>,
    from: u32,
    limit: f64,
    reached: *mut Reached,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> c_int {
    // SAFETY: the same contract.
    unsafe { tw_within_blocked(table, from, limit, std::ptr::null(), 0, reached, capacity, count) }
}

/// As tw_within, with some squares or nodes closed as by tw_changed: a unit's range among its enemies.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_within_blocked(
    table: Option<&Table>,
    from: u32,
    limit: f64,
    blocked: *const u32,
    blocked_count: usize,
    reached: *mut Reached,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> c_int {
    guarded(|| {
        // SAFETY: the header's contract for arrays.
        let (blocked, out) =
            unsafe { (items(blocked, blocked_count, "blocked")?, room(reached, capacity, "reached")?) };
        let (table, count) = (&given(table, "table")?.answerer, given(count, "count")?);
        let found = table.within_blocked(from, limit, blocked)?;
        count.write(fill(
            out,
            found.into_iter().map(|(goal, distance)| Reached { goal, distance: distance.to_f64() }),
        ));
        Ok(())
    })
}

/// The `k` goals that are nearest from a state, nearest first. Those with no path are left out, so `*found`
/// may be less than `k`. Ties go to the earlier.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_nearest_goals(
    table: Option<&Table>,
    from: u32,
    to: *const u32,
    count: usize,
    nearest: *mut Near,
    k: usize,
    found: Option<&mut MaybeUninit<usize>>,
) -> c_int {
    guarded(|| {
        // SAFETY: the header's contract for arrays.
        let (to, out) = unsafe { (items(to, count, "to")?, room(nearest, k, "nearest")?) };
        given(found, "found")?
            .write(fill_nearest(out, given(table, "table")?.answerer.nearest_goals(from, to, k)?));
        Ok(())
    })
}

/// Finds the `k` states from which a goal is nearest: which robots to send.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_nearest_starts(
    table: Option<&Table>,
    from: *const u32,
    count: usize,
    to: u32,
    nearest: *mut Near,
    k: usize,
    found: Option<&mut MaybeUninit<usize>>,
) -> c_int {
    guarded(|| {
        // SAFETY: the header's contract for arrays.
        let (from, out) = unsafe { (items(from, count, "from")?, room(nearest, k, "nearest")?) };
        given(found, "found")?
            .write(fill_nearest(out, given(table, "table")?.answerer.nearest_starts(from, to, k)?));
        Ok(())
    })
}

fn fill_nearest(out: &mut [Near], found: Vec<(usize, Cost)>) -> usize {
    fill(out, found.into_iter().map(|(index, distance)| Near { index, distance: distance.to_f64() }))
}
