//! Cutting along power-of-two lines, as a quadtree does.
//!
//! Halving by count would give parts of many sizes and shapes. These are alike wherever the board is,
//! so their pieces repeat.

use crate::graph::network::Position;
use crate::graph::{RUN, Site};
use crate::system::tabulate;

/// A site, after its position.
pub(crate) type Keyed = (Position, Site);

/// Divides sorted sites into runs of at most `most`, and joins neighbouring small ones.
pub(super) fn runs(sites: &[Keyed], most: usize) -> impl Iterator<Item = &[Keyed]> {
    let mut lengths = Vec::new();
    divide(sites, most, &mut lengths);
    let mut rest = sites;
    lengths.into_iter().filter_map(move |length| rest.split_off(..length))
}

/// Divides the runs that are over four times as long as the first. A board just past a power of two ends in a thin
/// strip, which looks different from nearly every square.
pub(super) fn shortened<'a>(runs: &[&'a [Keyed]], most: usize) -> Vec<&'a [Keyed]> {
    let cell = |site: &Keyed| site.0 >> most.ilog2();
    let cells = |run: &'a [Keyed]| run.chunk_by(|one, other| cell(one) == cell(other)).map(<[Keyed]>::len);
    let longest = runs.first().map_or(1, |first| 4 * cells(first).count());
    let parts_of = |index: usize| {
        let (mut rest, lengths) = (runs[index], Vec::from_iter(cells(runs[index])));
        Vec::from_iter(lengths.chunks(longest).filter_map(|cells| rest.split_off(..cells.iter().sum())))
    };
    tabulate(runs.len(), RUN.div_ceil(most), parts_of).concat()
}

fn divide(sites: &[Keyed], most: usize, lengths: &mut Vec<usize>) {
    if sites.len() <= most {
        return match lengths.last_mut() {
            Some(last) if *last + sites.len() <= most => *last += sites.len(),
            _ => lengths.push(sites.len()),
        };
    }
    let middle = match (sites[0].0 ^ sites[sites.len() - 1].0).checked_ilog2() {
        Some(line) => sites.partition_point(|&(key, _)| key >> line & 1 == 0),
        None => sites.len() / 2, // All are in one place.
    };
    divide(&sites[..middle], most, lengths);
    divide(&sites[middle..], most, lengths);
}

#[cfg(test)]
mod tests {
    use super::*;

    fn lengths(positions: impl Iterator<Item = Position>, most: usize) -> Vec<usize> {
        let mut sites: Vec<Keyed> = positions.zip(0..).collect();
        sites.sort_unstable();
        runs(&sites, most).map(<[Keyed]>::len).collect()
    }

    #[test]
    fn whole_squares_stay_whole_and_the_strip_beside_them_is_joined() {
        let ninth_row = [0, 1, 4, 5, 16, 17, 20, 21].map(|col| 128 + col);
        assert_eq!(lengths((0..64).chain(ninth_row), 16), [16, 16, 16, 16, 8]);
    }

    #[test]
    fn a_strip_is_at_most_four_times_as_long_as_a_square() {
        let sites = Vec::from_iter((0..16).chain((1..=10).map(|cell| 16 * cell)).zip(0..));
        let shorter = shortened(&Vec::from_iter(runs(&sites, 16)), 16);
        assert_eq!(Vec::from_iter(shorter.iter().map(|run| run.len())), [16, 4, 4, 2]);
    }

    #[test]
    fn sites_in_one_place_are_still_divided() {
        assert_eq!(lengths(std::iter::repeat_n(3, 40), 10), [10; 4]);
    }
}
