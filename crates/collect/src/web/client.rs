//! One HTTP exchange, within the address policy and the caps on time and size.

use std::cell::RefCell;
use std::error::Error as _;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use hyper_util::client::proxy::matcher::Matcher;
use reqwest::dns::{Name, Resolve, Resolving};
use reqwest::header::{self, HeaderMap, HeaderValue};
use url::Url;

use super::response::{Response, may_be_page, too_large};
use super::{Purpose, Request};
use crate::policy::{Policy, Verdict};
use crate::{Error, Failure, Manners, Outcome, address};

/// The name that robots.txt knows us by.
pub const AGENT: &str = "Goldsieve";
/// Enough of an error page or a redirect for its message.
const ERROR_BYTES: usize = 64 << 10;
/// A broad crawl would run out of sockets if it kept them longer.
const IDLE: Duration = Duration::from_secs(3);
/// Indexes and search engines take longer to answer than pages do.
const SERVICE_PATIENCE: f64 = 4.0;

pub struct Client {
    pub policy: RefCell<Policy>,
    /// For hosts that the policy has allowed.
    open: reqwest::Client,
    /// It connects only to addresses that the policy allows, whatever a name's server says next.
    guarded: reqwest::Client,
    guard: Guard,
    proxies: Matcher,
    pub headers: HeaderMap,
    timeout: f64,
}

#[derive(Clone)]
struct Guard(Arc<Policy>);

#[derive(Debug, thiserror::Error)]
#[error("{0} is a private address that you didn't name; allow-private lets links lead there")]
struct Private(String);

type Trouble = Box<dyn std::error::Error + Send + Sync>;

impl Guard {
    async fn addresses(&self, name: &str) -> Result<Vec<SocketAddr>, Trouble> {
        let mut found = Vec::from_iter(tokio::net::lookup_host((name, 0)).await?);
        found.retain(|address| self.0.allows(address.ip()));
        if found.is_empty() { Err(Private(name.into()).into()) } else { Ok(found) }
    }
}

impl Resolve for Guard {
    fn resolve(&self, name: Name) -> Resolving {
        let guard = self.clone();
        Box::pin(
            async move { Ok(Box::new(guard.addresses(name.as_str()).await?.into_iter()) as _) },
        )
    }
}

impl Client {
    pub fn new(manners: &Manners, policy: Policy) -> Result<Self, Error> {
        // It fails only if a provider is installed already.
        #[allow(deprecated, reason = "ring builds quickly, and needs only a C compiler")]
        let _ = rustls::crypto::ring::default_provider().install_default();
        let contact = manners.contact.iter().map(|contact| format!("; {contact}"));
        let agent = format!(
            "{AGENT}/{} (collects pages for text corpora{})",
            env!("CARGO_PKG_VERSION"),
            String::from_iter(contact)
        );
        let agent = HeaderValue::from_str(&agent)
            .map_err(|_| Error::Plan("the contact must be one line of text".into()))?;
        let guard = Guard(Arc::new(policy.for_addresses()));
        let builder = || {
            let plain = reqwest::Client::builder().redirect(reqwest::redirect::Policy::none());
            plain
                .pool_idle_timeout(IDLE)
                .pool_max_idle_per_host(1)
                .http1_title_case_headers()
                .http1_allow_obsolete_multiline_headers_in_responses(true)
                .http1_ignore_invalid_headers_in_responses(true)
        };
        let broken = |error| Error::Network(root_cause(&error).to_string());
        Ok(Self {
            open: builder().build().map_err(broken)?,
            guarded: builder().no_proxy().dns_resolver(guard.clone()).build().map_err(broken)?,
            guard,
            proxies: Matcher::from_env(),
            policy: RefCell::new(policy),
            headers: HeaderMap::from_iter([
                (header::USER_AGENT, agent),
                (header::ACCEPT, HeaderValue::from_static("*/*")),
                (header::ACCEPT_ENCODING, HeaderValue::from_static("gzip, br, zstd")),
            ]),
            timeout: manners.timeout,
        })
    }

    async fn client_for(&self, url: &Url) -> Result<&reqwest::Client, Failure> {
        let verdict = self.policy.borrow().verdict(url);
        let refused = |why: &dyn std::fmt::Display| Err(Failure::new(Outcome::Forbidden, why));
        let is_proxied =
            || url.as_str().parse().is_ok_and(|uri| self.proxies.intercept(&uri).is_some());
        match verdict {
            Verdict::Allowed => Ok(&self.open),
            Verdict::Refused => refused(&Private(address::host(url).into())),
            // The proxy looks the name up, and behind one we may be unable to.
            Verdict::DependsOnAddress if is_proxied() => {
                match self.guard.addresses(url.host_str().unwrap_or_default()).await {
                    Err(error) if error.is::<Private>() => refused(&error),
                    _ => Ok(&self.open),
                }
            }
            Verdict::DependsOnAddress => Ok(&self.guarded),
        }
    }

    pub async fn exchange(
        &self,
        url: &Url,
        request: &Request,
        headers: Option<&HeaderMap>,
    ) -> Result<Response, Failure> {
        let seconds = match request.purpose {
            Purpose::Service => self.timeout * SERVICE_PATIENCE,
            _ => self.timeout,
        };
        let exchange = async {
            let client = self.client_for(url).await?;
            let send = || {
                client
                    .get(url.clone())
                    .headers(self.headers.clone())
                    .headers(headers.cloned().unwrap_or_default())
                    .send()
            };
            let incoming = match send().await {
                // A server may close an idle connection just as the request goes out on it.
                Err(error) if !error.is_connect() => send().await,
                incoming => incoming,
            };
            receive(url, incoming.map_err(explain)?, request).await
        };
        let late = || Failure::dead(format!("it timed out after {seconds} s"));
        tokio::time::timeout(Duration::from_secs_f64(seconds), exchange)
            .await
            .map_err(|_| late())?
    }
}

async fn receive(
    url: &Url,
    mut incoming: reqwest::Response,
    request: &Request,
) -> Result<Response, Failure> {
    let declared = incoming.content_length().unwrap_or(0);
    let mut response = Response::new(url.clone(), incoming.status(), incoming.headers().clone());
    let is_wanted = response.status.is_success();
    let may_cut = !is_wanted || request.purpose == Purpose::Robots;
    let limit = if is_wanted { request.limit } else { ERROR_BYTES };
    if is_wanted && request.purpose == Purpose::Page {
        may_be_page(&response.content_type())?;
    }
    if !may_cut && declared > limit as u64 {
        return Err(too_large(limit));
    }
    loop {
        match incoming.chunk().await {
            Ok(None) => return Ok(response),
            Ok(Some(chunk)) if response.sent.len() + chunk.len() <= limit => {
                response.sent.extend_from_slice(&chunk);
            }
            Ok(Some(_)) if !may_cut => return Err(too_large(limit)),
            Err(error) if is_wanted => {
                return Err(Failure::failed(format!(
                    "the response broke off: {}",
                    root_cause(&error)
                )));
            }
            rest => {
                let room = limit - response.sent.len();
                response.sent.extend(rest.into_iter().flatten().flatten().take(room));
                return Ok(Response { is_cut: true, ..response });
            }
        }
    }
}

fn root_cause(error: &reqwest::Error) -> &(dyn std::error::Error + 'static) {
    std::iter::successors(error.source(), |&cause| cause.source()).last().unwrap_or(error)
}

fn explain(error: reqwest::Error) -> Failure {
    let error = error.without_url();
    match root_cause(&error) {
        cause if cause.is::<Private>() => Failure::new(Outcome::Forbidden, cause),
        cause if error.is_connect() => Failure::dead(format!("could not connect: {cause}")),
        cause => Failure::dead(format!("the request failed: {cause}")),
    }
}
