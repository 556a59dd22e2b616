//! One address, from the request to its outcome.

use std::sync::Arc;

use chrono::SecondsFormat;
use goldsieve_core::{Page, tokens};
use goldsieve_formats::pages::{charset, looks_like_html, not_text};
use url::Url;

use crate::frontier::Lead;
use crate::links::Links;
use crate::web::{Purpose, Request, Response, may_be_page};
use crate::{Collector, Event, Failure, Finding, Kept, Outcome, PageFilter, Via, address};

/// What the links of a rejected page get of its cash, so that a crawl drifts to what is wanted.
const REJECTED_SHARE: f32 = 0.1;
/// A page with a `meta` refresh and fewer words than this is only a redirect.
const STUB_WORDS: usize = 50;
/// Far more than a snapshot takes, even where most of them repeat.
const MOST_REFERENCES: usize = 10_000;

/// Many may wait for the fetching thread, so the body isn't among what it holds.
struct Read<P> {
    date: String,
    headers: String,
    links: Links,
    /// The addresses of its style sheets and images.
    references: Vec<Url>,
    verdict: Result<P, Failure>,
}

pub(crate) fn site(url: &Url) -> String {
    goldsieve_core::page::site(url.as_str()).unwrap_or_default()
}

impl<F: PageFilter> Collector<'_, F> {
    pub(crate) async fn visit(&self, lead: &Lead) -> Event<F::Kept> {
        let mut reached = None;
        let (outcome, reason, kept) = match self.page(lead, &mut reached).await {
            Ok((kept, remark)) => (Outcome::Kept, remark, Some(Box::new(kept))),
            Err(failure) => (failure.outcome, failure.reason, None),
        };
        let final_url = reached.map(String::from).filter(|url| *url != lead.url);
        Event::Settled { number: lead.number, outcome, reason, final_url, kept }
    }

    async fn page(
        &self,
        lead: &Lead,
        reached: &mut Option<Url>,
    ) -> Result<(Kept<F::Kept>, String), Failure> {
        let url = address::parse(&lead.url).map_err(Failure::failed)?;
        // A seed is read afresh in every round, since that is where new links appear.
        if lead.depth > 0 {
            self.unless_held(lead, &url).await?;
        }
        self.claim(&url)?;
        self.check_site(&url)?;
        self.count_visit(lead)?;

        let (response, finding, mut remarks) = self.fetch(lead, &url).await?;
        let url = reached.insert(address::normalise(response.url.clone()));
        let is_site_seed = lead.finding.via == Via::Site && lead.depth == 0;
        if is_site_seed {
            self.tally.borrow_mut().folders.push(address::folder(url));
        }
        let (filter, limit) = (self.filter.clone(), self.plan.manners.max_bytes as usize);
        let wants = (self.links_via(lead.finding.via).is_some(), self.plan.caps.snapshot_bytes > 0);
        let Read { date, headers, links, references, verdict } =
            in_pool(move || read(response, limit, &*filter, wants)).await??;
        if let Some(target) = links.refresh.filter(|target| target != url) {
            let reason = format!("it sends its reader on to {target}");
            if lead.depth < self.plan.caps.depth {
                self.offer(target, &finding_after(lead), lead.depth + 1, lead.cash);
            }
            return Err(Failure::new(Outcome::Skipped, reason));
        }
        if is_site_seed {
            self.read_site_feeds(links.feeds).await;
        }

        let held = self.filter.held(address::identity(url));
        let is_held = held.is_some();
        let verdict = held.map_or(verdict, |reason| Err(Failure::new(Outcome::Duplicate, reason)));
        let verdict = verdict.and_then(|page| {
            self.check_site(url)?;
            self.filter.admit(&page)?;
            *self.tally.borrow_mut().kept_by_site.entry(site(url)).or_default() += 1;
            Ok(page)
        });
        let share = match verdict.as_ref().map_err(|failure| failure.outcome) {
            // A copy's links were followed from the original, and copies are how traps grow.
            Err(Outcome::Duplicate) if !is_held && lead.depth > 0 => None,
            Ok(_) | Err(Outcome::Duplicate) => Some(1.0),
            Err(_) => Some(REJECTED_SHARE),
        };
        if let Some(share) = share {
            remarks.extend(self.follow(lead, url, links.pages, share));
        }
        let page = verdict?;
        let (resources, gaps) = self.snapshot(references, &finding).await;
        remarks.extend(gaps);

        Ok((Kept { page, finding, date, headers, resources }, remarks.join("; ")))
    }

    /// Fails if the project has the page, after following the links of the project's copy.
    async fn unless_held(&self, lead: &Lead, url: &Url) -> Result<(), Failure> {
        let identity = address::identity(url);
        let Some(reason) = self.filter.held(identity) else { return Ok(()) };
        let filter = self.filter.clone();
        let links = in_pool(move || {
            let (url, html) = filter.held_page(identity)?;
            Some(Links::of(&html, &Url::parse(&url).ok()?).pages)
        });
        self.follow(lead, url, links.await?.unwrap_or_default(), 1.0);
        Err(Failure::new(Outcome::Duplicate, reason))
    }

    fn claim(&self, url: &Url) -> Result<(), Failure> {
        match self.tally.borrow_mut().fetched.insert(address::identity(url)) {
            true => Ok(()),
            false => Err(Failure::new(Outcome::Duplicate, "that address was fetched already")),
        }
    }

    fn check_site(&self, url: &Url) -> Result<(), Failure> {
        let (site, most) = (site(url), self.plan.most_per_site());
        match self.tally.borrow().kept_by_site.get(&site).is_some_and(|kept| *kept >= most) {
            true => Err(Failure::new(
                Outcome::Skipped,
                format!("{site} has reached the cap of {most} for a site"),
            )),
            false => Ok(()),
        }
    }

    fn count_visit(&self, lead: &Lead) -> Result<(), Failure> {
        let mut tally = self.tally.borrow_mut();
        let visits = tally.visits_by_host.entry(lead.host().to_owned()).or_default();
        // A list's short links all have one host, and their pages don't.
        let is_listed = matches!(lead.finding.via, Via::List | Via::Text);
        let most = if is_listed {
            self.plan.caps.per_host.unwrap_or(u32::MAX)
        } else {
            self.plan.most_per_host()
        };
        if *visits >= most {
            let reason = format!("{} has reached the cap of {most} for a host", lead.host());
            return Err(Failure::new(Outcome::Skipped, reason));
        }
        *visits += 1;
        Ok(())
    }

    /// The page from the web or from an archive, how it was found in the end, and what to say.
    async fn fetch(
        &self,
        lead: &Lead,
        url: &Url,
    ) -> Result<(Response, Arc<Finding>, Vec<String>), Failure> {
        let response = match (&lead.finding.capture, lead.finding.via) {
            (Some(capture), Via::CommonCrawl) => self.crawled_page(url, capture).await,
            (Some(time), _) => self.wayback_page(url, time).await,
            (None, _) => self.live_page(lead, url).await,
        };
        match response {
            Err(failure)
                if failure.is_dead
                    && self.plan.archives.wayback_fallback
                    && lead.finding.capture.is_none() =>
            {
                let rescue = async {
                    let time = self.last_capture(url).await?;
                    Ok((self.wayback_page(url, &time).await?, time))
                };
                let (response, time) = rescue.await.map_err(|second: Failure| {
                    failure
                        .clone()
                        .told(|first| format!("{first}; at the Wayback Machine: {}", second.reason))
                })?;
                let (via, from) = (lead.finding.via, lead.finding.from.clone());
                let remark = format!("from the Wayback Machine, as {}", failure.reason);
                Ok((response, Arc::new(Finding { via, from, capture: Some(time) }), vec![remark]))
            }
            response => Ok((response?, lead.finding.clone(), Vec::new())),
        }
    }

    async fn live_page(&self, lead: &Lead, url: &Url) -> Result<Response, Failure> {
        let manners = &self.plan.manners;
        let request = Request::new(Purpose::Page, manners.max_bytes as usize, manners.page_delay());
        let is_seed = lead.depth == 0 && matches!(lead.finding.via, Via::Site | Via::Crawl);
        let mut own = vec![address::identity(url)];
        let may_go = |next: &Url| {
            let next = address::normalise(next.clone());
            let identity = address::identity(&next);
            if own.contains(&identity) {
                return Ok(());
            }
            let obstacle = self.out_of_bounds(&next, lead.finding.via).filter(|_| !is_seed);
            if let Some(reason) = obstacle.or(address::is_login(&next).then_some("a login page")) {
                return Err(Failure::new(Outcome::Skipped, reason));
            }
            if let Some(reason) = self.filter.held(identity).filter(|_| !is_seed) {
                // A crawl goes on through the project's copy.
                if self.links_via(lead.finding.via).is_some() {
                    self.offer(next, &finding_after(lead), lead.depth.max(1), lead.cash);
                }
                return Err(Failure::new(Outcome::Duplicate, reason));
            }
            own.push(identity);
            self.claim(&next)
        };
        self.web.get_through(url, &request, may_go).await?.successful()
    }

    /// Shares the page's cash among its links, as OPIC does. Returns a remark if they are too deep.
    fn follow(&self, lead: &Lead, url: &Url, links: Vec<Box<str>>, share: f32) -> Option<String> {
        let finding = Finding::new(self.links_via(lead.finding.via)?, url.as_str());
        if lead.depth >= self.plan.caps.depth && !links.is_empty() {
            return Some(format!("its links lie past the depth of {}", self.plan.caps.depth));
        }
        let cash = lead.cash * share / links.len() as f32;
        for link in links.iter().flat_map(|link| Url::parse(link)) {
            self.offer(link, &finding, lead.depth + 1, cash);
        }
        None
    }
}

/// How an address counts that stands in for this lead's.
fn finding_after(lead: &Lead) -> Arc<Finding> {
    Finding::new(lead.finding.via, &lead.finding.from)
}

/// Runs work that needs the processor off the thread that does the fetching.
async fn in_pool<T: Send + 'static>(
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T, Failure> {
    let (sender, receiver) = tokio::sync::oneshot::channel();
    rayon::spawn(move || {
        // A panic costs one page. Nobody listens once the collection has been stopped.
        if let Ok(value) = std::panic::catch_unwind(std::panic::AssertUnwindSafe(work)) {
            let _ = sender.send(value);
        }
    });
    receiver.await.map_err(|_| Failure::failed("Goldsieve failed while reading it"))
}

fn read<F: PageFilter>(
    response: Response,
    limit: usize,
    filter: &F,
    (wants_links, wants_references): (bool, bool),
) -> Result<Read<F::Kept>, Failure> {
    // Challenges to robots come as 202, and parts of a page as 206.
    if !matches!(response.status.as_u16(), 200 | 203) {
        return Err(Failure::failed(format!("the server answered {}", response.status)));
    }
    let content_type = response.content_type();
    may_be_page(&content_type)?;
    let body = response.body(limit)?;
    if let Some(cause) = not_text(&body) {
        return Err(Failure::new(Outcome::Skipped, format!("{cause}, not an HTML page")));
    }
    if !content_type.contains("html") && !looks_like_html(&body) {
        return Err(Failure::new(Outcome::Skipped, "it is plain text, not an HTML page"));
    }
    let url = address::normalise(response.url.clone());
    let page = Page::read(&body, charset(&content_type).as_deref(), Some(url.as_str()));
    let page = page.map_err(Failure::failed)?;
    let is_stub = tokens::spans(page.source.text()).nth(STUB_WORDS).is_none();
    let mut links = if wants_links || is_stub {
        Links::of(&page.html, &response.url)
    } else {
        Links::default()
    };
    links.refresh.take_if(|_| !is_stub);
    let base = page.base.as_deref().unwrap_or(url.as_str());
    let references =
        page.view.references().take(if wants_references { MOST_REFERENCES } else { 0 });
    let references =
        references.filter_map(|one| goldsieve_core::page::resolve(Some(base), &one)).collect();
    let date = response.date.to_rfc3339_opts(SecondsFormat::Secs, true);
    let headers = String::from_utf8_lossy(response.head(false).trim_ascii_end()).replace('\r', "");
    Ok(Read { verdict: filter.examine(&page, &body), date, headers, links, references })
}
