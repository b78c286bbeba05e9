//! Numbered lines from a stream, whatever their endings, in constant memory.

use std::io::{self, BufRead, BufReader, Chain, Cursor, Read};
use std::path::{Path, PathBuf};

use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use crate::error::{Error, Result};
use crate::limits;
use crate::read::limits::LINE_BYTES;

const CHUNK_BYTES: usize = 64 << 10;

type Text<R> = DecodeReaderBytes<Chain<Cursor<Vec<u8>>, R>, Vec<u8>>;

/// UTF-8 or UTF-16 as UTF-8. It waits for the first four bytes, which tell what is no text at all.
fn text<R: Read>(mut source: R) -> io::Result<Text<R>> {
    let mut start = Vec::new();
    source.by_ref().take(4).read_to_end(&mut start)?;
    let refuse = |problem| Err(io::Error::new(io::ErrorKind::InvalidData, problem));
    let unmarked = match start[..] {
        [0, 0, ..] | [0xFF, 0xFE, 0, 0] => {
            return refuse("it is not UTF-8 or UTF-16 text; save it as plain text");
        }
        [b'P', b'K', 3, 4] => {
            return refuse("it is a spreadsheet or a zip archive; save it as CSV or plain text");
        }
        [0x1F, 0x8B, ..] => return refuse("it is compressed; unpack it first"),
        [0x89, b'P', b'N', b'G'] => return refuse("it is a picture, where plain text is needed"),
        [0x89, b'T', b'W', b'K'] => return refuse("it is a table, where plain text is needed"),
        [0xFF, 0xD8, ..] | [b'G', b'I', b'F', b'8'] => {
            return refuse(
                "it is a JPEG or a GIF; a map may be a PNG or a PGM, and all else must be plain text",
            );
        }
        [0x93, b'N', b'U', b'M'] => {
            return refuse("it is a NumPy array, where plain text is needed; write it with numpy.savetxt");
        }
        [_, 0, ..] => Some(UTF_16LE),
        [0, _, ..] => Some(UTF_16BE),
        _ => None,
    };
    let source = Cursor::new(start).chain(source);
    Ok(DecodeReaderBytesBuilder::new().encoding(unmarked).utf8_passthru(true).strip_bom(true).build(source))
}

/// A whole text.
pub(in crate::read) fn decoded(bytes: &[u8]) -> Result<String> {
    let mut utf8 = Vec::new();
    text(bytes)
        .and_then(|mut text| text.read_to_end(&mut utf8))
        .map_err(|error| Error::syntax(0, 0, error.to_string()))?;
    Ok(String::from_utf8_lossy(&utf8).into())
}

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
}

impl<R: Read> Lines<R> {
    /// `origin` names the source in errors.
    pub fn new(source: R, origin: &Path) -> Result<Self> {
        let text = BufReader::with_capacity(CHUNK_BYTES, text(source).map_err(Error::io("read", origin))?);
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
        Ok(Some(Line { number: self.number, text }))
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
        let lines = Lines::new(source, Path::new("test")).unwrap().read_all().unwrap();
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
        let mut lines = Lines::new(long.chain(&b"\nnext\n"[..]), Path::new("test")).unwrap();
        assert!(matches!(lines.next(&mut || {}), Err(Error::Syntax { line: 1, .. })));
        let line = lines.next(&mut || {}).unwrap().unwrap();
        assert_eq!((line.number, line.text), (2, "next"));
        assert!(lines.line.capacity() as u64 <= 2 * LINE_BYTES.most);
    }
}
