//! Grows trees by gradient boosting on the logistic loss.

use fastrand::Rng;

use super::columns::{Columns, LEVELS};
use super::forest::{self, DEPTH, LEAVES, Question, Tree, UNIT, chance};

/// The trees that are grown on one sample of the blocks.
const ROUND: usize = 10;
/// No leaf moves a score further than this before the rate applies.
const LONGEST_STEP: f32 = 3.0;

#[derive(Clone, Copy, Debug)]
pub struct Growth {
    pub trees: usize,
    pub rate: f32,
    /// About how many blocks a sample has.
    pub sample: usize,
    /// How many columns are tried for each question.
    pub tries: usize,
    /// The weight of evidence, in average blocks, that halves a leaf's value.
    pub damping: f32,
}

/// One page's part in the learning of one score.
pub struct Task<'a> {
    pub columns: &'a Columns,
    /// For each block, the right chance and how much it matters.
    pub targets: Vec<(f32, f32)>,
    pub scores: &'a mut [f32],
}

/// Grows trees that mend the tasks' scores, and adds them to those. `advance` is told of the trees
/// as they are grown, and stops the work by failing.
pub fn grow<E>(
    tasks: &mut [Task],
    growth: Growth,
    random: &mut Rng,
    advance: &mut impl FnMut(usize) -> Result<(), E>,
) -> Result<Vec<Tree>, E> {
    let mut trees = Vec::with_capacity(growth.trees);
    while trees.len() < growth.trees {
        let mut sample = Sample::draw(tasks, growth.sample, random);
        let (start, count) = (trees.len(), ROUND.min(growth.trees - trees.len()));
        if sample.rows.is_empty() {
            advance(growth.trees - start)?;
            break;
        }
        trees.extend((0..count).map(|_| sample.tree(growth, random)));
        tasks.iter_mut().for_each(|task| forest::add(&trees[start..], task.columns, task.scores));
        advance(count)?;
    }
    Ok(trees)
}

struct Row {
    target: f32,
    weight: f32,
    score: f32,
}

struct Sample {
    rows: Vec<Row>,
    columns: Vec<Vec<u8>>,
}

/// The first and the second derivative of the loss.
type Slope = [f32; 2];

impl Sample {
    /// Takes blocks in proportion to their error, and weights them to make up for that.
    fn draw(tasks: &[Task], size: usize, random: &mut Rng) -> Self {
        let (mut needs, mut weights, mut counted) = (Vec::new(), 0.0, 0usize);
        for task in tasks {
            for (&(target, weight), &score) in task.targets.iter().zip(&*task.scores) {
                let chance = chance(score);
                needs.push(
                    weight * ((chance - target).abs() + 0.1 * (chance * (1.0 - chance)).sqrt()),
                );
                (weights, counted) =
                    (weights + f64::from(weight), counted + usize::from(weight > 0.0));
            }
        }
        let mean_weight = (weights / counted.max(1) as f64) as f32;
        let expected =
            |scale: f32| needs.iter().map(|need| f64::from((need * scale).min(1.0))).sum::<f64>();
        let mut scale = 1e-3 / mean_weight;
        for _ in 0..3 {
            scale = (scale * (size as f64 / expected(scale)) as f32).min(1e9);
        }

        let width = tasks.first().map_or(0, |task| task.columns.count());
        let mut sample = Self { rows: Vec::new(), columns: vec![Vec::new(); width] };
        let (mut needs, mut taken) = (needs.into_iter(), Vec::new());
        for task in tasks {
            taken.clear();
            for (at, need) in (0..task.targets.len()).zip(&mut needs) {
                let odds = (need * scale).min(1.0);
                if need > 0.0 && random.f32() < odds {
                    let (target, weight) = task.targets[at];
                    sample.rows.push(Row {
                        target,
                        weight: weight / mean_weight / odds,
                        score: task.scores[at],
                    });
                    taken.push(at);
                }
            }
            for (index, column) in sample.columns.iter_mut().enumerate() {
                let levels = task.columns.column(index);
                column.extend(taken.iter().map(|at| levels[*at]));
            }
        }
        sample
    }

    fn tree(&mut self, growth: Growth, random: &mut Rng) -> Tree {
        let slopes = Vec::from_iter(self.rows.iter().map(|row| {
            let chance = chance(row.score);
            [row.weight * (row.target - chance), row.weight * chance * (1.0 - chance)]
        }));
        let mut leaves = vec![0u8; self.rows.len()];
        let mut questions = [Question::default(); DEPTH];
        let mut candidates = Vec::from_iter(0..self.columns.len());
        let mut histogram = [[[0.0; 2]; LEVELS]; LEAVES / 2];
        for (depth, question) in questions.iter_mut().enumerate() {
            random.shuffle(&mut candidates);
            let mut best = f32::MIN;
            for &column in candidates.iter().take(growth.tries) {
                histogram[..1 << depth].fill([[0.0; 2]; LEVELS]);
                for ((leaf, level), slope) in leaves.iter().zip(&self.columns[column]).zip(&slopes)
                {
                    add(
                        &mut histogram[usize::from(*leaf) % (LEAVES / 2)]
                            [usize::from(*level) % LEVELS],
                        *slope,
                    );
                }
                let (gain, threshold) = best_threshold(&histogram[..1 << depth], growth.damping);
                if gain > best {
                    (best, *question) = (gain, Question { column: column as u16, threshold });
                }
            }
            for (leaf, level) in leaves.iter_mut().zip(&self.columns[usize::from(question.column)])
            {
                *leaf = *leaf * 2 + u8::from(*level > question.threshold);
            }
        }
        let mut sums = [[0.0; 2]; LEAVES];
        leaves
            .iter()
            .zip(&slopes)
            .for_each(|(leaf, slope)| add(&mut sums[usize::from(*leaf)], *slope));
        let values = sums.map(|[first, second]| {
            let step = (first / (second + growth.damping)).clamp(-LONGEST_STEP, LONGEST_STEP);
            (step * growth.rate * UNIT).round() as i16
        });
        for (row, leaf) in self.rows.iter_mut().zip(leaves) {
            row.score += f32::from(values[usize::from(leaf)]) / UNIT;
        }
        let halves = values.as_chunks().0;
        Tree { questions, leaves: [halves[0], halves[1]] }
    }
}

fn add(sum: &mut Slope, slope: Slope) {
    *sum = [sum[0] + slope[0], sum[1] + slope[1]];
}

/// The threshold that lowers the loss most when it splits every leaf, and by how much.
fn best_threshold(leaves: &[[Slope; LEVELS]], damping: f32) -> (f32, u8) {
    let worth = |[first, second]: Slope| first * first / (second.max(0.0) + damping);
    let mut gains = [0.0; LEVELS];
    for levels in leaves {
        let mut all = [0.0; 2];
        let below = levels.map(|slope| {
            add(&mut all, slope);
            all
        });
        for (gain, below) in gains.iter_mut().zip(below) {
            *gain += worth(below) + worth([all[0] - below[0], all[1] - below[1]]);
        }
    }
    gains
        .into_iter()
        .zip(0..)
        .fold((f32::MIN, 0), |best, next| if next.0 > best.0 { next } else { best })
}
