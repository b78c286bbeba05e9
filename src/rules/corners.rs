//! The rule for corners.

/// When a one-square diagonal step may pass the corner of a wall.
///
/// ```
/// use tablewalk::{Corners, Piece};
///
/// assert_eq!(Piece::named("king")?.with_corners("one-side".parse()?).corners(), Corners::OneSide);
/// # Ok::<(), tablewalk::Error>(())
/// ```
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::Display, strum::VariantArray, strum::VariantNames,
)]
#[strum(serialize_all = "kebab-case")]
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

impl std::str::FromStr for Corners {
    type Err = crate::Error;

    fn from_str(text: &str) -> crate::Result<Self> {
        crate::text::variant("rule for corners", text)
    }
}
