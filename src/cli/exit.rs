//! From an error to a message and an exit status.

use std::io;
use std::process::ExitCode;

use tablewalk::Error;

use super::failure::Usage;
use super::output::note;

/// Reports an error. A reader that has closed the pipe has simply seen enough.
pub fn exit_for(error: &anyhow::Error) -> ExitCode {
    if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    note(format_args!("error: {error:#}"));
    let bad_value = matches!(
        error.downcast_ref(),
        Some(Error::Invalid { .. } | Error::Unsupported { .. } | Error::OffBoard { .. } | Error::Wall { .. })
    );
    ExitCode::from(if bad_value || error.is::<Usage>() { 2 } else { 1 })
}
