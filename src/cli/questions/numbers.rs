//! A stream of whole numbers, wherever its lines happen to break.

use std::io::Read;

use anyhow::{Context, Result};
use tablewalk::internal::rows::{Lines, column};
use tablewalk::internal::{excerpt, values, whole_number};

/// Reads them one at a time, waiting for no more input than each needs.
pub struct Numbers<R> {
    lines: Lines<R>,
    rest_of_line: std::vec::IntoIter<Result<u32>>,
}

impl<R: Read> Numbers<R> {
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
                Err(error) => return Some(Err(error.into())),
            };
            let number = |value| {
                whole_number(value).with_context(|| {
                    format!(
                        "line {}, column {}: expected a whole number from 0, found {:?}",
                        line.number,
                        column(line.text, value),
                        excerpt(value)
                    )
                })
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
