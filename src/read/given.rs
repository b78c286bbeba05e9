//! Weights, edges, graphs and changes from the arrays and lists that a program gives, or from an [`Input`]'s file.

use super::limits::LIST_BYTES;
use super::{GraphFormat, Input, Loader, graph};
use crate::cost::Cost;
use crate::error::{Error, Result};
use crate::rules::{EdgeList, Rules};
use crate::table::Changes;

impl Loader {
    pub(super) fn with_weights(&mut self, rules: Rules, input: &Input) -> Result<Rules> {
        let Input::Array { shape, values } = input else {
            return input.parse(LIST_BYTES, |bytes, _| self.parse_weights(rules, bytes));
        };
        let costs = self.costs("weights", shape, values)?;
        self.weights_of_shape(rules, shape, costs)
    }

    pub(super) fn with_edges(&mut self, rules: Rules, input: &Input) -> Result<Rules> {
        let Input::Steps(edges) = input else {
            return input.parse(LIST_BYTES, |bytes, _| self.parse_edges(rules, bytes));
        };
        let located = |(index, &([from, to], cost)): (usize, &([_; 2], f64))| {
            let square = |(floor, square)| {
                rules.topology().on_floor(floor, square).map_err(Error::in_list("edges", index))
            };
            Ok((square(from)?, square(to)?, cost))
        };
        let edges = self.priced(&edges.iter().enumerate().map(located).collect::<Result<Vec<_>>>()?)?;
        edges.iter().try_for_each(|&(from, to, _)| rules.refuse_edge_under_slide(from, to))?;
        rules.with_edges(self.each_way(edges))
    }

    pub(super) fn graph_of(&mut self, input: &Input) -> Result<EdgeList> {
        if let Input::Array { shape, values } = input {
            return graph::of_array(shape, values, self);
        }
        let Input::Graph { nodes, edges, names } = input else {
            return input.parse(LIST_BYTES, |bytes, name| Ok(self.parse_graph(bytes)?.named(name)));
        };
        let is_unweighted = self.choice.is_unweighted();
        let edges = self.priced(edges)?.into_iter().filter_map(|(from, to, cost)| {
            cost.map(|cost| (from, to, if is_unweighted { Cost::ONE } else { cost }))
        });
        let graph = EdgeList::new(*nodes, self.each_way(edges))?;
        if self.graph_format == Some(GraphFormat::Edges) {
            self.refuse_unstated_direction(&graph)?;
        }
        names.iter().try_fold(graph, EdgeList::with_node_names)
    }

    /// Changes to squares, nodes and edges by their numbers. A square's cost is infinity to close it, and NaN to open it as it was.
    #[doc(hidden)]
    pub fn numbered_changes(
        &mut self,
        sites: &[(u32, f64)],
        edges: &[(u32, u32, f64)],
        both_ways: Option<bool>,
    ) -> Result<Changes> {
        let mut changes = Changes::new();
        both_ways.inspect(|&both_ways| _ = changes.both_ways(both_ways));
        for &(site, cost) in sites {
            match (!cost.is_nan()).then(|| self.number(cost)).transpose()? {
                None => changes.open(site),
                Some(None) => changes.close(site),
                Some(Some(cost)) => changes.cost(site, cost),
            };
        }
        for &(from, to, cost) in edges {
            changes.edge(from, to, self.number(cost)?);
        }
        Ok(changes)
    }

    fn priced<T: Copy>(&mut self, edges: &[(T, T, f64)]) -> Result<Vec<(T, T, Option<Cost>)>> {
        let costs = self.costs("edges", &[edges.len()], &Vec::from_iter(edges.iter().map(|edge| edge.2)))?;
        Ok(edges.iter().zip(costs).map(|(&(from, to, _), cost)| (from, to, cost)).collect())
    }

    pub(super) fn costs(&mut self, name: &str, shape: &[usize], values: &[f64]) -> Result<Vec<Option<Cost>>> {
        check_shape(shape, values)?;
        self.rounding.floats(name, shape, values).collect()
    }
}

/// Fails unless an array has as many values as its shape says.
pub(super) fn check_shape(shape: &[usize], values: &[f64]) -> Result<()> {
    if shape.iter().try_fold(1, |count: usize, &side| count.checked_mul(side)) == Some(values.len()) {
        return Ok(());
    }
    Err(Error::invalid("shape", &format!("{shape:?}"), format!("the array has {} values", values.len())))
}
