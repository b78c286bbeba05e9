//! Fields. `include/tablewalk_field.h` reads their arrays inline.

use std::ffi::c_int;
use std::mem::MaybeUninit;

use tablewalk::{AnyField, Questions};

use crate::errors::guarded;
use crate::pointers::{given, hand_over, items, room};
use crate::questions::or_infinity;
use crate::table::Table;

/// It starts as the header's `struct tw_field` does. The pointers are into `field`, whose arrays never move.
#[repr(C)]
pub struct Field {
    addresses: *const u32,
    blocks: *const [i64; 2],
    offsets: *const u16,
    inline_states: u32,
    field: AnyField,
    answerer: Questions,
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
    let open = || {
        let answerer = given(table, "table")?.answerer.clone();
        // SAFETY: the header's contract for arrays.
        let field = answerer.field(unsafe { items(goals, count, "goals") }?)?;
        let (addresses, blocks, offsets) = field.folded().unwrap_or_default();
        Ok(Box::into_raw(Box::new(Field {
            addresses: addresses.as_ptr(),
            blocks: blocks.as_ptr(),
            offsets: offsets.as_ptr().cast(),
            inline_states: addresses.len() as u32,
            field,
            answerer,
        })))
    };
    guarded(|| hand_over(field, "field", open))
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

/// As tw_next, towards the first of the field's goals that is nearest.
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
        let Field { field, answerer, .. } = given(field, "field")?;
        Ok(field.next_into(answerer, from, next)?)
    })
}

/// Null is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn tw_field_close(field: Option<Box<Field>>) {
    drop(field);
}
