//! Answers as text, CSV or JSON lines.

use std::io::{self, Write};

use clap::ValueEnum;
use tablewalk::internal::Notation;
use tablewalk::{Cost, Piece, Result, Square, Step};

use crate::cli::tables::Source;
use crate::render::text::{csv_cell, json_string, printable};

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

/// Answers waiting to be written.
pub struct Answers<'a> {
    source: &'a Source,
    format: Format,
    notation: Notation,
    with_path: bool,
    two_lines: bool,
    /// For each move that has a fixed, short name.
    short_names: Vec<Option<ShortName>>,
    out: Vec<u8>,
}

impl<'a> Answers<'a> {
    pub fn new(source: &'a Source, format: Format, notation: Notation, with_path: bool) -> Self {
        let piece: &Piece = match source {
            Source::Table(table, _) => table.piece(),
            Source::Search(search) => search.rules().piece(),
        };
        let short_name = |each: &tablewalk::Move| {
            let (mut bytes, length) = ([b' '; 16], each.name().len() + 1);
            bytes.get_mut(1..length).filter(|_| !each.slides())?.copy_from_slice(each.name().as_bytes());
            Some(ShortName { bytes, length })
        };
        let mut out = Vec::new();
        if format == Format::Csv {
            let squares =
                if notation.xy { "from_x,from_y,to_x,to_y" } else { "from_row,from_col,to_row,to_col" };
            out.extend(format!("{squares},distance{}\n", if with_path { ",moves" } else { "" }).bytes());
        }
        let short_names = piece.moves().iter().map(short_name).collect();
        Self { source, format, notation, with_path, two_lines: false, short_names, out }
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

    /// Adds a whole answer, or nothing.
    pub fn answer(&mut self, from: Square, to: Square) -> Result<()> {
        let start = self.out.len();
        let no_steps = |distance| (distance, std::iter::empty());
        let written = match self.source {
            Source::Table(table, _) if !self.with_path => {
                let distance = table.distance(from, to)?;
                self.write(from, to, distance.map(no_steps))
            }
            Source::Table(table, _) => {
                self.write(from, to, table.walk(from, to)?.map(|walk| (walk.distance(), walk)))
            }
            Source::Search(search) => {
                let route = search.route(from, to)?;
                self.write(from, to, route.map(|route| (route.distance, route.steps.into_iter().map(Ok))))
            }
        };
        written.inspect_err(|_| self.out.truncate(start))
    }

    /// Adds the line that keeps a bad question's place.
    pub fn error(&mut self, line: u64, problem: &str) {
        let message = format!("line {line}: {problem}");
        let text = match self.format {
            Format::Text => format!("error: {}\n", printable(&message)),
            Format::Csv => {
                format!("error,{},,,{}\n", csv_cell(&message), if self.with_path { "," } else { "" })
            }
            Format::Jsonl => format!("{{\"error\":{},\"line\":{line}}}\n", json_string(problem)),
        };
        self.out.extend(text.bytes());
    }

    fn write<'s>(
        &mut self,
        from: Square,
        to: Square,
        path: Option<(Cost, impl Iterator<Item = Result<Step<'s>>>)>,
    ) -> Result<()> {
        match (self.format, path) {
            (Format::Text, None) => self.push("Impossible"),
            (Format::Text, Some((distance, steps))) => self.write_text(distance, steps)?,
            (Format::Csv, path) => self.write_csv(from, to, path)?,
            (Format::Jsonl, path) => self.write_json(from, to, path)?,
        }
        self.push("\n");
        Ok(())
    }

    fn write_text<'s>(
        &mut self,
        distance: Cost,
        steps: impl Iterator<Item = Result<Step<'s>>>,
    ) -> Result<()> {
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

    fn write_csv<'s>(
        &mut self,
        from: Square,
        to: Square,
        path: Option<(Cost, impl Iterator<Item = Result<Step<'s>>>)>,
    ) -> Result<()> {
        for square in [from, to] {
            self.push_square(square);
            self.push(",");
        }
        let steps = path.map(|(distance, steps)| {
            self.push_cost(distance);
            steps
        });
        if self.with_path {
            self.push(",");
            let start = self.out.len();
            steps.map(|steps| self.push_names(steps)).transpose()?;
            let names = self.out.split_off(start);
            self.push(&csv_cell(String::from_utf8_lossy(&names).trim_start()));
        }
        Ok(())
    }

    fn write_json<'s>(
        &mut self,
        from: Square,
        to: Square,
        path: Option<(Cost, impl Iterator<Item = Result<Step<'s>>>)>,
    ) -> Result<()> {
        for (before, square) in [("{\"from\":[", from), ("],\"to\":[", to)] {
            self.push(before);
            self.push_square(square);
        }
        self.push("],\"distance\":");
        let Some((distance, steps)) = path else {
            self.push(if self.with_path { "null,\"moves\":null,\"squares\":null}" } else { "null}" });
            return Ok(());
        };
        self.push_cost(distance);
        if self.with_path {
            let steps: Vec<Step<'_>> = steps.collect::<Result<_>>()?;
            self.push(",\"moves\":[");
            for (index, step) in steps.iter().enumerate() {
                self.push(if index == 0 { "" } else { "," });
                // Writing to memory cannot fail.
                drop(serde_json::to_writer(&mut self.out, &format_args!("{step}")));
            }
            self.push("],\"squares\":[[");
            self.push_square(from);
            for step in steps {
                self.push("],[");
                self.push_square(step.to);
            }
            self.push("]]");
        }
        self.push("}");
        Ok(())
    }

    /// Each name, after a space. This loop is most of the time of a batch of paths.
    #[inline(always)]
    fn push_names<'s>(&mut self, steps: impl Iterator<Item = Result<Step<'s>>>) -> Result<()> {
        for step in steps {
            let step = step?;
            match &self.short_names[step.index] {
                Some(name) => {
                    let end = self.out.len() + name.length;
                    self.out.extend_from_slice(&name.bytes);
                    self.out.truncate(end);
                }
                None => drop(write!(self.out, " {}", step.by.name_for(step.hops))),
            }
        }
        Ok(())
    }

    fn push_square(&mut self, square: Square) {
        let [first, second] = self.notation.numbers(square);
        self.push(itoa::Buffer::new().format(first));
        self.push(",");
        self.push(itoa::Buffer::new().format(second));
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
