//! SearXNG and Brave Search.

use reqwest::header::{self, HeaderValue};
use serde::Deserialize;
use url::Url;

use super::{Haul, endpoint, json};
use crate::web::{LISTING_BYTES, Response};
use crate::{Brave, Collector, Error, Failure, Finding, Outcome, PageFilter, Search, Via, plan};

const BRAVE_URL: &str = "https://api.search.brave.com";
const KEY_VARIABLE: &str = "BRAVE_API_KEY";
const BRAVE_COUNT: u32 = 20;
/// Brave's `offset` ends at 9, and SearXNG's engines give little past that.
const MOST_PAGES: u32 = 10;

pub(crate) struct Engine {
    pub url: Url,
    /// Brave's; SearXNG takes none.
    key: Option<String>,
}

#[derive(Default, Deserialize)]
struct Results {
    results: Vec<Hit>,
    /// SearXNG's, each as a name and a cause.
    #[serde(default)]
    unresponsive_engines: Vec<Vec<String>>,
}

#[derive(Deserialize)]
struct Hit {
    url: Option<String>,
}

#[derive(Deserialize)]
struct BraveReply {
    web: Option<Results>,
    query: Option<BraveQuery>,
}

#[derive(Deserialize)]
struct BraveQuery {
    more_results_available: Option<bool>,
}

impl Engine {
    pub fn choose(search: &Search, brave: &Brave) -> Result<Option<Self>, Error> {
        let key = brave.key.clone().or_else(|| std::env::var(KEY_VARIABLE).ok());
        let key = key.as_deref().map(str::trim).filter(|key| !key.is_empty());
        let (base, path, key) = match (&search.searxng, key) {
            (Some(base), _) => {
                (base.trim_end_matches('/').trim_end_matches("/search"), "search", None)
            }
            (None, Some(key)) => {
                (brave.url.as_deref().unwrap_or(BRAVE_URL), "res/v1/web/search", Some(key.into()))
            }
            (None, None) => return Ok(None),
        };
        let url =
            endpoint(plan::given(base)?.as_str(), path).map_err(|why| Error::Plan(why.reason))?;
        Ok(Some(Self { url, key }))
    }
}

impl<F: PageFilter> Collector<'_, F> {
    pub(super) async fn search_all(&self) {
        let Some(engine) = &self.engine else { return };
        for query in self.queries {
            let mut is_rejected = None;
            let search = async {
                match self.search(engine, query).await {
                    // A server may quote the key in its complaint.
                    Err(failure) => Err(match &engine.key {
                        Some(key) => failure.told(|reason| reason.replace(key, "…")),
                        None => failure,
                    }),
                    haul => haul,
                }
                .inspect_err(|failure| is_rejected = Some(failure.outcome == Outcome::Skipped))
            };
            // What ails the service would ail the next query too.
            if !self.service(query.clone(), search).await && is_rejected != Some(true) {
                return;
            }
        }
    }

    async fn search(&self, engine: &Engine, query: &str) -> Result<Haul, Failure> {
        let (finding, wanted) =
            (Finding::new(Via::Search, query), self.plan.search.results as usize);
        let sites = Vec::from_iter(self.within.iter().map(|domain| format!(" site:{domain}")));
        let query = format!("{query}{}", sites.join(" OR"));
        let (mut haul, mut seen) = (Haul::default(), foldhash::HashSet::default());
        for page in 0..MOST_PAGES {
            let (hits, has_more) = match &engine.key {
                Some(key) => self.ask_brave(engine, key, &query, page).await?,
                None => (self.ask_searxng(engine, &query, page).await?, true),
            };
            let before = haul.found;
            let urls =
                hits.into_iter().filter_map(|hit| hit.url).filter(|url| seen.insert(url.clone()));
            urls.take(wanted - before)
                .for_each(|url| haul.count(self.offer_text(&url, &finding, 0)));
            if !has_more || haul.found == before || haul.found == wanted {
                break;
            }
        }
        Ok(haul)
    }

    async fn ask_searxng(
        &self,
        engine: &Engine,
        query: &str,
        page: u32,
    ) -> Result<Vec<Hit>, Failure> {
        let Search { search_language, region, .. } = &self.plan.search;
        let language = match (search_language, region) {
            (Some(language), Some(region)) => format!("{language}-{}", region.to_uppercase()),
            (Some(language), None) => language.clone(),
            (None, _) => "all".into(),
        };
        let mut url = engine.url.clone();
        let number = (page + 1).to_string();
        url.query_pairs_mut().extend_pairs([
            ("q", query),
            ("format", "json"),
            ("pageno", &number),
            ("language", &language),
        ]);
        let response = self.web.get(&url, &self.web.service_request()).await?;
        if response.status == 403 {
            return Err(Failure::failed(
                "SearXNG answered 403, as it does while its JSON is off; add `json` to `search.formats` in its settings.yml",
            ));
        }
        let Results { results, unresponsive_engines } = json(response)?;
        if page == 0 && results.is_empty() && !unresponsive_engines.is_empty() {
            let causes =
                Vec::from_iter(unresponsive_engines.iter().map(|engine| engine.join(": ")));
            let reason = format!(
                "SearXNG has no results, and some of its engines failed ({})",
                causes.join(", ")
            );
            return Err(Failure::new(Outcome::Skipped, reason));
        }
        Ok(results)
    }

    async fn ask_brave(
        &self,
        engine: &Engine,
        key: &str,
        query: &str,
        page: u32,
    ) -> Result<(Vec<Hit>, bool), Failure> {
        let Search { search_language, region, results, .. } = &self.plan.search;
        // Without a country Brave assumes the United States.
        let country = region.as_deref().unwrap_or("ALL").to_uppercase();
        let (count, offset) = (BRAVE_COUNT.min(*results).to_string(), page.to_string());
        let mut url = engine.url.clone();
        url.query_pairs_mut()
            .extend_pairs([
                ("q", query),
                ("count", &count),
                ("offset", &offset),
                ("country", &country),
                ("spellcheck", "false"),
            ])
            .extend_pairs(
                search_language.iter().map(|code| ("search_lang", brave_language(code, &country))),
            );
        let mut token = HeaderValue::from_str(key)
            .map_err(|_| Failure::failed("the API key holds characters that no key has"))?;
        token.set_sensitive(true);
        let mut request = self.web.service_request();
        request.headers.insert("x-subscription-token", token);
        request.headers.insert(header::ACCEPT, HeaderValue::from_static("application/json"));
        let response = self.web.get(&url, &request).await?;
        if !response.status.is_success() {
            return Err(brave_failure(&response));
        }
        let BraveReply { web, query } = json(response)?;
        Ok((
            web.unwrap_or_default().results,
            query.and_then(|query| query.more_results_available) != Some(false),
        ))
    }
}

/// Brave departs from ISO 639-1 for these.
fn brave_language<'a>(code: &'a str, country: &str) -> &'a str {
    match (code, country) {
        ("pt", "PT") => "pt-pt",
        ("pt", _) => "pt-br",
        ("zh", "TW" | "HK") => "zh-hant",
        ("zh", _) => "zh-hans",
        ("en", "GB") => "en-gb",
        ("ja", _) => "jp",
        ("no", _) => "nb",
        _ => code,
    }
}

fn brave_failure(response: &Response) -> Failure {
    let body = response.body(LISTING_BYTES).unwrap_or_default();
    let reply: serde_json::Value = serde_json::from_slice(&body).unwrap_or_default();
    let [code, detail] =
        ["code", "detail"].map(|name| reply["error"][name].as_str().unwrap_or_default());
    let status = response.status;
    match (status.as_u16(), code) {
        (401 | 403, _) | (_, "SUBSCRIPTION_TOKEN_INVALID") => {
            Failure::failed(format!("Brave refused the API key ({status})"))
        }
        // Only this query is at fault, as when it is too long.
        (422, _) => Failure::new(Outcome::Skipped, format!("Brave refused the query: {detail}")),
        _ => Failure::failed(format!("Brave answered {status} {detail}").trim_end()),
    }
}
