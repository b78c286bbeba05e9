//! Saying whose fault an error is: the call's, or a file's.

use std::fmt;
use std::path::Path;

use tablewalk::Error;

/// A wrong call, which exits with 2.
#[derive(Debug)]
pub struct Usage(String);

impl fmt::Display for Usage {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}

impl std::error::Error for Usage {}

pub fn usage(message: impl Into<String>) -> anyhow::Error {
    Usage(message.into()).into()
}

/// Fails if several of a command's `inputs` are standard input.
pub fn check_stdin<'a>(inputs: impl Iterator<Item = &'a Path>) -> anyhow::Result<()> {
    let is_shared = inputs.filter(|path| *path == "-").count() > 1;
    if is_shared { Err(usage("only one file can be standard input; name the others")) } else { Ok(()) }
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
