//! Fetching with manners: robots.txt, one request at a time to a host, delays, back-off, redirects.

mod client;
mod host;
mod response;

use std::cell::RefCell;
use std::rc::Rc;

use client::{AGENT, Client};
use foldhash::HashMap;
use host::{Host, Robots};
use reqwest::header::{self, HeaderMap};
pub use response::{Response, may_be_page};
use texting_robots::Robot;
use url::Url;

use crate::policy::Policy;
use crate::{Error, Failure, Manners, Outcome, WarcFile, address};

/// RFC 9309 asks for at least 500 KiB to be read, and five redirects to be followed.
const ROBOTS_BYTES: usize = 512 << 10;
const ROBOTS_REDIRECTS: u8 = 5;
/// What the sitemap protocol allows a file, and more than any service's reply.
pub const LISTING_BYTES: usize = 52 << 20;
const LEAST_BACK_OFF: f64 = 0.05;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    Page,
    /// A style sheet, an image, a feed or a sitemap.
    File,
    Robots,
    /// A call to an interface for programs. robots.txt doesn't govern it, and it isn't archived.
    Service,
}

pub struct Request {
    pub purpose: Purpose,
    /// The most bytes of body.
    pub limit: usize,
    pub delay: f64,
    /// They go to the first address's origin only.
    pub headers: HeaderMap,
}

impl Request {
    pub fn new(purpose: Purpose, limit: usize, delay: f64) -> Self {
        Self { purpose, limit, delay, headers: HeaderMap::new() }
    }
}

pub struct Web {
    client: Client,
    manners: Manners,
    hosts: RefCell<HashMap<String, Rc<Host>>>,
    pub warc: Option<WarcFile>,
}

impl Web {
    pub fn new(manners: &Manners, policy: Policy) -> Result<Self, Error> {
        let client = Client::new(manners, policy)?;
        Ok(Self { client, manners: manners.clone(), hosts: RefCell::default(), warc: None })
    }

    /// Notes that the user named this address.
    pub fn name(&self, url: &Url) {
        self.client.policy.borrow_mut().name(url);
    }

    pub fn service_request(&self) -> Request {
        Request::new(Purpose::Service, LISTING_BYTES, self.manners.page_delay())
    }

    /// The response at the end of the redirects, whatever its status.
    pub async fn get(&self, url: &Url, request: &Request) -> Result<Response, Failure> {
        self.get_through(url, request, |_| Ok(())).await
    }

    /// The same, where `may_go` is asked before each redirect.
    pub async fn get_through(
        &self,
        first: &Url,
        request: &Request,
        mut may_go: impl FnMut(&Url) -> Result<(), Failure>,
    ) -> Result<Response, Failure> {
        let most = match request.purpose {
            Purpose::Robots => self.manners.redirects.max(ROBOTS_REDIRECTS),
            _ => self.manners.redirects,
        };
        let (mut url, mut passed) = (first.clone(), Vec::new());
        loop {
            let is_redirected = !passed.is_empty();
            let located = |failure: Failure, url: &Url| match is_redirected {
                true => failure.told(|reason| format!("it redirects to {url}: {reason}")),
                false => failure,
            };
            if is_redirected {
                may_go(&url).map_err(|failure| located(failure, &url))?;
            }
            let headers = (url.origin() == first.origin()).then_some(&request.headers);
            let response = self.step(&url, request, headers).await;
            let response = response.map_err(|failure| located(failure, &url))?;
            let location = response.header(header::LOCATION);
            if !response.status.is_redirection() || location.is_empty() {
                return Ok(response);
            }
            let Some(mut next) = url.join(&location).ok().filter(address::is_web) else {
                return Err(Failure::failed(format!(
                    "it redirects to `{location}`, not to the web"
                )));
            };
            next.set_fragment(None);
            passed.push(std::mem::replace(&mut url, next));
            if passed.contains(&url) {
                return Err(Failure::failed(format!("its redirects loop at {url}")));
            }
            if passed.len() > most.into() {
                return Err(Failure::failed(format!("it redirects more than {most} times")));
            }
        }
    }

    /// One address, asked again while the host is busy.
    async fn step(
        &self,
        url: &Url,
        request: &Request,
        headers: Option<&HeaderMap>,
    ) -> Result<Response, Failure> {
        let host = self.host(url);
        if matches!(request.purpose, Purpose::Page | Purpose::File)
            && let Some(robot) = self.robots(&host, url).await.as_ref().map_err(Failure::clone)?
            && !robot.allowed(url.as_str())
        {
            return Err(Failure::new(Outcome::Forbidden, "robots.txt forbids it"));
        }
        let is_service = request.purpose == Purpose::Service;
        let (mut tries, mut refusal) = (0, None);
        loop {
            let turn = host.turn(request.delay, self.manners.max_wait).await;
            let turn = turn.map_err(|failure| match refusal {
                Some(status) => failure.told(|why| format!("the server answered {status}; {why}")),
                None => failure,
            })?;
            let response = self.client.exchange(url, request, headers).await?;
            let is_busy = matches!(response.status.as_u16(), 429 | 502..=504);
            let quota = host::quota_wait(&response).filter(|_| is_service);
            let back_off = request.delay.max(LEAST_BACK_OFF) * 2f64.powi(i32::from(tries) + 1);
            match is_busy {
                true => turn.pause(
                    host::retry_after(&response)
                        .or(quota)
                        .unwrap_or(back_off.min(self.manners.max_wait)),
                ),
                false => turn.pause(quota.unwrap_or(0.0)),
            }
            if !is_busy || tries == self.manners.retries {
                if let Some(warc) = self.warc.as_ref().filter(|_| !is_service) {
                    warc.record(&response, Some(&self.client.headers));
                }
                return Ok(response);
            }
            (tries, refusal) = (tries + 1, Some(response.status));
        }
    }

    /// The sitemaps that the robots.txt of this address's host names.
    pub async fn sitemaps(&self, url: &Url) -> Vec<Url> {
        let host = self.host(url);
        let robot = self.robots(&host, url).await.iter().flatten();
        robot.flat_map(|robot| &robot.sitemaps).filter_map(|text| url.join(text).ok()).collect()
    }

    fn host(&self, url: &Url) -> Rc<Host> {
        let mut hosts = self.hosts.borrow_mut();
        if let Some(host) = hosts.get(address::host(url)).filter(|host| !host.is_outdated()) {
            return host.clone();
        }
        if hosts.len() == hosts.capacity() {
            hosts.retain(|_, host| Rc::strong_count(host) > 1 || !host.is_forgettable());
        }
        let host = Rc::new(Host::new());
        hosts.insert(address::host(url).to_owned(), host.clone());
        host
    }

    async fn robots<'a>(&self, host: &'a Host, url: &Url) -> &'a Robots {
        let read = || async {
            let robots = Box::pin(self.read_robots(url)).await;
            let delay = robots.iter().flatten().find_map(|robot| robot.delay);
            host.crawl_delay.set(host.crawl_delay.get().max(delay.unwrap_or(0.0).into()));
            robots
        };
        host.robots[usize::from(url.scheme() == "https")].get_or_init(read).await
    }

    async fn read_robots(&self, url: &Url) -> Robots {
        let unread = |failure: Failure| {
            failure.told(|why| format!("robots.txt can't be read, which forbids all: {why}"))
        };
        let place = url.join("/robots.txt").map_err(Failure::failed)?;
        let request = Request::new(Purpose::Robots, ROBOTS_BYTES, self.manners.page_delay());
        let response = match self.get(&place, &request).await {
            // The address policy's refusal says all there is to say.
            Err(failure) if failure.outcome == Outcome::Forbidden => return Err(failure),
            response => response.map_err(unread)?,
        };
        if matches!(response.status.as_u16(), 300..=499) && response.status != 429 {
            return Ok(None);
        }
        let rules = response.successful().and_then(|response| response.body(LISTING_BYTES));
        let rules = rules.map_err(|why| unread(Failure { outcome: Outcome::Forbidden, ..why }))?;
        let robot = Robot::new(AGENT, &rules[..rules.len().min(ROBOTS_BYTES)]);
        robot.map(Some).map_err(|error| unread(Failure::failed(error)))
    }
}
