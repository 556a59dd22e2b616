//! Agreement between annotators. The items are a source text's tokens, each kept or deleted.
//!
//! As with the metrics, a page gives counts that add up, and every figure is a function of a sum.

use std::collections::BTreeSet;

use goldsieve_core::CleanText;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use crate::overlay::Label;
use crate::resample::{SEED, Sites, draw, middle_95};
use crate::statistics::{Overlap, share};
use crate::{Gold, Statistics, TooLong, words};

/// One annotator's finished work on a page.
#[derive(Clone, Copy)]
pub struct Rating<'a> {
    /// The same number on all pages that are pooled.
    pub annotator: usize,
    pub labels: &'a [Label],
    pub text: &'a CleanText,
}

/// What the ratings of one page, or of several, come to.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Tally {
    /// Kept labels, deleted labels, unlike pairs as α weighs them; then items, the sum of their
    /// shares of kept labels, and the sum of their shares of unlike pairs.
    text: Statistics,
    /// Labels of none, `p`, `h` and `l`, and unlike pairs as α weighs them.
    markers: Statistics,
    /// Items, those that the first kept, that the second kept, and that only one kept; then common
    /// words, both texts' words, and the page's F1.
    pairs: Vec<(Pair, Statistics)>,
}

/// Two annotators, the lower number first.
pub type Pair = [usize; 2];

/// `None` where a figure is undefined.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, TS)]
#[ts(export, rename = "AgreementFigures")]
pub struct Figures<T> {
    pub alpha: Option<T>,
    /// Of several pairs, the mean of those that have one, weighted by the tokens that each shares.
    pub kappa: Option<T>,
    pub pi: Option<T>,
    /// The `words` F1 of the pooled counts, and its mean over pages and pairs.
    pub f1: Option<T>,
    pub mean_f1: Option<T>,
    pub marker_alpha: Option<T>,
}

pub fn words_f1(first: &CleanText, second: &CleanText) -> Result<f64, TooLong> {
    Ok(words::METRIC.headline(&measure_words(first, second)?))
}

fn measure_words(first: &CleanText, second: &CleanText) -> Result<Statistics, TooLong> {
    words::METRIC.measure(&Gold { text: first.into(), ..Gold::default() }, &second.into())
}

impl Tally {
    /// `ratings` are two or more, in the order of their annotators.
    pub fn of_page(ratings: &[Rating]) -> Result<Self, TooLong> {
        let (raters, items) = (ratings.len() as f64, ratings[0].labels.len());
        let (mut kept, mut unlike) = (0, 0);
        let (mut marked, mut unlike_marks) = ([0; 4], 0);
        for item in 0..items {
            let labels = ratings.iter().map(|rating| rating.labels[item]);
            let keepers = labels.clone().filter(|label| label.kept).count();
            kept += keepers;
            unlike += keepers * (ratings.len() - keepers);
            if keepers == ratings.len() {
                let mut counts = [0; 4];
                labels.for_each(|label| counts[label.marker.map_or(0, |m| m as usize + 1)] += 1);
                unlike_marks +=
                    (keepers * keepers - counts.iter().map(|n| n * n).sum::<usize>()) / 2;
                marked = std::array::from_fn(|kind| marked[kind] + counts[kind]);
            }
        }
        let mut pairs = Vec::new();
        for (index, first) in ratings.iter().enumerate() {
            for second in &ratings[index + 1..] {
                pairs.push(([first.annotator, second.annotator], of_pair(first, second)?));
            }
        }
        let (items, kept, unlike) = (items as f64, kept as f64, unlike as f64 / (raters - 1.0));
        let [none, p, h, l] = marked.map(|count| count as f64);
        let deleted = items * raters - kept;
        let shares = [kept / raters, 2.0 * unlike / raters];
        Ok(Self {
            text: Statistics::of_page([kept, deleted, unlike, items, shares[0], shares[1]]),
            markers: Statistics::of_page([none, p, h, l, unlike_marks as f64 / (raters - 1.0)]),
            pairs,
        })
    }

    pub fn pairs(&self) -> impl Iterator<Item = Pair> {
        self.pairs.iter().map(|(pair, _)| *pair)
    }

    /// Gives each annotator another number, in the same order.
    pub fn renumber(&mut self, number: impl Fn(usize) -> usize) {
        self.pairs.iter_mut().for_each(|(pair, _)| *pair = pair.map(&number));
    }

    /// These pairs alone, which have κ and F1 but no other figure. `None` if there are none.
    pub fn of_pairs(&self, wanted: impl Fn(Pair) -> bool) -> Option<Self> {
        let pairs = Vec::from_iter(self.pairs.iter().copied().filter(|(pair, _)| wanted(*pair)));
        (!pairs.is_empty()).then(|| Self { pairs, ..Self::default() })
    }

    pub fn figures(&self) -> Figures<f64> {
        let (text, markers) = (&self.text, &self.markers);
        let (mut kappas, mut items) = (0.0, 0.0);
        for (_, pair) in &self.pairs {
            if let Some(kappa) = kappa(pair) {
                kappas += kappa * pair[0];
                items += pair[0];
            }
        }
        let words: Statistics = self.pairs.iter().map(|(_, pair)| pair).sum();
        let kept = share(text[4], text[3]).filter(|_| text[0] > 0.0 && text[1] > 0.0);
        let pooled = Overlap::or_both_empty(words[4], words[5], words[6]);
        Figures {
            alpha: alpha(&[text[0], text[1]], text[2]),
            kappa: share(kappas, items),
            pi: kept.map(|kept| 1.0 - text[5] / text[3] / (2.0 * kept * (1.0 - kept))),
            f1: words.mean(7).map(|_| pooled.f1),
            mean_f1: words.mean(7),
            marker_alpha: alpha(&[markers[0], markers[1], markers[2], markers[3]], markers[4]),
        }
    }
}

/// The figures of these pages pooled, and their 95% intervals over resampled sites.
pub fn pool(pages: &[(Option<&str>, Tally)]) -> (Figures<f64>, Figures<[f64; 2]>) {
    let sites = Sites::new(pages.iter().map(|(site, _)| *site));
    // Each part is drawn from the same seed, so a trial takes the same sites for all. The sum over
    // all pages comes last.
    let sums = |part: &dyn Fn(&Tally) -> Option<Statistics>| {
        let pages = Vec::from_iter(pages.iter().map(|(_, tally)| part(tally).unwrap_or_default()));
        let mut sums = draw(&sites.sums(&pages), &mut fastrand::Rng::with_seed(SEED));
        sums.push(pages.iter().sum());
        sums
    };
    let (text, markers) = (sums(&|tally| Some(tally.text)), sums(&|tally| Some(tally.markers)));
    let pairs = BTreeSet::from_iter(pages.iter().flat_map(|(_, tally)| tally.pairs()));
    let pairs = Vec::from_iter(pairs.into_iter().map(|pair| {
        (pair, sums(&|tally| tally.pairs.iter().find(|one| one.0 == pair).map(|one| one.1)))
    }));
    let mut trials = Vec::from_iter((0..text.len()).map(|at| {
        let pairs = pairs.iter().map(|(pair, sums)| (*pair, sums[at])).collect();
        Tally { text: text[at], markers: markers[at], pairs }.figures()
    }));
    let overall = trials.pop().unwrap_or_default();
    let interval =
        |figure: fn(&Figures<f64>) -> Option<f64>| middle_95(trials.iter().filter_map(figure));
    let intervals = Figures {
        alpha: interval(|figures| figures.alpha),
        kappa: interval(|figures| figures.kappa),
        pi: interval(|figures| figures.pi),
        f1: interval(|figures| figures.f1),
        mean_f1: interval(|figures| figures.mean_f1),
        marker_alpha: interval(|figures| figures.marker_alpha),
    };
    (overall, intervals)
}

fn of_pair(first: &Rating, second: &Rating) -> Result<Statistics, TooLong> {
    let kept = |rating: &Rating| rating.labels.iter().filter(|label| label.kept).count() as f64;
    let unlike = first.labels.iter().zip(second.labels).filter(|(a, b)| a.kept != b.kept).count();
    let words = measure_words(first.text, second.text)?;
    Ok(Statistics::of_page([
        first.labels.len() as f64,
        kept(first),
        kept(second),
        unlike as f64,
        words[0],
        words[1],
        words[2],
        words::METRIC.headline(&words),
    ]))
}

/// Krippendorff's α for nominal labels, from how often each was given.
fn alpha(labels: &[f64], unlike: f64) -> Option<f64> {
    let all: f64 = labels.iter().sum();
    let by_chance: f64 = labels.iter().map(|count| count * (all - count) / 2.0).sum();
    Some(1.0 - share((all - 1.0) * unlike, by_chance)?)
}

fn kappa(pair: &Statistics) -> Option<f64> {
    let (items, first, second) = (pair[0], pair[1], pair[2]);
    Some(1.0 - share(items * pair[3], first * (items - second) + second * (items - first))?)
}
