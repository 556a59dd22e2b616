//! What to collect, and how. The command line and the window fill in the same types.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use ts_rs::TS;
use url::Url;

use crate::policy::Policy;
use crate::sources::queries;
use crate::{Error, address};

/// What Sketch Engine takes from one site.
const SITE_PAGES: u32 = 1000;
const CRAWL_PAGES: u32 = 1000;
/// How many addresses are tried for each page that is wanted.
const TRIES_PER_PAGE: u32 = 5;
const DAY_SECONDS: f64 = 86_400.0;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS, clap::Args)]
#[serde(default)]
#[ts(export, rename = "CollectPlan")]
pub struct Plan {
    #[command(flatten)]
    pub sources: Sources,
    #[command(flatten)]
    pub search: Search,
    #[command(flatten)]
    pub archives: Archives,
    #[command(flatten)]
    pub caps: Caps,
    #[command(flatten)]
    pub manners: Manners,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, TS, clap::Args)]
#[serde(default)]
#[ts(export, rename = "CollectSources")]
#[command(next_help_heading = "Sources")]
pub struct Sources {
    /// A list of addresses, or any text, CSV, JSON or bookmarks file with links in it
    #[arg(long = "urls", value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// One page
    #[arg(long = "url", value_name = "URL")]
    pub urls: Vec<String>,
    /// A site, or one folder of it, by its links, sitemaps and feeds
    #[arg(long = "site", value_name = "URL")]
    pub sites: Vec<String>,
    /// Crawl outward from this address
    #[arg(long, value_name = "URL")]
    pub crawl: Vec<String>,
    /// A feed or a sitemap, or a page or site that has one
    #[arg(long = "feed", visible_alias = "sitemap", value_name = "URL")]
    pub feeds: Vec<String>,
    /// A domain's captures in the Wayback Machine
    #[arg(long, value_name = "DOMAIN")]
    pub wayback: Vec<String>,
    /// A domain's captures in Common Crawl
    #[arg(long, value_name = "DOMAIN")]
    pub common_crawl: Vec<String>,
    /// Crawl outward from the pages of the other sources too
    #[arg(long)]
    pub follow: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS, clap::Args)]
#[serde(default)]
#[ts(export, rename = "CollectSearch")]
#[command(next_help_heading = "Search")]
pub struct Search {
    /// Words and quoted phrases.
    #[arg(skip)]
    pub seeds: String,
    /// One on each line.
    #[arg(skip)]
    pub queries: String,
    /// Search with the SearXNG instance at this address, and not with Brave
    #[arg(long, value_name = "URL")]
    pub searxng: Option<String>,
    /// How many queries to draw from the seeds
    #[arg(long, value_name = "N", default_value_t = Self::default().tuples)]
    pub tuples: u32,
    /// Seeds in each query
    #[arg(long, value_name = "N", default_value_t = Self::default().tuple_size)]
    pub tuple_size: u32,
    /// Results to take for each query
    #[arg(long, value_name = "N", default_value_t = Self::default().results)]
    pub results: u32,
    /// Ask for results in this language [default: the one that --language names]
    #[arg(long, value_name = "CODE")]
    pub search_language: Option<String>,
    /// Ask for results from this country, such as BR
    #[arg(long, value_name = "CODE")]
    pub region: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS, clap::Args)]
#[serde(default)]
#[ts(export, rename = "CollectArchives")]
#[command(next_help_heading = "Archives")]
pub struct Archives {
    /// Take a dead link's page from the Wayback Machine
    #[arg(long)]
    pub wayback_fallback: bool,
    /// Only captures from this date on: 2019, 2019-06 or 2019-06-30
    #[arg(long, value_name = "DATE")]
    pub since: Option<String>,
    /// Only captures up to this date
    #[arg(long, value_name = "DATE")]
    pub until: Option<String>,
    /// One of Common Crawl's crawls, such as CC-MAIN-2024-33 [default: the newest]
    #[arg(long, value_name = "ID")]
    pub crawl_id: Option<String>,
    /// Where the Wayback Machine is
    #[arg(long, value_name = "URL", default_value_t = Self::default().wayback_url)]
    pub wayback_url: String,
    /// Where Common Crawl's index is
    #[arg(long, value_name = "URL", default_value_t = Self::default().common_crawl_url)]
    pub common_crawl_url: String,
    /// Where Common Crawl's WARC files are
    #[arg(long, value_name = "URL", default_value_t = Self::default().common_crawl_data_url)]
    pub common_crawl_data_url: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS, clap::ValueEnum)]
#[serde(rename_all = "snake_case")]
#[ts(export, rename = "CrawlOrder")]
pub enum Order {
    /// The best-linked address first
    Opic,
    /// The address nearest to a seed first
    BreadthFirst,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS, clap::Args)]
#[serde(default)]
#[ts(export, rename = "CollectCaps")]
#[command(next_help_heading = "How much")]
pub struct Caps {
    /// Stop at N pages [default: 1000 for a crawl outward]
    #[arg(long, visible_alias = "limit", value_name = "N", conflicts_with = "sample")]
    pub max_pages: Option<u32>,
    /// Take N pages at random from the addresses that were found
    #[arg(long, value_name = "N")]
    pub sample: Option<u32>,
    /// The same seed draws the same tuples and the same sample
    #[arg(long, value_name = "S", default_value_t = 0)]
    pub seed: u32,
    /// Keep at most N pages of a site [default: 1000, and all of a list]
    #[arg(long, value_name = "N")]
    pub per_site: Option<u32>,
    /// Fetch at most N pages from a host, kept or not [default: 5 times --per-site]
    #[arg(long, value_name = "N")]
    pub per_host: Option<u32>,
    /// Follow links at most N steps from a seed
    #[arg(long, value_name = "N", default_value_t = Self::default().depth)]
    pub depth: u16,
    /// Which address a crawl takes next
    #[arg(long, value_enum, default_value_t = Self::default().order)]
    pub order: Order,
    /// Only addresses in this site or top-level domain, such as example.org or .br
    #[arg(long, value_name = "DOMAIN", value_delimiter = ',')]
    pub within: Vec<String>,
    /// The most bytes of style sheets, fonts and images for one page; 0 fetches none
    #[arg(long, value_name = "N", default_value_t = Self::default().snapshot_bytes)]
    pub snapshot_bytes: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, TS, clap::Args)]
#[serde(default)]
#[ts(export, rename = "CollectManners")]
#[command(next_help_heading = "Manners")]
pub struct Manners {
    /// Seconds between requests to one host [default: 1, and 0.1 before a style sheet or image]
    #[arg(long, value_name = "SECONDS")]
    pub delay: Option<f64>,
    /// Seconds that one request may take
    #[arg(long, value_name = "SECONDS", default_value_t = Self::default().timeout)]
    pub timeout: f64,
    /// Give up on a host that asks for a longer wait than this
    #[arg(long, value_name = "SECONDS", default_value_t = Self::default().max_wait)]
    pub max_wait: f64,
    /// How often to try again when a host is busy
    #[arg(long, value_name = "N", default_value_t = Self::default().retries)]
    pub retries: u8,
    /// The most redirects from one address
    #[arg(long, value_name = "N", default_value_t = Self::default().redirects)]
    pub redirects: u8,
    /// Give up on a page that is larger than this
    #[arg(long, value_name = "N", default_value_t = Self::default().max_bytes)]
    pub max_bytes: u32,
    /// Addresses to work on at once. A host never gets more than one request at a time
    #[arg(long, value_name = "N", default_value_t = Self::default().concurrency)]
    pub concurrency: u32,
    /// An address or e-mail at which site owners can reach you, for the user agent
    #[arg(long, value_name = "TEXT")]
    pub contact: Option<String>,
    /// Let links and redirects lead to this private host or network, such as 10.1.0.0/16
    #[arg(long, value_name = "HOST", value_delimiter = ',')]
    pub allow_private: Vec<String>,
}

/// Access to Brave Search. It is no part of a plan: a plan is stored, and may come back from a
/// stranger, who must not choose where the key goes.
#[derive(Clone, Deserialize, TS)]
#[ts(export, rename = "BraveAccess")]
pub struct Brave {
    /// Without one, that in the environment variable `BRAVE_API_KEY`.
    pub key: Option<String>,
    pub url: Option<String>,
}

impl Default for Search {
    fn default() -> Self {
        Self {
            seeds: String::new(),
            queries: String::new(),
            searxng: None,
            tuples: 10,
            tuple_size: 3,
            results: 10,
            search_language: None,
            region: None,
        }
    }
}

impl Default for Archives {
    fn default() -> Self {
        Self {
            wayback_fallback: false,
            since: None,
            until: None,
            crawl_id: None,
            wayback_url: "https://web.archive.org".into(),
            common_crawl_url: "https://index.commoncrawl.org".into(),
            common_crawl_data_url: "https://data.commoncrawl.org".into(),
        }
    }
}

impl Default for Caps {
    fn default() -> Self {
        Self {
            max_pages: None,
            sample: None,
            seed: 0,
            per_site: None,
            per_host: None,
            depth: 20,
            order: Order::Opic,
            within: Vec::new(),
            snapshot_bytes: 5_000_000,
        }
    }
}

impl Default for Manners {
    fn default() -> Self {
        Self {
            delay: None,
            timeout: 30.0,
            max_wait: 120.0,
            retries: 3,
            redirects: 10,
            max_bytes: 10_000_000,
            concurrency: 128,
            contact: None,
            allow_private: Vec::new(),
        }
    }
}

impl Manners {
    pub(crate) fn page_delay(&self) -> f64 {
        self.delay.unwrap_or(1.0)
    }

    pub(crate) fn resource_delay(&self) -> f64 {
        self.delay.unwrap_or(0.1)
    }
}

impl Plan {
    /// In words, what someone should know before they resume it.
    pub fn title(&self) -> String {
        match &self.manners.allow_private[..] {
            [] => self.sources_in_words(),
            hosts => format!("{}; allowing {}", self.sources_in_words(), hosts.join(", ")),
        }
    }

    fn sources_in_words(&self) -> String {
        let Sources { files, urls, sites, crawl, feeds, wayback, common_crawl, .. } = &self.sources;
        let files = Vec::from_iter(files.iter().map(|path| path.display().to_string()));
        let queries = Vec::from_iter(queries::lines(&self.search.queries).map(String::from));
        let sources = [
            ("links in", &files),
            ("addresses", urls),
            ("site", sites),
            ("crawl from", crawl),
            ("feed", feeds),
            ("seeds", &queries::terms(&self.search.seeds)),
            ("queries", &queries),
            ("Wayback captures of", wayback),
            ("Common Crawl captures of", common_crawl),
        ];
        let told = sources.into_iter().filter(|(_, values)| !values.is_empty());
        let told = told.map(|(kind, values)| match values.len() {
            0..=3 => format!("{kind} {}", values.join(", ")),
            count => format!("{kind} {} and {} more", values[..3].join(", "), count - 3),
        });
        told.collect::<Vec<_>>().join("; ")
    }

    /// Finds what is wrong before anything is fetched or stored.
    pub fn check(&self) -> Result<(), Error> {
        let Self { sources, search, archives, caps, manners } = self;
        let wrong = |message: String| Err(Error::Plan(message));
        if self.sources_in_words().is_empty() {
            return wrong("there is nothing to collect from; give at least one source".into());
        }
        let counts = [
            ("max-pages", caps.max_pages),
            ("sample", caps.sample),
            ("per-site", caps.per_site),
            ("per-host", caps.per_host),
            ("tuples", Some(search.tuples)),
            ("tuple-size", Some(search.tuple_size)),
            ("results", Some(search.results)),
            ("concurrency", Some(manners.concurrency)),
        ];
        if let Some((name, _)) = counts.iter().find(|(_, count)| *count == Some(0)) {
            return wrong(format!("{name} must be at least 1"));
        }
        let times = [
            ("delay", manners.page_delay()),
            ("timeout", manners.timeout),
            ("max-wait", manners.max_wait),
        ];
        if let Some((name, _)) = times.iter().find(|(_, time)| !(0.0..=DAY_SECONDS).contains(time))
        {
            return wrong(format!("{name} must be from 0 to {DAY_SECONDS} seconds"));
        }
        if manners.max_bytes as usize > goldsieve_core::limits::PAGE_BYTES {
            return wrong("max-bytes can't be above the limit of 32 MB for a page".into());
        }
        for date in [&archives.since, &archives.until].into_iter().flatten() {
            if !crate::sources::is_date(date) {
                return wrong(format!(
                    "`{date}` is not a date such as 2019, 2019-06 or 2019-06-30"
                ));
            }
        }
        if let Some(region) = &search.region
            && (region.len() != 2 || !region.bytes().all(|byte| byte.is_ascii_alphabetic()))
        {
            return wrong(format!("`{region}` is not a country code of two letters, such as BR"));
        }
        for domain in caps.within.iter().chain(&sources.wayback).chain(&sources.common_crawl) {
            if address::domain(domain).is_none() {
                return wrong(format!("`{domain}` is not a domain such as example.org"));
            }
        }
        if search.searxng.is_some() && search.region.is_some() && search.search_language.is_none() {
            return wrong("SearXNG takes a region only together with a language".into());
        }
        for url in sources.urls.iter().flat_map(|line| address::parse(line)) {
            given(url.as_str())?;
        }
        self.policy().map(drop)
    }

    /// The policy that allows what this plan names.
    pub(crate) fn policy(&self) -> Result<Policy, Error> {
        let Self { sources, search, archives, manners, .. } = self;
        let mut policy = Policy::allowing(&manners.allow_private).map_err(Error::Plan)?;
        let services =
            [&archives.wayback_url, &archives.common_crawl_url, &archives.common_crawl_data_url];
        let seeds = sources.sites.iter().chain(&sources.crawl).chain(&sources.feeds);
        for text in seeds.chain(services).chain(&search.searxng) {
            policy.name(&given(text)?);
        }
        Ok(policy)
    }

    pub(crate) fn most_pages(&self) -> Option<u32> {
        let is_open_ended = self.sources.follow || !self.sources.crawl.is_empty();
        self.caps.sample.or(self.caps.max_pages).or(is_open_ended.then_some(CRAWL_PAGES))
    }

    pub(crate) fn most_per_site(&self) -> u32 {
        let Sources { files, urls, follow, .. } = &self.sources;
        let is_list = !(*follow || files.is_empty() && urls.is_empty())
            && self.sources.sites.is_empty()
            && self.sources.crawl.is_empty();
        let usual = if is_list { u32::MAX } else { SITE_PAGES };
        self.caps.per_site.unwrap_or(usual.max(self.most_pages().unwrap_or(0)))
    }

    pub(crate) fn most_per_host(&self) -> u32 {
        self.caps.per_host.unwrap_or(self.most_per_site().saturating_mul(TRIES_PER_PAGE))
    }

    /// How many new addresses are worth listing from one sitemap index or archive.
    pub(crate) fn enough(&self) -> usize {
        let pages = self.most_pages().unwrap_or(u32::MAX).min(self.most_per_site());
        match self.caps.sample {
            Some(_) => usize::MAX,
            None => pages.max(SITE_PAGES).saturating_mul(TRIES_PER_PAGE) as usize,
        }
    }
}

/// An address that the user typed.
pub(crate) fn given(text: &str) -> Result<Url, Error> {
    let url = address::typed(text).map_err(|why| Error::Plan(format!("`{text}`: {why}")))?;
    match url.username().is_empty() && url.password().is_none() {
        true => Ok(url),
        false => Err(Error::Plan(format!(
            "the address of {} holds a login, which would be stored in the project; leave it out",
            address::host(&url)
        ))),
    }
}
