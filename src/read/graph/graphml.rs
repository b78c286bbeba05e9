//! GraphML, as a stream of tags. No entity is expanded but XML's own, and nesting takes no stack.

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::gathered::Gathered;
use crate::cost::Cost;
use crate::error::{Error, Result, excerpt};
use crate::message::{message, option, setting};
use crate::read::Locator;
use crate::read::choice::Column;
use crate::read::column_names::listed;
use crate::read::rows::Source;
use crate::read::rows::decoded;
use crate::read::xml::{attribute, damaged};

struct Edge {
    ends: [u32; 2],
    is_directed: bool,
    cost: Option<Option<Cost>>,
}

#[derive(Default)]
struct Document {
    /// The name of the key that is the cost, unless each edge costs 1.
    wanted: Option<String>,
    /// The ids of the keys of that name. NetworkX declares one for integers and one for floats.
    cost_keys: Vec<String>,
    other_keys: Vec<String>,
    is_in_cost_key: bool,
    default_cost: Option<Option<Cost>>,
    /// For each graph that is open, whether its edges are directed.
    graphs: Vec<bool>,
    has_graph: bool,
    edge: Option<Edge>,
    without_cost: u64,
}

pub(super) fn read(source: Source<'_>, graph: &mut Gathered<'_>) -> Result<()> {
    let choice = &graph.loader.choice;
    let own_ends = ["source", "target"].map(|name| Column::Named(name.into()));
    if choice.ends.as_ref().is_some_and(|ends| *ends != own_ends)
        || matches!(choice.cost, Some(Some(Column::Numbered(_))))
    {
        let problem = message!(
            "GraphML names the ends of its edges; write {}",
            setting("columns", "source,target,KEY")
        );
        return Err(Error::Options { problem });
    }
    let is_chosen = choice.has_cost();
    let wanted = (!choice.is_unweighted()).then(|| choice.cost_name().unwrap_or("weight").into());
    let mut document = Document { wanted, ..Document::default() };
    let text = decoded(source.bytes, source.encoding)?;
    let mut reader = Reader::from_str(&text);
    reader.config_mut().expand_empty_elements = true;
    loop {
        let at = text.floor_char_boundary(reader.buffer_position() as usize);
        match document.step(&mut reader, graph) {
            Ok(true) => {}
            Ok(false) => break,
            Err(error) => return Err(Locator::new(&text).error(at, error.message())),
        }
    }
    let Some(wanted) = document.wanted.as_deref().map(excerpt) else { return Ok(()) };
    let others = listed(document.other_keys.iter().map(String::as_str));
    if !document.cost_keys.is_empty() {
        let count = document.without_cost;
        graph
            .loader
            .notes
            .extend((count > 0).then(|| format!("{count} of the edges have no {wanted:?}, so they cost 1")));
    } else if is_chosen {
        let known =
            if others.is_empty() { "they have no keys".into() } else { format!("they have {others}") };
        return Err(Error::syntax(0, 0, format!("the edges have no key {wanted:?}; {known}")));
    } else if !others.is_empty() {
        graph.loader.notes.push(message!(
            "the edges have no key \"weight\", so they cost 1; {} can choose from {}",
            option("weight"),
            others
        ));
    }
    Ok(())
}

impl Document {
    /// Reads one event. Returns whether there was one.
    fn step(&mut self, reader: &mut Reader<&[u8]>, graph: &mut Gathered<'_>) -> Result<bool> {
        match reader.read_event().map_err(damaged)? {
            Event::Start(tag) => self.open(&tag, reader, graph)?,
            Event::End(tag) => match tag.local_name().as_ref() {
                "key" => self.is_in_cost_key = false,
                "graph" => drop(self.graphs.pop()),
                "edge" if let Some(Edge { ends: [from, to], is_directed, cost }) = self.edge.take() => {
                    let cost = cost.or(self.default_cost);
                    self.without_cost += u64::from(cost.is_none());
                    let cost = cost.unwrap_or(Some(Cost::ONE));
                    graph.push(from, to, cost)?;
                    if !is_directed {
                        graph.push(to, from, cost)?;
                    }
                }
                _ => {}
            },
            Event::Eof if self.graphs.is_empty() && self.has_graph => return Ok(false),
            Event::Eof => return Err(damaged("it ends before a whole <graph> does")),
            _ => {}
        }
        Ok(true)
    }

    fn open(
        &mut self,
        tag: &BytesStart<'_>,
        reader: &mut Reader<&[u8]>,
        graph: &mut Gathered<'_>,
    ) -> Result<()> {
        let refuse = |problem: &str| Err(Error::syntax(0, 0, problem));
        let needed =
            |name: &str| attribute(tag, name)?.ok_or_else(|| damaged(format!("this tag has no {name}")));
        match tag.local_name().as_ref() {
            "key" if matches!(attribute(tag, "for")?.as_deref(), None | Some("edge" | "all")) => {
                let id = needed("id")?;
                let name = attribute(tag, "attr.name")?.unwrap_or(id.clone());
                self.is_in_cost_key =
                    self.wanted.as_ref().is_some_and(|wanted| wanted.eq_ignore_ascii_case(&name));
                if self.is_in_cost_key {
                    self.cost_keys.push(id.into())
                } else {
                    self.other_keys.push(name.into())
                }
            }
            "graph" if self.has_graph && self.graphs.is_empty() => {
                return refuse("a second graph starts here; save each in a file of its own");
            }
            "graph" => {
                let default = attribute(tag, "edgedefault")?;
                (self.has_graph, graph.states_directions) = (true, default.is_some());
                self.graphs.push(default.map_or(Ok(true), |word| is_directed(&word))?);
            }
            "node" => drop(graph.edges.number(&needed("id")?)?),
            "edge" => {
                let ends = [graph.edges.number(&needed("source")?)?, graph.edges.number(&needed("target")?)?];
                let own = attribute(tag, "directed")?.map(|word| is_directed(&word)).transpose()?;
                self.edge = Some(Edge {
                    ends,
                    is_directed: own.or(self.graphs.last().copied()).unwrap_or(true),
                    cost: None,
                });
            }
            "hyperedge" => return refuse("a hyperedge joins any number of nodes; replace it with edges"),
            name @ ("data" | "default") => {
                let is_cost = attribute(tag, "key")?
                    .is_some_and(|key| self.cost_keys.iter().any(|known| *known == key));
                let content = reader.read_text(tag.name()).map_err(damaged)?;
                let value = content.trim();
                let value = value
                    .strip_prefix("<![CDATA[")
                    .and_then(|value| value.strip_suffix("]]>"))
                    .unwrap_or(value);
                match &mut self.edge {
                    Some(edge) if is_cost => edge.cost = Some(graph.cost(value)?),
                    _ if name == "default" && self.is_in_cost_key => {
                        self.default_cost = Some(graph.cost(value)?)
                    }
                    _ => {}
                }
            }
            _ => {}
        }
        Ok(())
    }
}

fn is_directed(word: &str) -> Result<bool> {
    match &*word.trim().to_lowercase() {
        "directed" | "true" | "1" => Ok(true),
        "undirected" | "false" | "0" => Ok(false),
        _ => Err(Error::invalid(
            "direction",
            word,
            "write directed or undirected for a graph, and true or false for an edge",
        )),
    }
}
