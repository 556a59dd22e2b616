//! Turns runs' statistics on the same pages into scores, intervals, ranks and breakdowns.

use std::collections::BTreeMap;

use serde::Serialize;
use ts_rs::TS;

use crate::per_page::{Order, PerPage};
use crate::resample::{FEWEST_SITES_TO_TEST, PairedTest, RESAMPLES, Resampled, SEED, Sites};
use crate::{Metric, Statistics, Unit, words};

/// Scores by their keys. One that is undefined is `None`.
pub type Scores = BTreeMap<&'static str, Option<f64>>;

/// A page that is scored.
#[derive(Clone, Debug)]
pub struct Page {
    pub id: String,
    pub site: Option<String>,
    /// From [`Metric::hash_gold`].
    pub gold_hash: blake3::Hash,
}

/// A run as it was measured.
#[derive(Clone, Debug, Default)]
pub struct Measured {
    pub name: String,
    /// For each page, in order. A failed page has those of an empty output.
    pub statistics: Vec<Statistics>,
    /// The same under `words`, where the metric misleads on these pages.
    pub words: Option<Vec<Statistics>>,
    pub failures: Vec<Failure>,
    pub ignored: usize,
    pub seconds_per_page: Option<f64>,
    pub notes: Vec<String>,
    /// The indices of the pages that its model learned from, in order.
    pub seen: Vec<usize>,
    pub drafted: usize,
}

/// A page that counts as empty output.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export, rename = "ScoreFailure")]
pub struct Failure {
    pub page: String,
    pub cause: String,
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct Leaderboard {
    pub metric: &'static str,
    /// Two results can be compared only if their signatures are the same.
    pub signature: String,
    pub unit: Unit,
    /// The metric's scores. The first, its headline, ranks the runs.
    pub columns: Vec<Column>,
    pub pages: usize,
    pub sites: usize,
    /// How many pages weren't scored for lack of gold.
    pub left_out: usize,
    /// In the order that they were asked for. Sort them by `rank` to show them.
    pub runs: Vec<Standing>,
    /// Every pair of runs that has seen none of the pages, the better one first.
    pub comparisons: Vec<Comparison>,
    pub breakdown: Option<Breakdown>,
    /// Whole sentences that a reader of these scores needs.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(export, rename = "ScoreColumn")]
pub struct Column {
    pub key: &'static str,
    pub label: &'static str,
}

/// One run's line on a leaderboard.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct Standing {
    pub name: String,
    /// From 1. Runs with the same headline score share it. Those that have seen pages come last.
    pub rank: usize,
    pub pages: usize,
    pub failed: usize,
    /// How many outputs were for pages without gold.
    pub ignored: usize,
    /// How many of the pages its model learned from. With any, `scores` are no test of it.
    pub seen: usize,
    /// Where it has seen some of the pages and not all.
    pub unseen: Option<Unseen>,
    /// How many of the pages have gold that was made from its draft.
    pub drafted: usize,
    #[ts(type = "Record<string, number | null>")]
    pub scores: Scores,
    /// 95% intervals by score key. There are none if all pages come from one site.
    #[ts(type = "Record<string, [number, number]>")]
    pub intervals: BTreeMap<&'static str, [f64; 2]>,
    /// The runs that a paired test can't tell from this one, best first.
    pub ties: Vec<String>,
    /// The scores under `words`, where the metric misleads on these pages.
    #[ts(type = "Record<string, number | null> | null")]
    pub words: Option<Scores>,
    pub seconds_per_page: Option<f64>,
    pub failures: Vec<Failure>,
    /// Whole sentences about this run.
    pub notes: Vec<String>,
    #[ts(type = "Record<string, Record<string, number | null>>")]
    pub per_page: PerPage,
    #[serde(skip)]
    resampled: Resampled,
}

/// A run's scores on the pages that its model didn't learn from.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export, rename = "UnseenScores")]
pub struct Unseen {
    #[ts(type = "Record<string, number | null>")]
    pub scores: Scores,
    /// The best run that has seen no page, and its headline score on the same pages.
    pub rival: Option<(String, f64)>,
}

impl Standing {
    /// Whether it differs from another run of its leaderboard, even if one has seen pages.
    pub fn test(&self, other: &Self) -> PairedTest {
        self.resampled.test(&other.resampled, self.per_page.metric)
    }
}

impl Unseen {
    fn of(run: &Measured, runs: &[Measured], metric: &Metric) -> Option<Self> {
        if !(1..run.statistics.len()).contains(&run.seen.len()) {
            return None;
        }
        let on_unseen = |measured: &Measured| {
            let pages = measured.statistics.iter().enumerate();
            let pages = pages.filter(|(page, _)| run.seen.binary_search(page).is_err());
            Vec::from_iter(pages.map(|(_, statistics)| *statistics))
        };
        let rivals = runs.iter().filter(|rival| rival.seen.is_empty());
        let rival = rivals
            .map(|rival| (rival.name.clone(), metric.headline(&on_unseen(rival).iter().sum())))
            .max_by(|a, b| metric.unit.gain(a.1, b.1).total_cmp(&0.0));
        Some(Self { scores: metric.scores_of(&on_unseen(run)), rival })
    }
}

/// A paired test on the headline score.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export, rename = "RunComparison")]
pub struct Comparison {
    pub runs: [String; 2],
    /// The first run's score less the second's.
    pub difference: f64,
    pub interval: Option<[f64; 2]>,
    pub p: f64,
    pub tie: bool,
}

/// The runs' scores on groups of pages.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export, rename = "ScoreBreakdown")]
pub struct Breakdown {
    pub by: String,
    pub groups: Vec<Group>,
    /// By run: the mean of the groups' scores, in which each group has the same weight.
    #[ts(type = "Record<string, Record<string, number | null>>")]
    pub mean: BTreeMap<String, Scores>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(export, rename = "ScoreGroup")]
pub struct Group {
    pub name: String,
    pub pages: usize,
    /// By run.
    #[ts(type = "Record<string, Record<string, number | null>>")]
    pub scores: BTreeMap<String, Scores>,
}

impl Leaderboard {
    /// The runs' names must differ. `resample` makes or finds each run's [`Resampled`].
    pub fn new(
        metric: &'static Metric,
        pages: &[Page],
        runs: &[Measured],
        resample: impl FnOnce(&[&[Statistics]], &Sites) -> Vec<Resampled>,
    ) -> Self {
        let sites = Sites::new(pages.iter().map(|page| page.site.as_deref()));
        let resampled = resample(&Vec::from_iter(runs.iter().map(|run| &*run.statistics)), &sites);
        let order = Order::by_id(pages);
        let headlines: Vec<f64> =
            runs.iter().map(|run| metric.headline(&run.statistics.iter().sum())).collect();
        let gain = |a: usize, b: usize| metric.unit.gain(headlines[a], headlines[b]);
        let is_fair = |run: usize| runs[run].seen.is_empty();
        let beats = |a, b| if is_fair(a) == is_fair(b) { gain(a, b) > 0.0 } else { is_fair(a) };
        let mut ranking: Vec<usize> = (0..runs.len()).filter(|run| is_fair(*run)).collect();
        ranking.sort_by(|a, b| gain(*b, *a).total_cmp(&0.0));

        let mut comparisons = Vec::new();
        for (place, &a) in ranking.iter().enumerate() {
            comparisons.extend(ranking[place + 1..].iter().map(|&b| {
                let test = resampled[a].test(&resampled[b], metric);
                Comparison {
                    runs: [a, b].map(|run| runs[run].name.clone()),
                    difference: test.difference,
                    interval: test.interval,
                    p: test.p,
                    tie: test.is_tie(),
                }
            }));
        }

        let standings = runs.iter().zip(resampled).enumerate().map(|(index, (run, resampled))| {
            let ties = comparisons.iter().filter(|pair| pair.tie && pair.runs.contains(&run.name));
            let intervals = metric.scores.iter().map(|s| Some((s.key, resampled.interval(s)?)));
            Standing {
                name: run.name.clone(),
                rank: 1 + (0..runs.len()).filter(|other| beats(*other, index)).count(),
                pages: pages.len(),
                failed: run.failures.len(),
                ignored: run.ignored,
                seen: run.seen.len(),
                unseen: Unseen::of(run, runs, metric),
                drafted: run.drafted,
                scores: metric.scores_of(&run.statistics),
                intervals: intervals.flatten().collect(),
                ties: ties
                    .flat_map(|pair| &pair.runs)
                    .filter(|n| **n != run.name)
                    .cloned()
                    .collect(),
                words: run.words.as_ref().map(|pages| words::METRIC.scores_of(pages)),
                seconds_per_page: run.seconds_per_page,
                failures: run.failures.clone(),
                notes: run.notes.clone(),
                per_page: PerPage::new(metric, &order, &run.statistics),
                resampled,
            }
        });
        Self {
            metric: metric.name,
            signature: signature(metric, pages, &order),
            unit: metric.unit,
            columns: metric.scores.iter().map(|s| Column { key: s.key, label: s.label }).collect(),
            pages: pages.len(),
            sites: sites.count(),
            left_out: 0,
            runs: standings.collect(),
            comparisons,
            breakdown: None,
            notes: few_sites(sites.count(), runs.len()).into_iter().collect(),
        }
    }

    /// The runs, best first.
    pub fn ranked(&self) -> Vec<&Standing> {
        let mut ranked: Vec<&Standing> = self.runs.iter().collect();
        ranked.sort_by_key(|run| run.rank);
        ranked
    }

    /// The headline among a run's or a group's scores.
    pub fn headline(&self, scores: &Scores) -> f64 {
        scores[self.columns[0].key].unwrap_or_default()
    }
}

impl Breakdown {
    /// `groups` holds each group's name and the positions of its pages.
    pub fn new(
        metric: &Metric,
        by: &str,
        groups: impl IntoIterator<Item = (String, Vec<usize>)>,
        runs: &[Measured],
    ) -> Self {
        let groups: Vec<Group> = Vec::from_iter(groups.into_iter().map(|(name, pages)| {
            let scores = runs.iter().map(|run| {
                let statistics: Vec<_> = pages.iter().map(|page| run.statistics[*page]).collect();
                (run.name.clone(), metric.scores_of(&statistics))
            });
            Group { name, pages: pages.len(), scores: scores.collect() }
        }));
        let mean = |run: &str, key: &str| {
            let defined: Vec<f64> = groups.iter().filter_map(|g| g.scores[run][key]).collect();
            crate::statistics::share(defined.iter().sum(), defined.len() as f64)
        };
        let mean = BTreeMap::from_iter(runs.iter().map(|run| {
            let scores = metric.scores.iter().map(|score| (score.key, mean(&run.name, score.key)));
            (run.name.clone(), scores.collect())
        }));
        Self { by: by.to_owned(), groups, mean }
    }
}

fn signature(metric: &Metric, pages: &[Page], order: &Order) -> String {
    let mut gold = blake3::Hasher::new();
    for page in order.of(pages) {
        gold.update(&(page.id.len() as u64).to_le_bytes());
        gold.update(page.id.as_bytes()).update(page.gold_hash.as_bytes());
    }
    format!(
        "{}|pages:{}|gold:{}|resamples:{RESAMPLES}|seed:{SEED}|goldsieve:{}",
        metric.definition(),
        pages.len(),
        &gold.finalize().to_hex()[..12],
        env!("CARGO_PKG_VERSION"),
    )
}

fn few_sites(sites: usize, runs: usize) -> Option<String> {
    match sites {
        1 => Some("All pages come from one site, so there are no intervals or tests.".to_owned()),
        _ if sites < FEWEST_SITES_TO_TEST && runs > 1 => Some(format!(
            "The pages come from {sites} sites. A paired test needs {FEWEST_SITES_TO_TEST} to tell \
             any two runs apart."
        )),
        _ => None,
    }
}
