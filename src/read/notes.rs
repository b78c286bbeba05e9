//! What was assumed, skipped or rounded in reading.

use crate::message::Message;

/// Notes for whoever wrote a file, in order.
#[derive(Clone, Debug, Default)]
pub struct Notes(Vec<Message>);

impl Notes {
    /// Adds one.
    pub fn push(&mut self, note: impl Into<Message>) {
        self.0.push(note.into());
    }

    pub(super) fn extend(&mut self, notes: impl IntoIterator<Item: Into<Message>>) {
        self.0.extend(notes.into_iter().map(Into::into));
    }

    /// Those since the last call.
    pub fn take(&mut self) -> Vec<Message> {
        std::mem::take(&mut self.0)
    }
}
