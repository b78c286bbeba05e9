//! A file of rows that is all in memory, and what its first rows show.

use std::borrow::Cow;
use std::path::Path;

use super::cells::Divider;
use super::encoding::Encoding;
use super::lines::{Line, Lines};
use super::values::{is_blank, might_be_comment};
use crate::error::Result;

pub(in crate::read) type Row<'a> = Vec<Cow<'a, str>>;

/// So many rows tell how a file is divided, and whether it has a header.
pub(in crate::read) const ROWS_LOOKED_AT: usize = 40;

/// A file of text, which can be read more than once.
#[derive(Clone, Copy)]
pub(in crate::read) struct Source<'a> {
    pub bytes: &'a [u8],
    pub encoding: Option<Encoding>,
}

impl<'a> Source<'a> {
    pub fn lines(self) -> Result<Lines<&'a [u8]>> {
        Lines::new(self.bytes, Path::new("the file"), self.encoding)
    }

    /// The source's lines, where a quoted cell may hold a line break.
    pub fn rows(self) -> Result<Lines<&'a [u8]>> {
        let mut rows = self.lines()?;
        rows.joins_quoted = true;
        Ok(rows)
    }

    /// The first rows that are no comments, and what divides them.
    pub fn top(self) -> Result<(Vec<Line>, Divider)> {
        let (mut rows, mut top) = (self.rows()?, Vec::<Line>::new());
        while top.len() < ROWS_LOOKED_AT
            && let Some(Line { number, text }) = rows.next(&mut || {})?
        {
            top.extend(
                (!is_blank(text) && !might_be_comment(text)).then(|| Line { number, text: text.into() }),
            );
        }
        let divider = Divider::of(&Vec::from_iter(top.iter().map(|line| &*line.text)));
        Ok((top, divider))
    }
}
