//! What was assumed, skipped or rounded in reading.

use crate::error::excerpt;
use crate::message::{Message, message};

/// Notes for whoever wrote a file, in order.
#[derive(Clone, Debug, Default)]
pub struct Notes(Vec<Message>);

impl Notes {
    /// Adds one.
    pub fn push(&mut self, note: impl Into<Message>) {
        self.0.push(note.into());
    }

    /// Says that a line above the rows was skipped as a title or a header.
    pub(super) fn skip(&mut self, line: u64, what: &str, text: &str, more: impl Into<Message>) {
        self.push(message!("{}{}", format!("skipped line {line} as a {what}: {:?}", excerpt(text)), more));
    }

    pub(super) fn extend(&mut self, notes: impl IntoIterator<Item: Into<Message>>) {
        self.0.extend(notes.into_iter().map(Into::into));
    }

    /// The notes since the last call.
    pub fn take(&mut self) -> Vec<Message> {
        std::mem::take(&mut self.0)
    }
}
