//! Intervals and paired tests. Both resample whole sites, since a site's pages share a template.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{Metric, Score, Statistics};

pub const RESAMPLES: usize = 2000;

/// Every run draws from this seed, so that trial `n` takes the same sites for all of them.
pub const SEED: u64 = 2007;

/// A paired test's `p` at or above this is a tie.
pub const SIGNIFICANCE: f64 = 0.05;

/// With fewer sites, too few ways of swapping them exist for `p` to get below [`SIGNIFICANCE`].
pub const FEWEST_SITES_TO_TEST: usize = 6;

/// Which pages share a site. A page with no known site is a site of its own.
pub struct Sites(Vec<Vec<usize>>);

impl Sites {
    pub fn new<'a>(of_pages: impl Iterator<Item = Option<&'a str>>) -> Self {
        let mut sites: BTreeMap<Result<&str, usize>, Vec<usize>> = BTreeMap::new();
        for (page, site) in of_pages.enumerate() {
            sites.entry(site.ok_or(page)).or_default().push(page);
        }
        Self(sites.into_values().collect())
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// Each site's sum of its pages' statistics.
    pub fn sums(&self, pages: &[Statistics]) -> Vec<Statistics> {
        self.0.iter().map(|site| site.iter().map(|page| &pages[*page]).sum()).collect()
    }
}

/// The sum in each trial: over as many sites as there are, drawn with replacement. A single site
/// shows no variation, and gets no trials.
pub(crate) fn draw(sites: &[Statistics], random: &mut fastrand::Rng) -> Vec<Statistics> {
    let count = sites.len() as u32;
    let trial = |_| (0..count).map(|_| &sites[random.u32(..count) as usize]).sum();
    (0..if count > 1 { RESAMPLES } else { 0 }).map(trial).collect()
}

/// One run's statistics, summed in every trial.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Resampled {
    total: Statistics,
    /// Over sites drawn with replacement. Empty for a single site, which shows no variation.
    drawn: Vec<Statistics>,
    /// Over the sites that a paired test swaps between two runs.
    swapped: Vec<Statistics>,
}

/// Whether one run really differs from another on the same pages.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PairedTest {
    /// The first run's headline score less the second's.
    pub difference: f64,
    pub interval: Option<[f64; 2]>,
    pub p: f64,
}

impl PairedTest {
    pub fn is_tie(&self) -> bool {
        self.p >= SIGNIFICANCE
    }
}

impl Resampled {
    /// From [`Sites::sums`].
    pub fn new(sites: &[Statistics]) -> Self {
        let mut random = fastrand::Rng::with_seed(SEED);
        let drawn = draw(sites, &mut random);
        let swapped = drawn.iter().map(|_| random_half(sites, &mut random)).collect();
        Self { total: sites.iter().sum(), drawn, swapped }
    }

    /// The 95% percentile bootstrap interval.
    pub fn interval(&self, score: &Score) -> Option<[f64; 2]> {
        middle_95(self.drawn.iter().filter_map(|sum| score.of_sum(sum)))
    }

    /// A two-sided randomisation test: how often does swapping the runs' output on a random half
    /// of the sites give a difference at least as large?
    pub fn test(&self, other: &Self, metric: &Metric) -> PairedTest {
        // Rounding must not make an equal difference look smaller.
        const TOLERANCE: f64 = 1e-12;
        let gap = |a: &Statistics, b: &Statistics| metric.headline(a) - metric.headline(b);
        let difference = gap(&self.total, &other.total);
        let as_large = self.swapped.iter().zip(&other.swapped).filter(|(mine, theirs)| {
            let moved = **theirs - **mine;
            gap(&(self.total + moved), &(other.total - moved)).abs() >= difference.abs() - TOLERANCE
        });
        PairedTest {
            difference,
            interval: middle_95(self.drawn.iter().zip(&other.drawn).map(|(a, b)| gap(a, b))),
            p: (as_large.count() + 1) as f64 / (self.swapped.len() + 1) as f64,
        }
    }
}

fn random_half(sites: &[Statistics], random: &mut fastrand::Rng) -> Statistics {
    let mut sum = Statistics::default();
    for chunk in sites.chunks(64) {
        let mut chosen = random.u64(..) >> (64 - chunk.len());
        while chosen != 0 {
            sum = sum + chunk[chosen.trailing_zeros() as usize];
            chosen &= chosen - 1;
        }
    }
    sum
}

pub(crate) fn middle_95(values: impl Iterator<Item = f64>) -> Option<[f64; 2]> {
    let mut values: Vec<f64> = values.collect();
    values.sort_unstable_by(f64::total_cmp);
    Some([quantile(&values, 0.025)?, quantile(&values, 0.975)?])
}

/// A quantile of sorted values, interpolated between the two nearest.
pub fn quantile(sorted: &[f64], share: f64) -> Option<f64> {
    let position = share * sorted.len().checked_sub(1)? as f64;
    let (below, above) = (sorted[position as usize], sorted[position.ceil() as usize]);
    Some(below + (above - below) * position.fract())
}
