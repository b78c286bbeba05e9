//! Sorting. Each use of a standard sort compiles to kilobytes of its own, so the JavaScript package shares one among them.

use std::cmp::Ordering;

/// The slice's sorts of like names, which these are in any other build. Plain `u32`s have no need of them.
pub(crate) trait Sort<T> {
    fn order_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    fn order_unstable_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering);

    fn order_by_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        self.order_by(|one, other| key(one).cmp(&key(other)));
    }

    fn order_unstable_by_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        self.order_unstable_by(|one, other| key(one).cmp(&key(other)));
    }

    fn order_unstable(&mut self)
    where
        T: Ord,
    {
        self.order_unstable_by(T::cmp);
    }
}

impl<T> Sort<T> for [T] {
    fn order_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering) {
        if cfg!(tablewalk_small) { by_indices(self, compare) } else { self.sort_by(compare) }
    }

    fn order_unstable_by(&mut self, compare: impl FnMut(&T, &T) -> Ordering) {
        if cfg!(tablewalk_small) { by_indices(self, compare) } else { self.sort_unstable_by(compare) }
    }
}

fn by_indices<T>(items: &mut [T], mut compare: impl FnMut(&T, &T) -> Ordering) {
    for (place, from) in
        swaps(items.len(), &mut |one, other| compare(&items[one], &items[other])).into_iter().enumerate()
    {
        items.swap(place, from);
    }
}

/// A stable sort, as the index to swap with each place in turn.
#[inline(never)]
fn swaps(count: usize, compare: &mut dyn FnMut(usize, usize) -> Ordering) -> Vec<usize> {
    let mut order = Vec::from_iter(0..count);
    order.sort_by(|&one, &other| compare(one, other));
    for place in 0..count {
        // An item that stood at an earlier place was swapped away from it.
        while order[place] < place {
            order[place] = order[order[place]];
        }
    }
    order
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_shared_sort_is_the_stable_one() {
        let mut random = fastrand::Rng::with_seed(1);
        for count in 0..200 {
            let mut ours = Vec::from_iter((0..count).map(|at| (random.u8(..20), at)));
            let mut standard = ours.clone();
            super::by_indices(&mut ours, |one, other| one.0.cmp(&other.0));
            standard.sort_by_key(|item| item.0);
            assert_eq!(ours, standard);
        }
    }
}
