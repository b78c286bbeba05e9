//! The rule for corners.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result};

/// When a one-square diagonal step may pass the corner of a wall.
///
/// ```
/// use tablewalk::{Corners, Piece};
///
/// assert_eq!(Piece::named("king")?.with_corners("one-side".parse()?).corners(), Corners::OneSide);
/// # Ok::<(), tablewalk::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Corners {
    /// Both squares beside the step must be open.
    Never,
    /// At least one of them must be open.
    OneSide,
    /// They do not matter.
    #[default]
    Always,
}

impl Corners {
    const NAMES: [(Self, &str); 3] =
        [(Self::Never, "never"), (Self::OneSide, "one-side"), (Self::Always, "always")];
}

impl fmt::Display for Corners {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(Self::NAMES[*self as usize].1)
    }
}

impl FromStr for Corners {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let found =
            Self::NAMES.into_iter().find(|(_, name)| name.eq_ignore_ascii_case(&text.replace('_', "-")));
        found
            .map(|(rule, _)| rule)
            .ok_or_else(|| Error::invalid("rule for corners", text, "write never, one-side or always"))
    }
}
