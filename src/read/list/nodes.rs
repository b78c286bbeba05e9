//! Lines that hold one name of a graph's nodes, or two.

use std::cell::{Cell, OnceCell};

use super::form::{Change, Form};
use crate::cost::Rounding;
use crate::error::{Result, excerpt};
use crate::message::Message;
use crate::read::column_names::{End, end_columns, end_of, is_index, passed_over};
use crate::read::rows::{Divider, is_blank, undecodable};
use crate::read::{Notes, Places};
use crate::table::Questions;

/// A start and a goal, and any change.
type Named = ([u32; 2], Option<String>);

const MOST_TITLES: u64 = 4;

/// Looking for a name that is like an unknown one takes a pass over all.
const MOST_SUGGESTIONS: u32 = 16;

type Filter = Box<dyn Fn(&str) -> Result<()>>;

struct Finder<'a> {
    graph: &'a Questions,
    places: Option<&'a Places>,
    misses: Cell<u32>,
    filter: OnceCell<Filter>,
}

impl Finder<'_> {
    fn find(&self, name: &str) -> Result<u32> {
        if let Some(node) = self.places.and_then(|places| places.find(name)) {
            return Ok(node);
        }
        self.filter.get().map_or(Ok(()), |filter| filter(name))?;
        let found = self.graph.find(name);
        self.misses.update(|misses| misses.saturating_add(found.is_err().into()));
        if self.misses.get() >= MOST_SUGGESTIONS
            && self.filter.get().is_none()
            && let Some(graph) = self.graph.rules()?.as_graph()
        {
            self.filter.get_or_init(|| Box::new(graph.name_filter()));
        }
        found
    }
}

pub(super) struct Nodes<'a> {
    nodes: Finder<'a>,
    is_single: bool,
    is_change: bool,
    started: bool,
    /// The cells that a header names as the start and the goal.
    columns: Option<[usize; 2]>,
}

impl<'a> Nodes<'a> {
    pub fn new(graph: &'a Questions, form: Form) -> Self {
        Self {
            nodes: Finder { graph, places: None, misses: Cell::new(0), filter: OnceCell::new() },
            is_single: form == Form::Square,
            is_change: form == Form::Change,
            started: false,
            columns: None,
        }
    }

    pub fn use_places(&mut self, places: Option<&'a Places>) {
        self.nodes.places = places;
    }

    /// A line's start and goal and any change, or why it has none; `None` if it says nothing.
    pub fn read(&mut self, number: u64, text: &str, notes: &mut Notes) -> Option<Result<Named, Message>> {
        let find = |name: &str| {
            self.nodes.find(name).map_err(|error| undecodable(name).unwrap_or_else(|| error.message()))
        };
        // A name is any text, so a line that is just a name needs no quotes.
        if self.is_single
            && !text.is_empty()
            && let Ok(node) = find(text.trim_start())
        {
            self.started = true;
            return Some(Ok(([node; 2], None)));
        }
        let divider = Divider::of(&[text]);
        let mut cells = divider.cells(text);
        if self.is_single
            && divider == Divider::Spaces
            && cells.get(1).is_some_and(|cell| cell.starts_with('#'))
        {
            cells.truncate(1);
        }
        let is_comment = text.trim_start().starts_with('#')
            && cells.first().is_none_or(|name| self.nodes.find(name).is_err());
        let has_node = || cells.iter().any(|name| self.nodes.find(name).is_ok());
        if is_comment && cells.len() == 2 && !cells[0].starts_with("# ") && has_node() {
            notes.push(format!(
                "skipped line {number} as a comment, since {:?} is no node",
                excerpt(&cells[0])
            ));
        }
        if is_blank(text) || cells.is_empty() || is_comment {
            return None;
        }
        if self.is_change {
            let is_known = |cell: &str| {
                self.nodes.find(cell).is_ok() || Change::parse(cell, &mut Rounding::default()).is_ok()
            };
            if !std::mem::replace(&mut self.started, true) && !cells.iter().any(|cell| is_known(cell)) {
                self.started = false;
                notes.skip(number, "header", text, "");
                return None;
            }
            return Some(match &cells[..] {
                [name, word] => find(name).map(|node| ([node; 2], Some(word.to_string()))),
                _ => Err(format!(
                    "{:?} is not a node and wall or open; quote a name that holds spaces",
                    excerpt(text)
                )
                .into()),
            });
        }
        // A word or two may be a question with mistakes in it.
        let is_title = !self.started
            && number <= MOST_TITLES
            && text.contains(char::is_alphabetic)
            && !self.is_single
            && (cells.len() > 2
                || text.starts_with("sep=")
                || text.contains(' ') && text.ends_with([',', ';']))
            && !has_node();
        let in_order = (cells.len() == 2 - usize::from(self.is_single)).then(|| [0, cells.len() - 1]);
        let nodes = match self.columns.or(in_order).map(|ends| ends.map(|at| cells.get(at))) {
            Some([Some(from), Some(to)]) => find(from).and_then(|from| Ok([from, find(to)?])),
            _ if self.is_single => find(text.trim_start()).map(|node| [node; 2]),
            _ => Err(format!(
                "{:?} is not two nodes; put a comma between them, or quote names that hold spaces",
                excerpt(text)
            )
            .into()),
        };
        let column = |end| cells.iter().position(|name| end_of(name) == Some(end));
        let is_node = |name: &str| {
            matches!(&*name.to_lowercase(), "node" | "nodes" | "name") || (is_index(name) && cells.len() == 1)
        };
        let header = || match self.is_single {
            true => column(End::To)
                .or(column(End::From))
                .or(cells.iter().position(|name| is_node(name)))
                .map(|at| [at; 2]),
            false => end_columns(&cells),
        };
        let columns = (!self.started && nodes.is_err()).then(header).flatten();
        if is_title && columns.is_none() {
            notes.skip(number, "title", text, "");
            return None;
        }
        self.started = self.started || columns.is_some() || has_node();
        let Some(columns) = columns else { return Some(nodes.map(|nodes| (nodes, None))) };
        self.columns = Some(columns).filter(|_| cells.len() > 1);
        notes.skip(number, "header", text, passed_over(&cells, &columns));
        None
    }
}
