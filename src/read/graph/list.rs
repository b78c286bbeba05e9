//! A list of edges, with a row for each.

use hashbrown::{HashMap, HashSet};

use super::columns::{Columns, cost_among};
use super::gathered::Gathered;
use super::header::above_edges;
use super::lookalikes;
use crate::cost::Cost;
use crate::error::{Error, Result, excerpt};
use crate::message::{Message, message, option, setting};
use crate::read::costs::{Marks, MissingCosts};
use crate::read::rows::Row;
use crate::read::rows::Source;
use crate::read::rows::{Divider, Line, is_blank, might_be_comment};
use crate::sort::Sort;

struct Layout {
    divider: Divider,
    columns: Columns,
    /// The line of the last title or header.
    last_above: u64,
    has_header: bool,
    most_cells: usize,
    /// The key of the cost in NetworkX's `{'weight': 2.5}`.
    key: String,
    is_key_chosen: bool,
}

pub(super) fn read(source: Source<'_>, graph: &mut Gathered<'_>) -> Result<()> {
    let (top, divider) = source.top()?;
    let rows = Vec::from_iter(top.iter().map(|line| divider.cells(&line.text)));
    let mut choice = graph.loader.choice.clone();
    let (titles, has_header) = above_edges(&rows, divider, &choice);
    let (above, edges) = rows.split_at(titles + usize::from(has_header));
    let line = top.get(titles).map_or(1, |line| line.number);
    let is_guessed = graph.loader.graph_format.is_none() && !choice.has_ends();
    if is_guessed && !has_header {
        lookalikes::refuse(source, edges, line)?;
    }
    let mut key = choice.cost_name().map(String::from);
    let data = Vec::from_iter(edges.iter().filter_map(|row| row.get(2)).filter(|cell| cell.starts_with('{')));
    if !has_header && !choice.is_unweighted() && !data.is_empty() {
        choice.cost = None;
        let mut keys =
            Vec::from_iter(data.iter().flat_map(|cell| cell.split(['\'', '"']).skip(1).step_by(2)).take(64));
        let holds_number = |key: &str| {
            data.iter().any(|cell| value_of(key, cell).is_some_and(|value| value.parse::<f64>().is_ok()))
        };
        keys.retain(|key| holds_number(key));
        keys.order_unstable();
        keys.dedup();
        if key.is_none() {
            key = cost_among(&keys, |_| true)
                .map_err(|problem| Error::syntax(line, 1, problem))?
                .map(|at| keys[at].into());
        }
    }
    let is_key_chosen = graph.loader.choice.cost_name().is_some();
    let key = key.unwrap_or("weight".into());
    // R starts each row with its number in quotes, and gives that column no name.
    let is_numbered = |(line, row): (&Line, &Row<'_>)| {
        row.len() == rows[titles].len() + 1 && line.text.starts_with('"') && row[0].parse::<u64>().is_ok()
    };
    let corner = (has_header && !edges.is_empty() && top[above.len()..].iter().zip(edges).all(is_numbered))
        .then_some("");
    let names =
        has_header.then(|| Vec::from_iter(corner.into_iter().chain(rows[titles].iter().map(|name| &**name))));
    let columns =
        Columns::new(names.as_deref(), edges, &choice).map_err(|problem| Error::syntax(line, 1, problem))?;
    let notes = &mut graph.loader.notes;
    top[..titles].iter().for_each(|title| notes.skip(title.number, "title", &title.text, ""));
    notes.extend(
        names.as_ref().map(|names| message!("skipped line {line} as a header: {}", columns.described(names))),
    );

    let most_cells = names.map_or(if choice.has_ends() { usize::MAX } else { 3 }, |names| names.len());
    let last_above = above.len().checked_sub(1).map_or(0, |last| top[last].number);
    let layout = Layout { divider, columns, last_above, has_header, most_cells, key, is_key_chosen };

    let before = graph.loader.clone();
    let (mut count, marked, mut costs) = layout.read(source, &HashSet::new(), graph)?;
    let marked_nodes = marked_nodes(&marked, graph);
    if !marked_nodes.is_empty() {
        // They are read again with the rest, since the order of edges is their priority.
        (*graph.loader, graph.edges) = (before, Default::default());
        (count, _, costs) = layout.read(source, &marked_nodes, graph)?;
    }
    let is_like_an_edge = |row: &&Marked| {
        !marked_nodes.contains(&*row.from)
            && (graph.edges.numbers.contains_key(&row.to) || might_be_comment(&row.to))
    };
    graph.loader.notes.extend(marked.iter().find(is_like_an_edge).map(|row| {
        format!(
            "skipped line {} as a comment; put {:?} in quotes if it is a node",
            row.line,
            excerpt(&row.from)
        )
    }));
    let uses_first_ends = graph.edges.rows.iter().filter(|&&(from, to, _)| from.min(to) < 2);
    let is_apart = uses_first_ends.take(3).count() == 1 + usize::from(graph.loader.both_ways == Some(true));
    if let Some(what) =
        lookalikes::first_row(edges, divider, count, is_apart).filter(|_| is_guessed && !has_header)
    {
        let problem = message!(
            "this could be an edge, or {}; remove it, or if it is an edge, give {}",
            what,
            setting("graph-format", "edges")
        );
        return Err(Error::syntax(line, 1, problem));
    }
    costs.missing.finish().and(costs.marks.finish())
}

/// A row that starts with `#` or `%`, and is otherwise like an edge.
struct Marked {
    line: u64,
    /// The node in the row's first cell.
    from: String,
    /// The node that the edge leads to.
    to: String,
}

/// The first cells of those that are edges, because another edge has them as an end.
fn marked_nodes<'a>(marked: &'a [Marked], graph: &Gathered<'_>) -> HashSet<&'a str> {
    let mut ends = HashMap::<&str, Vec<&str>>::new();
    marked.iter().for_each(|row| ends.entry(&row.from).or_default().push(&row.to));
    let mut pending =
        Vec::from_iter(ends.keys().copied().filter(|&name| graph.edges.numbers.contains_key(name)));
    let mut nodes = HashSet::new();
    while let Some(name) = pending.pop() {
        if let Some(next) = ends.remove(name) {
            nodes.insert(name);
            pending.extend(next);
        }
    }
    nodes
}

impl Layout {
    /// Returns how many rows are edges, those that were left as comments, and how the costs were written.
    fn read(
        &self,
        source: Source<'_>,
        marked_nodes: &HashSet<&str>,
        graph: &mut Gathered<'_>,
    ) -> Result<(usize, Vec<Marked>, Costs)> {
        let mut rows = source.rows()?;
        let (mut count, mut marked, mut costs) = (0, Vec::new(), Costs::default());
        while let Some(Line { number: line, text }) = rows.next(&mut || {})? {
            if line <= self.last_above || is_blank(text) {
                continue;
            }
            let cells = self.divider.cells(text);
            let picked = self.pick(&cells);
            if might_be_comment(text) && !cells.first().is_some_and(|name| marked_nodes.contains(&**name)) {
                let ends = picked.ok().filter(|&(from, to, _)| from == cells[0] || to == cells[0]);
                let other_end = ends.map(|(from, to, _)| if from == cells[0] { to } else { from });
                marked.extend(other_end.map(|to| Marked { line, from: cells[0].to_string(), to: to.into() }));
                continue;
            }
            let (from, to, mut cost) = picked.map_err(|problem| {
                Error::syntax(
                    line,
                    1,
                    message!("{}{}", format!("{:?} is not an edge: ", excerpt(text)), problem),
                )
            })?;
            if self.columns.cost.is_some() {
                let written = cost.and_then(|cell| {
                    if cell.starts_with('{') { value_of(&self.key, cell) } else { cell.split(" #").next() }
                });
                costs.missing.are_expected |= self.is_key_chosen && cost.is_some();
                costs.missing.see(line, written.is_some());
                cost = written;
            }
            let cost = cost
                .map_or(Ok(Some(Cost::ONE)), |cell| graph.cost(&costs.marks.with_point(cell, self.divider)?));
            cost.and_then(|cost| graph.push_named(from, to, cost)).map_err(Error::at(line, 1))?;
            count += 1;
        }
        Ok((count, marked, costs))
    }

    /// A row's start, end and cost.
    #[inline]
    fn pick<'a>(&self, cells: &'a Row<'_>) -> Result<(&'a str, &'a str, Option<&'a str>), Message> {
        let cell = |at: usize| cells.get(at).map(|cell| &**cell).filter(|cell| !cell.is_empty());
        let Columns { from, to, cost, .. } = self.columns;
        match (cell(from).zip(cell(to)), cost.and_then(cell)) {
            (None, _) => Err("it needs a start and an end, divided as on the other lines".into()),
            _ if cells.len() > self.most_cells && self.has_header => {
                Err("it has more cells than the header; quote names, and write decimals as 2.5".into())
            }
            _ if cells.len() > self.most_cells => Err(message!(
                "it has more than FROM TO COST; quote names that hold spaces, or choose with {}",
                option("columns")
            )),
            (_, None) if cost.is_some() && self.has_header => Err(MissingCosts::EMPTY.into()),
            (Some((from, to)), cost) => Ok((from, to, cost)),
        }
    }
}

/// How a column of costs was written.
#[derive(Default)]
struct Costs {
    missing: MissingCosts,

    marks: Marks,
}

/// A value of NetworkX's `{'weight': 2.5}`.
fn value_of<'a>(key: &str, data: &'a str) -> Option<&'a str> {
    // Each key is counted from the last, so that the text is read once.
    let (mut depth, mut counted) = (0, 0);
    let mut after_keys = data.match_indices(key).filter(|&(at, _)| {
        let between = &data[std::mem::replace(&mut counted, at)..at];
        depth += between.matches('{').count() as isize - between.matches('}').count() as isize;
        depth == 1 && data[..at].ends_with(['\'', '"'])
    });
    let value =
        after_keys.find_map(|(at, _)| data[at + key.len()..].strip_prefix(['\'', '"'])?.strip_prefix(':'))?;
    // NumPy's numbers print as `np.float64(2.5)`.
    value
        .split([',', '}'])
        .next()?
        .rsplit('(')
        .next()
        .map(|number| number.trim_matches([' ', ')', '\'', '"']))
}
