//! Cutting along power-of-two lines, as a quadtree does.
//!
//! Halving by count would give parts of many sizes and shapes. These are alike wherever the board is,
//! so their pieces repeat.

use crate::graph::Site;
use crate::graph::network::Position;

/// A site, after its position.
pub(crate) type Keyed = (Position, Site);

/// Divides sorted sites into runs of at most `most`, and joins neighbouring small ones.
pub(super) fn runs(sites: &[Keyed], most: usize) -> impl Iterator<Item = &[Keyed]> {
    let mut lengths = Vec::new();
    divide(sites, most, &mut lengths);
    let mut rest = sites;
    lengths.into_iter().filter_map(move |length| rest.split_off(..length))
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
    fn sites_in_one_place_are_still_divided() {
        assert_eq!(lengths(std::iter::repeat_n(3, 40), 10), [10; 4]);
    }
}
