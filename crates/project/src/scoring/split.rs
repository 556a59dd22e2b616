//! Splits a project's pages into train, validation and test parts.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use foldhash::HashMap;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::ScoringError;
use crate::listing::PageSummary;
use crate::{Job, PageKey, Project, Result, Selection};

const FIELD: &str = "split";
const PARTS: [&str; 3] = ["train", "validation", "test"];

#[derive(Clone, Debug, Deserialize, TS)]
#[ts(export)]
pub struct SplitRequest {
    pub selection: Selection,
    /// The relative sizes of train, validation and test, such as 80, 10 and 10.
    pub shares: [u32; 3],
    pub seed: u32,
    /// Whether to replace a split that pages are in already. If not, those pages stay where they
    /// are, and the others join them.
    pub replace: bool,
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct SplitOutcome {
    pub parts: Vec<SplitPart>,
    /// How many pages were in a part already, and stayed there.
    pub kept: usize,
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct SplitPart {
    pub name: &'static str,
    pub pages: usize,
    pub sites: usize,
    /// It has a share, but there were too few sites to give it one.
    pub starved: bool,
}

impl Project {
    /// Sets the field `split` so that each site is in one part. A page with no known site is a
    /// site of its own, and sites that share a near-duplicate count as one. The same pages and
    /// seed give the same split, in any order of import.
    pub fn split(&self, request: &SplitRequest, job: &Job) -> Result<SplitOutcome> {
        let shares = request.shares.map(f64::from);
        if request.shares == [0; 3] {
            return Err(ScoringError::NoShares.into());
        }
        let families = self.families(&request.selection, job)?;
        self.write(|| {
            let mut pages = self.pages(&request.selection)?;
            if pages.is_empty() {
                return Err(ScoringError::NothingSelected.into());
            }
            let held =
                |page: &PageSummary| page.fields.get(FIELD).filter(|_| !request.replace).cloned();
            let kept = pages.iter().filter_map(held).count();
            pages.retain(|page| held(page).is_none_or(|part| PARTS.contains(&part.as_str())));
            let held_part = |site: &[&PageSummary]| {
                site.iter().find_map(|page| {
                    PARTS.iter().position(|part| held(page).as_deref() == Some(part))
                })
            };
            let mut sites = shuffled_sites(&pages, &families, request.seed);
            // A site that is too large to even out later must be placed early.
            let is_large = |site: &[&PageSummary]| site.len() * 50 > pages.len();
            sites.sort_by_key(|site| {
                (held_part(site).is_none(), Reverse(is_large(site).then_some(site.len())))
            });

            job.begin("Splitting", Some(pages.len()));
            let mut parts =
                PARTS.map(|name| SplitPart { name, pages: 0, sites: 0, starved: false });
            for (placed, site) in sites.iter().enumerate() {
                // The part that is least full for its share, with this site counted half.
                let fullness = |part: &usize| {
                    (parts[*part].pages as f64 + site.len() as f64 / 2.0) / shares[*part]
                };
                let mut open = Vec::from_iter((0..3).filter(|part| request.shares[*part] > 0));
                // The last sites go to parts that would otherwise stay empty.
                if open.iter().filter(|part| parts[**part].pages == 0).count()
                    >= sites.len() - placed
                {
                    open.retain(|part| parts[*part].pages == 0);
                }
                let emptiest = open.into_iter().min_by(|a, b| fullness(a).total_cmp(&fullness(b)));
                let part = &mut parts[held_part(site).or(emptiest).unwrap_or_default()];
                for page in site.iter().filter(|page| held(page).is_none()) {
                    self.set_page_field(page.key, FIELD, part.name)?;
                }
                part.pages += site.len();
                part.sites += 1;
                job.advance(site.len())?;
            }
            for (part, share) in parts.iter_mut().zip(request.shares) {
                part.starved = share > 0 && part.pages == 0;
            }
            Ok(SplitOutcome { parts: parts.into(), kept })
        })
    }
}

fn shuffled_sites<'a>(
    pages: &'a [PageSummary],
    families: &HashMap<PageKey, PageSummary>,
    seed: u32,
) -> Vec<Vec<&'a PageSummary>> {
    let mut sites: BTreeMap<[u8; 32], Vec<&PageSummary>> = BTreeMap::new();
    for page in pages {
        let head = families.get(&page.key).unwrap_or(page);
        let name = format!("{seed} {:?}", head.site.as_ref().ok_or(&head.id.0));
        sites.entry(blake3::hash(name.as_bytes()).into()).or_default().push(page);
    }
    sites.into_values().collect()
}
