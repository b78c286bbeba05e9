//! Where a part of the rules comes from: a file, or a program's own memory.

use std::borrow::Cow;
use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::limits::LIST_BYTES;
use crate::error::{Error, Result};
use crate::limits::Limit;
use crate::rules::Square;

type OnFloor = (Option<u32>, Square);

/// A map, a piece, weights, edges or a graph. Each number counts as its shortest decimal, and infinity is a wall
/// or forbids a step.
///
/// ```
/// use tablewalk::{Description, Input};
///
/// let mut marsh = Description::default();
/// marsh.set_input("map", Input::Array { shape: vec![1, 3], values: vec![1.0, 2.5, f64::INFINITY] })?;
/// marsh.set("piece", "grid4")?;
/// assert_eq!(marsh.rules(|_| {})?[0].to_string(), "grid4 on 1 x 3");
/// # Ok::<(), tablewalk::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant says what its fields hold")]
pub enum Input {
    /// A file; or for a piece, unless it ends in `.toml`, a name.
    Path(PathBuf),
    /// A file that has been read.
    Bytes { path: PathBuf, bytes: Vec<u8> },
    /// A map's entry costs, with or without floors; weights; or a graph's matrix, in row-major order.
    Array { shape: Vec<usize>, values: Vec<f64> },
    /// A board's edges: the two ends, each with its floor if there are floors, and the cost.
    Steps(Vec<([OnFloor; 2], f64)>),
    /// A graph of nodes that are numbered from 0, and perhaps named.
    Graph { nodes: u32, edges: Vec<(u32, u32, f64)>, names: Option<Vec<String>> },
}

impl From<OsString> for Input {
    fn from(path: OsString) -> Self {
        Self::Path(path.into())
    }
}

impl std::str::FromStr for Input {
    type Err = Error;

    fn from_str(path: &str) -> Result<Self> {
        Ok(Self::Path(path.into()))
    }
}

impl Input {
    /// The input's path, if it is a file.
    #[doc(hidden)]
    pub fn path(&self) -> Option<&Path> {
        if let Self::Path(path) | Self::Bytes { path, .. } = self { Some(path) } else { None }
    }

    /// Reads a file now. With `stdin`, that is the file `-`.
    pub(super) fn hold(&mut self, limit: Limit, stdin: Option<&mut dyn Read>) -> Result<()> {
        let Self::Path(path) = self else { return Ok(()) };
        let (path, bytes) = match stdin.filter(|_| *path == *"-") {
            Some(stdin) => (Path::new("stdin"), read_to_limit(stdin, Path::new("stdin"), limit)),
            None => (&**path, read_bytes(path, limit)),
        };
        *self = Self::Bytes { bytes: bytes.map_err(in_file(path))?, path: path.into() };
        Ok(())
    }

    /// Reads a list of changes or edges whole, within the limit for those.
    #[doc(hidden)]
    pub fn hold_list(&mut self, stdin: &mut dyn Read) -> Result<()> {
        self.hold(LIST_BYTES, Some(stdin))
    }

    /// What `parse` makes of the file and its stem. Errors name the file.
    pub(super) fn parse<T>(&self, limit: Limit, parse: impl FnOnce(&[u8], &str) -> Result<T>) -> Result<T> {
        let (path, bytes) = match self {
            Self::Path(path) => (path, read_bytes(path, limit).map(Cow::Owned)),
            Self::Bytes { path, bytes } => (path, limit.check(bytes.len() as u64).map(|()| bytes.into())),
            _ => {
                return Err(Error::Options {
                    problem: "an array or a list is given for another kind of input".into(),
                });
            }
        };
        bytes.and_then(|bytes| parse(&bytes, &stem(path))).map_err(in_file(path))
    }
}

/// For `map_err`: names the file that an error is about, where its message does not.
pub(super) fn in_file(path: &Path) -> impl Fn(Error) -> Error {
    move |error| match error {
        Error::NotFound { .. } | Error::Io { .. } => error,
        _ => Error::InFile { path: path.into(), cause: error.into() },
    }
}

pub(super) fn stem(path: &Path) -> Cow<'_, str> {
    path.file_stem().unwrap_or_default().to_string_lossy()
}

pub(super) fn is_piece_file(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml"))
}

/// All of a file, which may be a pipe, of at most `limit` bytes.
pub(super) fn read_bytes(path: &Path, limit: Limit) -> Result<Vec<u8>> {
    let failed = Error::io("read", path);
    let file = File::open(path).map_err(&failed)?;
    limit.check(file.metadata().map_err(&failed)?.len())?;
    read_to_limit(file, path, limit)
}

/// Reads any source whole, or refuses it past `limit`. `origin` names it in errors.
pub(super) fn read_to_limit(source: impl Read, origin: &Path, limit: Limit) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(limit.most + 1).read_to_end(&mut bytes).map_err(Error::io("read", origin))?;
    limit.check(bytes.len() as u64).map(|()| bytes)
}
