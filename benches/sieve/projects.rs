//! How much less work drafts leave once a project has some gold.

use std::collections::BTreeMap;
use std::convert::Infallible;

use anyhow::Result;
use goldsieve_cleaners::sieve::{Example, Model, Precedents, SiteMemory};
use goldsieve_core::CleanText;
use goldsieve_metrics::Metric;
use rayon::prelude::*;

use crate::corpus::{Corpus, GoldPage};
use crate::table::score;

const FINISHED: usize = 3;
/// How many choices of the finished pages are tried for each site.
const TURNS: usize = 5;

/// `model` gives, for a page, a model that hasn't seen its site.
pub fn print<'a>(pages: &[&GoldPage], model: impl Fn(&GoldPage) -> &'a Model + Sync) -> Result<()> {
    println!(
        "\n| Corpus | Drafts know | Drafts | `sieve` | With that | Share |\n|---|---|--:|--:|--:|--:|"
    );
    for corpus in [Corpus::Cleanportaleval, Corpus::Daniel, Corpus::Wcxb] {
        let mut sites: BTreeMap<&str, Vec<&GoldPage>> = BTreeMap::new();
        for page in pages.iter().filter(|page| page.corpus == corpus) {
            sites.entry(&page.site).or_default().push(page);
        }
        let sites = Vec::from_iter(sites.into_values());
        let drafts = sites
            .par_iter()
            .filter(|site| site.len() > FINISHED)
            .flat_map(|site| remembering(site, model(site[0])));
        row(corpus, &format!("{FINISHED} pages of the site"), &drafts.collect::<Vec<_>>(), &model)?;

        // A project is the pages that one model hasn't seen.
        let mut projects: BTreeMap<*const Model, Vec<&GoldPage>> = BTreeMap::new();
        sites.iter().flatten().for_each(|page| projects.entry(model(page)).or_default().push(page));
        let projects = Vec::from_iter(projects.into_values());
        let drafts = projects.par_iter().flat_map(|project| adapting(project, model(project[0])));
        row(corpus, "every other page of a fold", &drafts.collect::<Vec<_>>(), &model)?;
    }
    Ok(())
}

fn remembering<'a>(site: &[&'a GoldPage], model: &Model) -> Vec<(&'a GoldPage, CleanText)> {
    let mut drafts = Vec::new();
    for turn in 0..TURNS.min(site.len()) {
        let mut pages = site.to_vec();
        fastrand::Rng::with_seed(turn as u64).shuffle(&mut pages);
        let (finished, others) = pages.split_at(FINISHED);
        let mut memory = SiteMemory::default();
        finished
            .iter()
            .for_each(|page| memory.add(&Precedents::new(&page.source, &page.annotation)));
        drafts.extend(others.iter().map(|page| {
            let draft = model.label_remembering(&page.source, &memory).annotation(&page.source);
            (*page, draft.clean_text(&page.source, None))
        }));
    }
    drafts
}

fn adapting<'a>(project: &[&'a GoldPage], model: &Model) -> Vec<(&'a GoldPage, CleanText)> {
    let examples = Vec::from_iter(
        project.iter().step_by(2).map(|page| Example::new(&page.source, &page.annotation)),
    );
    let Ok(adapted) = model.adapted(&Vec::from_iter(&examples), |_| Ok::<_, Infallible>(()));
    project.iter().skip(1).step_by(2).map(|page| (*page, adapted.clean(&page.source))).collect()
}

fn row<'a>(
    corpus: Corpus,
    known: &str,
    drafts: &[(&GoldPage, CleanText)],
    model: &(impl Fn(&GoldPage) -> &'a Model + Sync),
) -> Result<()> {
    let plain: Vec<_> =
        drafts.par_iter().map(|(page, _)| (*page, model(page).clean(&page.source))).collect();
    let corrections = |drafts: &[(&GoldPage, CleanText)]| {
        let metric = Metric::named("corrections").expect("a known metric");
        score(metric, "mean", &Vec::from_iter(drafts.iter().map(|(page, text)| (*page, text))))
    };
    if let (Some(before), Some(after)) = (corrections(&plain)?, corrections(drafts)?) {
        println!(
            "| {corpus:?} | {known} | {} | {before:.2} | {after:.2} | {:.0}% |",
            drafts.len(),
            100.0 * after / before
        );
    }
    Ok(())
}
