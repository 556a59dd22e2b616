//! The public corpora, parsed, with their gold on the page.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use goldsieve_cleaners::sieve::Model;
use goldsieve_cleaners::{BUILTINS, Request, Standby};
use goldsieve_core::{Annotation, CleanText, SourceText, project};
use goldsieve_formats::Stop;
use goldsieve_formats::pages::{Options, RawPage, Source};
use rayon::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Corpus {
    Cleaneval,
    Wcxb,
    Daniel,
    Cleanportaleval,
    Zyte,
}

#[derive(Serialize, Deserialize)]
pub struct GoldPage {
    pub corpus: Corpus,
    pub id: String,
    pub url: Option<String>,
    pub site: String,
    pub fields: BTreeMap<String, String>,
    pub source: SourceText,
    pub gold: CleanText,
    /// The gold file, where it isn't UTF-8.
    pub undecoded: Option<Vec<u8>>,
    pub annotation: Annotation,
    pub coverage: f64,
}

/// For each of the other built-in cleaners, its output by page id.
pub type Outputs = BTreeMap<String, BTreeMap<String, CleanText>>;

pub struct Corpora<'a> {
    pub folder: &'a Path,
    pub cache: Option<&'a Path>,
}

impl Corpus {
    pub const ALL: [Corpus; 5] =
        [Self::Cleaneval, Self::Wcxb, Self::Daniel, Self::Cleanportaleval, Self::Zyte];

    fn folder(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

impl Corpora<'_> {
    pub fn pages(&self, corpus: Corpus) -> Result<Vec<GoldPage>> {
        self.cached(&format!("{}-pages", corpus.folder()), || {
            let pages = self.raw(corpus)?.into_par_iter().filter_map(|raw| {
                let (page, _) = raw.parse().ok()?;
                let (id, gold) = (raw.id?, raw.entry.text?);
                let projection = project(&page.source, &gold);
                // DAnIEL's ids are DATE_HOST_HASH, and its pages have no address.
                let host = id.split('_').nth(1).filter(|_| corpus == Corpus::Daniel);
                let site =
                    host.and_then(|host| goldsieve_core::page::site(&format!("http://{host}")));
                Some(GoldPage {
                    corpus,
                    site: site.or(page.site).unwrap_or_else(|| id.clone()),
                    id,
                    url: page.url,
                    fields: raw.entry.fields,
                    source: page.source,
                    gold,
                    undecoded: raw.entry.undecoded,
                    coverage: match projection.tokens {
                        0 => 1.0,
                        tokens => projection.placed as f64 / tokens as f64,
                    },
                    annotation: projection.annotation,
                })
            });
            Ok(pages.collect())
        })
    }

    /// A page that a cleaner fails on has empty output.
    pub fn peers(&self, corpus: Corpus) -> Result<Outputs> {
        self.cached(&format!("{}-peers", corpus.folder()), || {
            let requests = self.raw(corpus)?.into_par_iter().filter_map(|raw| {
                let (page, _) = raw.parse().ok()?;
                let language = raw.entry.fields.get("language").cloned().or(page.language);
                Some(Request { id: raw.id?, url: page.url, language, html: page.html })
            });
            let requests: Vec<Request> = requests.collect();
            let peers = BUILTINS.par_iter().filter(|peer| Model::shipped(peer.name).is_none());
            let outputs = peers.map(|peer| {
                let mut standby = Standby::default();
                let outputs = requests.iter().map(|request| {
                    let output = standby.clean(peer, request, Duration::from_secs(30));
                    (request.id.clone(), output.unwrap_or_default())
                });
                (peer.name.to_owned(), outputs.collect())
            });
            Ok(outputs.collect())
        })
    }

    /// The pages that have gold, by id.
    fn raw(&self, corpus: Corpus) -> Result<Vec<RawPage>> {
        let mut pages = Vec::new();
        for part in Source::open(&self.folder.join(corpus.folder()), None, &Stop::default())?.parts
        {
            let mut gold = part.gold().unwrap_or_default().entries;
            pages.extend(part.pages(Options::default()).flatten().filter_map(|mut raw| {
                raw.entry = gold.remove(raw.id.as_ref()?)?;
                Some(raw)
            }));
        }
        anyhow::ensure!(!pages.is_empty(), "{} has no pages with gold", corpus.folder());
        pages.sort_by(|a, b| a.id.cmp(&b.id));
        Ok(pages)
    }

    fn cached<T: Serialize + DeserializeOwned>(
        &self,
        name: &str,
        make: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        let Some(folder) = self.cache else { return make() };
        let path = folder.join(name).with_extension("json");
        if let Ok(json) = fs::read_to_string(&path) {
            return serde_json::from_str(&json)
                .with_context(|| format!("delete {}", path.display()));
        }
        let value = make()?;
        goldsieve_formats::output::write(&path, true, &serde_json::to_vec(&value)?)?;
        Ok(value)
    }
}
