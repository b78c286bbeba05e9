//! Leaving out the readers of rare formats. The JavaScript package is built with `--cfg tablewalk_small`, since a page must fetch
//! every byte. This is no feature, so that nothing that a program depends on can take its readers away.

use crate::error::{Error, Result};
use crate::message::Message;

pub(super) const IS_SMALL: bool = cfg!(tablewalk_small);

/// Comes first in such a reader, whose code is then never reached.
#[inline(always)]
pub(super) fn needs(what: &str, instead: &str) -> Result<()> {
    if IS_SMALL { Err(Error::Options { problem: refusal(what, instead) }) } else { Ok(()) }
}

fn refusal(what: &str, instead: &str) -> Message {
    format!(
        "{what} is not read here, to keep the module small; {instead}, or build the table with the command"
    )
    .into()
}
