//! Answers by numbers without a table, one search at a time.

use std::ops::Range;

use super::walk::AnyRoute;
use crate::cost::Cost;
use crate::error::{Error, Result};
use crate::graph::{Edge, Graph, Level, Node, Site, UNREACHABLE};
use crate::rules::AnyRules;
use crate::search::{self, Searcher, levels_from};
use crate::space::{AnyStep, Numbering};
use crate::table::info::Info;

/// Answers questions straight from any rules, by [numbers](Numbering). Each answer takes one search,
/// and is the same as a table's.
///
/// ```
/// use tablewalk::{AnySearch, EdgeList};
///
/// let search = AnySearch::new(EdgeList::new(3, [(0, 1, 4.into()), (1, 2, (-1).into())])?.into())?;
/// assert_eq!(search.distances_from(0)?, [0, 4, 3].map(|cost| Some(cost.into())));
/// # Ok::<(), tablewalk::Error>(())
/// ```
#[derive(Debug)]
pub struct AnySearch {
    rules: AnyRules,
    numbering: Numbering,
    pub(crate) searcher: Box<Searcher>,
}

/// How the path from some start to one goal begins and ends: its first move, its last, and the state that the last leaves.
type PathEnds = (AnyStep, AnyStep, u32);

impl AnySearch {
    /// Prepares to search. Fails if the costs allow a negative cycle or could overflow.
    pub fn new(rules: AnyRules) -> Result<Self> {
        Ok(Self { searcher: Searcher::new(rules.graph()?).into(), numbering: rules.numbering(), rules })
    }

    /// The rules being searched.
    pub fn rules(&self) -> &AnyRules {
        &self.rules
    }

    /// How states and goals are numbered.
    pub fn numbering(&self) -> Numbering {
        self.numbering
    }

    /// Its sizes and counts. It stores nothing, so its bytes, pairs and format version are 0.
    pub fn info(&self) -> Info {
        Info::of_search(self)
    }

    /// The shortest path, or `None` if there is none.
    pub fn route(&self, from: u32, to: u32) -> Result<Option<AnyRoute>> {
        let graph = self.graph();
        self.nodes(from)?;
        let goal = self.site(to)?;
        let levels = self.searcher.levels_to(goal);
        let start = self.best_node(from, &levels)?;
        let Some(distance) = graph.scale.distance(levels[start as usize])? else { return Ok(None) };
        let step_from = |node| self.step_from(node, goal, &levels);
        let edges = std::iter::successors(step_from(start), |edge| step_from(edge.node));
        Ok(Some(AnyRoute {
            start: self.state(start),
            distance,
            steps: edges.map(|edge| self.step(edge)).collect(),
        }))
    }

    /// The distance from each state to `goal`; `None` for a wall or no path.
    pub fn distances_to(&self, goal: u32) -> Result<Vec<Option<Cost>>> {
        self.levels_to(goal)?.into_iter().map(|level| self.graph().scale.distance(level)).collect()
    }

    /// The distance from `start` to each goal; `None` for a wall or no path.
    pub fn distances_from(&self, start: u32) -> Result<Vec<Option<Cost>>> {
        self.levels_from(start)?.into_iter().map(|level| self.graph().scale.distance(level)).collect()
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
    pub(crate) fn levels_to(&self, goal: u32) -> Result<Vec<Level>> {
        let mut by_state = vec![UNREACHABLE; self.numbering.states() as usize];
        let levels = self.searcher.levels_to(self.site(goal)?);
        (0..).zip(levels).for_each(|(node, level)| by_state[self.state(node) as usize] = level);
        Ok(by_state)
    }

    /// For each goal.
    pub(crate) fn levels_from(&self, start: u32) -> Result<Vec<Level>> {
        Ok(self.least_by_goal(&levels_from(self.graph(), self.nodes(start)?)))
    }

    /// The ends of the path from `start` to each goal, where it has a move.
    pub(crate) fn path_ends_from(&self, start: u32) -> Result<Vec<Option<PathEnds>>> {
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

    pub(crate) fn graph(&self) -> &Graph {
        &self.searcher.graph
    }

    pub(crate) fn site(&self, label: u32) -> Result<Site> {
        self.graph()
            .labels
            .binary_search(&label)
            .map(|site| site as Site)
            .map_err(|_| self.numbering.no_site(label))
    }

    pub(crate) fn state(&self, node: Node) -> u32 {
        self.numbering.state_at(self.graph(), node)
    }

    pub(crate) fn step(&self, Edge { node, kind, hops, .. }: Edge) -> AnyStep {
        AnyStep { index: kind as u32, hops, to: self.state(node) }
    }

    /// Of the nodes that a start stands for, the first that is nearest by these levels.
    pub(super) fn best_node(&self, start: u32, levels: &[Level]) -> Result<Node> {
        let first = self.site(self.numbering.goal_at(start))? * self.graph().poses;
        let poses = self.numbering.poses_of(start).map(|pose| first + pose);
        Ok(poses.min_by_key(|&node| self.graph().scale.units(levels[node as usize])).unwrap_or(first))
    }

    /// The next move on a node's path, if it has one to make. `levels` lead to `goal`.
    pub(super) fn step_from(&self, node: Node, goal: Site, levels: &[Level]) -> Option<Edge> {
        let has_arrived = search::has_arrived(self.graph(), levels, goal, node);
        if has_arrived { None } else { search::first_move(self.graph(), levels, node) }
    }

    /// The nodes that a start stands for.
    pub(super) fn nodes(&self, start: u32) -> Result<Range<Node>> {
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
}
