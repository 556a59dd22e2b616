//! One round of collecting: the sources first, then the frontier until it or a cap runs out.

use std::cell::{Cell, RefCell};
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use foldhash::{HashMap, HashSet};
use futures_util::StreamExt;
use futures_util::future::{Either, select};
use futures_util::stream::FuturesUnordered;
use goldsieve_core::Page;
use url::Url;

use crate::address::{self, Identity};
use crate::frontier::{Frontier, Lead, Waiting};
use crate::snapshot::Snapshots;
use crate::sources::search::Engine;
use crate::web::Web;
use crate::{Brave, Entry, Error, Event, Failure, Finding, Outcome, Plan, Via, WarcFile};

const LOOK_FOR_STOP_EVERY: Duration = Duration::from_millis(50);
const EVENTS_PER_REPORT: usize = 1024;

/// Decides which pages to keep.
pub trait PageFilter: Send + Sync + 'static {
    /// A page in the form that the caller keeps.
    type Kept: Send + 'static;

    /// Why this address needs no fetching, if an earlier round or an import had it.
    fn held(&self, address: Identity) -> Option<String>;
    /// The address and the HTML of a held page, so that a crawl can pass through it.
    fn held_page(&self, address: Identity) -> Option<(String, String)>;
    /// Judges a page by itself. Several threads call it.
    fn examine(&self, page: &Page, original: &[u8]) -> Result<Self::Kept, Failure>;
    /// Judges it against the pages before it, and counts it if it passes.
    fn admit(&self, page: &Self::Kept) -> Result<(), Failure>;
    /// Whether no page could be admitted any more.
    fn is_full(&self) -> bool;
}

pub struct Setup<'a, F: PageFilter> {
    pub plan: &'a Plan,
    pub queries: &'a [String],
    pub brave: &'a Brave,
    pub filter: F,
    /// Only list the addresses.
    pub is_dry: bool,
    pub report: &'a dyn Fn(Vec<Event<F::Kept>>),
    pub is_stopped: &'a dyn Fn() -> bool,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Ending {
    Finished,
    Stopped,
    /// A service could not be used, for this reason. Resuming asks it again.
    Incomplete(String),
}

pub struct Collector<'a, F: PageFilter> {
    pub(crate) plan: &'a Plan,
    pub(crate) queries: &'a [String],
    pub(crate) engine: Option<Engine>,
    pub(crate) filter: Arc<F>,
    pub(crate) web: Web,
    pub(crate) snapshots: Snapshots,
    pub(crate) within: Vec<String>,
    pub(crate) tally: RefCell<Tally>,
    frontier: RefCell<Frontier>,
    next_number: Cell<u32>,
    unreported: RefCell<Vec<Event<F::Kept>>>,
    is_dry: bool,
    report: &'a dyn Fn(Vec<Event<F::Kept>>),
    is_stopped: &'a dyn Fn() -> bool,
}

/// What this round has done so far.
#[derive(Default)]
pub(crate) struct Tally {
    pub kept: u32,
    pub kept_by_site: HashMap<String, u32>,
    pub visits_by_host: HashMap<String, u32>,
    /// Addresses that were asked for, also at the end of a redirect.
    pub fetched: HashSet<Identity>,
    /// Where a site's crawl may go, as [`address::folder`] writes it.
    pub folders: Vec<String>,
    /// The sources that have been read.
    pub listed: HashSet<String>,
    pub service_failure: Option<String>,
}

impl<'a, F: PageFilter> Collector<'a, F> {
    pub fn new(setup: Setup<'a, F>) -> Result<Self, Error> {
        let Setup { plan, queries, brave, filter, is_dry, report, is_stopped } = setup;
        plan.check()?;
        let mut policy = plan.policy()?;
        let engine = Engine::choose(&plan.search, brave)?;
        if engine.is_none() && !queries.is_empty() && !is_dry {
            return Err(Error::Plan(
                "searching needs the address of a SearXNG instance, or a Brave API key, which BRAVE_API_KEY may hold".into(),
            ));
        }
        engine.iter().for_each(|engine| policy.name(&engine.url));
        let sites = plan.sources.sites.iter().flat_map(|site| address::typed(site));
        let folders = sites.map(|site| address::folder(&site)).collect();
        Ok(Self {
            web: Web::new(&plan.manners, policy)?,
            snapshots: Snapshots::default(),
            within: plan.caps.within.iter().filter_map(|text| address::domain(text)).collect(),
            tally: RefCell::new(Tally { folders, ..Tally::default() }),
            frontier: RefCell::new(Frontier::new(&plan.caps)),
            next_number: Cell::new(0),
            unreported: RefCell::default(),
            filter: Arc::new(filter),
            plan,
            queries,
            engine,
            is_dry,
            report,
            is_stopped,
        })
    }

    /// Takes up an entry from the log of this round's earlier start.
    pub fn restore(&mut self, entry: Entry, final_url: Option<&str>) {
        let Entry { number, url, finding, depth, cash, outcome, .. } = entry;
        self.next_number.set(self.next_number.get().max(number.saturating_add(1)));
        let (tally, frontier) = (self.tally.get_mut(), self.frontier.get_mut());
        if finding.via == Via::Source {
            tally.listed.extend((outcome == Outcome::Listed).then_some(url));
            return;
        }
        let Ok(parsed) = address::parse(&url) else { return };
        let identity = address::identity(&parsed);
        if finding.via == Via::List && depth == 0 {
            self.web.name(&parsed);
        }
        if outcome == Outcome::Queued {
            return frontier
                .add(identity, Lead { number, url: parsed.as_str().into(), finding, depth, cash });
        }
        frontier.pass_over(identity);
        if matches!(outcome, Outcome::Kept | Outcome::Filtered | Outcome::Failed) {
            *tally.visits_by_host.entry(address::host(&parsed).into()).or_default() += 1;
        }
        let reached = final_url.and_then(|url| address::parse(url).ok()).unwrap_or(parsed);
        if matches!(outcome, Outcome::Kept | Outcome::Filtered) {
            tally.fetched.extend([identity, address::identity(&reached)]);
        }
        if finding.via == Via::Site && depth == 0 {
            tally.folders.push(address::folder(&reached));
        }
        if outcome == Outcome::Kept {
            tally.kept += 1;
            *tally.kept_by_site.entry(crate::visit::site(&reached)).or_default() += 1;
        }
    }

    pub fn run(mut self, warc: Option<WarcFile>) -> Result<Ending, Error> {
        self.web.warc = warc;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        let runtime = runtime.map_err(|error| Error::Network(error.to_string()))?;
        let check_warc = || self.web.warc.iter().try_for_each(WarcFile::check);
        let work = async {
            self.read_sources().await;
            if !self.is_dry {
                self.visit_all().await;
            }
        };
        let watch = async {
            while !(self.is_stopped)() {
                check_warc()?;
                self.flush();
                tokio::time::sleep(LOOK_FOR_STOP_EVERY).await;
            }
            Ok(Ending::Stopped)
        };
        let ending = runtime.block_on(async {
            match select(pin!(watch), pin!(work)).await {
                Either::Left((ending, _)) => ending,
                Either::Right(_) => check_warc().map(|()| {
                    self.tally.take().service_failure.map_or(Ending::Finished, Ending::Incomplete)
                }),
            }
        });
        // A name that is still being looked up must not hold up the end.
        runtime.shutdown_background();
        self.flush();
        ending
    }

    async fn visit_all(&self) {
        let left =
            || self.plan.most_pages().map(|most| most.saturating_sub(self.tally.borrow().kept));
        self.tell(Event::Fetching { most: left() });
        let mut visits = FuturesUnordered::new();
        loop {
            // Every visit under way may yet give a page, so no more are started than could be kept.
            let wanted =
                |under_way| (left().unwrap_or(u32::MAX) as usize).saturating_sub(under_way);
            while visits.len() < self.plan.manners.concurrency as usize
                && wanted(visits.len()) > 0
                && !self.filter.is_full()
            {
                let Some(lead) = self.frontier.borrow_mut().take(wanted(visits.len())) else {
                    break;
                };
                visits.push(async move { (self.visit(&lead).await, lead) });
            }
            let Some((settled, lead)) = visits.next().await else { return };
            let is_kept = matches!(settled, Event::Settled { kept: Some(_), .. });
            self.tally.borrow_mut().kept += u32::from(is_kept);
            self.frontier.borrow_mut().finish(&lead);
            self.tell(settled);
            // Addresses past a cap are settled without a wait, and must not starve the rest.
            tokio::task::consume_budget().await;
        }
    }

    /// Queues an address, or logs why not. Returns whether it is new and needs fetching.
    pub(crate) fn offer(&self, url: Url, finding: &Arc<Finding>, depth: u16, cash: f32) -> bool {
        let identity = address::identity(&url);
        let mut frontier = self.frontier.borrow_mut();
        if frontier.knows(identity) {
            if let Some(&Waiting { number, cash, depth, .. }) =
                frontier.raise(identity, cash, depth)
            {
                self.tell(Event::Raised { number, cash, depth });
            }
            return false;
        }
        let held = self.filter.held(identity);
        let is_new = held.is_none();
        let is_seed = depth == 0 && matches!(finding.via, Via::List | Via::Site | Via::Crawl);
        let is_way_on = self.links_via(finding.via).is_some() && !self.is_dry;
        let (outcome, reason) = match (self.obstacle(&url, finding.via).filter(|_| !is_seed), held)
        {
            (Some(reason), _) => (Outcome::Skipped, reason.into()),
            (_, Some(reason)) if !is_way_on => (Outcome::Duplicate, reason),
            _ => (Outcome::Queued, String::new()),
        };
        let (number, finding) = (self.number(), finding.clone());
        match outcome {
            Outcome::Queued => {
                let lead = Lead {
                    number,
                    url: url.as_str().into(),
                    finding: finding.clone(),
                    depth,
                    cash,
                };
                frontier.add(identity, lead);
            }
            _ => frontier.pass_over(identity),
        }
        self.tell(Event::Found(Entry {
            number,
            url: url.into(),
            finding,
            depth,
            cash,
            outcome,
            reason,
        }));
        is_new && outcome == Outcome::Queued
    }

    /// The same for what a source gave as an address.
    pub(crate) fn offer_text(&self, text: &str, finding: &Arc<Finding>, depth: u16) -> bool {
        match address::parse(text) {
            Ok(url) => {
                self.offer(address::normalise(url), finding, depth, 1.0 / f32::from(depth + 1))
            }
            Err(reason) => {
                self.note(text, finding.clone(), Failure::new(Outcome::Skipped, reason));
                false
            }
        }
    }

    fn obstacle(&self, url: &Url, via: Via) -> Option<&'static str> {
        self.out_of_bounds(url, via).or_else(|| address::trap(url))
    }

    pub(crate) fn out_of_bounds(&self, url: &Url, via: Via) -> Option<&'static str> {
        let is_in_site = || {
            let folder = address::folder(url);
            self.tally.borrow().folders.iter().any(|site| folder.starts_with(site))
        };
        if via == Via::Site && !is_in_site() {
            Some("it is outside the site")
        } else if !self.within.is_empty()
            && !self.within.iter().any(|one| address::is_within(url, one))
        {
            Some("it is outside the domains that were asked for")
        } else {
            None
        }
    }

    /// What the links of a page from this source count as, if they are followed.
    pub(crate) fn links_via(&self, via: Via) -> Option<Via> {
        match via {
            Via::Crawl => Some(Via::Crawl),
            _ if self.plan.sources.follow => Some(Via::Crawl),
            Via::Site => Some(Via::Site),
            _ => None,
        }
    }

    /// Logs something that is never queued.
    pub(crate) fn note(&self, name: &str, finding: Arc<Finding>, fate: Failure) {
        let Failure { outcome, reason, .. } = fate;
        let (number, url) = (self.number(), name.into());
        self.tell(Event::Found(Entry {
            number,
            url,
            finding,
            depth: 0,
            cash: 0.0,
            outcome,
            reason,
        }));
    }

    fn number(&self) -> u32 {
        self.next_number.replace(self.next_number.get().wrapping_add(1))
    }

    fn tell(&self, event: Event<F::Kept>) {
        self.unreported.borrow_mut().push(event);
        if self.unreported.borrow().len() >= EVENTS_PER_REPORT {
            self.flush();
        }
    }

    fn flush(&self) {
        let events = self.unreported.take();
        if !events.is_empty() {
            (self.report)(events);
        }
    }
}
