//! Each node's steps, for a walk to try in order.
//!
//! A step's end is counted from its start, so most nodes of a board share their steps with many others. Each step also says
//! which steps cannot follow it in an answer: those to a node that is reached more cheaply some other way, or as cheaply by an
//! earlier first step. In the open, the first step that this leaves is the one that goes straight on.

use super::records::section;
use crate::format::compact::SKIP_BITS;
use crate::graph::{Graph, Level, Node};
use crate::sort::Sort;
use crate::space::Numbering;
use crate::tile::Pool;

/// A step's kind, what it adds to the state, and its cost.
type Step = [i64; 3];

/// The sections of where each node's steps start, and of the steps.
pub(super) fn step_sections(graph: &Graph, numbering: Numbering) -> [Vec<u8>; 2] {
    let (lists, list_of) = step_lists(graph, numbering);
    // A node's list, and those at the ends of its first steps, decide its records.
    let (mut neighbourhoods, mut starts_of_neighbourhoods) = (Pool::<u32>::default(), Vec::new());
    let (mut distinct, mut starts_of_distinct) = (Pool::<[i64; 4]>::default(), vec![0]);
    let (mut key, mut records, mut ways, mut last) = (Vec::new(), Vec::new(), Vec::new(), None);
    let start_of = |node: Node| {
        key.clear();
        key.push(list_of[node as usize]);
        graph.hops.for_each(node, |hop| {
            key.extend((hop.node != node && key.len() <= SKIP_BITS).then(|| list_of[hop.node as usize]))
        });
        let id = *last.insert(
            last.filter(|&id| neighbourhoods.get(id) == key).unwrap_or_else(|| neighbourhoods.intern(&key)),
        );
        if id as usize == starts_of_neighbourhoods.len() {
            with_skips(
                lists.get(key[0]),
                key[1..].iter().map(|&list| lists.get(list)),
                &mut ways,
                &mut records,
            );
            let id = distinct.intern(&records) as usize;
            if id + 1 == starts_of_distinct.len() {
                starts_of_distinct.push(starts_of_distinct[id] + records.len() as u32);
            }
            starts_of_neighbourhoods.push(starts_of_distinct[id]);
        }
        starts_of_neighbourhoods[id as usize]
    };
    let starts = Vec::from_iter(graph.nodes().map(start_of));
    let steps = (0..distinct.len() as u32).flat_map(|id| distinct.get(id)).copied();
    [section(starts.iter().map(|&start| [start.into()])), section(steps)]
}

/// The different lists of legal steps, and each node's.
fn step_lists(graph: &Graph, numbering: Numbering) -> (Pool<Step>, Vec<u32>) {
    let (mut lists, mut list, mut last) = (Pool::default(), Vec::new(), None);
    let state = |node| i64::from(numbering.state_at(graph, node));
    let list_of = |node: Node| {
        let (from, mut kind) = (state(node), 0);
        list.clear();
        graph.hops.for_each(node, |hop| {
            list.extend((hop.node != node).then(|| [kind, state(hop.node) - from, hop.cost]));
            kind += 1;
        });
        *last.insert(last.filter(|&id| lists.get(id) == list).unwrap_or_else(|| lists.intern(&list)))
    };
    let list_of = graph.nodes().map(list_of).collect();
    (lists, list_of)
}

/// A way of up to two steps: its end and its cost, then the place of each step in its list.
type Way = (i64, Level, Option<usize>, Option<usize>);

/// Sets the `records` of some steps, given the steps `onward` from the first few. `ways` is room to work in.
fn with_skips<'a>(
    steps: &[Step],
    onward: impl Iterator<Item = &'a [Step]>,
    ways: &mut Vec<Way>,
    records: &mut Vec<[i64; 4]>,
) {
    records.clear();
    records.extend(
        (1..)
            .zip(steps)
            .map(|(count, &[kind, end, cost])| [2 * kind + i64::from(count == steps.len()), end, cost, 0]),
    );
    ways.clear();
    ways.push((0, 0, None, None));
    for (first, (&[_, middle, cost], onward)) in steps.iter().zip(onward).enumerate() {
        ways.push((middle, cost, Some(first), None));
        let way = |(second, &[_, end, more]): (usize, &Step)| {
            (middle + end, cost + more, Some(first), Some(second))
        };
        ways.extend(onward.iter().take(SKIP_BITS).enumerate().map(way));
    }
    ways.order_unstable();
    for &(_, _, first, second) in
        ways.chunk_by(|one, other| one.0 == other.0).flat_map(|to_one_end| &to_one_end[1..])
    {
        if let Some((first, second)) = first.zip(second) {
            records[first][3] |= 1 << second;
        }
    }
}
