//! The flags that change a table.

use std::path::{Path, PathBuf};

use anyhow::Result;
use tablewalk::{Changes, Input, Questions};

use super::failure::usage;
use super::output::show_note;
use super::rule_flags::RuleFlags;

#[derive(clap::Args)]
#[command(next_help_heading = "Changes (and, with a table, --edges)")]
pub struct ChangeFlags {
    /// Make this square of the map a wall, or take this node's edges away; repeatable
    #[arg(long, value_name = "SQUARE")]
    close: Vec<String>,

    /// Open this wall, at a cost of 1; repeatable
    #[arg(long, value_name = "SQUARE")]
    open: Vec<String>,

    /// Change the squares of a file: each with its cost, wall or open; --close and --open override it
    #[arg(long, value_name = "FILE")]
    changes: Option<PathBuf>,
}

impl ChangeFlags {
    pub fn any_given(&self) -> bool {
        !self.close.is_empty() || !self.open.is_empty() || self.changes.is_some()
    }

    pub fn input(&self) -> Option<&Path> {
        self.changes.as_deref()
    }

    /// Beside a table, the edges among the rules' flags are changes too. `None` if nothing is asked for.
    pub fn read(
        &self,
        source: &Questions,

        xy: bool,
        flags: &RuleFlags,
        is_table: bool,
    ) -> Result<Option<Changes>> {
        let edges = flags.description().edges.as_ref().filter(|_| is_table);
        if !self.any_given() && edges.is_none() {
            return Ok(None);
        }
        let mut loader = flags.description().loader()?;
        let mut changes = Changes::new();
        let mut read_files = || -> tablewalk::Result<()> {
            if let Some(path) = &self.changes {
                loader.changes(&held(Input::Path(path.clone()))?, source, xy, &mut changes)?;
            }
            edges
                .iter()
                .try_for_each(|&edges| loader.changed_edges(&held(edges.clone())?, source, &mut changes))
        };
        let read = read_files();
        loader.take_notes().iter().for_each(show_note);
        read?;
        let (map, markers) = source.map().and_then(|map| map.markers().map(|markers| (map, markers)))?;
        let numbering = map.numbering();
        let goal = |text: &str| {
            if map.piece().is_some() {
                numbering.goal(numbering.notation(xy, &markers).parse(text)?)
            } else {
                map.find(text)
            }
        };
        let labels = |texts: &[String]| texts.iter().map(|text| goal(text)).collect::<Result<Vec<u32>, _>>();
        let (closed, opened) = (labels(&self.close)?, labels(&self.open)?);
        if let Some(both) = closed.iter().position(|label| opened.contains(label)) {
            return Err(usage(format!(
                "{} is given to both --close and --open; leave one out",
                self.close[both]
            )));
        }
        closed.into_iter().for_each(|label| _ = changes.close(label));
        opened.into_iter().for_each(|label| _ = changes.open(label));
        Ok(Some(changes))
    }
}

pub fn held(mut list: Input) -> tablewalk::Result<Input> {
    list.hold_list(&mut std::io::stdin()).map(|()| list)
}
