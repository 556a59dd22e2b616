//! The ways of finding addresses. Each source offers what it finds, and gets a line in the log.

mod common_crawl;
mod feeds;
mod lists;
pub(crate) mod queries;
pub(crate) mod search;
mod wayback;

use futures_util::future::LocalBoxFuture;
use futures_util::{FutureExt, StreamExt, stream};
use serde::de::DeserializeOwned;
use url::Url;

use crate::web::{LISTING_BYTES, Response};
use crate::{Collector, Failure, Finding, Outcome, PageFilter, Plan, Via, address};

/// The most addresses that one sitemap index or archive is read for.
const MOST_LISTED: usize = 1_000_000;

/// What a source gave.
#[derive(Default)]
pub(crate) struct Haul {
    found: usize,
    new: usize,
    /// It holds more than the caps could use.
    has_more: bool,
}

impl Haul {
    fn is_enough(&self, plan: &Plan) -> bool {
        self.new >= plan.enough() || self.found >= MOST_LISTED
    }

    fn count(&mut self, is_new: bool) {
        self.found += 1;
        self.new += usize::from(is_new);
    }
}

impl<F: PageFilter> Collector<'_, F> {
    pub(crate) async fn read_sources(&self) {
        let sources = &self.plan.sources;
        // Seeds go first, so that a sitemap can't claim one at a greater depth.
        for (seeds, via) in [(&sources.sites, Via::Site), (&sources.crawl, Via::Crawl)] {
            for url in seeds.iter().flat_map(|seed| address::typed(seed)) {
                self.offer(address::normalise(url), &Finding::new(via, ""), 0, 1.0);
            }
        }
        self.read_typed(&sources.urls);
        for path in &sources.files {
            self.source(path.display().to_string(), async { self.read_list(path) }).await;
        }
        let mut steps: Vec<LocalBoxFuture<()>> = vec![self.search_all().boxed_local()];
        for site in sources.sites.iter().flat_map(|site| address::typed(site)) {
            let name = format!("the sitemaps of {site}");
            steps.push(self.source(name, self.read_sitemaps(site)).boxed_local());
        }
        for feed in sources.feeds.iter().flat_map(|feed| address::typed(feed)) {
            steps.push(self.source(feed.to_string(), self.read_feed(feed)).boxed_local());
        }
        for domain in &sources.wayback {
            let name = format!("{domain} in the Wayback Machine");
            steps.push(self.service(name, self.list_wayback(domain)).map(drop).boxed_local());
        }
        for domain in &sources.common_crawl {
            let name = format!("{domain} in Common Crawl");
            steps.push(self.service(name, self.list_common_crawl(domain)).map(drop).boxed_local());
        }
        stream::iter(steps)
            .for_each_concurrent(self.plan.manners.concurrency as usize, |step| step)
            .await;
    }

    /// Reads a source, unless this round did before it was stopped.
    async fn source(&self, name: String, read: impl Future<Output = Result<Haul, Failure>>) {
        if !self.tally.borrow().listed.contains(&name) {
            self.log_source(&name, read.await);
        }
    }

    /// The same for a service, whose failure leaves the round unfinished. Returns whether it worked.
    async fn service(
        &self,
        name: String,
        read: impl Future<Output = Result<Haul, Failure>>,
    ) -> bool {
        let mut has_worked = true;
        let watched = read.inspect(|read| {
            if let Err(failure) = read {
                has_worked = false;
                let told = format!("{name}: {}", failure.reason);
                self.tally.borrow_mut().service_failure.get_or_insert(told);
            }
        });
        self.source(name.clone(), watched).await;
        has_worked
    }

    fn log_source(&self, name: &str, read: Result<Haul, Failure>) {
        let fate = match read {
            Ok(Haul { found, new, has_more }) => {
                let plural = if found == 1 { "" } else { "es" };
                let more =
                    if has_more { "; it has more, which the caps leave no room for" } else { "" };
                Failure::new(Outcome::Listed, format!("{found} address{plural}, {new} new{more}"))
            }
            Err(failure) if failure.outcome == Outcome::Forbidden => failure,
            Err(failure) => Failure::failed(failure.reason),
        };
        self.note(name, Finding::new(Via::Source, ""), fate);
    }

    /// `url`, with the parameters that limit an archive's index to the dates that were asked for.
    fn dated(&self, mut url: Url) -> Url {
        let archives = &self.plan.archives;
        for (name, date) in [("from", &archives.since), ("to", &archives.until)] {
            url.query_pairs_mut()
                .extend_pairs(date.iter().map(|date| (name, date.replace('-', ""))));
        }
        url
    }
}

pub(crate) fn is_date(text: &str) -> bool {
    let digits = text.replace('-', "");
    let day = format!("{digits}{}", "0101".get(digits.len().wrapping_sub(4)..).unwrap_or_default());
    matches!(digits.len(), 4 | 6 | 8)
        && text.find('-').is_none_or(|at| at == 4)
        && chrono::NaiveDate::parse_from_str(&day, "%Y%m%d").is_ok()
}

/// A path under a service's base address.
fn endpoint(base: &str, path: &str) -> Result<Url, Failure> {
    let base = address::typed(base).map_err(Failure::failed)?;
    address::parse(&format!("{}/{path}", base.as_str().trim_end_matches('/')))
        .map_err(Failure::failed)
}

fn json<T: DeserializeOwned>(response: Response) -> Result<T, Failure> {
    serde_json::from_slice(&response.successful()?.body(LISTING_BYTES)?).map_err(not_json)
}

fn not_json(error: serde_json::Error) -> Failure {
    Failure::failed(format!("the reply is not the JSON that this service sends ({error})"))
}

/// What an archive's index is asked for: a domain with its subdomains, or one folder of a host.
fn archive_scope(given: &str) -> Result<[(&'static str, String); 2], Failure> {
    let url = address::typed(given.trim().trim_matches(['*', '.'])).map_err(Failure::failed)?;
    let (place, kind) = match url.path() {
        "/" => (address::host(&url).to_owned(), "domain"),
        path => (format!("{}{path}", address::host(&url)), "prefix"),
    };
    Ok([("url", place), ("matchType", kind.into())])
}

fn capture_date(timestamp: &str) -> Option<chrono::DateTime<chrono::Utc>> {
    Some(chrono::NaiveDateTime::parse_from_str(timestamp, "%Y%m%d%H%M%S").ok()?.and_utc())
}
