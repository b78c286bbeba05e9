//! The flags that describe rules.

use std::path::{Path, PathBuf};

use anyhow::Result;
use tablewalk::{AnyRules, Description, Encoding};

use super::failure::usage;
use super::output::show_note;
use crate::render::describe;

#[derive(clap::Args)]
#[command(next_help_heading = "Rules")]
pub struct RuleFlags {
    /// Take these flags from a TOML file; any that are given here override it
    #[arg(long, value_name = "FILE")]
    rules: Option<PathBuf>,

    #[command(flatten)]
    description: Description,

    #[arg(skip)]
    files_of_maps: Vec<PathBuf>,
}

impl RuleFlags {
    /// Takes in the rules file, if there is one.
    pub fn resolve(&mut self) -> Result<()> {
        let file = self.rules.as_ref().map(Description::read).transpose()?;
        self.description = std::mem::take(&mut self.description).over(file.unwrap_or_default());
        self.files_of_maps = self.description.files_of_maps();
        Ok(())
    }

    pub fn any_given(&self) -> bool {
        self.rules.is_some() || self.description.given().any(|key| !matches!(key, "encoding" | "layout"))
    }

    /// Whether any is given but those that can also say how to change a table.
    pub fn describe_more_than_changes(&self) -> bool {
        let has_edges = self.description.edges.is_some();
        let is_of_changes = |key| {
            matches!(key, "edges" | "encoding" | "decimals" | "layout")
                || (has_edges && matches!(key, "both-ways" | "one-way" | "columns" | "weight"))
        };
        self.rules.is_some() || !self.description.given().all(is_of_changes)
    }

    pub fn xy(&self) -> bool {
        self.description.xy
    }

    pub fn description(&self) -> &Description {
        &self.description
    }

    /// It serves a table's questions too.
    pub fn encoding(&self) -> Option<Encoding> {
        self.description.encoding
    }

    /// Whether the piece is the red knight only because none was named.
    pub fn has_default_piece(&self) -> bool {
        self.description.size.is_some()
            && self.description.piece.is_none()
            && self.description.moves.is_none()
            && self.description.hex.is_none()
    }

    /// The files that the flags read.
    pub fn inputs(&self) -> impl Iterator<Item = &Path> {
        self.description
            .files()
            .chain(self.rules.as_deref())
            .chain(self.files_of_maps.iter().map(|path| &**path))
    }

    /// The rules for each board, or the graph.
    pub fn all(&self) -> Result<Vec<AnyRules>> {
        let mut description = self.description.clone();
        description.check()?;
        description.hold_files(Some(&mut std::io::stdin()))?;
        Ok(description.rules(|note| show_note(&note))?)
    }

    /// The rules, for a command that takes one board.
    pub fn one(&self) -> Result<AnyRules> {
        let [rules] = self
            .all()?
            .try_into()
            .map_err(|_| usage("this command takes one board; give -n a single size, and one --piece"))?;
        Ok(rules)
    }

    /// What a table of these rules is called.
    pub fn file_name(&self, rules: &AnyRules) -> Result<String> {
        Ok(describe::file_name(rules, &self.description)?)
    }
}
