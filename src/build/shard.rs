//! One share of a build, and the name of the part that it writes.

use std::path::{Path, PathBuf};
use std::str::FromStr;

use crate::error::{Error, Result};
use crate::format::{Contents, Part};
use crate::limits;
use crate::rules::AnyRules;

/// One of several even shares of a build, written `I/K` with I from 1 to K.
///
/// A shard fills every K-th tile, so the shares are even whatever the board, and need no
/// communication. [`merge`](crate::merge) joins their parts.
///
/// ```
/// use tablewalk::Shard;
///
/// assert_eq!("2/8".parse::<Shard>()?, Shard::new(2, 8)?);
/// # Ok::<(), tablewalk::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shard {
    pub(super) index: u32,
    pub(super) count: u32,
    command: String,
}

impl Shard {
    /// Share `index` of `count`.
    pub fn new(index: u32, count: u32) -> Result<Self> {
        limits::SHARDS.check(count.into())?;
        if !(1..=count).contains(&index) {
            return Err(Error::invalid("shard", &format!("{index}/{count}"), "in I/K, I runs from 1 to K"));
        }
        Ok(Self { index, count, command: String::new() })
    }

    /// Records the command being run, less its `--shard`, so that a merge can say how to remake a part.
    #[must_use]
    pub fn made_by(mut self, command: &str) -> Self {
        self.command = command[..command.floor_char_boundary(64 << 10)].into();
        self
    }

    /// How many shards the build has.
    pub fn count(&self) -> u32 {
        self.count
    }

    pub(super) fn part(&self) -> Part {
        Part { index: self.index, count: self.count, command: self.command.clone() }
    }

    /// Where this shard's part of `table` goes: `knight-8.twk.part-2-of-3`.
    pub(super) fn path_for(&self, table: &Path) -> PathBuf {
        table.with_added_extension(format!("part-{}-of-{}", self.index, self.count))
    }

    /// The reverse of `path_for`.
    pub(super) fn of_path(part: &Path) -> Option<(PathBuf, Self)> {
        let (index, count) = part.extension()?.to_str()?.strip_prefix("part-")?.split_once("-of-")?;
        let table = part.with_extension("");
        let shard = Self::new(index.parse().ok()?, count.parse().ok()?).ok()?;
        (shard.path_for(&table) == part).then_some((table, shard))
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let numbers =
            text.split_once('/').and_then(|(index, count)| Some((index.parse().ok()?, count.parse().ok()?)));
        let (index, count) = numbers.ok_or_else(|| Error::invalid("shard", text, "write I/K, as in 2/8"))?;
        Self::new(index, count)
    }
}

/// A plan's `contents`, with what only the header of a table, or of a shard's part, needs.
pub(super) fn to_write(contents: &Contents, rules: &AnyRules, shard: Option<&Shard>) -> Contents {
    Contents { fingerprint: rules.fingerprint(), part: shard.map(Shard::part), ..contents.clone() }
}
