//! Betweenness: how much of the traffic between other places passes through each, if all take shortest paths.
//!
//! It is Brandes's algorithm (2001), run back from each goal: from clusters of them in `lanes`, and otherwise from one at a time in `flows`.

mod counts;
mod flows;
mod inbound;
mod lanes;

use flows::Flows;
use inbound::Inbound;
use lanes::{LANES, Lanes};

use super::measures::to_12_figures;
use super::tiles::share_out;
use super::weights::Weights;
use crate::build::Builder;
use crate::error::{Error, Result};
use crate::graph::Site;
use crate::rules::AnyRules;
use crate::simd::{InstructionSet, vectorised};

/// Fewer goals than this are quicker one at a time.
const LEAST_CLUSTER: usize = 4;
/// Traffic is summed in fixed point, so order does not matter. All of it is at most this many parts, which leaves room for a
/// square that is entered in four headings.
const PARTS: f64 = (1u128 << 124) as f64;

impl Builder<'_> {
    /// For each square or node, by its [number](crate::Numbering): over ordered pairs of others, the share of their shortest
    /// paths that pass through it. A wall has 0.
    ///
    /// With `weights`, one for each number, a pair counts as the product of its own. With a `sample`, it is estimated from so many
    /// goals, which are always the same. A piece with headings starts in any that is best. A cycle of zero cost is an error.
    ///
    /// ```
    /// use tablewalk::{Board, Builder, Piece, Rules};
    ///
    /// let corridor = Rules::new(Board::open(1, 4)?, Piece::named("grid4")?).into();
    /// assert_eq!(Builder::new().betweenness(&corridor, None, None)?, [0.0, 4.0, 4.0, 0.0]);
    /// # Ok::<(), tablewalk::Error>(())
    /// ```
    pub fn betweenness(
        &self,
        rules: &AnyRules,
        weights: Option<&[f64]>,
        sample: Option<u32>,
    ) -> Result<Vec<f64>> {
        if sample == Some(0) {
            return Err(Error::invalid("sample", "0", "give a number of goals from 1"));
        }
        self.on_pool(|| {
            let (graph, numbering) = (rules.graph_to_plan()?, rules.numbering());
            let weights = weights.map(|by_goal| Weights::new(by_goal, &graph, numbering)).transpose()?;
            let weight_of =
                |&goal: &u32| weights.as_ref().map_or(1.0, |all| all.parts[goal as usize] as f64 * all.unit);
            let weights = Vec::from_iter(graph.labels.iter().map(weight_of));
            let (goals, inbound) = (goals(&weights, sample), Inbound::new(&graph)?);
            let meter = self.meter([goals.len() as u64 * weights.len() as u64])?;
            let per_unit = PARTS / (2.0 * weights.iter().sum::<f64>().max(1e-100).log2().ceil()).exp2();
let has_lanes = Lanes::serve(&graph, &inbound);
let clusters = if has_lanes { clusters(&goals, &inbound, weights.len()) } else { goals.chunks(1).map(Vec::from).collect() };
let threads = share_out(clusters.len(), |jobs| {
let (mut lanes, mut flows, mut parts) = (None, None, vec![0u128; weights.len()]);
let mut add = |site: Site, traffic: f64| parts[site as usize] += whole(traffic * per_unit);
for cluster in jobs.map(|job| &clusters[job]) {
let lanes = (cluster.len() >= LEAST_CLUSTER).then(|| lanes.get_or_insert_with(|| Lanes::new(&inbound, graph.len())));
let is_done = lanes.and_then(|lanes| vectorised!(InstructionSet::new(), _simd => lanes.spread(cluster, &weights, &mut add))).is_some();
for &(goal, weight) in cluster {
if !is_done {
flows.get_or_insert_with(|| Flows::new(&graph, &inbound, &weights)).spread(goal, weight, &mut add);
}
meter.advance(weights.len() as u64)?;
}
}
Ok(parts)
})?;
            let mut by_goal = vec![0.0; numbering.goals() as usize];
            for (site, &goal) in graph.labels.iter().enumerate() {
                by_goal[goal as usize] =
                    to_12_figures(threads.iter().map(|parts| parts[site]).sum::<u128>() as f64 / per_unit);
            }
            Ok(by_goal)
        })
    }
}

/// Each goal, and the weight that it stands for. A sample divides all the weight into equal runs and draws once from each, which
/// is unbiased, and spread over the whole board.
fn goals(weights: &[f64], sample: Option<u32>) -> Vec<(Site, f64)> {
    let all = Vec::from_iter((0..).zip(weights.iter().copied()).filter(|&(_, weight)| weight > 0.0));
    let Some(count) = sample.filter(|&count| (count as usize) < all.len()) else { return all };
    let run = weights.iter().sum::<f64>() / f64::from(count);
    let chance = |draw: u32| xxhash_rust::xxh3::xxh3_64(&draw.to_le_bytes()) as f64 / u64::MAX as f64;
    let mut points = (0..count).map(|draw| run * (f64::from(draw) + chance(draw))).peekable();
    let mut passed = 0.0;
    let drawn = |(site, weight): (Site, f64)| {
        passed += weight;
        let times = std::iter::from_fn(|| points.next_if(|&point| point < passed)).count();
        (times > 0).then_some((site, run * times as f64))
    };
    all.into_iter().filter_map(drawn).collect()
}

/// As `as` converts a number from 0 to 2^126, but with no call.
#[inline(always)]
fn whole(value: f64) -> u128 {
    const HALF: f64 = (1u64 << 63) as f64;
    let value = value.max(0.0);
    let high = (value / HALF) as i64;
    (high as u128) << 63 | (value - high as f64 * HALF) as i64 as u128
}

/// Gathers the goals into clusters: each takes those nearest to its first, among the nodes close by.
fn clusters(goals: &[(Site, f64)], inbound: &Inbound, nodes: usize) -> Vec<Vec<(Site, f64)>> {
    let (mut left, mut seen_from, mut all) = (vec![None; nodes], vec![Site::MAX; nodes], Vec::new());
    goals.iter().for_each(|&(goal, weight)| left[goal as usize] = Some(weight));
    for &(first, _) in goals {
        let (mut near, mut cluster) = (Vec::from_iter(left[first as usize].map(|_| first)), Vec::new());
        for at in 0..8 * LANES {
            let Some(&node) = near.get(at).filter(|_| cluster.len() < LANES) else { break };
            cluster.extend(left[node as usize].take().map(|weight| (node, weight)));
            let starts = inbound
                .starts(node)
                .iter()
                .filter(|&&start| std::mem::replace(&mut seen_from[start as usize], first) != first);
            near.extend(starts.take(8 * LANES - near.len()));
        }
        all.extend((!cluster.is_empty()).then_some(cluster));
    }
    all
}
