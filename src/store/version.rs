//! What a build must know of a version of the file format before it fills a tile.

use super::{v1, v2};
use crate::error::{Error, Result};
use crate::graph::{Graph, Scale};
use crate::message::{message, option};
use crate::rules::AnyRules;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Version {
    pub number: u32,
    /// What some rules have that it cannot hold, if anything.
    pub(super) refusal: fn(&AnyRules) -> Option<&'static str>,
    pub(super) keeps_ties: bool,
    /// Whether it stores a tile by blocks.
    pub has_blocks: bool,
    /// Tiny components are gathered into groups of up to this many sites, to share one tile.
    /// With `None` each has its own, but a lone site has no tile at all.
    pub group_sites: Option<usize>,
    /// How many batches may wait for each thread, so that one slow tile does not hold up the others.
    pub batches_ahead: usize,
    /// The most memory that its writer holds.
    pub writer_bytes: u64,
}

impl Version {
    pub const NEWEST: Self = v2::VERSION;

    pub fn numbered(number: u32) -> Result<Self> {
        let known = [v1::VERSION, v2::VERSION].into_iter().find(|version| version.number == number);
        known.ok_or_else(|| Error::invalid("format version", &number.to_string(), "write 1 or 2"))
    }

    /// Refuses rules that it cannot hold.
    pub fn check(self, rules: &AnyRules) -> Result<()> {
        let Some(what) = (self.refusal)(rules) else { return Ok(()) };
        Err(Error::invalid(
            "format version",
            &self.number.to_string(),
            message!("it cannot hold {what}; leave out {}", option("format-version")),
        ))
    }

    /// The scale of the levels that it stores for a graph. Counts of moves, which break ties in a
    /// search, would widen every field. Only a walk that must find where a slide ends needs them.
    pub fn scale(self, graph: &Graph) -> Scale {
        let keeps_ties = self.keeps_ties || graph.hops.has_slides();
        Scale { tie_scale: if keeps_ties { graph.scale.tie_scale } else { 1 }, ..graph.scale }
    }
}
