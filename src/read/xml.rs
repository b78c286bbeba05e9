//! What the readers of XML share.

use std::borrow::Cow;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::Encoding;
use crate::error::{Error, Result, excerpt};

pub(super) fn damaged(problem: impl std::fmt::Display) -> Error {
    Error::syntax(0, 0, format!("the XML is damaged ({}); save it again", excerpt(&problem.to_string())))
}

pub(super) fn attribute<'a>(tag: &'a BytesStart<'_>, name: &str) -> Result<Option<Cow<'a, str>>> {
    let found = tag.try_get_attribute(name).map_err(damaged)?;
    found.map(|found| found.normalized_value(XmlVersion::Implicit1_0)).transpose().map_err(damaged)
}

/// The encoding that a document's declaration names, if that is in ASCII. So it is never UTF-16.
pub(super) fn declared_encoding(bytes: &[u8]) -> Option<Encoding> {
    let Ok(Event::Decl(declaration)) = Reader::from_reader(bytes).read_event() else { return None };
    let label = declaration.encoding()?.ok()?.to_lowercase();
    if label.starts_with("utf") { None } else { label.parse().ok() }
}
