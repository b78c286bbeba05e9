//! A stream of whole numbers, wherever its lines happen to break.

use std::io::Read;
use std::path::Path;

use super::Lines;
use crate::error::{Error, Result, excerpt};
use crate::text::{fields, whole_number};

/// Reads whole numbers one at a time, waiting for no more input than each needs.
pub struct Numbers<R> {
    lines: Lines<R>,
    rest_of_line: std::vec::IntoIter<Result<u32>>,
}

impl<R: Read> Numbers<R> {
    /// `origin` names the source in errors.
    pub fn new(source: R, origin: &Path) -> Self {
        Self { lines: Lines::new(source, origin), rest_of_line: Vec::new().into_iter() }
    }

    /// The numbers of the next line, ending with the error for anything else on it.
    fn read_line(&mut self) -> Result<Option<Vec<Result<u32>>>> {
        let Some(line) = self.lines.next(&mut || {})? else { return Ok(None) };
        let mut numbers = Vec::new();
        for field in fields(line.text) {
            let Some(number) = whole_number(field.text) else {
                let problem = format!("expected a whole number from 0, found {:?}", excerpt(field.text));
                numbers.push(Err(Error::syntax(line.number, field.column(line.text), problem)));
                break;
            };
            numbers.push(Ok(number));
        }
        Ok(Some(numbers))
    }
}

impl<R: Read> Iterator for Numbers<R> {
    type Item = Result<u32>;

    fn next(&mut self) -> Option<Result<u32>> {
        while self.rest_of_line.len() == 0 {
            self.rest_of_line = self.read_line().unwrap_or_else(|error| Some(vec![Err(error)]))?.into_iter();
        }
        self.rest_of_line.next()
    }
}
