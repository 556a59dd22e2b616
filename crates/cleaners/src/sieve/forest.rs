//! Boosted oblivious trees. Such a tree asks the same questions of every block, so it labels many
//! blocks at once and without a branch.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::columns::{Columns, LANES};

pub const DEPTH: usize = 6;
pub const LEAVES: usize = 1 << DEPTH;
/// Leaves are whole numbers, so that a sum is the same in any order. This many make a log odds of 1.
pub const UNIT: f32 = 4096.0;

/// Whether a column's level is above a threshold.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Question {
    pub column: u16,
    pub threshold: u8,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Tree {
    pub questions: [Question; DEPTH],
    /// By the answers as binary digits, the first being the highest. In two halves, since serde's
    /// arrays end at 32.
    pub leaves: [[i16; LEAVES / 2]; 2],
}

pub fn chance(score: f32) -> f32 {
    1.0 / (1.0 + (-score.clamp(-20.0, 20.0)).exp())
}

/// Adds the trees' log odds to each block's score.
pub fn add(trees: &[Tree], columns: &Columns, scores: &mut [f32]) {
    add_where(trees, columns, scores, |_| true);
}

/// The same, but it skips each chunk of [`LANES`] blocks that isn't `wanted`.
pub fn add_where(
    trees: &[Tree],
    columns: &Columns,
    scores: &mut [f32],
    wanted: impl Fn(Range<usize>) -> bool,
) {
    let blocks = |chunk: usize| chunk * LANES..((chunk + 1) * LANES).min(scores.len());
    let chunks =
        Vec::from_iter((0..scores.len().div_ceil(LANES)).filter(|chunk| wanted(blocks(*chunk))));
    let mut sums = vec![[0i32; LANES]; chunks.len()];
    for tree in trees {
        let leaves = tree.leaves.as_flattened();
        let asked = tree
            .questions
            .map(|it| (columns.column(it.column.into()).as_chunks::<LANES>().0, it.threshold));
        for (&chunk, sums) in chunks.iter().zip(&mut sums) {
            let mut answers = [0u8; LANES];
            for (levels, threshold) in asked {
                for (answer, level) in answers.iter_mut().zip(&levels[chunk]) {
                    *answer = *answer * 2 + u8::from(*level as i8 > threshold as i8);
                }
            }
            for (sum, answer) in sums.iter_mut().zip(answers) {
                *sum += i32::from(leaves[usize::from(answer) % LEAVES]);
            }
        }
    }
    for (chunk, sums) in chunks.into_iter().zip(sums) {
        for (score, sum) in scores[chunk * LANES..].iter_mut().zip(sums) {
            *score += sum as f32 / UNIT;
        }
    }
}
