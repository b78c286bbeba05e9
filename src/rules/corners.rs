//! The rule for corners.

/// When a one-square diagonal step may pass the corner of a wall.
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
