//! Near-duplicates among a project's pages, by the rule that cleans a corpus.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::ops::ControlFlow;

use foldhash::HashMap;
use goldsieve_cleaners::dedupe::{Hashes, Memory, Verdict};
use goldsieve_cleaners::sieve::{Model, SIEVE};
use serde::Serialize;
use ts_rs::TS;

use super::document::segments;
use super::{Dedupe, ordered};
use crate::listing::PageSummary;
use crate::{Job, PageKey, Project, Result, Selection};

/// The field that names the page of which a page is a copy.
pub const DUPLICATE_OF: &str = "duplicate_of";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct NearDuplicates {
    pub pages: usize,
    /// Each copy's id, and the id of the earlier page that it has most from.
    pub copies: Vec<(String, String)>,
}

/// Remembers which page each hash came from.
#[derive(Default)]
struct Owners {
    of: HashMap<i64, usize>,
    page: usize,
}

impl Memory for Owners {
    fn holds(&self, hash: i64) -> bool {
        self.of.contains_key(&hash)
    }

    fn add(&mut self, hash: i64) {
        self.of.entry(hash).or_insert(self.page);
    }
}

impl Owners {
    /// The earlier page that the current one shares most with.
    fn original(&self, hashes: &Hashes) -> Option<usize> {
        let earlier = |hash| self.of.get(hash).copied().filter(|page| *page != self.page);
        earlier(&hashes.document).or_else(|| {
            let mut shared: BTreeMap<usize, usize> = BTreeMap::new();
            hashes.ngrams().filter_map(earlier).for_each(|it| *shared.entry(it).or_default() += 1);
            shared.into_iter().min_by_key(|(_, count)| Reverse(*count)).map(|(page, _)| page)
        })
    }
}

impl Project {
    /// Sets the field `duplicate_of` on each page that repeats earlier ones, and on no other.
    /// People remove what is flagged, so pages with gold count as earliest, and annotated ones next.
    pub fn flag_duplicates(&self, job: &Job) -> Result<NearDuplicates> {
        let mut pages = self.pages(&Selection::default())?;
        pages.sort_by_key(|page| (page.basis.is_none(), page.annotators.is_empty()));
        let originals = self.originals(&Vec::from_iter(&pages), job)?;
        let copies = Vec::from_iter(pages.iter().zip(originals).filter_map(|(page, original)| {
            Some((page.id.0.clone(), pages[original?].id.0.clone()))
        }));
        self.write(|| {
            self.execute("DELETE FROM fields WHERE name = ?", [DUPLICATE_OF])?;
            copies.iter().try_for_each(|(copy, original)| {
                self.set_page_field(self.page_key(&copy.into())?, DUPLICATE_OF, original)
            })
        })?;
        Ok(NearDuplicates { pages: pages.len(), copies })
    }

    /// For each page, a page that stands for all that a split must keep with it: its site's pages,
    /// their near-duplicates, and so on. The order of import plays no part.
    pub(crate) fn families(
        &self,
        selection: &Selection,
        job: &Job,
    ) -> Result<HashMap<PageKey, PageSummary>> {
        let pages = self.pages(selection)?;
        let mut pages = Vec::from_iter(&pages);
        pages.sort_by_key(|page| &page.id);
        let mut heads = Vec::from_iter(0..pages.len());
        let mut sites = HashMap::default();
        for (page, original) in self.originals(&pages, job)?.into_iter().enumerate() {
            let sibling = pages[page].site.as_ref().map(|site| *sites.entry(site).or_insert(page));
            for relative in original.into_iter().chain(sibling) {
                let (own, other) = (head(&mut heads, page), head(&mut heads, relative));
                heads[own.max(other)] = own.min(other);
            }
        }
        let family = |at: usize| (pages[at].key, pages[head(&mut heads, at)].clone());
        Ok((0..pages.len()).map(family).collect())
    }

    /// For each page, the index of the earlier one that it repeats. Cleaned texts are compared,
    /// since a site's template would make all of its short pages alike.
    fn originals(&self, pages: &[&PageSummary], job: &Job) -> Result<Vec<Option<usize>>> {
        job.begin("Finding near-duplicates", Some(pages.len()));
        let (rule, n) = (Dedupe::DEFAULT.rule(), Dedupe::DEFAULT.ngram as usize);
        let (mut owners, mut originals) = (Owners::default(), Vec::new());
        let reader = Project::open(self.path())?;
        ordered::map(
            pages.iter().map(move |page| reader.source(page.key)),
            |source| Ok(Hashes::new(&segments(Model::shipped(SIEVE), &source?.unpack()?), None, n)),
            |hashes: Result<Hashes>| {
                let hashes = hashes?;
                owners.page = originals.len();
                originals.push(match rule.judge(&hashes, &mut owners) {
                    Verdict::Duplicate(_) => owners.original(&hashes),
                    Verdict::Paragraphs(_) => None,
                });
                job.advance(1).map(ControlFlow::Continue)
            },
        )?;
        Ok(originals)
    }
}

/// Follows a page's links to its family's head, and shortens them on the way.
fn head(heads: &mut [usize], mut page: usize) -> usize {
    while heads[page] != page {
        heads[page] = heads[heads[page]];
        page = heads[page];
    }
    page
}
