//! Fields. `include/tablewalk_field.h` reads their arrays inline.

use std::ffi::c_int;
use std::mem::MaybeUninit;

use tablewalk::{AnyField, Questions};

use crate::errors::{Outcome, guarded};
use crate::pointers::{given, hand_over, items, room};
use crate::questions::{TW_NONE, or_infinity};
use crate::table::Table;

/// It starts as the header's `struct tw_field` does. The pointers are into `field`, whose arrays never move.
#[repr(C)]
pub struct Field {
    addresses: *const u32,
    blocks: *const [i64; 2],
    offsets: *const u16,
    inline_states: u32,
    field: AnyField,
}

/// Opens the field of the nearest of `count` goals, for tw_field_level. That takes a small part of a search's time,
/// and for one goal a small part of an array's memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_field_open(
    table: Option<&Table>,
    goals: *const u32,
    count: usize,
    field: Option<&mut MaybeUninit<*mut Field>>,
) -> c_int {
    // SAFETY: the header's contract for arrays.
    opened(table, field, |table| Ok(table.field(unsafe { items(goals, count, "goals") }?)?))
}

/// Opens a field in which each goal starts at its own value, so that it gives the least of distance plus value. That takes one
/// search, however many goals there are. A value of INFINITY leaves its goal out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_field_open_with_values(
    table: Option<&Table>,
    goals: *const u32,
    values: *const f64,
    count: usize,
    field: Option<&mut MaybeUninit<*mut Field>>,
) -> c_int {
    // SAFETY: the header's contract for arrays.
    opened(table, field, |table| unsafe {
        Ok(table.field_with_values(items(goals, count, "goals")?, items(values, count, "values")?)?)
    })
}

fn opened(
    table: Option<&Table>,
    place: Option<&mut MaybeUninit<*mut Field>>,
    open: impl FnOnce(&Questions) -> Outcome<AnyField>,
) -> c_int {
    let make = || {
        let field = open(&given(table, "table")?.answerer)?;
        let (addresses, blocks, offsets) = field.folded().unwrap_or_default();
        let (inline_states, offsets) = (addresses.len() as u32, offsets.as_ptr().cast());
        Ok(Box::into_raw(Box::new(Field {
            addresses: addresses.as_ptr(),
            blocks: blocks.as_ptr(),
            offsets,
            inline_states,
            field,
        })))
    };
    guarded(|| hand_over(place, "field", make))
}

/// tw_field_level as a function that can be linked to, from a language that cannot include this header.
#[unsafe(no_mangle)]
pub extern "C" fn tw_field_look_up(field: Option<&Field>, state: u32) -> i64 {
    field.map_or(AnyField::NO_PATH, |field| field.field.level(state))
}

/// What a level of 1 stands for: a distance is a level times this. It is NAN for a null pointer.
#[unsafe(no_mangle)]
pub extern "C" fn tw_field_unit(field: Option<&Field>) -> f64 {
    field.map_or(f64::NAN, |field| field.field.unit().to_f64())
}

/// A state's distance, rounded as tw_distance rounds it. It is INFINITY where the level is TW_NO_PATH.
#[unsafe(no_mangle)]
pub extern "C" fn tw_field_distance(field: Option<&Field>, state: u32) -> f64 {
    or_infinity(field.and_then(|field| field.field.distance(state)))
}

/// How many states it has: its table's `states`.
#[unsafe(no_mangle)]
pub extern "C" fn tw_field_states(field: Option<&Field>) -> u32 {
    field.map_or(0, |field| field.field.numbering().states())
}

/// The whole field: the distance from every state, with INFINITY on walls. `count` must be tw_field_states.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_field_distances(
    field: Option<&Field>,
    distances: *mut f64,
    count: usize,
) -> c_int {
    guarded(|| {
        // SAFETY: the header's contract for arrays.
        Ok(given(field, "field")?.field.distances_into(unsafe { room(distances, count, "distances") }?)?)
    })
}

/// Which of the field's goals is nearest from each `from[i]`: its index, the first in a tie, or TW_NONE.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_field_nearest(
    field: Option<&Field>,
    from: *const u32,
    count: usize,
    nearest: *mut u32,
) -> c_int {
    guarded(|| {
        // SAFETY: the header's contract for arrays.
        let (from, nearest) = unsafe { (items(from, count, "from")?, room(nearest, count, "nearest")?) };
        let field = &given(field, "field")?.field;
        for (&start, slot) in from.iter().zip(nearest) {
            *slot = field.nearest(start)?.map_or(TW_NONE, |index| index as u32);
        }
        Ok(())
    })
}

/// As tw_next, towards the field's goal that is nearest. With values, a start stays put where no move does better.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_field_next(
    field: Option<&Field>,
    from: *const u32,
    count: usize,
    next: *mut u32,
) -> c_int {
    guarded(|| {
        // SAFETY: the header's contract for arrays.
        let (from, next) = unsafe { (items(from, count, "from")?, room(next, count, "next")?) };
        Ok(given(field, "field")?.field.next_into(from, next)?)
    })
}

/// Null is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn tw_field_close(field: Option<Box<Field>>) {
    drop(field);
}
