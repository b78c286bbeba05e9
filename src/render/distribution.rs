//! One board's or graph's figures, and what they are about.

use tablewalk::{AnyRules, Stats};

use super::subject::Subject;

pub struct Distribution {
    pub subject: Subject,
    pub stats: Stats,
    /// For a graph, the names of the farthest pair and of the centre.
    pub node_names: Option<[String; 3]>,
}

impl Distribution {
    pub fn new(subject: Subject, rules: &AnyRules, stats: Stats) -> Self {
        let names = |((from, to), centre)| {
            Some([from, to, centre].map(|node| rules.as_graph().and_then(|graph| graph.node_name(node))))
        };
        let names = stats.farthest_numbers.zip(stats.centre_number).and_then(names);
        let node_names = names.and_then(|[from, to, centre]| Some([from?, to?, centre?]));
        Self { subject, stats, node_names }
    }

    /// The farthest pair and the centre, as text.
    pub fn landmarks(&self, xy: bool) -> Option<[String; 3]> {
        let numbering = self.stats.numbering;
        let notation = numbering.notation(xy, &[]);
        let ((from, to), centre) = self.stats.farthest_numbers.zip(self.stats.centre_number)?;
        let pose = |state| numbering.pose(state).map(|pose| notation.text(pose));
        self.node_names
            .clone()
            .or_else(|| Some([pose(from)?, notation.text(numbering.square(to)?), pose(centre)?]))
    }

    /// Rows and columns; `None` for a graph.
    pub fn size(&self) -> [Option<u32>; 2] {
        let (rows, cols) = self.stats.numbering.size().unzip();
        [rows, cols]
    }
}
