//! Everything that can go wrong, with its cause and its fix.

use std::path::{Path, PathBuf};
use std::{fmt, io};

use crate::message::{Message, message, option, setting};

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
#[derive(Debug)]
#[non_exhaustive]
#[allow(missing_docs, reason = "`message` shows what each field holds")]
pub enum Error {
    /// A question names a square outside the board.
    #[non_exhaustive]
    OffBoard { row: u32, col: u32, rows: u32, cols: u32, floor: Option<u32>, floors: Option<u32> },

    /// A question names a square on a wall, or one that lacks room for a large piece or a cell.
    #[non_exhaustive]
    Wall { row: u32, col: u32, floor: Option<u32>, lacks_room: bool },

    /// A size, square, cost, move, piece or legend makes no sense.
    #[non_exhaustive]
    Invalid { what: &'static str, text: String, problem: Message },

    /// A map, a piece file or a list of questions cannot be read. Lines and columns count from 1, and
    /// are 0 where no one line is at fault.
    #[non_exhaustive]
    Syntax { line: u64, column: u64, problem: Message },

    /// An input is larger than a documented limit.
    #[non_exhaustive]
    Limit { what: &'static str, limit: u64 },

    /// Going round these `(row, column)` squares, or these nodes of a graph or squares on floors, lowers the cost without end.
    #[non_exhaustive]
    NegativeCycle { squares: Vec<(u32, u32)>, nodes: Vec<String> },

    /// Sums of these costs could not be stored exactly.
    CostOverflow,

    /// The chosen algorithm cannot serve these rules.
    #[non_exhaustive]
    Unsupported { algorithm: &'static str, reason: &'static str },

    /// The work would not fit in memory or on the disk.
    #[non_exhaustive]
    NoRoom { resource: &'static str, needed: u64, available: u64, fix: &'static str },

    /// There is no such file.
    #[non_exhaustive]
    NotFound { path: PathBuf },

    /// The system refused to read or write.
    #[non_exhaustive]
    Io { action: &'static str, path: PathBuf, cause: io::Error },

    /// The bytes do not begin as a table does.
    NotATable,

    /// The table was written by a later release.
    #[non_exhaustive]
    NewerFormat { found: u32, known: u32 },

    /// The table holds a kind of rules that a later release added.
    #[non_exhaustive]
    NewerKind { what: String },

    /// The table is cut short, altered, or inconsistent.
    #[non_exhaustive]
    Damaged { problem: String },

    /// The file is one shard's part of a table.
    #[non_exhaustive]
    Partial { index: u32, count: u32 },

    /// Building would destroy a file that cannot be built again.
    #[non_exhaustive]
    WouldOverwrite { path: PathBuf, what: &'static str },

    /// The table is a graph's, and was opened as a board's.
    NotABoard,

    /// One entry of a list is wrong. Entries count from 0.
    #[non_exhaustive]
    InList { list: &'static str, index: usize, cause: Box<Error> },

    /// A progress callback asked for the work to stop.
    Cancelled,

    /// The options of some rules do not go together, or say too little.
    #[non_exhaustive]
    Options { problem: Message },

    /// A file that some rules name cannot be read.
    #[non_exhaustive]
    InFile { path: PathBuf, cause: Box<Error> },
}

impl Error {
    /// What it prints as, with the options that would help as data.
    pub fn message(&self) -> Message {
        let name = |path: &Path| path.display().to_string();
        match self {
            Self::OffBoard { row, col, rows, cols, floor: Some(floor), floors: Some(floors) } => message!(
                "floor {floor}, row {row}, column {col} is off the board, which is {floors} x {rows} x {cols}, counted from 0"
            ),
            Self::OffBoard { row, col, rows, cols, .. } => message!(
                "row {row}, column {col} is off the board, which has {rows} rows and {cols} columns, counted from 0"
            ),
            Self::Wall { row, col, floor, lacks_room } => {
                let floor = floor.map(|floor| format!("floor {floor}, ")).unwrap_or_default();
                let what = match lacks_room {
                    true => "lacks room: the piece or the cell would cover a wall, or leave the map",
                    false => "is a wall",
                };
                message!("{floor}row {row}, column {col} {what}; choose an open square")
            }
            Self::Invalid { what, text, problem } => {
                message!("bad {what} {text:?}: {}", problem.clone())
            }
            Self::Syntax { line, column, problem } => {
                message!("{}{}", position(*line, *column), problem.clone())
            }
            Self::Limit { what, limit } => message!("over the limit of {limit} {what}; use fewer"),
            Self::NegativeCycle { squares, nodes } => message!(
                "no path is shortest, because this cycle has a negative total cost: {}; raise a cost on it",
                cycle(squares, nodes)
            ),
            Self::CostOverflow => {
                message!(
                    "a sum of these costs could be too large to store exactly (the limit is 2^54 times their common unit); use smaller costs, or fewer decimals with {}",
                    option("decimals")
                )
            }
            Self::Unsupported { algorithm, reason } => {
                message!(
                    "{algorithm} cannot serve these rules: {reason}; use {}",
                    setting("algorithm", "auto")
                )
            }
            Self::NoRoom { resource, needed, available, fix } => message!(
                "this needs about {} of {resource}, and {} is available; {fix}",
                human(*needed),
                human(*available)
            ),
            Self::NotFound { path } => message!("{} does not exist; check the path", name(path)),
            Self::Io { action, path, cause } => {
                message!("cannot {action} {}: {cause}{}", name(path), io_fix(cause))
            }
            Self::NotATable => "not a tablewalk table; build one first".into(),
            Self::NewerFormat { found, known } => message!(
                "the table has format version {found}, newer than version {known} that this release reads; upgrade tablewalk"
            ),
            Self::NewerKind { what } => {
                message!("the table holds {what:?}, which this release does not know; upgrade tablewalk")
            }
            Self::Damaged { problem } => message!("the table is damaged: {problem}; build it again"),
            Self::Partial { index, count } => {
                message!("this is part {index} of {count}, not a whole table; merge the parts first")
            }
            Self::WouldOverwrite { path, what } => {
                message!(
                    "{} is {what}, so it is left alone; choose another path, or replace it with {}",
                    name(path),
                    setting("force", true)
                )
            }
            Self::NotABoard => {
                "this table is for a graph, which has no squares; open it as an `AnyTable`".into()
            }
            Self::InList { list, index, cause } => {
                message!("{list}[{index}]: {}", cause.message())
            }
            Self::Cancelled => "the work was cancelled".into(),
            Self::Options { problem } => problem.clone(),
            Self::InFile { path, cause } => {
                message!("{}: {}", name(path), cause.message())
            }
        }
    }

    /// The error itself, or the one that it places in a file.
    pub fn without_file(&self) -> &Self {
        if let Self::InFile { cause, .. } = self { cause } else { self }
    }

    pub(crate) fn invalid(what: &'static str, text: &str, problem: impl Into<Message>) -> Self {
        Self::Invalid { what, text: excerpt(text), problem: problem.into() }
    }

    pub(crate) fn damaged(problem: impl Into<String>) -> Self {
        Self::Damaged { problem: problem.into() }
    }

    /// On a board that was made for a large piece or in cells, a wall may be an open square of the map.
    pub(crate) fn for_size(mut self, is_shaped: bool) -> Self {
        if let Self::Wall { lacks_room, .. } = &mut self {
            *lacks_room = is_shaped;
        }
        self
    }

    /// For `map_err`: says which entry of a list a bad question came from.
    pub(crate) fn in_list(list: &'static str, index: usize) -> impl Fn(Self) -> Self {
        move |cause| match cause {
            Self::Damaged { .. } | Self::Cancelled => cause,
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

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message().fmt(out)
    }
}

impl std::error::Error for Error {}

/// A count of bytes in decimal units.
pub fn human(bytes: u64) -> String {
    bytesize::ByteSize(bytes).display().si().to_string()
}

/// The start of a user's text, short enough to quote in a message.
pub fn excerpt(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.into(),
    }
}

/// Of the known names, the first that is most like `name`, if any is much like it.
pub(crate) fn nearest<'a>(name: &str, known: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let plain = |name: &str| excerpt(name).to_lowercase();
    let wanted = plain(name);
    let scored = known.map(|other| (-strsim::normalized_damerau_levenshtein(&plain(other), &wanted), other));
    scored
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .filter(|&(unlikeness, _)| unlikeness <= -0.4)
        .map(|(_, other)| other)
}

fn position(line: u64, column: u64) -> String {
    if line == 0 { String::new() } else { format!("line {line}, column {column}: ") }
}

fn cycle(squares: &[(u32, u32)], nodes: &[String]) -> String {
    const MOST_NAMED: usize = 12;
    let length = squares.len() + nodes.len();
    let squares = squares.iter().map(|(row, col)| format!("{row},{col}"));
    let mut stops: Vec<String> =
        squares.chain(nodes.iter().map(|name| excerpt(name))).take(MOST_NAMED).collect();
    stops.extend(if length > MOST_NAMED {
        Some(format!("..., {length} steps in all"))
    } else {
        stops.first().cloned()
    });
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
