//! A stream of whole numbers, wherever its lines happen to break.

use std::io::Read;

use crate::error::{Error, Result, excerpt};
use crate::read::rows::{Lines, column};
use crate::text::{values, whole_number};

/// Reads them one at a time, waiting for no more input than each needs.
pub struct Numbers<R> {
    lines: Lines<R>,
    rest_of_line: std::vec::IntoIter<Result<u32>>,
}

impl<R: Read> Numbers<R> {
    /// Starts at the next of `lines`.
    pub fn new(lines: Lines<R>) -> Self {
        Self { lines, rest_of_line: Vec::new().into_iter() }
    }
}

impl<R: Read> Iterator for Numbers<R> {
    type Item = Result<u32>;

    fn next(&mut self) -> Option<Result<u32>> {
        while self.rest_of_line.len() == 0 {
            let line = match self.lines.next(&mut || {}) {
                Ok(line) => line?,
                Err(error) => return Some(Err(error)),
            };
            let number = |value| {
                let problem = || format!("expected a whole number from 0, found {:?}", excerpt(value));
                whole_number(value)
                    .ok_or_else(|| Error::syntax(line.number, column(line.text, value), problem()))
            };
            let mut has_failed = false;
            let numbers = values(line.text)
                .map(number)
                .take_while(|number| !std::mem::replace(&mut has_failed, number.is_err()));
            self.rest_of_line = Vec::from_iter(numbers).into_iter();
        }
        self.rest_of_line.next()
    }
}
