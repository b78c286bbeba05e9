//! From an offset in a whole text to its line and column.

use crate::error::Error;
use crate::message::Message;

/// Offsets must be asked about in rising order, so that the text is read once.
pub(crate) struct Locator<'a> {
    text: &'a str,
    offset: usize,
    line: u64,
    column: usize,
}

impl<'a> Locator<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, offset: 0, line: 1, column: 1 }
    }

    /// Both count from 1.
    pub fn at(&mut self, offset: usize) -> (u64, usize) {
        for (index, symbol) in self.text[self.offset..offset].char_indices() {
            match symbol {
                '\n' if self.text[..self.offset + index].ends_with('\r') => {}
                '\n' | '\r' => (self.line, self.column) = (self.line + 1, 1),
                _ => self.column += 1,
            }
        }
        self.offset = offset;
        (self.line, self.column)
    }

    pub fn error(mut self, offset: usize, problem: impl Into<Message>) -> Error {
        let (line, column) = self.at(offset);
        Error::syntax(line, column, problem)
    }
}
