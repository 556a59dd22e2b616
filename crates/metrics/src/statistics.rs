//! What a metric measures on a page, in a form that adds up over pages.

use std::iter::Sum;
use std::ops::{Add, Index, Sub};

use serde::{Deserialize, Serialize};

const WIDTH: usize = 10;
const PAGES: usize = WIDTH - 1;

/// The measurements of one page, or their sums over several. Each metric has its own layout.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Statistics([f64; WIDTH]);

impl Statistics {
    pub(crate) fn of_page<const N: usize>(values: [f64; N]) -> Self {
        const { assert!(N <= PAGES) };
        let mut all = [0.0; WIDTH];
        all[..N].copy_from_slice(&values);
        all[PAGES] = 1.0;
        Self(all)
    }

    pub(crate) fn mean(&self, index: usize) -> Option<f64> {
        share(self[index], self[PAGES])
    }
}

impl Index<usize> for Statistics {
    type Output = f64;

    fn index(&self, index: usize) -> &f64 {
        &self.0[index]
    }
}

impl Add for Statistics {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] + other.0[index]))
    }
}

impl Sub for Statistics {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] - other.0[index]))
    }
}

impl<'a> Sum<&'a Statistics> for Statistics {
    fn sum<I: Iterator<Item = &'a Self>>(pages: I) -> Self {
        pages.fold(Self::default(), |sum, page| sum + *page)
    }
}

pub fn share(part: f64, whole: f64) -> Option<f64> {
    (whole > 0.0).then(|| part / whole)
}

/// How much of an output and its gold is common to both.
#[derive(Clone, Copy, Debug)]
pub struct Overlap {
    pub precision: f64,
    pub recall: f64,
    pub f1: f64,
}

impl Overlap {
    pub fn new(precision: f64, recall: f64) -> Self {
        let f1 = share(2.0 * precision * recall, precision + recall).unwrap_or(0.0);
        Self { precision, recall, f1 }
    }

    /// An empty side scores 0.
    pub fn of(common: f64, output: f64, gold: f64) -> Self {
        Self::new(share(common, output).unwrap_or(0.0), share(common, gold).unwrap_or(0.0))
    }

    /// Two empty sides agree, and score 1.
    pub fn or_both_empty(common: f64, output: f64, gold: f64) -> Self {
        if output + gold == 0.0 { Self::new(1.0, 1.0) } else { Self::of(common, output, gold) }
    }
}
