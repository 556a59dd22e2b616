//! What each shipped model learns from. Neither learns from Zyte or CleanPortalEval.

use goldsieve_cleaners::sieve::{Example, Model, Recipe, SIEVE};
use goldsieve_core::{Annotation, SourceText};
use rayon::prelude::*;

use crate::bare::bare;
use crate::corpus::{Corpus, GoldPage};
use crate::relabel::{by_cleaneval_rules, on_first_copies, with_list_items};

const SEED: u64 = 2007;
/// Gold that is mostly not on its page would teach that content is boilerplate.
const LEAST_COVERAGE: f64 = 0.7;

pub struct Course<'a> {
    recipe: Recipe,
    examples: Vec<(&'a GoldPage, Example)>,
}

impl<'a> Course<'a> {
    pub fn new(model: &str, pages: &'a [GoldPage]) -> Self {
        let follows_cleaneval = model == SIEVE;
        let examples = pages.par_iter().filter(|page| is_sound(page)).flat_map(|page| {
            // Each corpus weighs by how near its gold is to what the model is for.
            let (weight, marker_weight) = match (page.corpus, follows_cleaneval) {
                (Corpus::Cleaneval, true) => (1.0, 1.0),
                (Corpus::Wcxb, true) => (0.15, 1.0),
                (Corpus::Daniel, true) => (0.15, 0.0),
                (Corpus::Cleaneval, false) => (0.25, 0.0),
                (Corpus::Wcxb, false) => (1.0, 0.0),
                (Corpus::Daniel, false) => (1.0, 0.0),
                (Corpus::Cleanportaleval | Corpus::Zyte, _) => return Vec::new(),
            };
            let gold = match (page.corpus, follows_cleaneval) {
                (Corpus::Cleaneval, _) => with_list_items(&page.source, &page.annotation),
                (_, true) => by_cleaneval_rules(&page.source, &on_first_copies(page)),
                (_, false) => on_first_copies(page),
            };
            let example = |source: &SourceText, gold: &Annotation, share: f32| {
                let mut example = Example::new(source, gold);
                (example.group, example.weight, example.marker_weight) =
                    (site_number(page), weight * share, marker_weight);
                (page, example)
            };
            let bare = bare(&page.source, &gold, site_number(page))
                .map(|(source, gold)| example(&source, &gold, 0.3));
            [example(&page.source, &gold, 1.0)].into_iter().chain(bare).collect()
        });
        let recipe = if follows_cleaneval { Recipe::sieve() } else { Recipe::sieve_main() };
        Self { recipe, examples: examples.collect() }
    }

    pub fn train(&self, is_taught: impl Fn(&GoldPage) -> bool) -> Model {
        let examples = self.examples.iter().filter(|(page, _)| is_taught(page));
        Model::train(&Vec::from_iter(examples.map(|(_, example)| example)), &self.recipe, SEED)
    }
}

/// As good as random, and the same for a site in every corpus.
pub fn site_number(page: &GoldPage) -> u64 {
    u64::from_le_bytes(blake3::hash(page.site.as_bytes()).as_bytes().as_chunks().0[0])
}

/// WCXB has empty gold for some pages that do have content.
fn is_sound(page: &GoldPage) -> bool {
    page.coverage >= LEAST_COVERAGE
        && !(page.corpus == Corpus::Wcxb && page.annotation.kept().is_empty())
}
