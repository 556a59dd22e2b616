//! Overlap without regard to order.

use std::hash::Hash;

use foldhash::HashMap;

/// The size of the intersection of two multisets.
pub fn common<T: Eq + Hash>(a: impl Iterator<Item = T>, b: impl Iterator<Item = T>) -> usize {
    let mut left: HashMap<T, usize> = HashMap::default();
    for item in a {
        *left.entry(item).or_default() += 1;
    }
    b.filter(|item| left.get_mut(item).filter(|n| **n > 0).map(|n| *n -= 1).is_some()).count()
}
