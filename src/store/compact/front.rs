//! What a compact table has before its entries: the sites, the rules, the regions, and each node's steps.

use super::steps::step_sections;
use crate::dissect::Dissection;
use crate::format::Section;
use crate::rules::AnyRules;
use crate::store::Front;
use crate::tile::Tiling;

impl Front {
    pub fn of_hubs(rules: &AnyRules, Dissection { graph, block_starts, regions, .. }: &Dissection) -> Self {
        let first_entries = regions
            .iter()
            .filter(|region| region.is_leaf())
            .scan(0, |next, leaf| Some(std::mem::replace(next, *next + leaf.depth)));
        let tiling =
            Tiling { labels: graph.labels.clone(), block_starts: block_starts.clone(), tiles: Vec::new() };
        let tree = regions.iter().flat_map(|region| [region.middle, region.depth]).flat_map(u32::to_le_bytes);
        let [step_starts, steps] = step_sections(graph, rules.numbering());
        let own =
            [(Section::Regions, tree.collect()), (Section::StepStarts, step_starts), (Section::Steps, steps)];
        Self::with_sections(rules, &tiling, first_entries, own.into())
    }
}
