//! A walk allocates nothing.
#![allow(unsafe_code, reason = "counting allocations takes an allocator")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use tablewalk::Builder;

use crate::cases::open;

thread_local!(static ALLOCATIONS: Cell<usize> = const { Cell::new(0) });

struct Counting;

// SAFETY: both calls are passed straight to the system's allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller keeps the contract of `alloc`.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the caller keeps the contract of `dealloc`.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

#[test]
fn a_walk_allocates_nothing() {
    for (piece, moves) in [("grid4", 78), ("rook", 2)] {
        let table = Builder::new().to_table(&open(piece, 40, 40)).unwrap();
        let before = ALLOCATIONS.get();
        let steps = table.walk((0, 0), (39, 39)).unwrap().unwrap().flatten().count();
        assert_eq!((steps, ALLOCATIONS.get()), (moves, before));
    }
}
