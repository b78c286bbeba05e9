//! From names to numbers, and back.

use std::ffi::{c_char, c_int};
use std::mem::MaybeUninit;

use tablewalk::AnyStep;

use crate::errors::{Outcome, TW_BAD_INPUT, c_string, failure, guarded};
use crate::pointers::{fill, given, room, text};
use crate::questions::Move;
use crate::table::Table;

/// Copies text as snprintf does, and returns its whole length.
fn print(found: &str, room: &mut [u8]) -> usize {
    let length = fill(room, c_string(found).as_bytes_with_nul().iter().copied()) - 1;
    room.last_mut().into_iter().for_each(|last| *last = 0);
    length
}

/// A goal by its name: a node's, or a square's, as "3,4", "e2" or a symbol that stood once on its map.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_find(
    table: Option<&Table>,
    name: *const c_char,
    goal: Option<&mut MaybeUninit<u32>>,
) -> c_int {
    guarded(|| {
        // SAFETY: the header's contract for text.
        given(goal, "goal")?.write(given(table, "table")?.answerer.find(unsafe { text(name, "name") }?)?);
        Ok(())
    })
}

/// A start by its name. With headings that is a pose, as "3,4,E", or a square in its best heading.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_find_start(
    table: Option<&Table>,
    name: *const c_char,
    start: Option<&mut MaybeUninit<u32>>,
) -> c_int {
    guarded(|| {
        // SAFETY: the header's contract for text.
        given(start, "start")?
            .write(given(table, "table")?.answerer.find_start(unsafe { text(name, "name") }?)?);
        Ok(())
    })
}

/// A point of a map in metres.
#[repr(C)]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

/// The square that holds a point, on floor 0 of a table whose rules have "metres". It may be a wall.
#[unsafe(no_mangle)]
pub extern "C" fn tw_square_at(
    table: Option<&Table>,
    point: Point,
    square: Option<&mut MaybeUninit<u32>>,
) -> c_int {
    guarded(|| {
        let table = &given(table, "table")?.answerer;
        given(square, "square")?.write(table.numbering().goal(table.square_at(point.x, point.y)?)?);
        Ok(())
    })
}

/// The centre of a square of such a table.
#[unsafe(no_mangle)]
pub extern "C" fn tw_point_of(
    table: Option<&Table>,
    square: u32,
    point: Option<&mut MaybeUninit<Point>>,
) -> c_int {
    guarded(|| {
        let table = &given(table, "table")?.answerer;
        let (x, y) = table.point_of(table.numbering().square(square).unwrap_or_default())?;
        given(point, "point")?.write(Point { x, y });
        Ok(())
    })
}

/// The name of a node or a square, never a pose, cut short to fit as by snprintf. `*length` is the whole name's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_name(
    table: Option<&Table>,
    goal: u32,
    name: *mut c_char,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> c_int {
    guarded(|| {
        // SAFETY: the header's contract for arrays.
        let room = unsafe { room(name.cast::<u8>(), capacity, "name") }?;
        given(length, "length")?.write(print(&given(table, "table")?.answerer.name(goal)?, room));
        Ok(())
    })
}

/// Writes the name of a move of this table, such as "CW" or "UR3". In a graph, it is the node that the move leads to.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tw_move_name(
    table: Option<&Table>,
    made: Move,
    name: *mut c_char,
    capacity: usize,
    length: Option<&mut MaybeUninit<usize>>,
) -> c_int {
    guarded(|| {
        // SAFETY: the header's contract for arrays.
        let room = unsafe { room(name.cast::<u8>(), capacity, "name") }?;
        given(length, "length")?.write(print(&move_name(given(table, "table")?, made)?, room));
        Ok(())
    })
}

fn move_name(Table { answerer: table, .. }: &Table, Move { to, index, hops }: Move) -> Outcome<String> {
    let Some(piece) = table.piece() else { return Ok(table.name(to)?) };
    if to >= table.numbering().states() {
        return Err(failure(TW_BAD_INPUT, "this move ends on no square; test for TW_NONE first"));
    }
    let mut step = AnyStep::default();
    (step.to, step.index, step.hops) = (to, index, hops);
    Ok(table.numbering().step(piece, step).to_string())
}
