//! A table's sizes and counts.

use crate::format::{Contents, TableFile};
use crate::rules::Wrap;
use crate::space::Outline;

/// What a table holds, from [`Table::info`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Info {
    /// The board's name, or `""`.
    pub board_name: String,
    /// The board's height.
    pub rows: u32,
    /// The board's width.
    pub cols: u32,
    /// Which edges are joined.
    pub wrap: Wrap,
    /// Whether squares differ in their cost of entry.
    pub has_terrain: bool,
    /// Squares that are not walls.
    pub squares: u32,
    /// Groups of squares that no move joins, in either direction.
    pub components: u32,
    /// Ordered pairs of squares within one component, each square with itself included.
    pub stored_pairs: u64,
    /// The length of the file.
    pub bytes: u64,
    /// The version of the file format.
    pub format_version: u32,
    /// A hash of the rules and the board.
    pub fingerprint: u64,
}

impl Info {
    pub(super) fn of(file: &TableFile) -> Self {
        let Contents { outline: Outline::Board(board), fingerprint, sites, components, pairs, .. } =
            &file.contents;
        Self {
            board_name: board.name.clone(),
            rows: board.shape.rows,
            cols: board.shape.cols,
            wrap: board.shape.wrap,
            has_terrain: board.has_terrain,
            squares: *sites,
            components: *components,
            stored_pairs: *pairs,
            bytes: file.bytes,
            format_version: file.version_number(),
            fingerprint: *fingerprint,
        }
    }
}
