//! Weights, edges and graphs from an [`Input`], which may be a file, or an array or a list that a program gives.

use super::limits::LIST_BYTES;
use super::{GraphFormat, Input, Loader, graph};
use crate::cost::Cost;
use crate::error::{Error, Result};
use crate::rules::{EdgeList, Rules};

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

    fn priced<T: Copy>(&mut self, edges: &[(T, T, f64)]) -> Result<Vec<(T, T, Option<Cost>)>> {
        let costs = self.costs("edges", &[edges.len()], &Vec::from_iter(edges.iter().map(|edge| edge.2)))?;
        Ok(edges.iter().zip(costs).map(|(&(from, to, _), cost)| (from, to, cost)).collect())
    }

    pub(super) fn costs(&mut self, name: &str, shape: &[usize], values: &[f64]) -> Result<Vec<Option<Cost>>> {
        if shape.iter().try_fold(1, |count: usize, &side| count.checked_mul(side)) != Some(values.len()) {
            return Err(Error::invalid(
                "shape",
                &format!("{shape:?}"),
                format!("the array has {} values", values.len()),
            ));
        }
        self.rounding.floats(name, shape, values).collect()
    }
}
