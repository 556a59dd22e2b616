//! What the words of class names and of text say about a block, as learned from gold.

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::columns::{Columns, level, ratio};
use super::example::Example;
use super::outline::{Node, Outline, Totals};

pub const COLUMNS: usize = 33;

/// A word must occur in this many groups of pages, so that it says nothing about just one.
const LEAST_GROUPS: f32 = 3.0;
/// How many groups' worth of doubt a word's record starts with.
const CAUTION: f32 = 2.0;
/// What is expected of a word without a record.
const NEUTRAL: Opinion = [0.4, 0.2];
/// The blocks after a word that its second opinion is about.
const FOLLOWING: usize = 6;
const MOST_SLOTS: usize = 1 << 16;

/// For a name: how much of the elements with it is kept, and how nearly they are the content. For
/// a word of text: how much of the blocks with it is kept, and how much of what follows them.
type Opinion = [f32; 2];

/// A table by hash, whose length is a power of two. A slot has 16 more bits of the hash, and the
/// opinion as levels. An empty slot is all zeros, and no level in use is 0.
#[derive(Clone, Serialize, Deserialize)]
pub struct Lexicon(Vec<[u8; 4]>);

/// For each word, the sum of its groups' opinions, and their number.
#[derive(Default)]
pub struct Tally(HashMap<u32, (Opinion, f32)>);

impl Tally {
    fn add(&mut self, word: u32, opinion: Opinion, weight: f32) {
        let (sum, total) = self.0.entry(word).or_default();
        *sum = [sum[0] + opinion[0] * weight, sum[1] + opinion[1] * weight];
        *total += weight;
    }

    /// Counts a group of pages once, however many it has.
    pub fn add_group<'a>(&mut self, examples: impl Iterator<Item = &'a Example>) {
        let mut group = Tally::default();
        for Example { page, kept, .. } in examples {
            let mass =
                Totals::new(page.lines.iter().zip(kept).map(|(line, kept)| line.size * kept));
            for node in &page.nodes {
                let (size, kept) = (page.size.over(&node.lines), mass.over(&node.lines));
                let opinion = [ratio(kept, size), ratio(2.0 * kept, size + mass.all())];
                names(page, node).for_each(|word| group.add(word, opinion, size.sqrt() + 1.0));
            }
            for (at, line) in page.lines.iter().enumerate() {
                let next = at + 1..(at + 1 + FOLLOWING).min(kept.len());
                let opinion = [kept[at], ratio(mass.over(&next), page.size.over(&next))];
                page.words[line.words.clone()]
                    .iter()
                    .for_each(|word| group.add(*word, opinion, 1.0));
            }
        }
        for (word, (sum, weight)) in group.0 {
            self.add(word, sum.map(|sum| sum / weight), 1.0);
        }
    }
}

/// An element's names, with its place in the template as one more.
fn names<'a>(page: &'a Outline, node: &Node) -> impl Iterator<Item = u32> + use<'a> {
    let words = &page.words[node.words.clone()];
    words.iter().copied().chain((!words.is_empty()).then_some(node.path))
}

/// The opinions of some words, as levels.
#[derive(Clone, Copy)]
struct Verdict {
    least: u8,
    most: u8,
    mean: u8,
    second: u8,
    known: u8,
}

impl Lexicon {
    pub fn new<'a>(tallies: impl Iterator<Item = &'a Tally>) -> Self {
        let mut all = Tally::default();
        for (word, (sum, count)) in tallies.flat_map(|tally| &tally.0) {
            all.add(*word, sum.map(|sum| sum / count), *count);
        }
        let mut words = Vec::from_iter(all.0.into_iter().filter(|(_, (_, n))| *n >= LEAST_GROUPS));
        // Of two words with one slot, the commoner is written last.
        words.sort_unstable_by_key(|(word, (_, count))| (*count as u32, *word));
        let mut lexicon = Self(vec![[0; 4]; (words.len() * 4).next_power_of_two().min(MOST_SLOTS)]);
        for (word, (sum, count)) in words {
            let [first, second] = [0, 1]
                .map(|at| level((sum[at] + CAUTION * NEUTRAL[at]) / (count + CAUTION)).max(1));
            let (slot, [low, high]) = lexicon.place(word);
            lexicon.0[slot] = [low, high, first, second];
        }
        lexicon
    }

    pub fn is_sound(&self) -> bool {
        self.0.len().is_power_of_two()
            && self.0.iter().all(|slot| slot[2].max(slot[3]) <= level(1.0))
    }

    fn place(&self, word: u32) -> (usize, [u8; 2]) {
        ((word >> 16) as usize & (self.0.len() - 1), (word as u16).to_le_bytes())
    }

    fn opinion(&self, word: u32) -> Option<[u8; 2]> {
        let (slot, check) = self.place(word);
        let [low, high, first, second] = self.0[slot];
        ([low, high] == check && first > 0).then_some([first, second])
    }

    fn verdict(&self, words: impl Iterator<Item = u32>) -> Option<Verdict> {
        let (mut least, mut most, mut second, mut sum, mut known) = (u8::MAX, 0, 0, 0, 0);
        for [kept, other] in words.filter_map(|word| self.opinion(word)) {
            (least, most, second) = (least.min(kept), most.max(kept), second.max(other));
            (sum, known) = (sum + u32::from(kept), known + 1);
        }
        (known > 0).then(|| Verdict {
            least,
            most,
            mean: (sum / known) as u8,
            second,
            known: known as u8,
        })
    }

    /// Without `reads_text`, the page's language counts as one that the lexicon doesn't know.
    pub fn push(&self, page: &Outline, reads_text: bool, columns: &mut Columns) {
        let [kept, second] = NEUTRAL.map(level);
        let unknown = Verdict { least: kept, most: kept, mean: kept, second, known: 0 };
        self.push_names(page, unknown, columns);

        let words =
            |at: usize| if reads_text { &page.words[page.lines[at].words.clone()] } else { &[] };
        let start = columns.count();
        columns.push_rows((0..page.lines.len()).map(|at| {
            let opening = words(at).first().and_then(|word| self.opinion(*word));
            let [opening, follows] = opening.unwrap_or([kept, kept]);
            let all = self.verdict(words(at).iter().skip(1).copied()).unwrap_or(unknown);
            [all.mean, opening, follows, all.least, all.most, all.known]
        }));
        for offset in [-1, 1] {
            columns.push_shifted(start, offset);
        }
        columns.push_shifted(start + 2, -1);
        for column in [start, start + 2] {
            let levels = Vec::from_iter(page.headings().map(|at| columns.column(column)[at]));
            columns.push(levels);
        }
        let means = Totals::new(columns.column(start).iter().map(|mean| f32::from(*mean)));
        for around in &page.containers[..2] {
            let lines = around.iter().map(|node| &page.nodes[*node].lines);
            columns.push(lines.map(|lines| ratio(means.over(lines), lines.len() as f32) as u8));
        }
    }

    fn push_names(&self, page: &Outline, unknown: Verdict, columns: &mut Columns) {
        /// What the names from the root down to an element say.
        #[derive(Clone, Copy)]
        struct Lineage {
            nearest: Verdict,
            /// The worst word, the worst and the best element, and the one most like the content.
            least: u8,
            worst: u8,
            best: u8,
            content: u8,
            below_content: u8,
            fading: f32,
        }
        let top = Lineage {
            nearest: unknown,
            least: level(1.0),
            worst: level(1.0),
            best: 0,
            content: 0,
            below_content: 0,
            fading: unknown.mean.into(),
        };
        let mut lineages: Vec<Lineage> = Vec::with_capacity(page.nodes.len());
        for node in &page.nodes {
            let mut lineage = *lineages.get(node.parent).unwrap_or(&top);
            // A wrapper of the whole page has names such as `with-sidebar`, which tell no block apart.
            let is_part = page.size.over(&node.lines) < 0.9 * page.size.all();
            lineage.below_content = (lineage.below_content + 1).min(level(1.0));
            if let Some(own) = self.verdict(names(page, node)).filter(|_| is_part) {
                lineage.nearest = own;
                lineage.least = lineage.least.min(own.least);
                lineage.worst = lineage.worst.min(own.mean);
                lineage.best = lineage.best.max(own.most);
                lineage.fading += (f32::from(own.mean) - lineage.fading) * 0.35;
                if own.second >= lineage.content {
                    (lineage.content, lineage.below_content) = (own.second, 0);
                }
            }
            lineages.push(lineage);
        }
        let start = columns.count();
        columns.push_rows(page.each(|line| {
            let Lineage { nearest, least, worst, best, content, below_content, fading } =
                lineages[line.inner];
            [
                fading as u8,
                least,
                worst,
                best,
                content,
                below_content,
                nearest.least,
                nearest.most,
                nearest.mean,
                nearest.second,
            ]
        }));
        columns.push_shifted(start, -1);
        columns.push_shifted(start, 1);
        for around in [0, 1, 2, 4].map(|which| &page.containers[which]) {
            columns.push_rows(around.iter().map(|node| {
                let nearest = lineages[*node].nearest;
                [nearest.least, nearest.most]
            }));
        }
    }
}
