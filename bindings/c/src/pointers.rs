//! From a caller's pointers to Rust's references. Whatever can be checked is checked here.

use std::ffi::{CStr, c_char};
use std::mem::MaybeUninit;
use std::path::Path;
use std::ptr::NonNull;

use crate::errors::{Failure, Outcome, TW_BAD_INPUT, TW_BAD_POINTER, failure};

#[inline(always)]
pub(crate) fn given<T>(pointer: Option<T>, name: &str) -> Outcome<T> {
    pointer.ok_or_else(|| null_pointer(name))
}

#[cold]
#[inline(never)]
fn null_pointer(name: &str) -> Failure {
    failure(TW_BAD_POINTER, format_args!("`{name}` is a null pointer"))
}

/// Stores a new handle, or null if it cannot be made, so that the caller may close it either way.
pub(crate) fn hand_over<T>(
    place: Option<&mut MaybeUninit<*mut T>>,
    name: &str,
    make: impl FnOnce() -> Outcome<*mut T>,
) -> Outcome {
    let place = given(place, name)?.write(std::ptr::null_mut());
    make().map(|handle| *place = handle)
}

#[inline(always)]
fn checked<T>(first: *mut T, count: usize, name: &str) -> Outcome<*mut T> {
    if count == 0 {
        return Ok(NonNull::dangling().as_ptr());
    }
    given(NonNull::new(first), name)?;
    match first.is_aligned() && count <= isize::MAX as usize / size_of::<T>() {
        true => Ok(first),
        false => {
            Err(failure(TW_BAD_POINTER, format_args!("`{name}` is misaligned, or cannot have {count} items")))
        }
    }
}

/// # Safety
/// `first` is null or points to `count` items, which nothing changes during the call.
#[inline(always)]
pub(crate) unsafe fn items<'a, T>(first: *const T, count: usize, name: &str) -> Outcome<&'a [T]> {
    // SAFETY: it is aligned, not null and of a possible length; the rest is the caller's promise.
    Ok(unsafe { std::slice::from_raw_parts(checked(first.cast_mut(), count, name)?, count) })
}

/// # Safety
/// `first` is null or points to room for `count` items, which nothing else uses during the call.
/// They may be uninitialised, so each must be written before it is read.
#[inline(always)]
pub(crate) unsafe fn room<'a, T: Copy>(first: *mut T, count: usize, name: &str) -> Outcome<&'a mut [T]> {
    // SAFETY: as for `items`.
    Ok(unsafe { std::slice::from_raw_parts_mut(checked(first, count, name)?, count) })
}

/// Copies as many of `found` as there is room for, and counts them all.
pub(crate) fn fill<T>(room: &mut [T], found: impl ExactSizeIterator<Item = T>) -> usize {
    let count = found.len();
    room.iter_mut().zip(found).for_each(|(slot, item)| *slot = item);
    count
}

/// # Safety
/// `text` is null or ends with a zero byte.
unsafe fn bytes<'a>(text: *const c_char, name: &str) -> Outcome<&'a [u8]> {
    given(NonNull::new(text.cast_mut()), name)?;
    // SAFETY: it is not null; the rest is the caller's promise.
    Ok(unsafe { CStr::from_ptr(text) }.to_bytes())
}

/// # Safety
/// As for `bytes`.
pub(crate) unsafe fn text<'a>(text: *const c_char, name: &str) -> Outcome<&'a str> {
    // SAFETY: the same promise.
    str::from_utf8(unsafe { bytes(text, name) }?)
        .map_err(|_| failure(TW_BAD_INPUT, format_args!("`{name}` must be UTF-8")))
}

/// # Safety
/// As for `bytes`.
pub(crate) unsafe fn file<'a>(path: *const c_char, name: &str) -> Outcome<&'a Path> {
    #[cfg(unix)]
    // SAFETY: the same promise.
    let path = <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(unsafe { bytes(path, name) }?);
    #[cfg(not(unix))]
    // SAFETY: the same promise.
    let path = unsafe { text(path, name) }?;
    Ok(Path::new(path))
}
