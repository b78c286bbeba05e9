//! Edges between numbered places, as boards and graphs both keep them.

use std::ops::Range;

use crate::cost::{Cost, CostList};
use crate::error::Result;
use crate::sort::Sort;

/// A start, an end, and a cost unless the step is forbidden.
pub(crate) type Row = (u32, u32, Option<Cost>);

/// Each place's edges, in priority order. No two join the same places in the same direction.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Edges {
    /// Where each place's edges start, and where the last's end.
    pub starts: Vec<u32>,
    pub ends: Vec<u32>,
    pub costs: CostList,
}

impl Edges {
    /// Of rows between the same two places, only the first of the cheapest is kept, where it stands.
    pub(crate) fn new(places: usize, rows: Vec<Row>) -> Result<Self> {
        let kept = Self::cheapest(&rows);
        let mut starts = vec![0; places + 1];
        kept.iter().for_each(|row| starts[row.0 as usize + 1] += 1);
        (0..places).for_each(|place| starts[place + 1] += starts[place]);
        let costs = CostList::new(kept.iter().map(|row| Ok(row.2)))?;
        Ok(Self { starts, ends: kept.iter().map(|row| row.1).collect(), costs })
    }

    /// The rows that count, by their starts.
    pub(super) fn cheapest(rows: &[Row]) -> Vec<&Row> {
        // Rows are large, so their numbers are sorted in their place.
        let mut keys = Vec::from_iter((0..).zip(rows).map(|(index, row)| u64::from(row.0) << 32 | index));
        keys.order_unstable();
        let rows = Vec::from_iter(keys.into_iter().map(|key| &rows[key as u32 as usize]));
        let (mut kept, mut order) = (Vec::with_capacity(rows.len()), Vec::new());
        for rows in rows.chunk_by(|a, b| a.0 == b.0) {
            order.clear();
            order.extend(0..rows.len());
            order.order_by_key(|&index| (rows[index].1, rows[index].2.is_none(), rows[index].2));
            order.dedup_by_key(|index| rows[*index].1);
            order.order_unstable();
            kept.extend(order.iter().map(|&index| rows[index]));
        }
        kept
    }

    /// The numbers of a place's edges.
    #[inline]
    pub fn of(&self, place: u32) -> Range<usize> {
        self.starts[place as usize] as usize..self.starts[place as usize + 1] as usize
    }

    pub fn rows(&self) -> impl Iterator<Item = Row> {
        let of_place =
            move |from| self.of(from).map(move |edge| (from, self.ends[edge], self.costs.get(edge)));
        (0..self.starts.len() as u32 - 1).flat_map(of_place)
    }

    /// Whether stored numbers describe edges among so many places.
    pub fn fit(&self, places: u32) -> bool {
        self.starts.len() == places as usize + 1
            && self.starts.is_sorted()
            && [self.starts[0] as usize, self.starts[places as usize] as usize, self.costs.len()]
                == [0, self.ends.len(), self.ends.len()]
            && self.ends.iter().all(|&end| end < places)
    }
}
