//! Answers by numbers from whole searches of a graph: for slides, for negative costs, and for all the paths from one start.

use std::ops::Range;

use crate::cost::Cost;
use crate::error::{Error, Result};
use crate::graph::{Edge, Graph, Level, Node, Site, UNREACHABLE};
use crate::rules::AnyRules;
use crate::search::local::Found;
use crate::search::{self, NO_WINNER, Searcher, levels_from, levels_up_to};
use crate::space::{AnyStep, Numbering};

pub(crate) struct Textbook {
    numbering: Numbering,
    pub searcher: Searcher,
}

/// How the path from some start to one goal begins and ends: its first move, its last, and the state that the last leaves.
type PathEnds = (AnyStep, AnyStep, u32);

impl Textbook {
    /// Fails if the costs allow a negative cycle or could overflow.
    pub fn new(rules: &AnyRules) -> Result<Self> {
        Ok(Self { searcher: Searcher::new(rules.graph()?), numbering: rules.numbering() })
    }

    /// For each state, its level towards the best of some states that start at their own. A unit of the graph's is worth `factor`.
    pub fn levels_to_best(
        &self,
        roots: impl Iterator<Item = (u32, Level)>,
        factor: Level,
    ) -> Result<Vec<Level>> {
        let roots =
            roots.map(|(state, level)| Ok((self.nodes(state)?.start, level))).collect::<Result<Vec<_>>>()?;
        Ok(self.by_state(self.searcher.levels_to_best(roots.into_iter(), factor), UNREACHABLE))
    }

    /// The [`winners`](search::winners) of some such levels, by states.
    pub fn winners(
        &self,
        roots: impl Iterator<Item = (u32, u32)>,
        level: impl Fn(u32) -> Level,
        factor: Level,
    ) -> Result<Vec<u32>> {
        let roots =
            roots.map(|(index, state)| Ok((index, self.nodes(state)?.start))).collect::<Result<Vec<_>>>()?;
        Ok(self.by_state(
            self.searcher.winners(roots.into_iter(), |node| level(self.state(node)), factor),
            NO_WINNER,
        ))
    }

    /// Each legal move from a state, with its cost, in priority order.
    pub fn moves_from(&self, state: u32) -> Result<Vec<(AnyStep, Cost)>> {
        let priced = |edge: Edge| {
            Ok((self.step(edge), self.graph().scale.distance(edge.cost)?.ok_or(Error::CostOverflow)?))
        };
        self.graph().hops.edges(self.nodes(state)?.start).map(priced).collect()
    }

    fn by_state<T: Copy>(&self, by_node: Vec<T>, of_walls: T) -> Vec<T> {
        let mut by_state = vec![of_walls; self.numbering.states() as usize];
        (0..).zip(by_node).for_each(|(node, value)| by_state[self.state(node) as usize] = value);
        by_state
    }

    /// For each state.
    pub fn levels_to(&self, goal: u32) -> Result<Vec<Level>> {
        Ok(self.by_state(self.searcher.levels_to(self.site(goal)?), UNREACHABLE))
    }

    /// For each goal. A level over `limit` may be too high.
    pub fn levels_from(&self, start: u32, limit: Level) -> Result<Vec<Level>> {
        Ok(self.least_by_goal(&levels_up_to(self.graph(), self.nodes(start)?, limit)))
    }

    /// The ends of the path from `start` to each goal, where it has a move.
    pub fn path_ends_from(&self, start: u32) -> Result<Vec<Option<PathEnds>>> {
        let graph = self.graph();
        let goals = self.numbering.goals() as usize;
        let first_node = self.site(self.numbering.goal_at(start))? * graph.poses;
        let mut ends = vec![None; goals];
        let mut nearest = vec![UNREACHABLE; goals];
        let mut first_moves = vec![AnyStep::default(); graph.len()];
        for source in self.numbering.poses_of(start).map(|pose| first_node + pose) {
            let levels = levels_from(graph, source..source + 1);
            let least = self.least_by_goal(&levels);
            // A goal takes the first path to reach it at its least level, from the first pose that is nearest.
            let mut offer = |node: Node, path: Option<PathEnds>| {
                let goal = graph.labels[graph.site_of(node) as usize] as usize;
                let level = levels[node as usize];
                if level == least[goal] && graph.scale.units(level) < nearest[goal] {
                    (ends[goal], nearest[goal]) = (path, graph.scale.units(level));
                }
            };
            offer(source, None);
            for (from, edge) in search::entering_moves(graph, &levels, source) {
                let last = self.step(edge);
                let first = if from == source { last } else { first_moves[from as usize] };
                first_moves[edge.node as usize] = first;
                offer(edge.node, Some((first, last, self.state(from))));
            }
        }
        Ok(ends)
    }

    pub fn graph(&self) -> &Graph {
        &self.searcher.graph
    }

    pub fn site(&self, label: u32) -> Result<Site> {
        self.graph()
            .labels
            .binary_search(&label)
            .map(|site| site as Site)
            .map_err(|_| self.numbering.no_site(label))
    }

    fn state(&self, node: Node) -> u32 {
        self.numbering.state_at(self.graph(), node)
    }

    fn step(&self, Edge { node, kind, hops, .. }: Edge) -> AnyStep {
        AnyStep { index: kind as u32, hops, to: self.state(node) }
    }

    /// The answer from a start, with at most so many `moves`, given each node's level towards `goal`.
    pub fn descend(&self, start: u32, (goal, levels): (Site, &[Level]), moves: usize) -> Result<Found> {
        let graph = self.graph();
        let first = self.site(self.numbering.goal_at(start))? * graph.poses;
        let poses = self.numbering.poses_of(start).map(|pose| first + pose);
        let node = poses.min_by_key(|&node| graph.scale.units(levels[node as usize])).unwrap_or(first);
        let step_from = |node| {
            if search::has_arrived(graph, levels, goal, node) {
                None
            } else {
                search::first_move(graph, levels, node)
            }
        };
        let edges = std::iter::successors((moves > 0).then(|| step_from(node)).flatten(), |edge| {
            step_from(edge.node)
        });
        let steps = edges.take(moves).map(|edge| self.step(edge)).collect();
        Ok(Found { start: self.state(node), level: levels[node as usize], steps })
    }

    /// The nodes that a start stands for.
    fn nodes(&self, start: u32) -> Result<Range<Node>> {
        let site = self.site(self.numbering.goal_at(start))?;
        let all = self.graph().nodes_of(site..site + 1);
        let node = all.start + self.numbering.split(start).1;
        Ok(if self.numbering.is_any_heading(start) { all } else { node..node + 1 })
    }

    fn least_by_goal(&self, levels: &[Level]) -> Vec<Level> {
        let mut by_goal = vec![UNREACHABLE; self.numbering.goals() as usize];
        for (&label, levels) in self.graph().labels.iter().zip(levels.chunks(self.graph().poses as usize)) {
            by_goal[label as usize] = levels.iter().copied().fold(UNREACHABLE, Level::min);
        }
        by_goal
    }

    /// The first move from each state towards `goal`.
    pub fn first_moves_to(&self, goal: u32) -> Result<Vec<Option<AnyStep>>> {
        let site = self.site(goal)?;
        let mut by_state = vec![None; self.numbering.states() as usize];
        let levels = self.searcher.levels_to(site);
        for (node, first) in (0..).zip(search::first_moves(self.graph(), &levels)) {
            let first = first.filter(|_| !search::has_arrived(self.graph(), &levels, site, node));
            by_state[self.state(node) as usize] = first.map(|edge| self.step(edge));
        }
        Ok(by_state)
    }
}
