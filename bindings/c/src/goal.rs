//! Many questions about one goal.

use std::ffi::c_int;
use std::mem::MaybeUninit;
use std::sync::Arc;

use tablewalk::{Answerer, AnyField, AnyGoal};

use crate::errors::guarded;
use crate::pointers::{given, hand_over};
use crate::questions::{Move, or_infinity};
use crate::table::Table;

/// One goal of a table, looked up once for any number of starts.
pub struct Goal {
    way: Way,
    /// What `way` borrows from, or asks.
    answerer: Arc<dyn Answerer>,
}

enum Way {
    Stored(AnyGoal<'static>),
    Searched(AnyField),
}

/// Looks a goal up. That takes about as long as a few distances, and a few hundred bytes.
#[unsafe(no_mangle)]
pub extern "C" fn tw_goal_open(
    table: Option<&Table>,
    to: u32,
    goal: Option<&mut MaybeUninit<*mut Goal>>,
) -> c_int {
    let open = || {
        let Table { answerer, stored } = given(table, "table")?;
        let way = match stored {
            // SAFETY: the `Arc` is kept beside the borrow, and its contents never move.
            Some(table) => Way::Stored(unsafe { &*Arc::as_ptr(table) }.goal(to)?),
            None => Way::Searched(answerer.field(&[to])?),
        };
        Ok(Box::into_raw(Box::new(Goal { way, answerer: answerer.clone() })))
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
        let (distance, Goal { way, answerer }) = (given(distance, "distance")?, given(goal, "goal")?);
        distance.write(or_infinity(match way {
            Way::Stored(goal) => goal.distance(from)?,
            Way::Searched(field) => {
                answerer.check(field.numbering().goal_at(from)).map(|()| field.distance(from))?
            }
        }));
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
        let (next, Goal { way, answerer }) = (given(next, "next")?, given(goal, "goal")?);
        let step = match way {
            Way::Stored(goal) => goal.next_move(from),
            Way::Searched(field) => answerer.next_move(from, field.goals()[0]),
        };
        next.write(step?.into());
        Ok(())
    })
}

/// Null is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn tw_goal_close(goal: Option<Box<Goal>>) {
    drop(goal);
}
