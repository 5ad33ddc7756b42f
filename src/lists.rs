//! Collecting and sorting lists, in ways that compile quickly.
//!
//! The standard `collect` and `sort_by` are compiled anew for each closure that reaches them, as
//! some fifteen and thirty functions, which lengthens a student's first build.
//! Loops over the cells of large tables still use the standard ones, which run faster.

use std::cmp::Ordering;

pub trait CollectVec: Iterator + Sized {
    fn collect_vec(self) -> Vec<Self::Item> {
        let mut list = Vec::new();
        for item in self {
            list.push(item);
        }
        list
    }

    /// The different items, in order.
    fn distinct(self) -> Vec<Self::Item>
    where
        Self::Item: Ord,
    {
        let mut list = self.collect_vec();
        list.order();
        list.dedup();
        list
    }
}

impl<I: Iterator> CollectVec for I {}

/// All of these sort positions, with one copy of the standard sort.
pub trait StableSort<T> {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering);

    /// Each item's key is worked out once, from the first item to the last.
    fn order_by_key<K: Ord>(&mut self, key: impl FnMut(&T) -> K);

    fn order(&mut self)
    where
        T: Ord,
    {
        self.order_by(T::cmp);
    }
}

impl<T> StableSort<T> for [T] {
    fn order_by(&mut self, compare: impl Fn(&T, &T) -> Ordering) {
        let swaps = sorting_swaps(self.len(), &|i, j| compare(&self[i], &self[j]));
        swap_each(self, swaps);
    }

    fn order_by_key<K: Ord>(&mut self, mut key: impl FnMut(&T) -> K) {
        let mut keys = Vec::with_capacity(self.len());
        for item in &*self {
            keys.push(key(item));
        }
        swap_each(self, sorting_swaps(keys.len(), &|i, j| keys[i].cmp(&keys[j])));
    }
}

fn swap_each<T>(items: &mut [T], swaps: Vec<(usize, usize)>) {
    for (i, j) in swaps {
        items.swap(i, j);
    }
}

/// The swaps that put `count` items in order, when they are compared by their first positions.
fn sorting_swaps(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<(usize, usize)> {
    let mut sources: Vec<usize> = (0..count).collect();
    sources.sort_by(|&i, &j| compare(i, j));

    let mut swaps = Vec::new();
    for start in 0..count {
        // Follow the cycle through `start`. A place that is settled becomes its own source.
        let mut place = start;
        loop {
            let source = std::mem::replace(&mut sources[place], place);
            if source == start {
                break;
            }
            swaps.push((place, source));
            place = source;
        }
    }
    swaps
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_order_is_that_of_the_standard_stable_sort() {
        let mut random = fastrand::Rng::with_seed(1);
        for count in 0..60 {
            let mut ours: Vec<(u8, usize)> = (0..count).map(|k| (random.u8(..6), k)).collect();
            let (mut compared, mut standard) = (ours.clone(), ours.clone());
            ours.order_by_key(|pair| pair.0);
            compared.order_by(|a, b| a.0.cmp(&b.0));
            standard.sort_by_key(|pair| pair.0);
            assert_eq!((&ours, &compared), (&standard, &standard));
        }
    }
}
