//! GraphML, as a stream of tags. No entity is expanded but XML's own, and nesting takes no stack.

use hashbrown::HashMap;
use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::columns::{cost_among, is_cost, position};
use super::gathered::Gathered;
use crate::cost::Cost;
use crate::error::{Error, Result, excerpt};
use crate::message::{message, setting};
use crate::read::Locator;
use crate::read::choice::Column;
use crate::read::column_names::listed;
use crate::read::rows::{Source, decoded};
use crate::read::xml::{attribute, damaged, declared_encoding};

/// The attributes of an edge's tag that are not its data.
const OWN_ATTRIBUTES: [&str; 7] =
    ["id", "source", "target", "sourceport", "targetport", "directed", "isDirected"];

struct Edge {
    /// The byte at which its tag starts.
    at: usize,
    ends: [u32; 2],
    is_directed: bool,
    /// Each value, after its name's place among the document's.
    data: Vec<(usize, String)>,
}

#[derive(Default)]
struct Document {
    /// The name of each key, by its id. NetworkX declares a name once for integers and once for floats.
    keys: HashMap<String, String>,
    /// The key that is open, if edges may have it.
    key: Option<String>,
    /// The names that edges have values for, each with any default and whether any value is a number.
    names: Vec<(String, Option<String>, bool)>,
    places: HashMap<String, usize>,
    /// For each graph that is open, whether its edges are directed.
    graphs: Vec<bool>,
    has_graph: bool,
    edges: Vec<Edge>,
    /// For each node and each edge that is open: the edge's place.
    owners: Vec<Option<usize>>,
}

pub(super) fn read(source: Source<'_>, graph: &mut Gathered<'_>) -> Result<()> {
    let choice = graph.loader.choice.clone();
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
    let text = decoded(source.bytes, source.encoding.or(declared_encoding(source.bytes)))?;
    let located =
        |at: usize, error: Error| Locator::new(&text).error(text.floor_char_boundary(at), error.message());
    let (mut document, mut reader) = (Document::default(), Reader::from_str(&text));
    reader.config_mut().expand_empty_elements = true;
    loop {
        let at = reader.buffer_position() as usize;
        if !document.step(&mut reader, at, graph).map_err(|error| located(at, error))? {
            break;
        }
    }
    let names = Vec::from_iter(document.names.iter().map(|(name, ..)| &**name));
    let key = match choice.cost_name() {
        _ if choice.is_unweighted() => None,
        Some(name) => Some(position(&names, name).ok_or_else(|| {
            let known = if names.is_empty() { "no keys".into() } else { listed(names.iter().copied()) };
            Error::syntax(0, 0, format!("the edges have no key {:?}; they have {known}", excerpt(name)))
        })?),
        None => {
            cost_among(&names, |at| document.names[at].2).map_err(|problem| Error::syntax(0, 0, problem))?
        }
    };
    graph.is_undirected = document.edges.iter().all(|edge| !edge.is_directed);
    for Edge { at, ends: [from, to], is_directed, data } in &document.edges {
        let mut push = || {
            let cost = key.map_or(Ok(Some(Cost::ONE)), |key| {
                let own = data.iter().rfind(|(name, _)| *name == key).map(|(_, value)| value);
                let lacks = || {
                    format!(
                        "this edge has no {:?}, and others do; give it one, or the key a default",
                        excerpt(names[key])
                    )
                };
                graph
                    .cost(own.or(document.names[key].1.as_ref()).ok_or_else(|| Error::syntax(0, 0, lacks()))?)
            })?;
            graph.push(*from, *to, cost)?;
            if *is_directed { Ok(()) } else { graph.push(*to, *from, cost) }
        };
        push().map_err(|error| located(*at, error))?;
    }
    Ok(())
}

impl Document {
    /// Reads the event `at` a byte. Returns whether there was one.
    fn step(&mut self, reader: &mut Reader<&[u8]>, at: usize, graph: &mut Gathered<'_>) -> Result<bool> {
        match reader.read_event().map_err(damaged)? {
            Event::Start(tag) => self.open(&tag, reader, at, graph)?,
            Event::End(tag) => match tag.local_name().as_ref() {
                "key" => self.key = None,
                "graph" => drop(self.graphs.pop()),
                "node" | "edge" => drop(self.owners.pop()),
                _ => {}
            },
            Event::Eof if self.graphs.is_empty() && self.has_graph => return Ok(false),
            Event::Eof => return Err(damaged("it ends before a whole <graph> does")),
            _ => {}
        }
        Ok(true)
    }

    /// The place of a name that has this value.
    fn name(&mut self, name: &str, value: &str) -> usize {
        let place = *self.places.entry_ref(name).or_insert_with(|| {
            self.names.push((name.into(), None, false));
            self.names.len() - 1
        });
        self.names[place].2 = self.names[place].2 || is_cost(value);
        place
    }

    fn open(
        &mut self,
        tag: &BytesStart<'_>,
        reader: &mut Reader<&[u8]>,
        at: usize,
        graph: &mut Gathered<'_>,
    ) -> Result<()> {
        let refuse = |problem: &str| Err(Error::syntax(0, 0, problem));
        let needed =
            |name: &str| attribute(tag, name)?.ok_or_else(|| damaged(format!("this tag has no {name}")));
        match tag.local_name().as_ref() {
            "key" => {
                let id = needed("id")?;
                let name = attribute(tag, "attr.name")?.unwrap_or(id.clone()).into_owned();
                self.key = matches!(attribute(tag, "for")?.as_deref(), None | Some("edge" | "all"))
                    .then(|| name.clone());
                self.keys.insert(id.into(), name);
            }
            "graph" if self.has_graph && self.graphs.is_empty() => {
                return refuse("a second graph starts here; save each in a file of its own");
            }
            "graph" => {
                let default = attribute(tag, "edgedefault")?;
                (self.has_graph, graph.states_directions) =
                    (true, graph.states_directions || default.is_some());
                self.graphs.push(default.map_or(Ok(true), |word| is_directed(&word))?);
            }
            "node" => {
                graph.edges.number(&needed("id")?)?;
                self.owners.push(None);
            }
            "edge" => {
                let ends = [graph.edges.number(&needed("source")?)?, graph.edges.number(&needed("target")?)?];
                let own = attribute(tag, "directed")?
                    .or(attribute(tag, "isDirected")?)
                    .map(|word| is_directed(&word))
                    .transpose()?;
                graph.states_directions |= own.is_some();
                let mut data = Vec::new();
                for found in tag.attributes().with_checks(false) {
                    let found = found.map_err(damaged)?;
                    let name = found.key.as_ref();
                    data.extend(
                        (!OWN_ATTRIBUTES.contains(&name))
                            .then(|| (self.name(name, &found.value), found.value.to_string())),
                    );
                }
                self.owners.push(Some(self.edges.len()));
                self.edges.push(Edge {
                    at,
                    ends,
                    is_directed: own.or(self.graphs.last().copied()).unwrap_or(true),
                    data,
                });
            }
            "hyperedge" => return refuse("a hyperedge joins any number of nodes; replace it with edges"),
            name @ ("data" | "default") => {
                let content = reader.read_text(tag.name()).map_err(damaged)?;
                let value = content.trim();
                let value = value
                    .strip_prefix("<![CDATA[")
                    .and_then(|value| value.strip_suffix("]]>"))
                    .unwrap_or(value);
                if let ("default", Some(key)) = (name, self.key.clone()) {
                    let place = self.name(&key, value);
                    self.names[place].1 = Some(value.into());
                } else if let (Some(&Some(edge)), Some(id)) = (self.owners.last(), attribute(tag, "key")?) {
                    let key = self.keys.get(&*id).cloned().unwrap_or(id.into());
                    let place = self.name(&key, value);
                    self.edges[edge].data.push((place, value.into()));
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
