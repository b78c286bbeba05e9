//! Many questions about one goal.

use std::ffi::c_int;
use std::mem::MaybeUninit;
use std::sync::Arc;

use tablewalk::{AnyGoal, Questions};

use crate::errors::guarded;
use crate::pointers::{given, hand_over};
use crate::questions::{Move, or_infinity};
use crate::table::Table;

/// One goal of a table, looked up once for any number of starts.
pub struct Goal {
    goal: AnyGoal<'static>,
    /// What `goal` borrows from. It is dropped last.
    _answerer: Arc<Questions>,
}

/// Looks a goal up. That takes about as long as a few distances, and a few hundred bytes.
#[unsafe(no_mangle)]
pub extern "C" fn tw_goal_open(
    table: Option<&Table>,
    to: u32,
    goal: Option<&mut MaybeUninit<*mut Goal>>,
) -> c_int {
    let open = || {
        let answerer = Arc::new(given(table, "table")?.answerer.clone());
        // SAFETY: the `Arc` is kept beside the borrow, and its contents never move.
        let goal = unsafe { &*Arc::as_ptr(&answerer) }.goal(to)?;
        Ok(Box::into_raw(Box::new(Goal { goal, _answerer: answerer })))
    };
    guarded(|| hand_over(goal, "goal", open))
}

/// As tw_distance.
#[unsafe(no_mangle)]
pub extern "C" fn tw_goal_distance(
    goal: Option<&Goal>,
    from: u32,
    distance: Option<&mut MaybeUninit<f64>>,
) -> c_int {
    guarded(|| {
        given(distance, "distance")?.write(or_infinity(given(goal, "goal")?.goal.distance(from)?));
        Ok(())
    })
}

/// As tw_next_move.
#[unsafe(no_mangle)]
pub extern "C" fn tw_goal_next_move(
    goal: Option<&Goal>,
    from: u32,
    next: Option<&mut MaybeUninit<Move>>,
) -> c_int {
    guarded(|| {
        given(next, "next")?.write(given(goal, "goal")?.goal.next_move(from)?.into());
        Ok(())
    })
}

/// Null is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn tw_goal_close(goal: Option<Box<Goal>>) {
    drop(goal);
}
