//! What to export, and how.

use crate::rules::AnyRules;

/// The kind of file.
///
/// ```
/// use tablewalk::export::Format;
///
/// assert_eq!(Format::for_extension("hpp"), Some(Format::C));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Format {
    /// NumPy's binary array
    #[default]
    Npy,
    /// Numbers with commas, and no header
    Csv,
    /// A header for C99 and C++
    C,
    /// A Rust module
    Rust,
}

impl Format {
    /// The format that files ending in this, in lower case, usually have.
    pub fn for_extension(extension: &str) -> Option<Self> {
        match extension {
            "npy" => Some(Self::Npy),
            "csv" => Some(Self::Csv),
            "h" | "hpp" => Some(Self::C),
            "rs" => Some(Self::Rust),
            _ => None,
        }
    }
}

/// What each cell holds. A move is its number in the export's list of moves. For a graph it is a
/// node: the next one, or the one before the goal.
///
/// ```
/// use tablewalk::export::{Options, What};
///
/// assert_eq!(Options::default().what, What::Distance);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum What {
    /// The cost of the path
    #[default]
    Distance,
    /// The path's first move
    NextMove,
    /// The path's last move, which enters the goal
    Parent,
}

/// A type of float, in which no path is infinity.
///
/// ```
/// use tablewalk::export::{Float, Options};
///
/// let mut options = Options::default();
/// options.float = Some(Float::F32);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Float {
    /// 32 bits
    #[cfg_attr(feature = "cli", value(alias = "float32"))]
    F32,
    /// 64 bits
    #[cfg_attr(feature = "cli", value(alias = "float64"))]
    F64,
}

/// What an [`Export`](super::Export) writes. Squares and nodes are given by their [numbers](crate::Numbering) as goals.
///
/// | Given | Shape |
/// |---|---|
/// | Neither list | `[from][to]`, over all open squares or nodes |
/// | `goals` | `[goal][row][col]`, or `[goal][node]` |
/// | `sources` | `[source][row][col]`, or `[source][node]` |
/// | Both | `[source][goal]` |
///
/// A piece with headings adds a last axis: the start's heading, in the order E, S, W, N.
///
/// ```
/// let mut options = tablewalk::export::Options::default();
/// options.goals = vec![0, 63];
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The kind of file.
    pub format: Format,
    /// What each cell holds.
    pub what: What,
    /// Where paths start.
    pub sources: Vec<u32>,
    /// Where they end.
    pub goals: Vec<u32>,
    /// The type of a cell, in place of the narrowest that holds them all.
    pub float: Option<Float>,
    /// The prefix of names in source code, in place of the piece's or the graph's name.
    pub name: Option<String>,
    /// Whether a graph's CSV has a header row and a first column of names.
    pub labels: bool,
}

impl Options {
    /// The least that an export with these options can take. It needs no table, and no search.
    #[doc(hidden)]
    pub fn least_bytes(&self, rules: &AnyRules) -> u64 {
        let (open, map) = (rules.sites() as u64, u64::from(rules.numbering().goals()));
        let cells = match (self.sources.len() as u64, self.goals.len() as u64) {
            (0, 0) => open * open,
            (0, firsts) | (firsts, 0) => firsts.saturating_mul(map),
            (sources, goals) => sources.saturating_mul(goals),
        };
        let each = match (self.format, self.float) {
            (Format::Npy, Some(Float::F32)) => 4,
            (Format::Npy, Some(Float::F64)) => 8,
            _ => 1,
        };
        cells.saturating_mul(each * u64::from(rules.numbering().headings()))
    }
}
