//! Finding what a command works on: tables named on the command line, or rules.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use tablewalk::{AnyTable, Error};

use super::failure::{in_file, usage};
use super::output::{explained, extension, note};
use crate::render::text::counted;

pub fn open(path: &Path) -> Result<AnyTable> {
    AnyTable::open(path).map_err(|error| match error {
        Error::NotFound { .. } => anyhow::anyhow!(
            "{} does not exist; check the path, or make it with `tablewalk build` (and `merge`, after shards)",
            path.display()
        ),
        Error::NotATable if extension(path) != "twk" => {
            anyhow::anyhow!("{}: not a tablewalk table; for a map, write --map before it and add --piece, and for an edge list, --graph", path.display())
        }
        Error::NotATable => anyhow::anyhow!("{}: not a tablewalk table; make one with `tablewalk build`", path.display()),
        Error::Partial { index, count, .. } => anyhow::anyhow!("{}: this is part {index} of {count}, not a whole table; join the parts with `tablewalk merge`", path.display()),
        error => in_file(path)(error),
    })
}

/// The files named, and the tables in the folders named.
pub fn expand(paths: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut tables = Vec::new();
    for path in paths {
        if !path.is_dir() {
            tables.push(path.clone());
            continue;
        }
        let entries = path.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
        let mut found: Vec<PathBuf> = entries.with_context(|| format!("cannot read {}", path.display()))?;
        found.retain(|file| extension(file) == "twk");
        if found.is_empty() {
            bail!(
                "{} holds no .twk table; make some with `tablewalk build`, or join parts with `tablewalk merge`",
                path.display()
            );
        }
        // Shorter names first, so that 9 comes before 10.
        found.sort_by_cached_key(|file| (file.as_os_str().len(), file.clone()));
        tables.extend(found);
    }
    Ok(tables)
}

/// Works on each table, and goes on after one that fails.
pub fn for_each(paths: &[PathBuf], work: impl Fn(&Path) -> Result<()>) -> Result<()> {
    if let [only] = paths {
        return work(only);
    }
    let mut failed = 0;
    for path in paths {
        match work(path) {
            Err(error) if !error.is::<std::io::Error>() => {
                failed += 1;
                note(format_args!("{}", explained(&error)));
            }
            other => other?,
        }
    }
    if failed > 0 {
        bail!("{failed} of {} failed", counted(paths.len() as u64, "table"));
    }
    Ok(())
}

/// Refuses a call that gives both tables and rules, or neither.
pub fn either(has_tables: bool, has_rules: bool) -> Result<()> {
    match (has_tables, has_rules) {
        (true, true) => Err(usage("a table has its own rules; give a table or rule flags, not both")),
        (false, false) => Err(usage("give a table, or rules such as --piece knight -n 8")),
        _ => Ok(()),
    }
}
