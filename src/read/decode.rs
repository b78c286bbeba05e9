//! Turning a stream of UTF-8 or UTF-16 into UTF-8, without waiting for more input than is needed.

use std::io::{self, Read};

use crate::error::{Error, Result};

const CHUNK_BYTES: usize = 64 << 10;

#[derive(Clone, Copy)]
enum Encoding {
    Utf8,
    Utf16(fn([u8; 2]) -> u16),
}

pub(super) struct Decoder<R> {
    source: R,
    encoding: Option<Encoding>,
    chunk: Vec<u8>,
    /// Read, but too little to decode yet.
    pending: Vec<u8>,
}

impl<R: Read> Decoder<R> {
    pub fn new(source: R) -> Self {
        Self { source, encoding: None, chunk: vec![0; CHUNK_BYTES], pending: Vec::new() }
    }

    /// Reads once and appends what that decodes to. Returns the bytes read, 0 at the end.
    pub fn read_into(&mut self, text: &mut Vec<u8>) -> io::Result<usize> {
        let count = loop {
            match self.source.read(&mut self.chunk) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                result => break result?,
            }
        };
        self.pending.extend_from_slice(&self.chunk[..count]);
        let ended = count == 0;
        if self.encoding.is_none() && (ended || self.pending.len() >= 4) {
            let (encoding, mark) = sniff(&self.pending)?;
            self.encoding = Some(encoding);
            self.pending.drain(..mark);
        }
        match self.encoding {
            None => {}
            Some(Encoding::Utf8) => text.append(&mut self.pending),
            Some(Encoding::Utf16(unit)) => self.decode_utf16(unit, ended, text),
        }
        Ok(count)
    }

    fn decode_utf16(&mut self, unit: fn([u8; 2]) -> u16, ended: bool, text: &mut Vec<u8>) {
        let (mut pairs, _) = self.pending.as_chunks::<2>();
        if let [head @ .., last] = pairs
            && !ended
            && (0xD800..0xDC00).contains(&unit(*last))
        {
            pairs = head; // The other half of this surrogate pair is still to come.
        }
        let decoded: String = char::decode_utf16(pairs.iter().copied().map(unit))
            .map(|symbol| symbol.unwrap_or(char::REPLACEMENT_CHARACTER))
            .collect();
        text.extend_from_slice(decoded.as_bytes());
        self.pending.drain(..2 * pairs.len());
    }
}

/// A whole text.
pub(crate) fn decoded(bytes: &[u8]) -> Result<String> {
    let mut decoder = Decoder::new(bytes);
    let mut text = Vec::new();
    while decoder.read_into(&mut text).map_err(|error| Error::syntax(0, 0, error.to_string()))? > 0 {}
    Ok(String::from_utf8(text).unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into()))
}

/// The encoding, and the length of its byte-order mark.
fn sniff(start: &[u8]) -> io::Result<(Encoding, usize)> {
    let refuse = |problem| Err(io::Error::new(io::ErrorKind::InvalidData, problem));
    match start {
        [0, 0, ..] | [0xFF, 0xFE, 0, 0, ..] => {
            refuse("it is not UTF-8 or UTF-16 text; save it as plain text")
        }
        [b'P', b'K', 3, 4, ..] => {
            refuse("it is a spreadsheet or a zip archive; save it as CSV or plain text")
        }
        [0x1F, 0x8B, ..] => refuse("it is compressed; unpack it first"),
        [0x89, b'P', b'N', b'G', ..] => refuse("it is a picture, where plain text is needed"),
        [0x89, ..] => refuse("it is a table, where plain text is needed"),
        [0xFF, 0xD8, ..] | [b'G', b'I', b'F', b'8', ..] => {
            refuse("it is a JPEG or a GIF; a map may be a PNG or a PGM, and all else must be plain text")
        }
        [0x93, b'N', b'U', b'M', ..] => {
            refuse("it is a NumPy array, where plain text is needed; write it with numpy.savetxt")
        }
        [0xEF, 0xBB, 0xBF, ..] => Ok((Encoding::Utf8, 3)),
        [0xFF, 0xFE, ..] => Ok((Encoding::Utf16(u16::from_le_bytes), 2)),
        [0xFE, 0xFF, ..] => Ok((Encoding::Utf16(u16::from_be_bytes), 2)),
        [_, 0, ..] => Ok((Encoding::Utf16(u16::from_le_bytes), 0)),
        [0, _, ..] => Ok((Encoding::Utf16(u16::from_be_bytes), 0)),
        _ => Ok((Encoding::Utf8, 0)),
    }
}
