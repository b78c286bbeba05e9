//! Everything that can go wrong, with its cause and its fix.

use std::io;
use std::path::{Path, PathBuf};

/// The result of anything that can fail in this crate.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// What went wrong. The message names the cause and the fix.
///
/// A bad question, a missing file and a damaged file are different variants:
///
/// ```
/// use tablewalk::{Error, Table};
///
/// assert!(matches!(Table::open("no-such.twk"), Err(Error::NotFound { .. })));
/// assert!(matches!(Table::from_bytes(b"some other file"), Err(Error::NotATable)));
/// ```
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's message shows what its fields hold")]
pub enum Error {
    /// A question names a square outside the board.
    #[error(
        "row {row}, column {col} is off the board, which has {rows} rows and {cols} columns, counted from 0"
    )]
    #[non_exhaustive]
    OffBoard { row: u32, col: u32, rows: u32, cols: u32 },

    /// A question names a square on a wall.
    #[error("row {row}, column {col} is a wall; choose an open square")]
    #[non_exhaustive]
    Wall { row: u32, col: u32 },

    /// A size, square, cost, move, piece or legend makes no sense.
    #[error("bad {what} {text:?}: {problem}")]
    #[non_exhaustive]
    Invalid { what: &'static str, text: String, problem: String },

    /// A map, a piece file or a list of questions cannot be read. Lines and columns count from 1, and
    /// are 0 for a file that is not text.
    #[error("{}{problem}", position(*.line, *.column))]
    #[non_exhaustive]
    Syntax { line: u64, column: u64, problem: String },

    /// An input is larger than a documented limit.
    #[error("over the limit of {limit} {what}; use fewer")]
    #[non_exhaustive]
    Limit { what: &'static str, limit: u64 },

    /// Going round these `(row, column)` squares, or these nodes of a graph, lowers the cost without end.
    #[error("no path is shortest, because this cycle has a negative total cost: {}; raise a cost on it", cycle(.squares, .nodes))]
    #[non_exhaustive]
    NegativeCycle { squares: Vec<(u32, u32)>, nodes: Vec<String> },

    /// Sums of these costs could not be stored exactly.
    #[error(
        "a sum of these costs could be too large to store exactly (the limit is 2^54 times their common unit); \
         use smaller costs or fewer decimals"
    )]
    CostOverflow,

    /// The chosen algorithm cannot serve these rules.
    #[error("{algorithm} cannot serve these rules: {reason}; use the algorithm `auto`")]
    #[non_exhaustive]
    Unsupported { algorithm: &'static str, reason: &'static str },

    /// The work would not fit in memory or on the disk.
    #[error(
        "this needs about {} of {resource}, and {} is available; {fix}",
        crate::human::human(*.needed), crate::human::human(*.available)
    )]
    #[non_exhaustive]
    NoRoom { resource: &'static str, needed: u64, available: u64, fix: &'static str },

    /// There is no such file.
    #[error("{} does not exist; check the path", .path.display())]
    #[non_exhaustive]
    NotFound { path: PathBuf },

    /// The system refused to read or write.
    #[error("cannot {action} {}: {cause}{}", .path.display(), io_fix(.cause))]
    #[non_exhaustive]
    Io { action: &'static str, path: PathBuf, cause: io::Error },

    /// The bytes do not begin as a table does.
    #[error("not a tablewalk table; build one first")]
    NotATable,

    /// The table was written by a later release.
    #[error(
        "the table has format version {found}, newer than version {known} that this release reads; upgrade tablewalk"
    )]
    #[non_exhaustive]
    NewerFormat { found: u32, known: u32 },

    /// The table holds a kind of rules that a later release added.
    #[error("the table holds {what:?}, which this release does not know; upgrade tablewalk")]
    #[non_exhaustive]
    NewerKind { what: String },

    /// The table is cut short, altered, or inconsistent.
    #[error("the table is damaged: {problem}; build it again")]
    #[non_exhaustive]
    Damaged { problem: String },

    /// The file is one shard's part of a table.
    #[error("this is part {index} of {count}, not a whole table; merge the parts first")]
    #[non_exhaustive]
    Partial { index: u32, count: u32 },

    /// Building would destroy a file that cannot be built again.
    #[error("{} is {what}, so it is left alone; choose another path, or force the build", .path.display())]
    #[non_exhaustive]
    WouldOverwrite { path: PathBuf, what: &'static str },

    /// The table is a graph's, and was opened as a board's.
    #[error("this table is for a graph, which has no squares; open it as an `AnyTable`")]
    NotABoard,

    /// One entry of a list is wrong. Entries count from 0.
    #[error("{list}[{index}]: {cause}")]
    #[non_exhaustive]
    InList { list: &'static str, index: usize, cause: Box<Error> },

    /// A progress callback asked for the work to stop.
    #[error("the work was cancelled")]
    Cancelled,
}

impl Error {
    pub(crate) fn invalid(what: &'static str, text: &str, problem: impl Into<String>) -> Self {
        Self::Invalid { what, text: excerpt(text), problem: problem.into() }
    }

    pub(crate) fn damaged(problem: impl Into<String>) -> Self {
        Self::Damaged { problem: problem.into() }
    }

    /// For `map_err`: says which entry of a list a bad question came from.
    pub(crate) fn in_list(list: &'static str, index: usize) -> impl Fn(Self) -> Self {
        move |cause| match cause {
            Self::Damaged { .. } => cause,
            _ => Self::InList { list, index, cause: cause.into() },
        }
    }

    /// For `map_err`: rules that were built from cannot be wrong, so their table must be.
    pub(crate) fn in_stored_rules(self) -> Self {
        if matches!(self, Self::NoRoom { .. }) {
            self
        } else {
            Self::damaged("its rules have no shortest paths")
        }
    }

    /// For `map_err`: names the file and what was being done to it.
    pub(crate) fn io<'a>(action: &'static str, path: &'a Path) -> impl Fn(io::Error) -> Self + 'a {
        move |cause| match cause.kind() {
            io::ErrorKind::NotFound if action == "read" => Self::NotFound { path: path.into() },
            _ => Self::Io { action, path: path.into(), cause },
        }
    }
}

/// The start of a user's text, short enough to quote in a message.
pub(crate) fn excerpt(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.into(),
    }
}

fn position(line: u64, column: u64) -> String {
    if line == 0 { String::new() } else { format!("line {line}, column {column}: ") }
}

fn cycle(squares: &[(u32, u32)], nodes: &[String]) -> String {
    let squares = squares.iter().map(|(row, col)| format!("{row},{col}"));
    let mut stops: Vec<String> = squares.chain(nodes.iter().map(|name| excerpt(name))).collect();
    stops.extend(stops.first().cloned());
    stops.join(" -> ")
}

fn io_fix(cause: &io::Error) -> &'static str {
    use io::ErrorKind::*;
    match cause.kind() {
        StorageFull | QuotaExceeded | FileTooLarge => "; free some space, or write to another disk",
        PermissionDenied | ReadOnlyFilesystem => "; change the permissions, or choose another path",
        IsADirectory => "; name a file, not a folder",
        NotADirectory | AlreadyExists => "; a file stands where a folder is needed, so choose another path",
        _ => "",
    }
}
