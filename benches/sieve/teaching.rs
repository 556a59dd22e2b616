//! What each shipped model learns from. Neither learns from Zyte or CleanPortalEval.

use goldsieve_cleaners::sieve::{Example, Model, Recipe, SIEVE};
use goldsieve_core::{Annotation, Region};
use rayon::prelude::*;

use crate::corpus::{Corpus, GoldPage};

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
        let examples =
            pages.par_iter().filter(|page| page.coverage >= LEAST_COVERAGE).filter_map(|page| {
                let (weight, marker_weight) = match (page.corpus, follows_cleaneval) {
                    (Corpus::Cleaneval, true) => (1.0, 1.0),
                    (Corpus::Wcxb, true) => (0.15, 2.0),
                    (Corpus::Daniel, true) => (0.15, 0.0),
                    (Corpus::Cleaneval, false) => (0.1, 0.0),
                    (Corpus::Wcxb, false) => (1.0, 0.0),
                    (Corpus::Daniel, false) => (1.0, 0.0),
                    (Corpus::Cleanportaleval | Corpus::Zyte, _) => return None,
                };
                let gold = match follows_cleaneval && page.corpus != Corpus::Cleaneval {
                    true => &with_comments(page),
                    false => &page.annotation,
                };
                let mut example = Example::new(&page.source, gold);
                (example.group, example.weight, example.marker_weight) =
                    (site_number(page), weight, marker_weight);
                Some((page, example))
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

/// Main-content gold leaves out readers' comments, which the CLEANEVAL rules keep. This puts back
/// the sentences in what the markup calls comments, outside the form for writing one.
fn with_comments(page: &GoldPage) -> Annotation {
    let source = &page.source;
    let blocks = source.blocks().iter().zip(source.regions()).zip(source.linked_bytes());
    let comments = blocks.filter(|((block, region), linked)| {
        let is_form = source.ancestors(block.element).take(5).any(|element| {
            let names = element.names.to_lowercase();
            &*element.tag == "form"
                || ["respond", "form", "meta", "policy", "recent"]
                    .iter()
                    .any(|name| names.contains(name))
        });
        let text = source.slice(block.span);
        let is_sentence =
            text.len() >= 80 || (text.len() >= 20 && text.ends_with(['.', '!', '?', '。']));
        *region == Region::Comments && is_sentence && linked * 3 < text.len() && !is_form
    });
    let kept =
        comments.map(|((block, _), _)| block.span).chain(page.annotation.kept().iter().copied());
    Annotation::from_structure(source, kept.collect())
}
