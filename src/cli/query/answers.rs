//! Answers as text, CSV or JSON lines.

use std::io::{self, Write};

use clap::ValueEnum;
use serde::Serialize;
use tablewalk::internal::Notation;
use tablewalk::{AnyRoute, AnyStep, Cost, Move, Numbering, Piece, Result, Square, Straight};

use crate::cli::source::Source;
use crate::render::text::{csv_cell, exact, one_word, printable};

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum Format {
    Text,
    Csv,
    #[value(alias = "json")]
    Jsonl,
}

/// A space and a move's name, padded so that printing it is one store and no call.
#[derive(Clone, Copy)]
struct ShortName {
    bytes: [u8; 16],
    length: usize,
}

/// A list is left out where it has no meaning, and is null where there is no path.
#[derive(Serialize)]
struct JsonAnswer {
    from: Place,
    to: Place,
    distance: Option<serde_json::Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Option<Vec<String>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    squares: Option<Option<Vec<Place>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    nodes: Option<Option<Vec<Place>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    headings: Option<Option<Vec<String>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    waypoints: Option<Option<Vec<Place>>>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Place {
    Square(Vec<u32>),
    Node(String),
}

/// The start that is taken, the distance, and the steps and waypoints if they are wanted.
struct Found {
    start: u32,
    distance: Cost,
    steps: Vec<AnyStep>,
    waypoints: Vec<u32>,
}

/// Answers waiting to be written.
pub struct Answers<'a> {
    source: &'a Source,

    numbering: Numbering,
    notation: Notation<'a>,
    /// `None` for a graph.
    piece: Option<&'a Piece>,
    format: Format,
    with_path: bool,
    two_lines: bool,
    /// Whether an answer is the count of shortest paths.
    pub counts: bool,
    pub is_straight: bool,
    /// Whether a goal with no path gives way to the closest square that has one.
    pub or_closest: bool,
    /// For each move that has a fixed, short name.
    short_names: Vec<Option<ShortName>>,
    out: Vec<u8>,
}

impl<'a> Answers<'a> {
    pub fn new(source: &'a Source, format: Format, with_path: bool) -> Self {
        let short_name = |each: &Move| {
            let mut bytes = [b' '; 16];
            let length = each.name().len() + 1;
            bytes.get_mut(1..length).filter(|_| !each.slides())?.copy_from_slice(each.name().as_bytes());
            Some(ShortName { bytes, length })
        };
        let (numbering, notation) = (source.numbering, source.notation());
        let piece = source.piece();
        let short_names = piece.iter().flat_map(|piece| piece.moves()).map(short_name).collect();
        let (two_lines, out) = (false, Vec::new());
        let mut answers = Self {
            source,
            numbering,
            notation,
            piece,
            format,
            with_path,
            two_lines,
            counts: false,
            is_straight: false,
            or_closest: false,
            short_names,
            out,
        };
        if format == Format::Csv {
            answers.push(&(answers.csv_columns().join(",") + "\n"));
        }
        answers
    }

    /// In text, puts the moves on a line of their own.
    pub fn on_two_lines(&mut self) -> &mut Self {
        self.two_lines = true;
        self
    }

    pub fn len(&self) -> usize {
        self.out.len()
    }

    pub fn flush_to(&mut self, sink: &mut impl Write) -> io::Result<()> {
        sink.write_all(&self.out)?;
        self.out.clear();
        sink.flush()
    }

    /// The goal that is answered for.
    #[inline]
    pub fn goal(&self, from: u32, to: u32) -> Result<u32> {
        if self.or_closest {
            self.source.for_pair(from, self.numbering.goal_at(from)).closest(from, to)
        } else {
            Ok(to)
        }
    }

    /// Adds a whole answer, or nothing. Returns whether there is a path.
    pub fn answer(&mut self, from: u32, to: u32) -> Result<bool> {
        let (start, to) = (self.out.len(), self.goal(from, to)?);
        let written = match self.format {
            Format::Text if self.counts => self.write_count(from, to),
            Format::Text => self.write_text(from, to),
            Format::Csv => self.write_csv(from, to),
            Format::Jsonl => self.write_json(from, to),
        };
        self.push("\n");
        written.inspect_err(|_| self.out.truncate(start))
    }

    /// Adds a line of a path's moves.
    pub fn moves_alone(&mut self, steps: &[AnyStep]) -> Result<()> {
        let start = self.out.len();
        self.push_names(steps.iter().copied().map(Ok))?;
        self.out.drain(start..self.out.len().min(start + 1));
        self.push("\n");
        Ok(())
    }

    /// Adds the line that keeps a bad question's place.
    pub fn error(&mut self, line: u64, problem: &str) {
        let message = format!("line {line}: {problem}");
        let text = match self.format {
            Format::Text => format!("error: {}\n", printable(&message)),
            Format::Csv => {
                format!("error,{}{}\n", csv_cell(&message), ",".repeat(self.csv_columns().len() - 2))
            }
            Format::Jsonl => format!("{}\n", serde_json::json!({ "error": problem, "line": line })),
        };
        self.push(&text);
    }

    fn csv_columns(&self) -> Vec<String> {
        let of_square = |end| self.notation.axes().map(move |axis| format!("{end}_{axis}"));
        let (ends, path) = match self.piece {
            None => (vec!["from".into(), "to".into()], "nodes"),
            Some(_) => (Vec::from_iter(of_square("from").chain(of_square("to"))), "moves"),
        };
        let others = [
            Some("distance"),
            self.with_path.then_some(path),
            (self.numbering.headings() > 1).then_some("from_heading"),
        ];
        ends.into_iter().chain(others.into_iter().flatten().map(String::from)).collect()
    }

    fn ask(&self, from: u32, to: u32) -> Result<Option<Found>> {
        let source = self.source.for_pair(from, to);
        if self.is_straight {
            let found = |Straight { route, waypoints, .. }: Straight<AnyRoute, u32>| Found {
                start: route.start,
                distance: route.distance,
                steps: route.steps,
                waypoints,
            };
            return Ok(source.straight(from, to)?.map(found));
        }
        let Some(walk) = source.walk(from, to)? else { return Ok(None) };
        let (start, distance) = (walk.start(), walk.distance());
        Ok(Some(Found {
            start,
            distance,
            steps: if self.with_path { walk.collect::<Result<_>>()? } else { Vec::new() },
            waypoints: Vec::new(),
        }))
    }

    fn write_count(&mut self, from: u32, to: u32) -> Result<bool> {
        let count = self.source.for_pair(from, to).count_paths(from, to)?;
        self.push(&count.to_string());
        Ok(count.to_u128() != Some(0))
    }

    fn write_text(&mut self, from: u32, to: u32) -> Result<bool> {
        let source = self.source.for_pair(from, to);
        let found = match self.with_path {
            _ if self.is_straight => self
                .ask(from, to)?
                .map(|found| self.push_path(found.distance, found.steps.into_iter().map(Ok)))
                .transpose()?,
            false => source.distance(from, to)?.map(|distance| self.push_cost(distance)),
            true => source.walk(from, to)?.map(|walk| self.push_path(walk.distance(), walk)).transpose()?,
        };
        if found.is_none() {
            self.push("Impossible");
        }
        Ok(found.is_some())
    }

    #[inline(always)]
    fn push_path(&mut self, distance: Cost, steps: impl Iterator<Item = Result<AnyStep>>) -> Result<()> {
        self.push_cost(distance);
        if self.with_path {
            let start = self.out.len();
            self.push_names(steps)?;
            if self.two_lines {
                self.out.splice(start..self.out.len().min(start + 1), *b"\n");
            }
        }
        Ok(())
    }

    fn write_csv(&mut self, from: u32, to: u32) -> Result<bool> {
        let found = self.ask(from, to)?;
        for goal in [self.numbering.goal_at(from), to] {
            match self.numbering.square(goal) {
                Some(square) => self.push_square(square),
                None => self.push(&csv_cell(&self.source.goal_name(goal)?)),
            }
            self.push(",");
        }
        if let Some(found) = &found {
            self.push_cost(found.distance);
        }
        if self.with_path {
            self.push(",");
            let start = self.out.len();
            self.push_names(found.iter().flat_map(|found| &found.steps).copied().map(Ok))?;
            let names = self.out.split_off(start);
            self.push(&csv_cell(String::from_utf8_lossy(&names).trim_start()));
        }
        if self.numbering.headings() > 1 {
            self.push(&format!(",{}", self.heading(found.as_ref().map_or(from, |found| found.start))));
        }
        Ok(found.is_some())
    }

    fn write_json(&mut self, from: u32, to: u32) -> Result<bool> {
        let found = self.ask(from, to)?;
        let place = |goal| match self.numbering.square(goal) {
            Some(square) => Ok(Place::Square(self.notation.numbers(square).collect())),
            None => self.source.name(goal).map(Place::Node),
        };
        let steps = found.as_ref().map(|found| &found.steps);
        let states = found
            .as_ref()
            .map(|found| [found.start].into_iter().chain(found.steps.iter().map(|step| step.to)));
        let mut answer = JsonAnswer {
            from: place(self.numbering.goal_at(from))?,
            to: place(to)?,
            distance: found.as_ref().map(|found| exact(found.distance)),
            moves: None,
            squares: None,
            nodes: None,
            headings: None,
            waypoints: None,
        };
        if self.with_path {
            let places = states
                .clone()
                .map(|states| states.map(|state| place(self.numbering.goal_at(state))).collect())
                .transpose()?;
            if self.piece.is_some() {
                answer.moves =
                    Some(steps.map(|steps| steps.iter().map(|&step| self.name(step)).collect()).transpose()?);
                answer.squares = Some(places);
            } else {
                answer.nodes = Some(places);
            }
            answer.headings = (self.numbering.headings() > 1)
                .then(|| Some(states?.map(|state| self.heading(state)).collect()));
        }
        if self.is_straight {
            answer.waypoints = Some(
                found
                    .as_ref()
                    .map(|found| found.waypoints.iter().map(|&goal| place(goal)).collect())
                    .transpose()?,
            );
        }
        // Writing to memory cannot fail.
        drop(serde_json::to_writer(&mut self.out, &answer));
        Ok(found.is_some())
    }

    /// Each name, after a space. This loop is most of the time of a batch of paths.
    #[inline(always)]
    fn push_names(&mut self, steps: impl Iterator<Item = Result<AnyStep>>) -> Result<()> {
        let mut outcome = Ok(());
        steps.for_each(|step| match step {
            Ok(step) if let Some(Some(name)) = self.short_names.get(step.index as usize) => {
                let end = self.out.len() + name.length;
                self.out.extend_from_slice(&name.bytes);
                self.out.truncate(end);
            }
            _ => self.push_long_name(step, &mut outcome),
        });
        outcome
    }

    #[inline(never)]
    fn push_long_name(&mut self, step: Result<AnyStep>, outcome: &mut Result<()>) {
        match step.and_then(|step| self.name(step)) {
            Ok(name) if self.piece.is_some() => self.push(&format!(" {name}")),
            Ok(name) => self.push(&format!(" {}", one_word(&name))),
            Err(error) => *outcome = Err(error),
        }
    }

    /// What a step prints as: its move, its link, or the node that it leads to.
    fn name(&self, step: AnyStep) -> Result<String> {
        Ok(match self.piece.map(|piece| self.numbering.step(piece, step)) {
            Some(step) if step.is_link() => format!("to:{}", self.notation.text(step.to)),
            Some(step) => step.to_string(),
            None => self.source.goal_name(step.to)?,
        })
    }

    fn heading(&self, start: u32) -> String {
        self.numbering
            .pose(start)
            .and_then(|pose| pose.heading)
            .map(|heading| heading.to_string())
            .unwrap_or_default()
    }

    fn push_square(&mut self, square: Square) {
        for number in self.notation.numbers(square) {
            self.push(itoa::Buffer::new().format(number));
            self.push(",");
        }
        self.out.pop();
    }

    fn push_cost(&mut self, cost: Cost) {
        match cost.to_integer() {
            Some(whole) => self.push(itoa::Buffer::new().format(whole)),
            None => self.push(&cost.to_string()),
        }
    }

    #[inline]
    fn push(&mut self, text: &str) {
        self.out.extend_from_slice(text.as_bytes());
    }
}
