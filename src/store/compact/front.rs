//! What a compact table has before its entries: the sites, the rules, the regions, and each node's steps.

use super::records::section;
use crate::dissect::Dissection;
use crate::format::Section;
use crate::graph::Graph;
use crate::rules::AnyRules;
use crate::space::Numbering;
use crate::store::Front;
use crate::tile::{Pool, Tiling};

impl Front {
    pub fn of_hubs(rules: &AnyRules, Dissection { graph, block_starts, regions, .. }: &Dissection) -> Self {
        let first_entries = regions
            .iter()
            .filter(|region| region.is_leaf())
            .scan(0, |next, leaf| Some(std::mem::replace(next, *next + leaf.depth)));
        let tiling =
            Tiling { labels: graph.labels.clone(), block_starts: block_starts.clone(), tiles: Vec::new() };
        let tree = regions.iter().flat_map(|region| [region.middle, region.depth]).flat_map(u32::to_le_bytes);
        let [step_starts, steps] = steps(graph, rules.numbering());
        let own =
            [(Section::Regions, tree.collect()), (Section::StepStarts, step_starts), (Section::Steps, steps)];
        Self::with_sections(rules, &tiling, first_entries, own.into())
    }
}

/// A step's end is counted from its start, so most nodes of a board share their steps with many others.
fn steps(graph: &Graph, numbering: Numbering) -> [Vec<u8>; 2] {
    let (mut lists, mut starts_of_lists) = (Pool::<[i64; 3]>::default(), vec![0]);
    let (mut list, mut starts, mut last) = (Vec::new(), Vec::with_capacity(graph.len()), None);
    for node in graph.nodes() {
        let state = |node| i64::from(numbering.state_at(graph, node));
        let (from, mut kind) = (state(node), 0);
        list.clear();
        graph.hops.for_each(node, |hop| {
            list.extend((hop.node != node).then(|| [2 * kind, state(hop.node) - from, hop.cost]));
            kind += 1;
        });
        if let Some([kind, ..]) = list.last_mut() {
            *kind += 1;
        }
        let id = last.filter(|&id| lists.get(id) == list).unwrap_or_else(|| lists.intern(&list));
        if id as usize + 1 == starts_of_lists.len() {
            starts_of_lists.push(starts_of_lists[id as usize] + list.len() as u32);
        }
        starts.push(starts_of_lists[id as usize]);
        last = Some(id);
    }
    let steps = (0..lists.len() as u32).flat_map(|id| lists.get(id)).copied();
    [section(starts.iter().map(|&start| [start.into()])), section(steps)]
}
