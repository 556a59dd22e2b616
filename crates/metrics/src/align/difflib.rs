//! The alignment of Python's `difflib.SequenceMatcher(None, a, b)`: take the longest stretch that
//! both texts share, then do the same before it and after it. This is not an LCS.

use std::cmp::Reverse;
use std::ops::Range;

use crate::vocabulary::{Token, table_length};

/// A stretch that two texts share.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Match {
    pub a: usize,
    pub b: usize,
    pub length: usize,
}

/// The shared stretches in order. No two are adjacent in both texts.
pub fn matches(a: &[Token], b: &[Token]) -> Vec<Match> {
    let texts = Texts::new(a, b);
    let mut found = Vec::new();
    let mut pending = vec![(0..a.len(), 0..b.len(), usize::MAX)];
    while let Some((in_a, in_b, most)) = pending.pop() {
        let seed = texts.longest_rare_match(&in_a, &in_b, most);
        let best = texts.grow(seed, &in_a, &in_b, |_| true);
        if best.length > 0 {
            found.push(best);
            // The seed was the first of the longest, which bounds the seeds on either side.
            let (a_end, b_end) = (best.a + best.length, best.b + best.length);
            pending.push((in_a.start..best.a, in_b.start..best.b, seed.length.saturating_sub(1)));
            pending.push((a_end..in_a.end, b_end..in_b.end, seed.length));
        }
    }
    found.sort_unstable();
    found
}

struct Texts<'a> {
    a: &'a [Token],
    b: &'a [Token],
    /// Each token's part of `positions`. It is empty for a popular token.
    places: Vec<Range<u32>>,
    positions: Vec<u32>,
}

impl<'a> Texts<'a> {
    fn new(a: &'a [Token], b: &'a [Token]) -> Self {
        let mut places = vec![0..0; table_length(&[a, b])];
        for token in b {
            places[*token as usize].end += 1;
        }
        let most = if b.len() >= 200 { b.len() as u32 / 100 + 1 } else { u32::MAX };
        let mut popular = Vec::new();
        let mut next = 0;
        for (token, place) in places.iter_mut().enumerate() {
            let count = std::mem::replace(place, next..next).end;
            next += count;
            if count > most {
                popular.push(token);
            }
        }
        let mut positions = vec![0; b.len()];
        for (position, token) in b.iter().enumerate() {
            let place = &mut places[*token as usize];
            positions[place.end as usize] = position as u32;
            place.end += 1;
        }
        for token in popular {
            places[token] = 0..0;
        }
        Self { a, b, places, positions }
    }

    /// The longest match without a popular token: of several, the first in `a`, then in `b`.
    /// None is longer than `most`, so the search ends at the first of that length.
    fn longest_rare_match(&self, in_a: &Range<usize>, in_b: &Range<usize>, most: usize) -> Match {
        let rank = |found: &Match| (found.length, Reverse((found.a, found.b)));
        let is_rare = |token: Token| !self.places[token as usize].is_empty();
        let mut best = Match { a: in_a.start, b: in_b.start, length: 0 };
        let mut a = in_a.start;
        while a < in_a.end && !in_b.is_empty() && best.length < most {
            let place = &self.places[self.a[a] as usize];
            let all = &self.positions[place.start as usize..place.end as usize];
            let inside = all[all.partition_point(|b| (*b as usize) < in_b.start)..].iter();
            for b in inside.map(|b| *b as usize).take_while(|b| *b < in_b.end) {
                // Most candidates end here: both their neighbours differ.
                let same = |a: usize, b: usize| self.a.get(a) == self.b.get(b);
                if best.length > 0
                    && !(same(a + 1, b + 1) | same(a.wrapping_sub(1), b.wrapping_sub(1)))
                {
                    continue;
                }
                let found = self.grow(Match { a, b, length: 1 }, in_a, in_b, is_rare);
                if rank(&found) > rank(&best) {
                    best = found;
                }
            }
            // A match as long as the best can't fit between two probes.
            a += best.length.max(1);
        }
        best
    }

    /// Extends a match at both ends, over equal tokens that are `allowed`.
    #[inline]
    fn grow(
        &self,
        seed: Match,
        in_a: &Range<usize>,
        in_b: &Range<usize>,
        allowed: impl Fn(Token) -> bool,
    ) -> Match {
        let joins = |(a, b): &(&Token, &Token)| a == b && allowed(**a);
        let before = self.a[in_a.start..seed.a].iter().rev();
        let before = before.zip(self.b[in_b.start..seed.b].iter().rev()).take_while(joins).count();
        let after = self.a[seed.a + seed.length..in_a.end].iter();
        let after = after.zip(&self.b[seed.b + seed.length..in_b.end]).take_while(joins).count();
        Match { a: seed.a - before, b: seed.b - before, length: before + seed.length + after }
    }
}
