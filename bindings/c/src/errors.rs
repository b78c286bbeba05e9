//! Error codes, this thread's message, and the guard that keeps a panic on our side.

use std::cell::RefCell;
use std::ffi::{CString, c_char, c_int};
use std::panic::{AssertUnwindSafe, catch_unwind};

use tablewalk::Error;

/// It worked.
pub const TW_OK: c_int = 0;
/// A pointer is null or misaligned, or an array is longer than memory.
pub const TW_BAD_POINTER: c_int = 1;
/// A question or a part of the rules is wrong: a number off the board, a wall, an unknown piece, a bad map.
pub const TW_BAD_INPUT: c_int = 2;
/// There is no such file.
pub const TW_NOT_FOUND: c_int = 3;
/// A file cannot be read or written.
pub const TW_IO: c_int = 4;
/// The bytes are not a usable table: damaged, partial, newer, or no table at all.
pub const TW_BAD_TABLE: c_int = 5;
/// The work would not fit in memory or on the disk.
pub const TW_NO_ROOM: c_int = 6;
/// A bug in this library.
pub const TW_INTERNAL: c_int = 7;

thread_local! {
    static MESSAGE: RefCell<CString> = RefCell::default();
}

/// The message of this thread's last error, or "". It lasts until this thread's next error.
#[unsafe(no_mangle)]
pub extern "C" fn tw_last_error() -> *const c_char {
    MESSAGE.try_with(|message| message.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}

/// A code whose message has been recorded. It is this small so that a question's loop stays tight.
pub(crate) struct Failure(c_int);

pub(crate) type Outcome<T = ()> = Result<T, Failure>;

#[cold]
pub(crate) fn failure(code: c_int, message: impl std::fmt::Display) -> Failure {
    // While a thread ends there is nowhere to keep it, and the code still tells.
    MESSAGE.try_with(|kept| kept.replace(c_string(&message.to_string()))).ok();
    Failure(code)
}

pub(crate) fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\\0")).unwrap_or_default()
}

impl From<Error> for Failure {
    #[cold]
    fn from(error: Error) -> Self {
        let code = match error.without_file() {
            Error::NotFound { .. } => TW_NOT_FOUND,
            Error::Io { .. } | Error::WouldOverwrite { .. } => TW_IO,
            Error::NoRoom { .. } => TW_NO_ROOM,
            Error::NotATable
            | Error::Damaged { .. }
            | Error::NewerFormat { .. }
            | Error::NewerKind { .. }
            | Error::Partial { .. } => TW_BAD_TABLE,
            _ => TW_BAD_INPUT,
        };
        match &error {
            // The library's remedy is an option that this interface does not have.
            Error::WouldOverwrite { path, what, .. } => failure(
                code,
                format_args!(
                    "{} is {what}, so it is left alone; choose another path, or remove that file",
                    path.display()
                ),
            ),
            _ => failure(code, error),
        }
    }
}

/// The body of every function that can fail.
#[inline(always)]
pub(crate) fn guarded(work: impl FnOnce() -> Outcome) -> c_int {
    match catch_unwind(AssertUnwindSafe(work)) {
        Ok(Ok(())) => TW_OK,
        Ok(Err(Failure(code))) => code,
        Err(_) => failure(TW_INTERNAL, "tablewalk panicked; please report this, with what it printed").0,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_becomes_a_code() {
        assert_eq!(guarded(|| panic!("a bug")), TW_INTERNAL);
        assert!(MESSAGE.with_borrow(|message| message.to_string_lossy().contains("panicked")));
    }
}
