//! The traffic to a cluster of goals at once, with a lane for each.
//!
//! Seen from afar, goals that lie together are reached by the same moves. So each step of Brandes's algorithm is taken
//! for all the lanes that share it, and most nodes are visited just once. It serves positive costs, and sites of one node.
//!
//! The long loops are plain ones, since an iterator's own would be compiled without the wider vectors.

use super::inbound::Inbound;
use crate::graph::{Graph, Node, Site};
use crate::memory;
use crate::search::Queue;

pub(super) const LANES: usize = 32;
/// A bit for each lane.
type Mask = u32;
type Levels = [i32; LANES];
type Values = [f64; LANES];

const FAR: i32 = 1 << 30;
/// Levels and costs are below this, so a level that passes it has this bit.
const MOST_LEVEL: i32 = 1 << 29;
/// With more paths than this, a weight over their number might be too small for a float.
const MOST_PATHS: f64 = 1e150;
/// Past so many visits for each node, or uses of each move, the lanes share too little.
const MOST_REPEATS: usize = 4;
const UNREACHED: u32 = u32::MAX;

/// A move, and the lanes that take it.
#[derive(Clone, Copy)]
struct Move {
    from: Node,
    to: Node,
    lanes: Mask,
}

#[derive(Clone, Copy)]
struct State {
    /// Its place in `reached`.
    rank: u32,
    /// Its least level.
    least: i32,
    is_queued: bool,
    /// The lanes that have been passed on from it.
    done: Mask,
    /// For each lane, how many of its best moves are not listed yet: the lowest bits of those counts, then the next, and so on.
    waiting: [Mask; 5],
}

const UNSEEN: State = State { rank: UNREACHED, least: FAR, is_queued: false, done: 0, waiting: [0; 5] };

/// One thread's workspace.
pub(super) struct Lanes<'a> {
    inbound: &'a Inbound,
    levels: Vec<Levels>,
    states: Vec<State>,
    queue: Queue,
    /// By their distance to the nearest goal.
    reached: Vec<Node>,
    /// For each move of `inbound`, the lanes whose shortest paths may take it.
    takers: Vec<Mask>,
    /// By ranks. In each lane, a move comes after all that go on from its end.
    moves: Vec<Move>,
    /// By rank: the count of paths, and what each of those paths carries.
    counts: Vec<Values>,
    loads: Vec<Values>,
}

impl<'a> Lanes<'a> {
    /// Whether they can serve a graph, and each thread's fit in memory.
    pub fn serve(graph: &Graph, inbound: &Inbound) -> bool {
        let of_a_node = size_of::<(Levels, State, [Values; 2])>() as u64;
        let of_a_thread = of_a_node * graph.len() as u64
            + (4 + MOST_REPEATS * size_of::<Move>()) as u64 * inbound.moves() as u64;
        memory::check(2 * rayon::current_num_threads() as u64 * of_a_thread).is_ok()
            && graph.poses == 1
            && !graph.has_negative_steps()
            && inbound.cheapest > 0
            && inbound.dearest < MOST_LEVEL.into()
            && inbound.most_out < 1 << UNSEEN.waiting.len()
    }

    pub fn new(inbound: &'a Inbound, nodes: usize) -> Self {
        let (queue, reached, moves, counts, loads) = Default::default();
        let (levels, states, takers) =
            (vec![[FAR; LANES]; nodes], vec![UNSEEN; nodes], vec![0; inbound.moves()]);
        Self { inbound, levels, states, queue, reached, takers, moves, counts, loads }
    }

    /// Tells `add` what passes through each node, for some goals and their weights. `None` if it gave up, and has told nothing.
    #[inline(always)]
    pub fn spread(
        &mut self,
        goals: &[(Site, f64)],
        weights: &[f64],
        add: impl FnMut(Node, f64),
    ) -> Option<()> {
        let outcome = self.find_levels(goals) && self.list_moves() && self.carry(goals, weights, add);
        for node in self.reached.drain(..) {
            (self.levels[node as usize], self.states[node as usize]) = ([FAR; LANES], UNSEEN);
        }
        outcome.then_some(())
    }

    /// Dijkstra's algorithm by each node's least lane. A node whose other lanes fall later is visited again at once.
    #[inline(always)]
    fn find_levels(&mut self, goals: &[(Site, f64)]) -> bool {
        let Self { inbound, levels, states, queue, reached, .. } = self;
        queue.restart(inbound.cheapest);
        for (lane, &(goal, _)) in goals.iter().enumerate() {
            (levels[goal as usize][lane], states[goal as usize]) =
                (0, State { least: 0, is_queued: true, ..UNSEEN });
            queue.push(0, goal, 0);
        }
        let (mut visits, mut fits) = (0, true);
        while queue.advance().is_some() {
            while let Some(queued) = queue.pop() {
                let (node, state) = (queued.state, &mut states[queued.state as usize]);
                if !std::mem::take(&mut state.is_queued) {
                    continue;
                } else if state.rank == UNREACHED {
                    state.rank = reached.len() as u32;
                    reached.push(node);
                }
                let (own, least) = (levels[node as usize], state.least);
                visits += 1;
                // The first nodes lie among the goals, and may take a visit for each.
                fits &= visits < MOST_REPEATS * reached.len() + 64 * LANES * LANES
                    && own.iter().fold(0, |all, level| all | level) & MOST_LEVEL == 0;
                for (_, from, cost) in inbound.priced(node).filter(|_| fits) {
                    let (theirs, state) = (&mut levels[from as usize], &mut states[from as usize]);
                    let mut fallen = 0;
                    for (level, own) in theirs.iter_mut().zip(&own) {
                        fallen |= *level ^ (*level).min(own + cost as i32);
                        *level = (*level).min(own + cost as i32);
                    }
                    let offered = least + cost as i32;
                    if fallen != 0
                        && (!std::mem::replace(&mut state.is_queued, true) || offered < state.least)
                    {
                        state.least = state.least.min(offered);
                        queue.push(state.least.into(), from, 0);
                    }
                }
            }
        }
        fits
    }

    /// Kahn's algorithm in each lane. It takes nodes by rank, and goes back to one only for the lanes that had to wait.
    #[inline(always)]
    fn list_moves(&mut self) -> bool {
        let Self { inbound, levels, states, reached, takers, moves, .. } = self;
        let mut most_moves = 0;
        for &to in &*reached {
            let own = levels[to as usize];
            for (index, from, cost) in inbound.priced(to) {
                let theirs = &levels[from as usize];
                takers[index] = lanes(|lane| theirs[lane] == own[lane] + cost as i32);
                states[from as usize]
                    .waiting
                    .iter_mut()
                    .fold(takers[index], |carry, bits| carry & std::mem::replace(bits, *bits ^ carry));
                most_moves += MOST_REPEATS;
            }
        }
        moves.clear();
        let mut stack = Vec::new();
        for (rank, &first) in (0..).zip(&*reached) {
            stack.push(first);
            while let Some(to) = stack.pop() {
                let state = &mut states[to as usize];
                let ready = !state.waiting.into_iter().fold(state.done, |any, bits| any | bits);
                state.done |= ready;
                let end = state.rank;
                for (index, from, _) in inbound.priced(to).filter(|_| ready != 0) {
                    let (lanes, state) = (takers[index] & ready, &mut states[from as usize]);
                    if lanes != 0 {
                        state
                            .waiting
                            .iter_mut()
                            .fold(lanes, |borrow, bits| borrow & !std::mem::replace(bits, *bits ^ borrow));
                        moves.push(Move { from: state.rank, to: end, lanes });
                        stack.extend((state.rank <= rank).then_some(from));
                    }
                }
            }
            if moves.len() > most_moves {
                return false;
            }
        }
        true
    }

    /// Counts the paths outwards, and sends each node's weight back along them.
    #[inline(always)]
    fn carry(&mut self, goals: &[(Site, f64)], weights: &[f64], mut add: impl FnMut(Node, f64)) -> bool {
        let Self { states, reached, moves, counts, loads, .. } = self;
        let rank = |goal: Site| states[goal as usize].rank as usize;
        counts.clear();
        counts.resize(reached.len(), [0.0; LANES]);
        goals.iter().enumerate().for_each(|(lane, &(goal, _))| counts[rank(goal)][lane] = 1.0);
        for step in &*moves {
            pass_on(counts, step.to, step.from, step.lanes);
        }
        let mut fits = true;
        for &count in counts.as_flattened() {
            fits &= count < MOST_PATHS;
        }
        if !fits {
            return false;
        }

        let mut of_goals = [0.0; LANES];
        goals.iter().zip(&mut of_goals).for_each(|(&(_, weight), slot)| *slot = weight);
        let own = |weight: f64, count: f64| weight / if count > 1.0 { count } else { 1.0 };
        loads.resize(reached.len(), [0.0; LANES]);
        for ((&node, counts), loads) in reached.iter().zip(&*counts).zip(&mut *loads) {
            let (weight, mut lanes) = (weights[node as usize], *counts);
            for lane in &mut lanes {
                *lane = own(weight, *lane);
            }
            *loads = lanes;
        }
        for step in moves.iter().rev() {
            pass_on(loads, step.from, step.to, step.lanes);
        }
        // Nothing passes through a goal on the way to it.
        goals.iter().enumerate().for_each(|(lane, &(goal, _))| counts[rank(goal)][lane] = 0.0);
        for ((&node, counts), loads) in reached.iter().zip(&*counts).zip(&*loads) {
            let (mut terms, weight) = (of_goals, weights[node as usize]);
            for lane in 0..LANES {
                terms[lane] *= counts[lane] * (loads[lane] - own(weight, counts[lane]));
            }
            let mut sums = [0.0; 4];
            for four in terms.as_chunks::<4>().0 {
                sums = [sums[0] + four[0], sums[1] + four[1], sums[2] + four[2], sums[3] + four[3]];
            }
            add(node, (sums[0] + sums[2]) + (sums[1] + sums[3]));
        }
        true
    }
}

#[inline(always)]
fn lanes(holds: impl Fn(usize) -> bool) -> Mask {
    let mut mask = 0;
    for lane in 0..LANES {
        mask |= Mask::from(holds(lane)) << lane;
    }
    mask
}

/// Adds some lanes of one value to another.
#[inline(always)]
fn pass_on(values: &mut [Values], from: u32, to: u32, lanes: Mask) {
    /// For each four bits, all ones or all zeros for each.
    const KEEP: [[u64; 4]; 16] = {
        let (mut all, mut at) = ([[0; 4]; 16], 0);
        while at < 64 {
            all[at / 4][at % 4] = ((at as u64 / 4) >> (at % 4) & 1).wrapping_neg();
            at += 1;
        }
        all
    };
    let Ok([terms, sums]) = values.get_disjoint_mut([from as usize, to as usize]) else { return };
    let (terms, sums) = (terms.as_chunks::<4>().0, sums.as_chunks_mut::<4>().0);
    for four in 0..LANES / 4 {
        let (keep, (terms, sum)) = (KEEP[(lanes >> (4 * four) & 15) as usize], (terms[four], sums[four]));
        sums[four] = std::array::from_fn(|at| sum[at] + f64::from_bits(terms[at].to_bits() & keep[at]));
    }
}
