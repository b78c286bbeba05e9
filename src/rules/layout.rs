//! How a table is stored.

use crate::error::{Error, Result};

/// How a table holds its answers. Both layouts give the same ones, tie-breaks included.
///
/// ```
/// use tablewalk::{Board, Builder, Layout, Piece, Rules};
///
/// let rules = Rules::new(Board::open(40, 40)?, Piece::named("octile")?);
/// let table = Builder::new().layout(Layout::Compact).to_table(&rules)?;
/// assert_eq!(table.info().layout, Some(Layout::Compact));
/// assert_eq!(table.distance((0, 0), (0, 39))?, Some(39.into()));
/// # Ok::<(), tablewalk::Error>(())
/// ```
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::Display, strum::VariantArray, strum::VariantNames,
)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Layout {
    /// Full for an open board, and while that stays under about 50 MB. Past that, compact if it is much smaller.
    #[default]
    Auto,
    /// A level and a first move for every pair: the fastest paths.
    Full,
    /// Levels to and from a few hubs for each square: a tenth to a hundredth of the size, on large maps and roads.
    Compact,
}

impl std::str::FromStr for Layout {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        crate::text::variant("layout", text)
    }
}
