//! Aligns two sequences, preferring long runs of matches to scattered ones.
//!
//! Shared n-grams propose runs, and a sparse dynamic program picks the best chain through them:
//! each match gains, and each start and end of a run costs. What lies between the chosen runs is
//! aligned again with shorter n-grams. Time grows with the sequences' length, not their product.

use std::hash::BuildHasher;
use std::ops::Range;

use foldhash::HashMap;

/// What a match gains. Costs are in the same unit.
pub const GAIN: i32 = 10;
const GRAMS: [usize; 3] = [8, 3, 1];
/// Past this many proposals, a window gets only two for each item of its text. Each can take over
/// a hundred bytes, so a repetitive page of a few megabytes would fill the memory.
const MANY_PROPOSALS: usize = 1 << 20;

/// A part of the text, and the part of the source that it may be placed in.
#[derive(Clone)]
pub struct Window {
    pub text: Range<usize>,
    pub source: Range<usize>,
}

/// Says where a run may start and end cheaply.
pub trait Costs {
    /// The cost of a run that starts or ends between items `source - 1` and `source`.
    fn edge(&self, window: &Window, text: usize, source: usize) -> i32;

    /// Breaks a tie between two places for the same match.
    fn is_second_best(&self, _source: usize) -> bool {
        false
    }
}

/// For each item of `text`, its place in `source`. Places increase.
pub fn align(text: &[u32], source: &[u32], costs: &impl Costs) -> Vec<Option<usize>> {
    let mut places = vec![None; text.len()];
    let mut windows = vec![(Window { text: 0..text.len(), source: 0..source.len() }, 0)];
    while let Some((window, level)) = windows.pop() {
        if window.text.is_empty() || window.source.is_empty() {
            continue;
        }
        let Some(&gram) = GRAMS.get(level) else { continue };
        let (points, complete) = candidates(text, source, &window, gram);
        let chain = best_chain(&points, &window, costs);
        if chain.is_empty() && !complete && gram == 1 {
            place_in_order(text, source, &window, &mut places);
            continue;
        }
        // Items too common to propose runs in this window may be rare enough in a smaller one.
        let progress = chain.len() * 8 >= window.text.len();
        let level = if !complete && progress { level } else { level + 1 };
        let mut from = (window.text.start, window.source.start);
        for &(i, j) in chain.iter().chain([&(window.text.end, window.source.end)]) {
            if from.0 < i {
                windows.push((Window { text: from.0..i, source: from.1..j }, level));
            }
            from = (i + 1, j + 1);
        }
        chain.into_iter().for_each(|(i, j)| places[i] = Some(j));
    }
    places
}

/// Every match in a run of `gram` or more, by rising text and falling source index, and whether
/// that is really all of them: the commonest n-grams are left out to keep the work linear.
fn candidates(
    text: &[u32],
    source: &[u32],
    window: &Window,
    gram: usize,
) -> (Vec<(usize, usize)>, bool) {
    let hasher = foldhash::fast::FixedState::default();
    let (text_part, source_part) = (&text[window.text.clone()], &source[window.source.clone()]);
    let mut numbers: HashMap<u64, usize> = HashMap::default();
    let text_grams = text_part.windows(gram).map(|items| {
        let next = numbers.len();
        *numbers.entry(hasher.hash_one(items)).or_insert(next)
    });
    let text_grams: Vec<usize> = text_grams.collect();
    // Each n-gram's places in the source, as a list that runs backward through `earlier`.
    let (mut last, mut counts) = (vec![usize::MAX; numbers.len()], vec![0; numbers.len()]);
    let mut earlier = vec![usize::MAX; source_part.len()];
    for (j, items) in source_part.windows(gram).enumerate() {
        if let Some(&number) = numbers.get(&hasher.hash_one(items)) {
            earlier[j] = std::mem::replace(&mut last[number], j);
            counts[number] += 1;
        }
    }
    let budget = 8 * (text_part.len() + source_part.len()) + 4096;
    let budget = budget.min(MANY_PROPOSALS.max(2 * text_part.len()));
    let within = |most: usize| text_grams.iter().map(|g| counts[*g]).filter(move |n| *n <= most);
    let mut most = within(usize::MAX).max().unwrap_or(0);
    let complete = within(most).sum::<usize>() <= budget;
    while within(most).sum::<usize>() > budget {
        most /= 2;
    }

    let mut points = Vec::new();
    let usable = |i: usize| counts[text_grams[i]] <= most;
    for i in (0..text_grams.len()).filter(|i| usable(*i)) {
        let mut j = last[text_grams[i]];
        while j != usize::MAX {
            // Inside a run, the n-gram before has proposed all but this one's last item.
            let follows = i > 0 && j > 0 && usable(i - 1) && text_part[i - 1] == source_part[j - 1];
            let fresh = if follows { gram - 1..gram } else { 0..gram };
            let fresh = fresh.filter(|k| text_part[i + k] == source_part[j + k]);
            points.extend(fresh.map(|k| (window.text.start + i + k, window.source.start + j + k)));
            j = earlier[j];
        }
    }
    points.sort_unstable_by_key(|&(i, j)| (i, std::cmp::Reverse(j)));
    points.dedup();
    (points, complete)
}

/// The chain of points, rising on both sides, with the highest score.
fn best_chain(
    points: &[(usize, usize)],
    window: &Window,
    costs: &impl Costs,
) -> Vec<(usize, usize)> {
    const NONE: usize = usize::MAX;
    if points.is_empty() {
        return Vec::new();
    }
    // A Fenwick tree of the best closed chain that ends before each source index. On a tie the
    // later one wins, which draws a stray word toward the text that follows it.
    let mut closed = vec![(0_i64, 0, NONE); window.source.len() + 1];
    let mut open: Vec<(i64, usize)> = Vec::with_capacity(points.len());
    let mut best = (0, 0, NONE);
    let mut diagonal = 0;
    for (index, &(i, j)) in points.iter().enumerate() {
        let column = j - window.source.start;
        let (mut at, mut before) = (column, (0, 0, NONE));
        while at > 0 {
            before = before.max(closed[at]);
            at &= at - 1;
        }
        let mut reached = (before.0 - 4 * i64::from(costs.edge(window, i, j)), before.2);
        while diagonal < index && (points[diagonal].0 + 1, j) < (i, points[diagonal].1 + 1) {
            diagonal += 1;
        }
        if (points[diagonal].0 + 1, points[diagonal].1 + 1) == (i, j)
            && open[diagonal].0 >= reached.0
        {
            reached = (open[diagonal].0, diagonal);
        }
        reached.0 += 4 * i64::from(GAIN) - i64::from(costs.is_second_best(j));
        open.push(reached);

        let ended = (reached.0 - 4 * i64::from(costs.edge(window, i + 1, j + 1)), j, index);
        if ended.0 > 0 {
            let mut at = column + 1;
            while at < closed.len() {
                closed[at] = closed[at].max(ended);
                at += at & at.wrapping_neg();
            }
            // At the end there is no text that follows, so the earlier one wins a tie.
            if ended.0 > best.0 || (ended.0 == best.0 && j < best.1) {
                best = ended;
            }
        }
    }
    let exists = |index: usize| (index != NONE).then_some(index);
    let backward = std::iter::successors(exists(best.2), |index| exists(open[*index].1));
    let mut chain: Vec<_> = backward.map(|index| points[index]).collect();
    chain.reverse();
    chain
}

/// For text so repetitive that every item is everywhere: each goes to its next place.
fn place_in_order(text: &[u32], source: &[u32], window: &Window, places: &mut [Option<usize>]) {
    let mut all: HashMap<u32, Vec<usize>> = HashMap::default();
    window.source.clone().for_each(|j| all.entry(source[j]).or_default().push(j));
    let mut next = 0;
    for i in window.text.clone() {
        places[i] =
            all.get(&text[i]).and_then(|at| at.get(at.partition_point(|j| *j < next)).copied());
        next = places[i].map_or(next, |j| j + 1);
    }
}
