//! Cells in double quotes, as csv-core reads them.

use std::borrow::Cow;
use std::cell::RefCell;

use csv_core::{ReadFieldResult, Reader};

thread_local! {
    /// Making one takes far longer than reading a cell.
    static READER: RefCell<Reader> = RefCell::new(Reader::new());
}

/// The length of the quoted cell that `text` starts with, and what it holds. `None` if it is never closed.
pub(super) fn quoted(text: &str) -> Option<(usize, Cow<'_, str>)> {
    // A quote that is not doubled closes it, whatever divider comes next.
    let mut quotes = memchr::memchr_iter(b'"', text.as_bytes()).skip(1).peekable();
    let end = loop {
        let at = quotes.next()?;
        if quotes.next_if_eq(&(at + 1)).is_none() {
            break at;
        }
    };
    if !text[1..end].contains('"') {
        return Some((end + 1, text[1..end].into()));
    }
    let mut cell = vec![0; end];
    let (_, _, length) = with_reader(|reader| reader.read_field(&text.as_bytes()[..=end], &mut cell));
    Some((end + 1, String::from_utf8_lossy(&cell[..length]).into_owned().into()))
}

/// Whether a line ends inside a quoted cell. A quote opens only at the start of a cell, so that of `5" nail` is part
/// of a name.
pub(super) fn leaves_quote_open(line: &[u8], is_open: bool) -> bool {
    let is_divider = |byte: &u8| b",;|\t".contains(byte);
    let has_dividers = line.iter().any(is_divider);
    // The divider is not known yet, so each becomes a comma.
    let plain = line.iter().filter(|&&byte| byte != b' ' || !has_dividers);
    let plain = plain.map(|byte| if is_divider(byte) || *byte == b' ' { b',' } else { *byte });
    let row = Vec::from_iter(is_open.then_some(b'"').into_iter().chain(plain).chain(*b",\n"));
    with_reader(|reader| {
        let mut rest = &row[..];
        while !rest.is_empty() {
            let (outcome, used, _) = reader.read_field(rest, &mut [0; 256]);
            if outcome == (ReadFieldResult::Field { record_end: true }) {
                return false;
            }
            rest = &rest[used..];
        }
        true
    })
}

fn with_reader<T>(read: impl FnOnce(&mut Reader) -> T) -> T {
    READER.with_borrow_mut(|reader| {
        reader.reset();
        read(reader)
    })
}
