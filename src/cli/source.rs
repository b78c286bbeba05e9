//! One board or graph that can be asked questions, whether from a table or by searching.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Result, anyhow, bail};
use tablewalk::internal::{Entry, Form, Frame, List, Notation};
use tablewalk::{
    AnyRules, AnySearch, AnyTable, Cost, Encoding, Error, Input, Measures, Numbering, Places, Pose,
    Questions, Square,
};

use super::change_flags::{ChangeFlags, held};
use super::failure::{check_stdin, in_file};
use super::output::{next_entry, open_lines, show_note, with_flags};
use super::progress;
use super::rule_flags::RuleFlags;
use super::tables::{either, open};

// For each command that asks a table or some rules, changed or not.
#[derive(clap::Args)]
pub struct SourceFlags {
    /// Named squares or nodes: a CSV of name,row,col or name,x,y or node, and perhaps weight
    #[arg(long, value_name = "FILE")]
    places: Option<PathBuf>,

    #[command(flatten)]
    changes: ChangeFlags,

    #[command(flatten)]
    pub rules: RuleFlags,
}

impl SourceFlags {
    pub fn open(&self, table: Option<&Path>) -> Result<Source> {
        Source::new(table, &self.rules, &self.changes, self.places.as_deref())
    }

    pub fn inputs(&self) -> impl Iterator<Item = &Path> {
        self.rules.inputs().chain(self.changes.input()).chain(self.places.as_deref())
    }
}

pub struct Source {
    answerer: Questions,
    /// The table's file, if there is one.
    path: Option<PathBuf>,
    pub numbering: Numbering,
    markers: Vec<(char, Square)>,
    frame: Option<Frame>,
    pub places: Option<Places>,
    /// A table that was built in memory, when searches had taken as long.
    pub built: OnceLock<AnyTable>,
    xy: bool,
    /// Of the files that hold questions.
    encoding: Option<Encoding>,
}

impl std::ops::Deref for Source {
    type Target = Questions;

    fn deref(&self) -> &Self::Target {
        &self.answerer
    }
}

impl Source {
    pub fn new(
        table: Option<&Path>,
        flags: &RuleFlags,
        changes: &ChangeFlags,
        places: Option<&Path>,
    ) -> Result<Self> {
        let xy = flags.xy();
        either(table.is_some(), flags.describe_more_than_changes())?;
        check_stdin(flags.inputs().chain(changes.input()).chain(places))?;
        let source = match table {
            Some(path) => Self::of_table(open(path)?, path, xy),
            None => Self::of_rules(flags.one()?, xy),
        };
        let mut source = Self { encoding: flags.encoding(), ..source? };
        if let Some(changes) = changes.read(&source, xy, flags, table.is_some())? {
            source.answerer = source.changed(&changes).map_err(source.blame())?.into();
        }
        if let Some(path) = places {
            let mut loader = flags.description().loader()?;
            source.places = Some(loader.places(&held(Input::Path(path.into()))?, &source, xy)?);
            loader.take_notes().iter().for_each(show_note);
        }
        Ok(source)
    }

    pub fn of_table(table: AnyTable, path: &Path, xy: bool) -> Result<Self> {
        Self::of(table.into(), Some(path.into()), xy).map_err(in_file(path))
    }

    pub fn of_rules(rules: AnyRules, xy: bool) -> Result<Self> {
        Ok(Self::of(AnySearch::new(rules)?.into(), None, xy)?)
    }

    fn of(answerer: Questions, path: Option<PathBuf>, xy: bool) -> tablewalk::Result<Self> {
        Ok(Self {
            numbering: answerer.numbering(),
            markers: answerer.markers()?,
            frame: answerer.frame()?,
            places: None,
            built: OnceLock::new(),
            answerer,
            path,
            xy,
            encoding: None,
        })
    }

    pub fn notation(&self) -> Notation<'_> {
        self.numbering.notation(self.xy, &self.markers).in_frame(self.frame)
    }

    /// What answers soonest for a start and a goal. To a table that was built, a square that a change closed is a wall.
    #[inline]
    pub fn for_pair(&self, from: u32, to: u32) -> &Questions {
        let are_open =
            || [self.numbering.goal_at(from), to].iter().all(|&end| self.is_open(end).unwrap_or(false));
        self.built.get().filter(|_| are_open()).map_or(&self.answerer, |table| table)
    }

    fn place(&self, name: &str) -> Option<u32> {
        self.places.as_ref()?.find(name)
    }

    /// The number of a square, a pose or a node, as a start.
    pub fn start(&self, text: &str) -> tablewalk::Result<u32> {
        let facing = || {
            let (name, heading) = text.rsplit_once(',').filter(|_| self.numbering.headings() > 1)?;
            Some(Pose {
                square: self.numbering.square(self.place(name)?)?,
                heading: Some(heading.parse().ok()?),
            })
        };
        match self.place(text) {
            Some(goal) => Ok(self.numbering.any_heading(goal)),
            None if let Some(pose) = facing() => self.numbering.start(pose),
            None if self.piece().is_some() => {
                self.numbering.start(self.notation().pose(text).map_err(self.or_no_place(text))?)
            }
            None => self.goal(text),
        }
    }

    /// The number of a square or a node, as a goal.
    pub fn goal(&self, text: &str) -> tablewalk::Result<u32> {
        match self.place(text) {
            Some(goal) => Ok(goal),
            None if self.piece().is_some() => {
                self.numbering.goal(self.notation().parse(text).map_err(self.or_no_place(text))?)
            }
            None => self.find(text),
        }
    }

    /// For `map_err`: where there are places, what is no square was probably meant as one of those.
    fn or_no_place(&self, text: &str) -> impl Fn(Error) -> Error {
        move |error| {
            self.places
                .as_ref()
                .filter(|_| matches!(error, Error::Invalid { what: "square", .. }))
                .map_or(error, |places| places.unknown(text))
        }
    }

    /// A goal as the user writes it.
    pub fn goal_name(&self, goal: u32) -> tablewalk::Result<String> {
        self.numbering.square(goal).map_or_else(|| self.name(goal), |square| Ok(self.notation().text(square)))
    }

    pub fn start_name(&self, start: u32) -> tablewalk::Result<String> {
        self.numbering
            .pose(start)
            .map_or_else(|| self.goal_name(start), |pose| Ok(self.notation().text(pose)))
    }

    /// By goal, if there are places.
    pub fn weights(&self) -> tablewalk::Result<Option<Vec<f64>>> {
        self.places.as_ref().map(Places::weights).transpose()
    }

    pub fn measures(&self, within: &[Cost]) -> tablewalk::Result<Measures> {
        match self.weights()? {
            Some(weights) => progress::builder().weighted_measures_of(self, within, &weights),
            None => progress::builder().measures_of(self, within),
        }
    }

    /// For `map_err`: names the table, if there is one.
    pub fn blame(&self) -> impl Fn(Error) -> anyhow::Error {
        move |error| match (&self.path, &error) {
            (None, _) | (_, Error::Invalid { .. }) => error.into(),
            (Some(path), _) => in_file(path)(error),
        }
    }

    pub fn questions(&self, path: &Path, form: Form) -> Result<List<'_, Box<dyn Read>>> {
        Ok(List::new(open_lines(path, self.encoding)?, self, self.notation(), form)
            .with_places(self.places.as_ref()))
    }

    /// The squares or nodes of a file, in order and with any repeats, so that index i belongs to line i.
    /// Of a scenario it takes the starts or the goals.
    pub fn listed(&self, path: &Path, takes_starts: bool) -> Result<Vec<u32>> {
        let mut questions = self.questions(path, Form::Square)?;
        let mut listed = Vec::new();
        while let Some((line, asked)) = next_entry(&mut questions, &mut || {}).map_err(in_file(path))? {
            let checked = asked.and_then(|Entry { from, to, .. }| {
                let goal = if takes_starts { self.numbering.goal_at(from) } else { to };
                self.check(goal).map(|()| goal).map_err(|error| error.message())
            });
            listed.push(
                checked.map_err(|problem| {
                    anyhow!("{}: line {line}: {}", path.display(), with_flags(&problem))
                })?,
            );
        }
        if listed.is_empty() {
            let what = if self.piece().is_some() {
                "square; write one a line, such as 6,4"
            } else {
                "node; write one a line"
            };
            bail!("{} lists no {what}", path.display());
        }
        Ok(listed)
    }
}
