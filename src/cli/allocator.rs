//! Running out of memory as an error like any other, where Rust would abort and leave unfinished files.
//!
//! The library refuses beforehand what it can foresee. This is for the rest, such as the stacks of
//! threads under `ulimit -v`.
#![allow(unsafe_code, reason = "an allocator cannot be written without it")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering};

use tablewalk::internal::abandon_all;

#[global_allocator]
static ALLOCATOR: OrExit = OrExit;

struct OrExit;

/// glibc reserves 64 MB of address space for each thread's arena, and `ulimit -v` counts all of that.
pub fn share_one_arena_under_a_limit() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    if rustix::process::getrlimit(rustix::process::Resource::As).current.is_some() {
        // SAFETY: it only sets a number, and no other thread has started.
        unsafe { libc::mallopt(libc::M_ARENA_MAX, 1) };
    }
}

// SAFETY: each method hands its arguments to the system's allocator, and returns its result or not at all.
unsafe impl GlobalAlloc for OrExit {
    #[inline]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: the caller's promises are the same.
        or_exit(unsafe { System.alloc(layout) })
    }

    #[inline]
    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        or_exit(unsafe { System.alloc_zeroed(layout) })
    }

    #[inline]
    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        // SAFETY: as above.
        or_exit(unsafe { System.realloc(memory, layout, new_size) })
    }

    #[inline]
    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        // SAFETY: as above.
        unsafe { System.dealloc(memory, layout) }
    }
}

#[inline]
fn or_exit(memory: *mut u8) -> *mut u8 {
    if memory.is_null() {
        exit();
    }
    memory
}

#[cold]
fn exit() -> ! {
    static IS_EXITING: AtomicBool = AtomicBool::new(false);
    if IS_EXITING.swap(true, Ordering::Relaxed) {
        // The first thread to fail is tidying up, unless this is that thread failing again.
        std::thread::sleep(std::time::Duration::from_secs(10));
    } else {
        drop(
            std::io::stderr()
                .write_all(b"error: out of memory; use fewer threads, a smaller board, or a higher limit\n"),
        );
        abandon_all(|| std::process::exit(1));
    }
    std::process::exit(1)
}
