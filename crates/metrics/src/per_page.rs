//! A run's scores page by page. They are worked out when asked for, since most callers want few.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Serialize, Serializer};

use crate::leaderboard::{Page, Scores};
use crate::{Metric, Statistics};

/// A leaderboard's pages in the order of their ids.
pub(crate) struct Order {
    positions: Vec<usize>,
    ids: Arc<[String]>,
}

impl Order {
    pub fn by_id(pages: &[Page]) -> Self {
        let mut positions = Vec::from_iter(0..pages.len());
        positions.sort_unstable_by_key(|at| &pages[*at].id);
        Self { ids: positions.iter().map(|at| pages[*at].id.clone()).collect(), positions }
    }

    /// Takes something of each page in this order.
    pub fn of<'a, T>(&self, values: &'a [T]) -> impl Iterator<Item = &'a T> {
        self.positions.iter().map(|at| &values[*at])
    }
}

/// In JSON it maps each page's id to its scores and the counts behind them.
#[derive(Clone)]
pub struct PerPage {
    pub(crate) metric: &'static Metric,
    ids: Arc<[String]>,
    statistics: Vec<Statistics>,
}

impl PerPage {
    pub(crate) fn new(metric: &'static Metric, order: &Order, pages: &[Statistics]) -> Self {
        Self { metric, ids: order.ids.clone(), statistics: order.of(pages).copied().collect() }
    }

    /// Sorted. Scores come in this order.
    pub fn ids(&self) -> &[String] {
        &self.ids
    }

    pub fn headlines(&self) -> impl Iterator<Item = f64> {
        self.statistics.iter().map(|page| self.metric.headline(page))
    }

    pub fn headline(&self, id: &str) -> Option<f64> {
        let at = self.ids.binary_search_by_key(&id, String::as_str).ok()?;
        Some(self.metric.headline(&self.statistics[at]))
    }

    /// For each of the metric's scores, that of every page.
    pub fn columns(&self) -> impl Iterator<Item = impl Iterator<Item = Option<f64>>> {
        (self.metric.scores.iter())
            .map(|score| self.statistics.iter().map(|page| score.of_pages(&[*page])))
    }

    pub fn clear(&mut self) {
        (self.ids, self.statistics) = Default::default();
    }
}

impl Serialize for PerPage {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct PageScores {
            #[serde(flatten)]
            scores: Scores,
            #[serde(flatten)]
            counts: BTreeMap<&'static str, u64>,
        }
        serializer.collect_map(self.ids.iter().zip(&self.statistics).map(|(id, page)| {
            let (scores, counts) = (self.metric.scores_of(&[*page]), self.metric.counts_of(page));
            (id, PageScores { scores, counts })
        }))
    }
}

impl std::fmt::Debug for PerPage {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_map().entries(self.ids.iter().zip(self.headlines())).finish()
    }
}
