//! Bytes to text.

use std::io::{Chain, Cursor, Read};
use std::path::Path;
use std::str::FromStr;

use crate::error::{Error, Result, excerpt};
use crate::message::{Message, message, setting};

/// How the text of a file is encoded, by one of the labels that browsers know. A byte-order mark overrules it.
///
/// ```
/// let mut loader = tablewalk::Loader::new().both_ways(false).encoding("latin1".parse()?);
/// assert_eq!(loader.parse_graph(b"K\xF6ln,Bonn")?.node_name(0).as_deref(), Some("Köln"));
/// # Ok::<(), tablewalk::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl FromStr for Encoding {
    type Err = Error;

    fn from_str(label: &str) -> Result<Self> {
        // Python writes `latin-1` and `utf_16`.
        let spellings = [label.into(), label.replace('_', "-"), label.replace(['-', '_'], "")];
        let known = spellings
            .iter()
            .find_map(|label| encoding_rs::Encoding::for_label_no_replacement(label.as_bytes()));
        known.map(Self).ok_or_else(|| {
            Error::invalid(
                "encoding",
                label,
                "write one such as utf-8, latin1, windows-1251, macintosh or shift_jis",
            )
        })
    }
}

/// What to say of a name that has bytes which stand for no character, if it has.
pub fn undecodable(name: &str) -> Option<Message> {
    name.contains(char::REPLACEMENT_CHARACTER).then(|| {
        let problem = format!("{:?} cannot be decoded", excerpt(name));
        if crate::read::rare::IS_SMALL {
            return format!("{problem}; save the file as UTF-8, or decode it with a TextDecoder").into();
        }
        message!(
            "{}; save the file as UTF-8, or name its encoding, as in {}",
            problem,
            setting("encoding", "latin1")
        )
    })
}

type Bytes<R> = Chain<Cursor<Vec<u8>>, R>;
#[cfg(not(tablewalk_small))]
pub(super) type Text<R> = encoding_rs_io::DecodeReaderBytes<Bytes<R>, Vec<u8>>;
#[cfg(tablewalk_small)]
pub(super) type Text<R> = Bytes<R>;

/// The text as UTF-8. It waits for the first four bytes, which tell what is no text at all.
pub(super) fn text<R: Read>(mut source: R, origin: &Path, encoding: Option<Encoding>) -> Result<Text<R>> {
    let mut start = Vec::new();
    source.by_ref().take(4).read_to_end(&mut start).map_err(Error::io("read", origin))?;
    if let Some(problem) = not_text(&start, encoding.is_some()) {
        return Err(Error::syntax(0, 0, problem));
    }
    decoder(Cursor::new(start).chain(source), encoding.map(|given| given.0))
}

/// The tables of other encodings are a seventh of the module, and JavaScript has its own.
#[cfg(tablewalk_small)]
fn decoder<R: Read>(
    mut source: Bytes<R>,
    encoding: Option<&'static encoding_rs::Encoding>,
) -> Result<Text<R>> {
    let start = source.get_mut().0;
    let mark = encoding_rs::Encoding::for_bom(start.get_ref());
    if mark.map(|(marked, _)| marked).or(encoding).is_some_and(|other| other != encoding_rs::UTF_8) {
        crate::read::rare::needs("text that is not UTF-8", "decode it with a TextDecoder")?;
    }
    start.set_position(mark.map_or(0, |(_, length)| length as u64));
    Ok(source)
}

#[cfg(not(tablewalk_small))]
fn decoder<R: Read>(source: Bytes<R>, encoding: Option<&'static encoding_rs::Encoding>) -> Result<Text<R>> {
    Ok(encoding_rs_io::DecodeReaderBytesBuilder::new()
        .encoding(encoding)
        .bom_override(true)
        .utf8_passthru(encoding.is_none())
        .strip_bom(true)
        .build(source))
}

/// What to say of a file that starts with these bytes, if they show that it is no text that can be read.
fn not_text(start: &[u8], has_encoding: bool) -> Option<Message> {
    let unmarked = |label| {
        message!(
            "it looks like UTF-16 with no byte-order mark; save it as UTF-8, or give {}",
            setting("encoding", label)
        )
    };
    let problem = match start {
        [0, 0, ..] | [0xFF, 0xFE, 0, 0] => "it is not UTF-8 or UTF-16 text; save it as plain text",
        b"PK\x03\x04" => "it is a spreadsheet or a zip archive; save it as CSV or plain text",
        [0x1F, 0x8B, ..] => "it is compressed; unpack it first",
        b"\x89PNG" => "it is a picture, where plain text is needed",
        b"\x89TWK" => "it is a table, where plain text is needed",
        [0xFF, 0xD8, ..] | b"GIF8" | b"II*\0" | b"MM\0*" => {
            "it is a JPEG, a GIF or a TIFF; a map may be a PNG, a BMP or a PGM, and all else must be plain text"
        }
        b"\x93NUM" => "it is a NumPy array, where plain text is needed; write it with numpy.savetxt",
        [_, 0, ..] if !has_encoding => return Some(unmarked("utf-16le")),
        [0, _, ..] if !has_encoding => return Some(unmarked("utf-16be")),
        _ => return None,
    };
    Some(problem.into())
}

/// A whole text.
pub(in crate::read) fn decoded(bytes: &[u8], encoding: Option<Encoding>) -> Result<String> {
    let mut utf8 = Vec::new();
    let origin = Path::new("the text");
    text(bytes, origin, encoding)?.read_to_end(&mut utf8).map_err(Error::io("read", origin))?;
    Ok(String::from_utf8_lossy(&utf8).into())
}
