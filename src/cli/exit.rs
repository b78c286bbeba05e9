//! From an error to a message and an exit status.

use std::io;
use std::process::ExitCode;

use tablewalk::Error;

use super::failure::Usage;
use super::output::{explained, note};

/// Reports an error. A reader that has closed the pipe has simply seen enough.
pub fn exit_for(error: &anyhow::Error) -> ExitCode {
    let cause = match error.downcast_ref() {
        Some(Error::Io { cause, .. }) => Some(cause),
        _ => error.downcast_ref::<io::Error>(),
    };
    if cause.is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    note(format_args!("error: {}", explained(error)));
    let bad_value = matches!(
        error.downcast_ref().map(Error::without_file),
        Some(
            Error::Invalid { .. }
                | Error::Unsupported { .. }
                | Error::OffBoard { .. }
                | Error::Wall { .. }
                | Error::InList { .. }
                | Error::Options { .. }
        )
    );
    ExitCode::from(if bad_value || error.is::<Usage>() { 2 } else { 1 })
}
