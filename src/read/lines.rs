//! Numbered lines from a stream, whatever their endings, in constant memory.

use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::{Path, PathBuf};

use super::decode::Decoder;
use crate::error::{Error, Result};
use crate::limits::{self, Limit};
use crate::read::limits::LINE_BYTES;

/// Opens a text file, refusing at once one that is longer than `limit`.
pub(crate) fn open(path: &Path, limit: Limit) -> Result<Lines<File>> {
    let file = File::open(path).map_err(Error::io("read", path))?;
    limit.check(file.metadata().map_err(Error::io("read", path))?.len())?;
    Ok(Lines::new(file, path))
}

/// All of a file, which may be a pipe, of at most `limit` bytes.
pub(crate) fn read_bytes(path: &Path, limit: Limit) -> Result<Vec<u8>> {
    let failed = Error::io("read", path);
    let file = File::open(path).map_err(&failed)?;
    limit.check(file.metadata().map_err(&failed)?.len())?;
    read_to_limit(file, path, limit)
}

/// The same for any source. `origin` names it in errors.
pub(crate) fn read_to_limit(source: impl Read, origin: &Path, limit: Limit) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(limit.most + 1).read_to_end(&mut bytes).map_err(Error::io("read", origin))?;
    limit.check(bytes.len() as u64).map(|()| bytes)
}

/// A line without its ending or trailing space.
#[derive(Clone, Debug)]
pub(crate) struct Line<T = String> {
    /// Counted from 1.
    pub number: u64,
    pub text: T,
}

pub(crate) struct Lines<R> {
    decoder: Decoder<R>,
    origin: PathBuf,
    buffer: Vec<u8>,
    /// Where the next line starts in `buffer`, and how far it is known not to end.
    start: usize,
    scanned: usize,
    /// The last line, if it had to be mended to be UTF-8.
    mended: String,
    number: u64,
    bytes_read: u64,
    after_carriage_return: bool,
    discarding_long_line: bool,
    ended: bool,
    keeps_spaces: bool,
}

impl<R: Read> Lines<R> {
    /// `origin` names the source in errors.
    pub fn new(source: R, origin: &Path) -> Self {
        Self {
            decoder: Decoder::new(source),
            origin: origin.into(),
            buffer: Vec::new(),
            start: 0,
            scanned: 0,
            mended: String::new(),
            number: 0,
            bytes_read: 0,
            after_carriage_return: false,
            discarding_long_line: false,
            ended: false,
            keeps_spaces: false,
        }
    }

    /// Leaves spaces at the ends of lines, for a map on which they are squares.
    pub fn keeping_spaces(mut self, keeps_spaces: bool) -> Self {
        self.keeps_spaces = keeps_spaces;
        self
    }

    /// Every line that is left, from a source of at most `limit` bytes.
    /// Empty lines are left out; the others keep their numbers.
    pub fn read_all(mut self, limit: Limit) -> Result<Vec<Line>> {
        let mut lines = Vec::new();
        while let Some(Line { number, text }) = self.next(&mut || {})? {
            if !text.is_empty() {
                lines.push(Line { number, text: text.to_owned() });
            }
            limit.check(self.bytes_read)?;
            // A few lines of header may stand above the rows of the tallest board.
            limits::SIDE.check(
                number.saturating_sub(limits::SIDE.most + 16).max(lines.len().saturating_sub(16) as u64),
            )?;
        }
        Ok(lines)
    }

    /// The next line. `before_reading` runs before anything that might wait for input.
    ///
    /// An overlong line is an [`Error::Syntax`], after which reading can go on.
    #[inline]
    pub fn next(&mut self, before_reading: &mut dyn FnMut()) -> Result<Option<Line<&str>>> {
        let Some(range) = self.next_range(before_reading)? else { return Ok(None) };
        let bytes = &self.buffer[range];
        let text = match std::str::from_utf8(bytes) {
            Ok(text) => text,
            Err(_) => {
                self.mended = String::from_utf8_lossy(bytes).into_owned();
                &self.mended
            }
        };
        // Joined files keep a byte-order mark in the middle, and DOS files end with Ctrl-Z.
        let is_spare = |c: char| (c.is_whitespace() && !(self.keeps_spaces && c == ' ')) || c == '\x1a';
        let text = text.trim_start_matches('\u{feff}').trim_end_matches(is_spare);
        Ok(Some(Line { number: self.number, text }))
    }

    fn next_range(&mut self, before_reading: &mut dyn FnMut()) -> Result<Option<Range<usize>>> {
        loop {
            let ending =
                memchr::memchr2(b'\n', b'\r', &self.buffer[self.scanned..]).map(|at| self.scanned + at);
            let line = self.start..ending.unwrap_or(self.buffer.len());
            self.scanned = line.end;
            if line.len() as u64 > LINE_BYTES.most && !self.discarding_long_line {
                self.discarding_long_line = true;
                self.number += 1;
                return Err(Error::syntax(self.number, 1, LINE_BYTES.exceeded().to_string()));
            }
            if let Some(end) = ending {
                let completes_crlf =
                    self.after_carriage_return && line.is_empty() && self.buffer[end] == b'\n';
                self.after_carriage_return = self.buffer[end] == b'\r';
                (self.start, self.scanned) = (end + 1, end + 1);
                if std::mem::take(&mut self.discarding_long_line) || completes_crlf {
                    continue;
                }
            } else if !self.ended {
                before_reading();
                self.refill()?;
                continue;
            } else if line.is_empty() || self.discarding_long_line {
                return Ok(None);
            } else {
                self.start = line.end;
            }
            self.number += 1;
            return Ok(Some(line));
        }
    }

    fn refill(&mut self) -> Result<()> {
        let used = if self.discarding_long_line { self.scanned } else { self.start };
        self.buffer.drain(..used);
        (self.start, self.scanned) = (0, self.scanned - used);
        self.ended = true; // A source that has failed is not read again.
        let count = self.decoder.read_into(&mut self.buffer).map_err(Error::io("read", &self.origin))?;
        self.bytes_read += count as u64;
        self.ended = count == 0;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::read::limits::MAP_BYTES;

    /// Hands out one byte a read, as a slow pipe might.
    struct Drip<'a>(&'a [u8]);

    impl Read for Drip<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            self.0.read(&mut buffer[..1])
        }
    }

    fn read(source: impl Read) -> Vec<(u64, String)> {
        let lines = Lines::new(source, Path::new("test")).read_all(MAP_BYTES).unwrap();
        lines.into_iter().map(|line| (line.number, line.text)).collect()
    }

    #[test]
    fn every_encoding_and_ending_gives_the_same_lines() {
        for ending in ["\n", "\r\n", "\r"] {
            for mark in ["", "\u{feff}"] {
                let text = format!("{mark}a♞🐴 {ending}{ending}b");
                let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
                let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
                for bytes in [text.as_bytes(), &little, &big] {
                    assert_eq!(read(bytes), [(1, "a♞🐴".into()), (3, "b".into())]);
                    assert_eq!(read(Drip(bytes)), read(bytes));
                }
            }
        }
    }

    #[test]
    fn an_overlong_line_is_one_error_and_is_not_kept() {
        let long = std::io::repeat(b'x').take(3 * LINE_BYTES.most);
        let mut lines = Lines::new(long.chain(&b"\nnext\n"[..]), Path::new("test"));
        assert!(matches!(lines.next(&mut || {}), Err(Error::Syntax { line: 1, .. })));
        let line = lines.next(&mut || {}).unwrap().unwrap();
        assert_eq!((line.number, line.text), (2, "next"));
        assert!(lines.buffer.capacity() as u64 <= 2 * LINE_BYTES.most);
    }
}
