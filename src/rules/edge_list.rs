//! A graph with no board: nodes, their names, and edges.

use hashbrown::{HashMap, HashSet};

use super::edges::{Edges, Row};
use super::node_names::{composed, spellings};
use crate::cost::Cost;
use crate::error::{Error, Result, nearest};
use crate::limits;

/// Any graph: one-way edges with costs, between nodes that have numbers from 0, and names.
///
/// Priority is the order of the edges. Of those between the same two nodes, the cheapest counts.
/// An edge from a node to itself matters only if it is negative.
///
/// ```
/// use tablewalk::{Builder, Cost, EdgeList};
///
/// let metro = EdgeList::from_names([("Harbour", "Market", Cost::from(3)), ("Market", "Museum", "4.5".parse()?)])?;
/// let table = Builder::new().to_any_table(&metro.into())?;
/// assert_eq!(table.distance("Harbour", "Museum")?, Some("7.5".parse()?));
/// assert_eq!(table.distance(2, 0)?, None);
/// # Ok::<(), tablewalk::Error>(())
/// ```
#[derive(Clone, Debug, Eq)]
pub struct EdgeList {
    pub(crate) name: String,
    pub(crate) names: Names,
    pub(crate) edges: Edges,
    /// Whether its edges were read both ways, or were undirected. A change to one then goes both ways too.
    pub(crate) is_undirected: bool,
}

/// How the edges came to be there changes no path, so it does not count.
impl PartialEq for EdgeList {
    fn eq(&self, other: &Self) -> bool {
        (&self.name, &self.names, &self.edges) == (&other.name, &other.names, &other.edges)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Names {
    /// The whole numbers from this one on.
    From(u32),
    Listed(Vec<String>),
}

impl EdgeList {
    /// A graph of `nodes` nodes, whose names are their numbers.
    pub fn new(nodes: u32, edges: impl IntoIterator<Item = (u32, u32, Cost)>) -> Result<Self> {
        let row = |(index, (from, to, cost)): (usize, (u32, u32, Cost))| {
            limits::EDGES.check(index as u64 + 1)?;
            match from.max(to) < nodes {
                true => Ok((from, to, Some(cost))),
                false => Err(Error::in_list("edges", index)(no_such_number(from.max(to), nodes))),
            }
        };
        Self::of_rows(nodes, Names::From(0), edges.into_iter().enumerate().map(row).collect::<Result<_>>()?)
    }

    /// A graph of the nodes that these edges name. They are numbered in numeric order if every name is
    /// a whole number, and otherwise in order of first use.
    pub fn from_names<S: AsRef<str>>(edges: impl IntoIterator<Item = (S, S, Cost)>) -> Result<Self> {
        let mut gathered = NamedEdges::default();
        for (index, (from, to, cost)) in edges.into_iter().enumerate() {
            gathered.push(from.as_ref(), to.as_ref(), cost).map_err(Error::in_list("edges", index))?;
        }
        gathered.finish()
    }

    pub(crate) fn of_rows(nodes: u32, names: Names, mut rows: Vec<Row>) -> Result<Self> {
        limits::NODES.check(nodes.into())?;
        rows.retain(|&(from, to, cost)| cost.is_some_and(|cost| from != to || cost < Cost::ZERO));
        Ok(Self {
            name: String::new(),
            names,
            edges: Edges::new(nodes as usize, rows)?,
            is_undirected: false,
        })
    }

    /// Names the nodes, in order. Each needs a name of its own.
    pub fn with_node_names(mut self, names: impl IntoIterator<Item = impl Into<String>>) -> Result<Self> {
        let names: Vec<String> = names.into_iter().map(Into::into).collect();
        if names.len() != self.nodes() as usize {
            let problem = format!("expected one for each of {} nodes", self.nodes());
            return Err(Error::invalid("count of names", &names.len().to_string(), problem));
        }
        let mut seen = hashbrown::HashSet::with_capacity(names.len());
        for name in &names {
            limits::NODE_NAME_BYTES.check(name.len() as u64)?;
            if !seen.insert(name) {
                return Err(Error::invalid("node", name, "two nodes have this name; give each its own"));
            }
        }
        drop(seen);
        self.names = Names::of(names);
        Ok(self)
    }

    /// Gives the graph a name, which its table keeps. A name is cut after 255 bytes.
    #[must_use]
    pub fn named(mut self, name: &str) -> Self {
        self.name = name[..name.floor_char_boundary(limits::NAME_BYTES.most as usize)].into();
        self
    }

    /// The graph's name, or `""`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// How many nodes there are.
    pub fn nodes(&self) -> u32 {
        self.edges.starts.len() as u32 - 1
    }

    /// The name of a node, if there is one with this number.
    pub fn node_name(&self, node: u32) -> Option<String> {
        match &self.names {
            Names::From(first) => {
                (node < self.nodes()).then(|| (u64::from(*first) + u64::from(node)).to_string())
            }
            Names::Listed(names) => names.get(node as usize).cloned(),
        }
    }

    /// The number of a node, by a pass over the names. The error suggests the nearest.
    pub fn find(&self, name: &str) -> Result<u32> {
        let names = match &self.names {
            Names::From(first) => return counted_from(*first, self.nodes(), name),
            Names::Listed(names) => names,
        };
        let found = spellings(name).find_map(|name| names.iter().position(|other| *other == name));
        let wanted = composed(name);
        let found = found.or_else(|| names.iter().position(|other| composed(other) == wanted));
        found.map(|node| node as u32).ok_or_else(|| {
            let is_close = |other: &&str| other.len().abs_diff(name.len()) <= name.len().min(12);
            let nearest = nearest(name, names.iter().map(String::as_str).filter(is_close));
            no_such_name(name, nearest)
        })
    }

    /// A test that refuses an unknown name at once, with no suggestion. It is for when there are many of those.
    #[doc(hidden)]
    pub fn name_filter(&self) -> impl Fn(&str) -> Result<()> + use<> {
        let listed = if let Names::Listed(names) = &self.names { &names[..] } else { &[] };
        let known: HashSet<String> = listed.iter().map(|name| composed(name).into()).collect();
        move |name| match known.is_empty() || spellings(name).any(|name| known.contains(&*name)) {
            true => Ok(()),
            false => Err(no_such_name(name, None)),
        }
    }

    /// The edges that count, by their starts.
    pub fn edges(&self) -> impl Iterator<Item = (u32, u32, Cost)> {
        self.edges.rows().filter_map(|(from, to, cost)| Some((from, to, cost?)))
    }
}

impl Names {
    /// Names that only count up need not be kept.
    fn of(names: Vec<String>) -> Self {
        let first = names.first().map_or(Some(0), |name| name.parse::<u32>().ok());
        let count_from =
            |&first: &u32| (u64::from(first)..).zip(&names).all(|(number, name)| *name == number.to_string());
        first.filter(count_from).map_or(Self::Listed(names), Self::From)
    }
}

/// The node of this name, where `nodes` nodes are named by the numbers from `first` on.
pub(crate) fn counted_from(first: u32, nodes: u32, name: &str) -> Result<u32> {
    let node = spellings(name)
        .find_map(|name| name.parse::<u64>().ok())
        .and_then(|number| number.checked_sub(first.into()));
    node.filter(|&node| node < nodes.into()).map(|node| node as u32).ok_or_else(|| {
        let last = i64::from(first) + i64::from(nodes) - 1;
        Error::invalid("node", name, format!("the graph's nodes are {first} to {last}"))
    })
}

fn no_such_name(name: &str, nearest: Option<&str>) -> Error {
    let fix = nearest
        .map_or("write it as the list of edges does".into(), |other| format!("did you mean {other:?}?"));
    Error::invalid("node", name, format!("the graph has none of this name; {fix}"))
}

pub(crate) fn no_such_number(node: u32, nodes: u32) -> Error {
    Error::invalid("node", &node.to_string(), format!("the graph has {nodes} nodes, numbered from 0"))
}

/// Edges whose nodes are numbered as they come.
#[derive(Default)]
pub(crate) struct NamedEdges {
    pub numbers: HashMap<String, u32>,
    /// The short names again, where finding one follows no pointer. They are padded with a byte that no text has.
    short: HashMap<[u8; SHORT_NAME_BYTES], u32>,
    pub rows: Vec<Row>,
}

const SHORT_NAME_BYTES: usize = 12;

impl NamedEdges {
    fn push(&mut self, from: &str, to: &str, cost: Cost) -> Result<()> {
        let row = (self.number(from)?, self.number(to)?, Some(cost));
        self.rows.push(row);
        limits::EDGES.check(self.rows.len() as u64)
    }

    pub fn number(&mut self, name: &str) -> Result<u32> {
        let mut key = [u8::MAX; SHORT_NAME_BYTES];
        let Some(start) = key.get_mut(..name.len()) else { return self.number_of_any(name) };
        start.copy_from_slice(name.as_bytes());
        if let Some(&number) = self.short.get(&key) {
            return Ok(number);
        }
        self.number_of_any(name).inspect(|&number| _ = self.short.insert(key, number))
    }

    fn number_of_any(&mut self, name: &str) -> Result<u32> {
        let next = self.numbers.len() as u32;
        limits::NODE_NAME_BYTES.check(name.len() as u64)?;
        let number = *self.numbers.entry_ref(name).or_insert(next);
        limits::NODES.check(self.numbers.len() as u64).map(|()| number)
    }

    pub fn renumber(&mut self, numbers: &[u32]) {
        self.short = HashMap::new();
        for (from, to, _) in &mut self.rows {
            (*from, *to) = (numbers[*from as usize], numbers[*to as usize]);
        }
    }

    pub fn finish(mut self) -> Result<EdgeList> {
        let mut nodes: Vec<(String, u32)> = self.numbers.drain().collect();
        let are_numbers = nodes.iter().all(|(name, _)| name.parse::<i128>().is_ok());
        nodes.sort_by_cached_key(|(name, first_use)| {
            (name.parse::<i128>().ok().filter(|_| are_numbers), *first_use)
        });
        let mut numbers = vec![0; nodes.len()];
        (0..).zip(&nodes).for_each(|(number, &(_, first_use))| numbers[first_use as usize] = number);
        self.renumber(&numbers);
        let names = Names::of(nodes.into_iter().map(|(name, _)| name).collect());
        EdgeList::of_rows(numbers.len() as u32, names, self.rows)
    }
}
