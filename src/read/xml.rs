//! What the readers of XML share.

use std::borrow::Cow;

use quick_xml::XmlVersion;
use quick_xml::events::BytesStart;

use crate::error::{Error, Result, excerpt};

pub(super) fn damaged(problem: impl std::fmt::Display) -> Error {
    Error::syntax(0, 0, format!("the XML is damaged ({}); save it again", excerpt(&problem.to_string())))
}

pub(super) fn attribute<'a>(tag: &'a BytesStart<'_>, name: &str) -> Result<Option<Cow<'a, str>>> {
    let found = tag.try_get_attribute(name).map_err(damaged)?;
    found.map(|found| found.normalized_value(XmlVersion::Implicit1_0)).transpose().map_err(damaged)
}
