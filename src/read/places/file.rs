//! Named places from a file: a name and a square on each row, or a graph's node, and perhaps a weight.

use std::borrow::Cow;

use super::Places;
use crate::error::{Error, Result};
use crate::read::column_names::{is_index, words};
use crate::read::costs::Marks;
use crate::read::limits::LIST_BYTES;
use crate::read::list::{Axis, axis, is_floor};
use crate::read::rows::{Divider, Line, Source, is_blank, might_be_comment, undecodable};
use crate::read::{Input, Loader};
use crate::rules::Notation;
use crate::rules::node_names::composed;
use crate::table::Questions;
use crate::text::{values, whole_number};

const MOST_TITLES: usize = 8;

/// Which cells hold what, as a header says.
#[derive(Default)]
struct Header {
    width: usize,
    name: Option<usize>,
    weight: Option<usize>,
    floor: Option<usize>,
    /// A row and a column, or an x and a y; and whether it is the latter.
    numbers: Option<([usize; 2], bool)>,
    /// A whole square, or a node.
    whole: Option<usize>,
}

impl Header {
    /// `None` if these cells are a place.
    fn of(cells: &[Cow<'_, str>], table: &Questions) -> Option<Self> {
        let column = |known: &[&str]| {
            known.iter().find_map(|known| cells.iter().position(|cell| words(cell).concat() == *known))
        };
        let along = |wanted| cells.iter().position(|cell| axis(cell) == Some(wanted));
        let name = column(&["name", "place", "label", "id"]);
        let mut header =
            Self { width: cells.len(), name, weight: column(&["weight", "weights"]), ..Self::default() };
        if table.piece().is_none() {
            header.whole =
                column(&["node", "nodeid"]).or(name).or(header.weight.map(|weight| usize::from(weight == 0)));
            return header
                .whole
                .filter(|&at| cells.get(at).is_some_and(|cell| table.find(cell).is_err()))
                .map(|_| header);
        }
        header.floor =
            cells.iter().position(|cell| is_floor(cell)).filter(|_| table.numbering().floors().is_some());
        let by_numbers = |names: [&str; 2]| column(&names[..1]).zip(column(&names[1..]));
        header.numbers = match by_numbers(["row", "col"]).or(along(Axis::Row).zip(along(Axis::Column))) {
            Some((y, x)) if words(&cells[x]).iter().any(|word| word == "x") => Some(([x, y], true)),
            Some((row, col)) => Some(([row, col], false)),
            None => None,
        };
        header.whole = column(&["square"]).filter(|_| header.numbers.is_none());
        header.name = header.name.or((0..cells.len()).find(|&at| !header.uses(at)));
        (header.numbers.is_some() || header.whole.is_some()).then_some(header)
    }

    fn uses(&self, at: usize) -> bool {
        [self.name, self.weight, self.floor, self.whole].contains(&Some(at))
            || self.numbers.is_some_and(|(cells, _)| cells.contains(&at))
    }
}

/// Reads the rows of one file.
struct Reader<'a> {
    table: &'a Questions,
    notation: Notation<'a>,
    divider: Divider,
    marks: Marks,
}

impl Reader<'_> {
    fn number(&mut self, cell: &str) -> Result<f64> {
        let number = self
            .marks
            .with_point(cell, self.divider)?
            .replace('−', "-")
            .parse()
            .ok()
            .filter(|number: &f64| number.is_finite());
        number.ok_or_else(|| Error::invalid("number", cell, "write one such as 4 or 2.5"))
    }

    /// A square or a node from its text.
    fn goal(&self, name: &str, text: &str) -> Result<u32> {
        if self.table.piece().is_none() {
            return self.table.find(text);
        }
        let (floor, square) = self.table.numbering().floor_of(
            self.notation.parse(text).map_err(|error| Error::invalid("place", name, error.message()))?,
        );
        self.table.place(name, floor, (square.row.into(), square.col.into()), false)
    }

    /// A place's name, its number and its weight.
    fn row(&mut self, cells: &[Cow<'_, str>], header: Option<&Header>) -> Result<(String, u32, f64)> {
        let (name, goal, weight) = match header {
            Some(header) => {
                let lacks = || {
                    Error::syntax(0, 0, "this row has an empty cell, or not the cells that the header names")
                };
                let cell = |at: usize| {
                    cells
                        .get(at)
                        .filter(|cell| !cell.is_empty() && cells.len() <= header.width)
                        .ok_or_else(lacks)
                };
                let own =
                    header.numbers.map_or_else(|| Vec::from_iter(header.whole), |(cells, _)| cells.into());
                let own: Vec<&str> = header
                    .floor
                    .into_iter()
                    .chain(own)
                    .map(|at| cell(at).map(|cell| &**cell))
                    .collect::<Result<_>>()?;
                let name = header
                    .name
                    .map_or_else(|| Ok(own.join(",")), |at| cell(at).map(|name| name.to_string()))?;
                let goal = match header.numbers {
                    Some(([first, second], is_xy)) => {
                        let floor = header.floor.map(|_| whole_number(own[0]).unwrap_or(u32::MAX));
                        self.table.place(
                            &name,
                            floor,
                            (self.number(cell(first)?)?, self.number(cell(second)?)?),
                            is_xy,
                        )
                    }
                    None => self.goal(&name, &own.join(",")),
                };
                (name, goal?, header.weight.map(cell).transpose()?)
            }
            None if self.table.piece().is_none() && cells.len() <= 2 => {
                (cells[0].to_string(), self.goal(&cells[0], &cells[0])?, cells.get(1))
            }
            None => {
                let values = Vec::from_iter(cells[1..].iter().flat_map(|cell| values(cell)));
                let Some((_, rest @ ([] | [_]))) =
                    self.notation.take(&values).filter(|_| self.table.piece().is_some())
                else {
                    let columns = if self.table.piece().is_some() {
                        "name,row,col or name,x,y"
                    } else {
                        "node or name,node"
                    };
                    return Err(Error::syntax(
                        0,
                        0,
                        format!("this is no place; give the file a header of {columns}, and perhaps weight"),
                    ));
                };
                let square = values[..values.len() - rest.len()].join(",");
                (
                    cells[0].to_string(),
                    self.goal(&cells[0], &square)?,
                    cells.last().filter(|_| !rest.is_empty()),
                )
            }
        };
        match weight.map_or(Ok(1.0), |weight| self.number(weight))? {
            weight if weight < 0.0 => {
                Err(Error::invalid("place", &name, "its weight is below 0; give one from 0"))
            }
            _ if let Some(problem) = undecodable(&name) => Err(Error::syntax(0, 0, problem)),
            weight => Ok((name, goal, weight)),
        }
    }
}

impl Loader {
    /// The places of a file, on a table's or a search's board, or in its graph.
    ///
    /// Its header is `name,row,col` or `name,x,y`, with `floor` if there are floors; or for a graph, `node`. A column `weight` may
    /// follow. With no header, those come in that order, and with `xy` a square's column comes first.
    pub fn places(&mut self, file: &Input, of: &Questions, xy: bool) -> Result<Places> {
        let markers = of.markers()?;
        file.parse(LIST_BYTES, |bytes, _| {
            let source = Source { bytes, encoding: self.encoding };
            let (divider, mut rows) = (source.top()?.1, source.rows()?);
            let mut reader = Reader {
                table: of,
                notation: of.numbering().notation(xy, &markers),
                divider,
                marks: Marks::default(),
            };
            let (mut places, mut header) =
                (Places { count_of_goals: of.numbering().goals(), ..Places::default() }, None);
            let mut spare: Vec<(usize, String)> = Vec::new();
            // Lines at the top that are no places are titles if a header follows, and otherwise the first is the error.
            let (mut titles, mut first_error) = (Vec::<(u64, String)>::new(), None);
            while let Some(Line { number: line, text }) = rows.next(&mut || {})? {
                let cells = divider.cells(text);
                if is_blank(text) || cells.is_empty() || ["sep=", "# ", "% "].iter().any(|start| text.starts_with(start)) {
                    continue;
                } else if places.names.is_empty()
                    && header.is_none()
                    && !might_be_comment(text)
                    && let Some(found) = Header::of(&cells, of)
                {
                    let is_spare = |&(at, name): &(usize, &Cow<'_, str>)| {
                        found.weight.is_none() && !found.uses(at) && !is_index(name)
                    };
                    spare = cells
                        .iter()
                        .enumerate()
                        .filter(is_spare)
                        .map(|(at, name)| (at, name.to_string()))
                        .collect();
                    (header, first_error) = (Some(found), None);
                    titles.drain(..).for_each(|(line, text)| self.notes.skip(line, "title", &text, ""));
                    continue;
                }
                // A name such as `#2` starts as a comment does.
                let is_whole_row = header.as_ref().is_some_and(|header| header.width == cells.len());
                let (name, goal, weight) = match reader.row(&cells, header.as_ref()) {
                    Err(Error::Syntax { .. }) if might_be_comment(text) && !is_whole_row => continue,
                    Ok(_) if might_be_comment(text) && !text.trim_start()[1..].starts_with(char::is_numeric) => {
                        let problem = "this could be a place or a comment; put its name in quotes, or a space after its first symbol";
                        return Err(Error::syntax(line, 1, problem));
                    }
                    Err(error)
                        if header.is_none() && places.names.is_empty() && titles.len() < MOST_TITLES =>
                    {
                        titles.push((line, text.into()));
                        first_error.get_or_insert(Error::at(line, 1)(error));
                        continue;
                    }
                    row => first_error.take().map_or(row.map_err(Error::at(line, 1)), Err)?,
                };
                if places.goal_of.insert(composed(&name).into(), goal).is_some() {
                    return Err(Error::at(line, 1)(Error::invalid(
                        "place",
                        &name,
                        "another has this name; give each its own",
                    )));
                }
                spare.retain(|(at, _)| {
                    cells.get(*at).is_none_or(|cell| {
                        cell.is_empty() || cell.replacen(',', ".", 1).parse::<f64>().is_ok()
                    })
                });
                places.names.push(name);
                places.goals.push(goal);
                places.weights.push(weight);
            }
            reader.marks.finish()?;
            if places.names.is_empty() {
                return Err(
                    first_error.unwrap_or_else(|| Error::syntax(0, 0, "it lists no place; write one a line"))
                );
            }
            Ok(Places { unclaimed: spare.into_iter().map(|(_, name)| name).collect(), ..places })
        })
    }
}
