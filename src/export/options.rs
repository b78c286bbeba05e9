//! What to export, and how.

use crate::error::{Error, Result};
use crate::message::{message, option};
use crate::rules::AnyRules;
use crate::space::Numbering;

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
    /// A name for each of `sources`, and for each of `goals`, with which a CSV labels its rows and its columns.
    pub names: Option<[Vec<String>; 2]>,
}

impl Options {
    /// Fails unless they go together, and suit a board or a graph that is numbered so. It takes no work.
    pub fn check(&self, numbering: Numbering) -> Result<()> {
        let is_identifier = |name: &str| {
            name.chars().all(|symbol| symbol.is_ascii_alphanumeric() || symbol == '_')
                && name.starts_with(|first: char| !first.is_ascii_digit())
        };
        if let Some(name) = self.name.as_ref().filter(|name| !is_identifier(name)) {
            return Err(Error::invalid(
                "name",
                name,
                "it is not an identifier; use letters, digits and _, starting with a letter",
            ));
        }
        let problem = match &self.names {
            Some([rows, cols])
                if [rows.len(), cols.len()] != [self.sources.len(), self.goals.len()]
                    || rows.is_empty()
                    || cols.is_empty() =>
            {
                "names need some sources and some goals, with a name for each".into()
            }
            _ if self.labels && self.format != Format::Csv => {
                message!("only a CSV takes names in its rows and columns; leave out {}", option("labels"))
            }
            None if self.labels && numbering.size().is_some() => {
                message!(
                    "only a graph's nodes have names of their own; give {} in place of {}",
                    option("places"),
                    option("labels")
                )
            }
            _ => return Ok(()),
        };
        Err(Error::Options { problem })
    }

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
