//! Which format and which columns the user has chosen for a graph.

use crate::error::{Error, Result};

use crate::read::rows::Divider;

/// The format of a graph's file, for when its content does not say.
///
/// ```
/// let mut loader = tablewalk::Loader::new().graph_format("matrix".parse()?);
/// assert_eq!(loader.parse_graph(b"0,1,9\n1,0,2\n9,2,0")?.edges().count(), 6);
/// # Ok::<(), tablewalk::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::VariantArray, strum::VariantNames)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum GraphFormat {
    /// A row for each edge.
    Edges,
    /// A row for each start and a column for each end, as text or `.npy`.
    Matrix,
    /// DIMACS `.gr`.
    Dimacs,
    /// Matrix Market's coordinates.
    #[strum(serialize = "mtx")]
    MatrixMarket,
    /// GraphML.
    #[strum(serialize = "graphml")]
    GraphMl,
}

impl std::str::FromStr for GraphFormat {
    type Err = crate::Error;

    fn from_str(text: &str) -> crate::Result<Self> {
        crate::text::variant("graph format", text)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(in crate::read) enum Column {
    Named(String),
    /// From 0.
    Numbered(usize),
}

/// What is not chosen is found by the rules of `Columns`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Choice {
    pub(in crate::read) ends: Option<[Column; 2]>,
    /// `Some(None)` makes each edge cost 1.
    pub(in crate::read) cost: Option<Option<Column>>,
}

impl Choice {
    /// Whether the start and the end are chosen.
    pub fn has_ends(&self) -> bool {
        self.ends.is_some()
    }

    /// Whether the cost is chosen, even as none.
    pub fn has_cost(&self) -> bool {
        self.cost.is_some()
    }

    /// Takes `FROM,TO[,COST]`.
    pub fn set_columns(&mut self, text: &str) -> Result<()> {
        let cells = Divider::Symbol(',').cells(text);
        let column = |cell: &str| match cell.parse::<usize>() {
            Ok(number) => number.checked_sub(1).map(Column::Numbered),
            Err(_) => (!cell.is_empty()).then(|| Column::Named(cell.into())),
        };
        match cells.iter().map(|cell| column(cell)).collect::<Option<Vec<_>>>().as_deref() {
            Some([from, to, cost @ ..])
                if cost.len() <= 1 && from != to && !cost.contains(from) && !cost.contains(to) =>
            {
                *self = Self { ends: Some([from.clone(), to.clone()]), cost: Some(cost.first().cloned()) };
                Ok(())
            }
            _ => Err(Error::invalid(
                "columns",
                text,
                "write FROM,TO or FROM,TO,COST: different names, or numbers from 1",
            )),
        }
    }

    /// Whether each edge is to cost 1.
    pub fn is_unweighted(&self) -> bool {
        self.cost == Some(None)
    }

    /// The name of the cost, if it is chosen by one.
    pub fn cost_name(&self) -> Option<&str> {
        if let Some(Some(Column::Named(name))) = &self.cost { Some(name) } else { None }
    }

    /// The names that a header must have.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let columns = self.ends.iter().flatten().chain(self.cost.iter().flatten());
        columns.filter_map(|column| if let Column::Named(name) = column { Some(&**name) } else { None })
    }
}
