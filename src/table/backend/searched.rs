//! Answers by numbers without a table, one search at a time.

use std::ops::Range;
use std::sync::Arc;

use crate::cost::Cost;
use crate::error::{Error, Result};
use crate::format::FieldLevels;
use crate::graph::{Edge, Graph, Level, Node, Site, UNREACHABLE};
use crate::rules::AnyRules;
use crate::search::{self, Searcher, levels_from, levels_within};
use crate::space::{AnyStep, Numbering, Outline};

pub(crate) struct Searched {
    pub rules: Arc<AnyRules>,
    pub outline: Outline,
    pub numbering: Numbering,
    pub searcher: Searcher,
}

/// How the path from some start to one goal begins and ends: its first move, its last, and the state that the last leaves.
type PathEnds = (AnyStep, AnyStep, u32);

impl Searched {
    /// Fails if the costs allow a negative cycle or could overflow.
    pub fn new(rules: Arc<AnyRules>) -> Result<Self> {
        Ok(Self {
            searcher: Searcher::new(rules.graph()?),
            outline: rules.outline(),
            numbering: rules.numbering(),
            rules,
        })
    }

    /// It takes a search for each goal, and 12 bytes a state.
    pub fn field(&self, goals: &[u32]) -> Result<(FieldLevels, Cost)> {
        let (scale, lists) = (self.graph().scale, goals.iter().map(|&goal| self.levels_to(goal)));
        Ok((FieldLevels::least_of(scale, lists, self.numbering.states())?, scale.unit))
    }

    /// The search stops at the limit, unless some cost is negative.
    pub fn levels_within(&self, start: u32, limit: Level) -> Result<Vec<(u32, Level)>> {
        let graph = self.graph();
        let found = levels_within(graph, self.nodes(start)?, limit).into_iter();
        Ok(found.map(|(node, level)| (graph.labels[graph.site_of(node) as usize], level)).collect())
    }

    /// Each legal move from a state, with its cost, in priority order.
    pub fn moves_from(&self, state: u32) -> Result<Vec<(AnyStep, Cost)>> {
        let nodes = self.nodes(state)?;
        if let Some(pose) = self.numbering.pose(state).filter(|_| nodes.len() > 1) {
            return Err(Error::invalid(
                "start",
                &pose.to_string(),
                "this piece's moves depend on its heading; give one",
            ));
        }
        let priced = |edge: Edge| {
            Ok((self.step(edge), self.graph().scale.distance(edge.cost)?.ok_or(Error::CostOverflow)?))
        };
        self.graph().hops.edges(nodes.start).map(priced).collect()
    }

    /// For each state.
    pub fn levels_to(&self, goal: u32) -> Result<Vec<Level>> {
        let mut by_state = vec![UNREACHABLE; self.numbering.states() as usize];
        let levels = self.searcher.levels_to(self.site(goal)?);
        (0..).zip(levels).for_each(|(node, level)| by_state[self.state(node) as usize] = level);
        Ok(by_state)
    }

    /// For each goal.
    pub fn levels_from(&self, start: u32) -> Result<Vec<Level>> {
        Ok(self.least_by_goal(&levels_from(self.graph(), self.nodes(start)?)))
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

    pub fn state(&self, node: Node) -> u32 {
        self.numbering.state_at(self.graph(), node)
    }

    pub fn step(&self, Edge { node, kind, hops, .. }: Edge) -> AnyStep {
        AnyStep { index: kind as u32, hops, to: self.state(node) }
    }

    /// Of the nodes that a start stands for, the first that is nearest by these levels.
    pub fn best_node(&self, start: u32, levels: &[Level]) -> Result<Node> {
        let first = self.site(self.numbering.goal_at(start))? * self.graph().poses;
        let poses = self.numbering.poses_of(start).map(|pose| first + pose);
        Ok(poses.min_by_key(|&node| self.graph().scale.units(levels[node as usize])).unwrap_or(first))
    }

    /// The next move on a node's path, if it has one to make. `levels` lead to `goal`.
    pub fn step_from(&self, node: Node, goal: Site, levels: &[Level]) -> Option<Edge> {
        let has_arrived = search::has_arrived(self.graph(), levels, goal, node);
        if has_arrived { None } else { search::first_move(self.graph(), levels, node) }
    }

    /// The nodes that a start stands for.
    pub fn nodes(&self, start: u32) -> Result<Range<Node>> {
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
