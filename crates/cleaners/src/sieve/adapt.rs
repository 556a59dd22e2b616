//! Adapts a model to someone's own gold, and measures whether that helped.

use super::boost::Growth;
use super::example::Example;
use super::model::Model;
use super::train::Recipe;

/// Wrongly labelled text of this size is as bad as one more edit to make.
const LETTERS_PER_EDIT: f32 = 300.0;

impl Recipe {
    fn adaptation() -> Self {
        let growth = Growth { trees: 80, rate: 0.2, sample: 12_000, tries: 40, damping: 5.0 };
        Self {
            passes: vec![growth],
            markers: Growth { trees: 30, ..growth },
            foreign: 0.0,
            ..Self::sieve()
        }
    }
}

impl Model {
    /// How many steps adapting reports.
    pub fn adaptation_steps() -> usize {
        Recipe::adaptation().steps()
    }

    /// This model with its mistakes on the examples mended. `advance` is told of each few steps,
    /// and stops the work by failing. The same examples in the same order give the same model.
    pub fn adapted<E>(
        &self,
        examples: &[&Example],
        mut advance: impl FnMut(usize) -> Result<(), E>,
    ) -> Result<Model, E> {
        self.with_layer(examples, &Recipe::adaptation(), examples.len() as u64, &mut advance)
    }

    /// What is wrong with its draft of a page, in edits: one for each stretch to delete or restore
    /// and each marker to change, and more for long stretches.
    pub fn error(&self, example: &Example) -> f32 {
        let Example { page, kept, markers, .. } = example;
        let labels = self.decoding.decide(page, &self.scores(page, &mut example.columns.clone()));
        let (mut error, mut previous) = (0.0, None);
        for (at, decision) in labels.0.iter().enumerate() {
            let is_kept = kept[at] >= 0.5;
            let mistake = (decision.is_kept != is_kept).then_some(is_kept);
            if mistake.is_some() {
                error += f32::from(mistake != previous) + page.lines[at].size / LETTERS_PER_EDIT;
            }
            error +=
                f32::from(is_kept && decision.marker.filter(|_| decision.is_kept) != markers[at]);
            previous = mistake;
        }
        error
    }
}
