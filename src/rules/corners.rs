//! The rule for corners.

use crate::text::named_variants;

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

named_variants!(Corners, "rule for corners": Never "never", OneSide "one-side", Always "always");
