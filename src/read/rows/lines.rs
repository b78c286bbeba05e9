//! Numbered lines from a stream, whatever their endings, in constant memory.

use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use super::encoding::{Encoding, Text, text};
use super::quotes::leaves_quote_open;
use crate::error::{Error, Result};
use crate::limits;
use crate::read::limits::LINE_BYTES;

const CHUNK_BYTES: usize = 64 << 10;

/// A line without its ending or trailing space.
#[derive(Clone, Debug)]
pub struct Line<T = String> {
    /// Counted from 1.
    pub number: u64,
    /// What it holds.
    pub text: T,
}

/// The lines of a text.
pub struct Lines<R> {
    text: BufReader<Text<R>>,
    origin: PathBuf,
    line: Vec<u8>,
    /// The last line, if it had to be mended to be UTF-8.
    mended: String,
    number: u64,
    after_carriage_return: bool,
    discarding_long_line: bool,
    keeps_spaces: bool,
    /// Whether a line goes on until its quoted cells have ended.
    pub joins_quoted: bool,
}

impl<R: Read> Lines<R> {
    /// `origin` names the source in errors.
    pub fn new(source: R, origin: &Path, encoding: Option<Encoding>) -> Result<Self> {
        let text = BufReader::with_capacity(CHUNK_BYTES, text(source, origin, encoding)?);
        let (line, mended, number, after_carriage_return, discarding_long_line, keeps_spaces) =
            Default::default();
        Ok(Self {
            text,
            origin: origin.into(),
            line,
            mended,
            number,
            after_carriage_return,
            discarding_long_line,
            keeps_spaces,
            joins_quoted: false,
        })
    }

    /// Leaves spaces at the ends of lines, for a map on which they are squares.
    pub fn keeping_spaces(mut self, keeps_spaces: bool) -> Self {
        self.keeps_spaces = keeps_spaces;
        self
    }

    /// Every line that is left. Empty ones are left out; the others keep their numbers.
    pub fn read_all(mut self) -> Result<Vec<Line>> {
        let mut lines = Vec::new();
        while let Some(Line { number, text }) = self.next(&mut || {})? {
            if !text.is_empty() {
                lines.push(Line { number, text: text.to_owned() });
            }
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
        self.line.clear();
        if !self.append_line(before_reading)? {
            return Ok(None);
        }
        let number = self.number;
        if self.joins_quoted && memchr::memchr(b'"', &self.line).is_some() {
            self.finish_quoted(before_reading)?;
        }
        let bytes = &self.line;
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
        Ok(Some(Line { number, text }))
    }

    /// Appends the lines that an open quote runs on to.
    fn finish_quoted(&mut self, before_reading: &mut dyn FnMut()) -> Result<()> {
        let first = self.number;
        // `#1,"Old` may start a row, but `# the "old` is a remark.
        let line = self.line.trim_ascii_start();
        let is_comment = matches!(line, [b'#' | b'%', ..])
            && line.iter().take_while(|&&byte| byte != b'"').any(|&byte| byte == b' ');
        let mut is_open = !is_comment && leaves_quote_open(&self.line, false);
        while is_open {
            self.line.push(b'\n');
            let start = self.line.len();
            match self.append_line(before_reading) {
                Ok(true) => is_open = leaves_quote_open(&self.line[start..], true),
                Ok(false) | Err(Error::Syntax { .. }) => {
                    return Err(Error::syntax(
                        first,
                        1,
                        "a quote opens here and is never closed; close it, or remove it",
                    ));
                }
                Err(error) => return Err(error),
            }
        }
        Ok(())
    }

    /// Whether there was one.
    #[inline]
    fn append_line(&mut self, before_reading: &mut dyn FnMut()) -> Result<bool> {
        let before = self.line.len();
        loop {
            if self.text.buffer().is_empty() {
                before_reading();
            }
            let chunk = match self.text.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                Ok([]) if self.line.len() == before => return Ok(false),
                chunk => chunk.map_err(Error::io("read", &self.origin))?,
            };
            let start = usize::from(self.after_carriage_return && chunk.starts_with(b"\n"));
            let end = memchr::memchr2(b'\n', b'\r', &chunk[start..]).map_or(chunk.len(), |at| start + at);
            let has_ended = end < chunk.len() || chunk.is_empty();
            self.line.extend(&chunk[start..if self.discarding_long_line { start } else { end }]);
            self.after_carriage_return = chunk.get(end) == Some(&b'\r');
            let used = chunk.len().min(end + 1);
            self.text.consume(used);
            if self.line.len() as u64 > LINE_BYTES.most {
                (self.number, self.discarding_long_line) = (self.number + 1, !has_ended);
                return Err(Error::syntax(self.number, 1, LINE_BYTES.exceeded().message()));
            }
            if has_ended && !std::mem::take(&mut self.discarding_long_line) {
                self.number += 1;
                return Ok(true);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Hands out one byte a read, as a slow pipe might.
    struct Drip<'a>(&'a [u8]);

    impl Read for Drip<'_> {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            self.0.read(&mut buffer[..1])
        }
    }

    fn read(source: impl Read) -> Vec<(u64, String)> {
        let lines = Lines::new(source, Path::new("test"), None).unwrap().read_all().unwrap();
        lines.into_iter().map(|line| (line.number, line.text)).collect()
    }

    #[test]
    fn every_encoding_and_ending_gives_the_same_lines() {
        for ending in ["\n", "\r\n", "\r"] {
            for mark in ["", "\u{feff}"] {
                let text = format!("{mark}a♞🐴 {ending}{ending}b");
                let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
                let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
                let marked = [&little[..], &big].into_iter().filter(|_| !mark.is_empty());
                for bytes in marked.chain([text.as_bytes()]) {
                    assert_eq!(read(bytes), [(1, "a♞🐴".into()), (3, "b".into())]);
                    assert_eq!(read(Drip(bytes)), read(bytes));
                }
            }
        }
    }

    #[test]
    fn utf_16_with_no_mark_needs_its_name() {
        for (bytes, label) in [(b"a\0b\0", "utf-16le"), (b"\0a\0b", "utf-16be")] {
            let lines = |encoding| Lines::new(&bytes[..], Path::new("test"), encoding);
            let refusal = lines(None).err().unwrap().message();
            assert_eq!(
                refusal.remedies().next().map(|it| (it.option, it.value.as_deref())),
                Some(("encoding", Some(label)))
            );
            assert_eq!(lines(label.parse().ok()).unwrap().read_all().unwrap()[0].text, "ab");
        }
    }

    #[test]
    fn a_quoted_cell_may_hold_line_breaks() {
        let text = "a,\"b\r\n\"\"c\"\"\n\",1\n5\" nail,x\n# \"odd\ny,\"z\n";
        let mut lines = Lines::new(Drip(text.as_bytes()), Path::new("test"), None).unwrap();
        lines.joins_quoted = true;
        for expected in [(1, "a,\"b\n\"\"c\"\"\n\",1"), (4, "5\" nail,x"), (5, "# \"odd")] {
            assert_eq!(lines.next(&mut || {}).unwrap().map(|line| (line.number, line.text)), Some(expected));
        }
        assert!(matches!(lines.next(&mut || {}), Err(Error::Syntax { line: 6, .. })));
    }

    #[test]
    fn an_overlong_line_is_one_error_and_is_not_kept() {
        let long = std::io::repeat(b'x').take(3 * LINE_BYTES.most);
        let mut lines = Lines::new(long.chain(&b"\nnext\n"[..]), Path::new("test"), None).unwrap();
        assert!(matches!(lines.next(&mut || {}), Err(Error::Syntax { line: 1, .. })));
        let line = lines.next(&mut || {}).unwrap().unwrap();
        assert_eq!((line.number, line.text), (2, "next"));
        assert!(lines.line.capacity() as u64 <= 2 * LINE_BYTES.most);
    }
}
