//! From an error to a message and an exit status.

use std::path::Path;
use std::process::ExitCode;
use std::{fmt, io};

use tablewalk::Error;

use super::output::note;

/// A wrong call, which exits with 2.
#[derive(Debug)]
struct Usage(String);

impl fmt::Display for Usage {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}

impl std::error::Error for Usage {}

pub fn usage(message: impl Into<String>) -> anyhow::Error {
    Usage(message.into()).into()
}

/// For `map_err`: names the file that an error is about, where its message does not.
pub fn in_file(path: &Path) -> impl Fn(Error) -> anyhow::Error {
    move |error| match error {
        Error::NotFound { .. } | Error::Io { .. } | Error::OffBoard { .. } | Error::Wall { .. } => {
            error.into()
        }
        _ if path == "-" => anyhow::Error::new(error).context("standard input"),
        _ => anyhow::Error::new(error).context(path.display().to_string()),
    }
}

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
