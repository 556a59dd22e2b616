//! Learns a layer from examples.

use std::collections::BTreeMap;

use fastrand::Rng;

use super::boost::{Growth, Task, grow};
use super::columns::Columns;
use super::example::Example;
use super::forest::{self, Tree};
use super::labels::Decoding;
use super::lexicon::{Lexicon, Tally};
use super::model::{Layer, Model, Scores, answers, set_context, set_lexicon};

/// A page's words are judged by a lexicon of the other parts of the examples, as a new page's are.
const PARTS: usize = 5;

/// How a layer is learned.
#[derive(Clone, Debug)]
pub struct Recipe {
    /// Only a model that starts from nothing has one.
    pub(super) opening: Growth,
    pub(super) passes: Vec<Growth>,
    pub(super) markers: Growth,
    /// The share of pages whose words are hidden from the trees, as those of a new language are.
    pub(super) foreign: f32,
    /// What a block counts for beyond its letters.
    pub(super) block: f32,
    /// At 1 every page counts alike, and at 0 every letter.
    pub(super) levelling: f32,
    pub(super) decoding: Decoding,
}

impl Recipe {
    /// For drafts, where every wrong block and marker is work for an annotator.
    pub fn sieve() -> Self {
        let main = Self::sieve_main();
        Self {
            markers: Growth { trees: 80, rate: 0.15, sample: 10_000, tries: 40, damping: 8.0 },
            block: 40.0,
            levelling: 0.7,
            decoding: Decoding { threshold: 0.46, switch: 6.0, block: 40.0 },
            ..main
        }
    }

    /// For the main content, with the markers of the page's structure.
    pub fn sieve_main() -> Self {
        let growth = Growth { trees: 300, rate: 0.14, sample: 16_000, tries: 14, damping: 15.0 };
        let passes = vec![Growth { trees: 140, rate: 0.08, ..growth }];
        Self {
            opening: growth,
            passes,
            markers: Growth { trees: 0, ..growth },
            foreign: 0.15,
            block: 10.0,
            levelling: 1.0,
            decoding: Decoding { threshold: 0.5, switch: 5.0, block: 10.0 },
        }
    }

    /// How many trees it grows on top of a model.
    pub(super) fn steps(&self) -> usize {
        self.passes.iter().map(|pass| pass.trees).sum::<usize>() + 3 * self.markers.trees
    }
}

/// An example while a layer learns from it.
struct Lesson<'a> {
    example: &'a Example,
    columns: Columns,
    scores: Scores,
}

impl Model {
    /// Learns a model from nothing. The same examples in the same order give the same model.
    pub fn train(examples: &[&Example], recipe: &Recipe, seed: u64) -> Model {
        let blank = Model {
            opening: Vec::new(),
            layers: Vec::new(),
            decoding: recipe.decoding,
            seen: Vec::new(),
        };
        let Ok(model) = blank
            .with_layer(examples, recipe, seed, &mut |_| Ok::<_, std::convert::Infallible>(()));
        model
    }

    /// This model with one more layer, which mends its scores on the examples.
    pub(super) fn with_layer<E>(
        &self,
        examples: &[&Example],
        recipe: &Recipe,
        seed: u64,
        advance: &mut impl FnMut(usize) -> Result<(), E>,
    ) -> Result<Model, E> {
        let random = &mut Rng::with_seed(seed);
        let (parts, tallies) = tally(examples);
        let without = |part| tallies.iter().enumerate().filter(move |(at, _)| *at != part);
        let lexicons: [Lexicon; PARTS] =
            std::array::from_fn(|part| Lexicon::new(without(part).map(|(_, tally)| tally)));
        let mut lessons = Vec::with_capacity(examples.len());
        for example in examples {
            advance(0)?;
            let mut columns = example.columns.clone();
            let scores = self.scores(&example.page, &mut columns);
            set_lexicon(
                &example.page,
                &lexicons[parts[&example.group]],
                random.f32() >= recipe.foreign,
                &mut columns,
            );
            lessons.push(Lesson { example, columns, scores });
        }

        let mut model = self.clone();
        if self.layers.is_empty() {
            model.opening = grow_crosswise(&mut lessons, recipe, recipe.opening, random, advance)?;
        }
        let mut layer = Layer {
            lexicon: Lexicon::new(tallies.iter()),
            passes: Vec::new(),
            markers: Default::default(),
        };
        for growth in &recipe.passes {
            for Lesson { example, columns, scores } in &mut lessons {
                set_context(&example.page, &scores.keep, columns);
            }
            layer.passes.push(if layer.passes.len() + 1 < recipe.passes.len() {
                grow_crosswise(&mut lessons, recipe, *growth, random, advance)?
            } else {
                let tasks = lessons.iter_mut().map(|Lesson { example, columns, scores }| Task {
                    columns,
                    targets: recipe.targets(example),
                    scores: &mut scores.keep,
                });
                grow(&mut Vec::from_iter(tasks), *growth, random, advance)?
            });
        }
        for (question, trees) in layer.markers.iter_mut().enumerate() {
            let tasks = lessons.iter_mut().filter(|lesson| lesson.example.marker_weight > 0.0);
            let tasks = tasks.map(|Lesson { example, columns, scores }| Task {
                columns,
                targets: marker_targets(example, question),
                scores: &mut scores.markers[question],
            });
            *trees = grow(&mut Vec::from_iter(tasks), recipe.markers, random, advance)?;
        }

        model.layers.push(layer);
        model.seen.extend(examples.iter().map(|example| example.fingerprint));
        model.seen.sort();
        model.seen.dedup();
        Ok(model)
    }
}

/// Grows half of the trees on each half of the groups, and scores each page by the other half's.
/// The next pass thus learns from scores that are as wrong as those of a new page will be.
fn grow_crosswise<E>(
    lessons: &mut [Lesson],
    recipe: &Recipe,
    growth: Growth,
    random: &mut Rng,
    advance: &mut impl FnMut(usize) -> Result<(), E>,
) -> Result<Vec<Tree>, E> {
    let half_of = |lesson: &Lesson| (lesson.example.group % 2) as usize;
    let mut halves = Vec::new();
    for half in 0..2 {
        let own = lessons.iter().filter(|lesson| half_of(lesson) == half);
        let mut own = Vec::from_iter(own.map(|lesson| (lesson, lesson.scores.keep.clone())));
        let tasks = own.iter_mut().map(|(lesson, scores)| Task {
            columns: &lesson.columns,
            targets: recipe.targets(lesson.example),
            scores,
        });
        halves.push(grow(
            &mut Vec::from_iter(tasks),
            Growth { trees: growth.trees / 2, ..growth },
            random,
            advance,
        )?);
    }
    for lesson in lessons {
        forest::add(&halves[1 - half_of(lesson)], &lesson.columns, &mut lesson.scores.keep);
    }
    let halved =
        |tree: &Tree| Tree { leaves: tree.leaves.map(|half| half.map(|leaf| leaf / 2)), ..*tree };
    Ok(halves.iter().flatten().map(halved).collect())
}

/// Deals the groups out to the parts. Gives each group's part, and each part's tally.
fn tally(examples: &[&Example]) -> (BTreeMap<u64, usize>, [Tally; PARTS]) {
    let mut groups: BTreeMap<u64, Vec<&Example>> = BTreeMap::new();
    examples.iter().for_each(|example| groups.entry(example.group).or_default().push(example));
    let mut tallies: [Tally; PARTS] = Default::default();
    let parts = groups.into_iter().zip((0..PARTS).cycle()).map(|((group, examples), part)| {
        tallies[part].add_group(examples.into_iter());
        (group, part)
    });
    (parts.collect(), tallies)
}

impl Recipe {
    fn targets(&self, example: &Example) -> Vec<(f32, f32)> {
        let blocks = || example.page.lines.iter().zip(&example.kept);
        let content: f32 = blocks().map(|(line, kept)| (line.size + self.block) * kept).sum();
        let all: f32 = blocks().map(|(line, _)| line.size + self.block).sum();
        // The extra terms keep a page with next to no content from outweighing the others.
        let weight = example.weight / (content + 0.2 * all + 300.0).powf(self.levelling);
        blocks().map(|(line, kept)| (*kept, weight * (line.size + self.block))).collect()
    }
}

fn marker_targets(example: &Example, question: usize) -> Vec<(f32, f32)> {
    // A page with a thousand list items is one annotator's one decision.
    let count: f32 = example.kept.iter().sum();
    let weight = example.weight * example.marker_weight / (count + 20.0).powf(0.7);
    let targets = example.markers.iter().zip(&example.kept).map(|(marker, kept)| {
        answers(*marker)[question].map_or((0.0, 0.0), |is_yes| (is_yes.into(), weight * kept))
    });
    targets.collect()
}
