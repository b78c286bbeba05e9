//! A graph's nodes and edges as they are read, and what is checked once all are there.

use std::borrow::Cow;

use hashbrown::{HashMap, HashSet};

use crate::cost::Cost;
use crate::error::{Error, Result, excerpt};
use crate::limits;
use crate::message::{message, option, setting};
use crate::read::Loader;
use crate::read::choice::GraphFormat;
use crate::read::rows::Source;
use crate::read::rows::undecodable;
use crate::rules::edge_list::NamedEdges;
use crate::rules::node_names::{composed, whole_float};
use crate::rules::{EdgeList, Names};
use crate::sort::Sort;

/// Where fewer than one edge in so many has its reverse, the file may list each road only once.
const EDGES_FOR_A_REVERSE: usize = 10;

pub(super) struct Gathered<'a> {
    pub loader: &'a mut Loader,
    format: GraphFormat,
    pub edges: NamedEdges,
    /// The count and the names of the nodes, where they are not those that the edges name.
    pub declared: Option<(u32, Names)>,
    /// Whether the file has said which edges go both ways.
    pub states_directions: bool,
    /// Whether it has said that all do.
    pub is_undirected: bool,
}

impl<'a> Gathered<'a> {
    pub fn new(loader: &'a mut Loader, format: GraphFormat) -> Result<Self> {
        let chosen =
            loader.choice.ends.as_ref().map(|_| "columns").or(loader.choice.cost_name().map(|_| "weight"));
        if let Some(key) = chosen.filter(|_| !matches!(format, GraphFormat::Edges | GraphFormat::GraphMl)) {
            let problem =
                message!("the format {format} has no columns to choose from; leave out {}", option(key));
            return Err(Error::Options { problem });
        }
        Ok(Self {
            loader,
            format,
            edges: NamedEdges::default(),
            declared: None,
            states_directions: false,
            is_undirected: false,
        })
    }

    /// `None` where the text forbids the edge.
    #[inline]
    pub fn cost(&mut self, text: &str) -> Result<Option<Cost>> {
        self.loader.rounding.cost_or_none(text)
    }

    #[inline]
    pub fn push_named(&mut self, from: &str, to: &str, cost: Option<Cost>) -> Result<()> {
        let (from, to) = (self.edges.number(from)?, self.edges.number(to)?);
        self.push(from, to, cost)
    }

    #[inline]
    pub fn push(&mut self, from: u32, to: u32, cost: Option<Cost>) -> Result<()> {
        let cost = if self.loader.choice.is_unweighted() { cost.and(Some(Cost::ONE)) } else { cost };
        self.edges.rows.extend(self.loader.each_way([(from, to, cost)]));
        limits::EDGES.check(self.edges.rows.len() as u64)
    }

    /// Refuses a file that has fewer of `what` than it declares.
    pub fn check_count(&mut self, declared: u64, found: u64, what: &str) -> Result<()> {
        if found < declared {
            return Err(Error::syntax(
                0,
                0,
                format!(
                    "the file declares {declared} {what}, and has {found}; it may be cut short, so fetch it again or correct the count"
                ),
            ));
        }
        self.loader.notes.extend(
            (0 < declared && declared < found)
                .then(|| format!("read all {found} {what}, though the file declares {declared}")),
        );
        Ok(())
    }

    pub fn finish(mut self, source: Option<Source<'_>>) -> Result<EdgeList> {
        let graph = match self.declared.take() {
            Some((nodes, names)) => EdgeList::of_rows(nodes, names, self.edges.rows)?,
            None => {
                self.merge_spellings();
                self.edges.finish()?
            }
        };
        if graph.nodes() == 0 {
            return Err(Error::syntax(
                1,
                1,
                "there is no edge; write one a line, as FROM TO or FROM TO COST",
            ));
        }
        let is_triangular = || {
            [true, false]
                .iter()
                .any(|&rises| graph.edges().all(|(from, to, _)| from == to || (from < to) == rises))
        };
        match self.format {
            GraphFormat::Matrix if source.is_none() || !is_triangular() => refuse_minus_one(&graph)?,
            GraphFormat::Edges | GraphFormat::Matrix | GraphFormat::GraphMl if !self.states_directions => {
                self.loader.refuse_unstated_direction(&graph)?
            }
            _ => {}
        }
        if let Names::Listed(names) = &graph.names {
            // In sound UTF-8, the character that stands for a bad byte is one like any other.
            let is_sound =
                |source: Source<'_>| source.encoding.is_none() && str::from_utf8(source.bytes).is_ok();
            if let Some(problem) =
                names.iter().find_map(|name| undecodable(name)).filter(|_| !source.is_some_and(is_sound))
            {
                return Err(Error::syntax(0, 0, message!("the name {}", problem)));
            }
            self.loader.notes.extend(spelled_alike(names));
        }
        Ok(EdgeList { is_undirected: self.is_undirected || self.loader.both_ways == Some(true), ..graph })
    }

    /// Makes one node of names that differ only in Unicode's forms, or as `2` and `2.0` do if all are whole numbers.
    fn merge_spellings(&mut self) {
        let names = || self.edges.numbers.keys();
        let are_whole = self.format != GraphFormat::GraphMl
            && names().all(|name| name.parse::<i128>().is_ok() || whole_float(name).is_some());
        let as_number = |name: &str| are_whole.then(|| whole_float(name))?.map(|number| number.to_string());
        if !names().any(|name| as_number(name).is_some() || matches!(composed(name), Cow::Owned(_))) {
            return;
        }
        let mut nodes = Vec::from_iter(self.edges.numbers.drain());
        nodes.order_unstable_by_key(|&(_, first_use)| first_use);
        let mut by_form = HashMap::new();
        let mut merged = |name: String| {
            let name = as_number(&name).unwrap_or(name);
            let next = by_form.len() as u32;
            *by_form.entry(composed(&name).into_owned()).or_insert_with(|| {
                self.edges.numbers.insert(name, next);
                next
            })
        };
        let numbers = Vec::from_iter(nodes.into_iter().map(|(name, _)| merged(name)));
        self.edges.renumber(&numbers);
    }
}

impl Loader {
    /// Refuses a graph in which few edges have their reverses, unless the user has said which ways they go.
    pub(in crate::read) fn refuse_unstated_direction(&self, graph: &EdgeList) -> Result<()> {
        if self.both_ways.is_some() {
            return Ok(());
        }
        // No edge is there twice, so two with the same ends are each other's reverse.
        let ends = |(from, to, _): (u32, u32, _)| {
            (from != to).then(|| u64::from(from.min(to)) << 32 | u64::from(from.max(to)))
        };
        let mut pairs = Vec::from_iter(graph.edges().filter_map(ends));
        pairs.order_unstable();
        let few = match 2 * pairs.windows(2).filter(|two| two[0] == two[1]).count() {
            count if count >= pairs.len().div_ceil(EDGES_FOR_A_REVERSE) => return Ok(()),
            0 => "no edge has its reverse".into(),
            count => format!("only {count} of {} edges have their reverses", pairs.len()),
        };
        let (both, one) = (setting("both-ways", true), setting("one-way", true));
        Err(Error::syntax(0, 0, message!("{}; say which ways they go, with {} or {}", few, both, one)))
    }
}

/// Refuses a matrix in which -1 would make a negative cycle, for the likelier reason.
fn refuse_minus_one(graph: &EdgeList) -> Result<()> {
    let marked: HashSet<_> =
        graph.edges().filter(|edge| edge.2 == Cost::from(-1)).map(|(from, to, _)| (from, to)).collect();
    match marked.iter().any(|&(from, to)| marked.contains(&(to, from))) {
        true => Err(Error::syntax(
            0,
            0,
            "-1 is a cost here, and makes a negative cycle; if it means no edge, write 0 or inf for it",
        )),
        false => Ok(()),
    }
}

/// A note on two names that may be one node, typed in two ways.
fn spelled_alike(names: &[String]) -> Option<String> {
    let is_unseen = |symbol: char| {
        symbol.is_whitespace()
            || symbol.is_control()
            || matches!(symbol, '\u{200b}'..='\u{200f}' | '\u{feff}')
    };
    let plain_form = |name: &str| match name.parse::<f64>() {
        Ok(number) if number.fract() == 0.0 && number.abs() < 1e15 => Some(number.to_string()),
        // Short names are codes, in which case may well matter.
        _ => (name.len() > 3).then(|| name.trim_end_matches('.').to_lowercase().replace(is_unseen, "")),
    };
    let mut by_plain_form = HashMap::with_capacity(names.len());
    let (earlier, name) =
        names.iter().find_map(|name| Some((by_plain_form.insert(plain_form(name)?, name)?, name)))?;
    Some(format!(
        "read {:?} and {:?} as two nodes; spell them alike if they are one",
        excerpt(earlier),
        excerpt(name)
    ))
}
