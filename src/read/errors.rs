//! Errors that have a place in a file.

use crate::error::Error;
use crate::message::Message;

impl Error {
    pub(crate) fn syntax(line: u64, column: usize, problem: impl Into<Message>) -> Self {
        Self::Syntax { line, column: column as u64, problem: problem.into() }
    }

    /// What is wrong, without the value or the line that it is about.
    pub(super) fn problem(&self) -> Message {
        match self {
            Self::Invalid { problem, .. } | Self::Syntax { problem, .. } => problem.clone(),
            _ => self.message(),
        }
    }

    /// For `map_err`: says where in a file a bad value stands.
    pub(crate) fn at(line: u64, column: usize) -> impl Fn(Self) -> Self {
        move |cause| Self::syntax(line, column, cause.message())
    }
}
