//! What is known about a host: its robots.txt, and when it may be asked again.

use std::cell::Cell;
use std::time::Duration;

use chrono::{DateTime, Utc};
use reqwest::header;
use texting_robots::Robot;
use tokio::sync::{Mutex, MutexGuard, OnceCell};
use tokio::time::Instant;

use super::Response;
use crate::Failure;

/// RFC 9309 lets robots.txt be used for a day.
const LIFETIME: Duration = Duration::from_secs(24 * 60 * 60);
const FORGETTABLE_AFTER: Duration = Duration::from_secs(600);

/// `None` allows all, and a failure forbids all.
pub type Robots = Result<Option<Robot>, Failure>;

pub struct Host {
    /// For http and for https.
    pub robots: [OnceCell<Robots>; 2],
    pub crawl_delay: Cell<f64>,
    turn: Mutex<()>,
    met: Instant,
    last_answer: Cell<Option<Instant>>,
    paused_until: Cell<Instant>,
}

/// The right to send one request. The next delay counts from when it is dropped.
pub struct Turn<'a> {
    host: &'a Host,
    _exclusive: MutexGuard<'a, ()>,
}

impl Host {
    pub fn new() -> Self {
        Self {
            robots: Default::default(),
            crawl_delay: Cell::new(0.0),
            turn: Mutex::new(()),
            met: Instant::now(),
            last_answer: Cell::new(None),
            paused_until: Cell::new(Instant::now()),
        }
    }

    pub fn is_outdated(&self) -> bool {
        self.met.elapsed() > LIFETIME
    }

    pub fn is_forgettable(&self) -> bool {
        let busy_until = self.last_answer.get().max(Some(self.paused_until.get()));
        busy_until.is_none_or(|time| time.elapsed() > FORGETTABLE_AFTER)
    }

    /// Waits for `delay`, and for what the host asks if that is at most `most_wait`.
    pub async fn turn(&self, delay: f64, most_wait: f64) -> Result<Turn<'_>, Failure> {
        let exclusive = self.turn.lock().await;
        let after = |seconds| self.last_answer.get().map(|last| last + duration(seconds));
        let asked = after(self.crawl_delay.get()).unwrap_or(self.met).max(self.paused_until.get());
        let wait = asked.saturating_duration_since(Instant::now()).as_secs_f64();
        if wait > most_wait {
            return Err(Failure::failed(format!(
                "the host asks for a wait of {} s, and max-wait is {most_wait} s",
                wait.ceil()
            )));
        }
        let due = after(delay).unwrap_or(asked).max(asked);
        if due > Instant::now() {
            tokio::time::sleep_until(due).await;
        }
        Ok(Turn { host: self, _exclusive: exclusive })
    }
}

impl Turn<'_> {
    pub fn pause(&self, seconds: f64) {
        self.host.paused_until.set(Instant::now() + duration(seconds));
    }
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        self.host.last_answer.set(Some(Instant::now()));
    }
}

/// Servers can name any number, and a clock can't hold them all.
fn duration(seconds: f64) -> Duration {
    Duration::try_from_secs_f64(seconds.clamp(0.0, 1e8)).unwrap_or_default()
}

/// The seconds that `Retry-After` asks for, as a number or as a date.
pub fn retry_after(response: &Response) -> Option<f64> {
    let value = response.header(header::RETRY_AFTER);
    let until = |date: DateTime<Utc>| (date - Utc::now()).as_seconds_f64();
    value.parse().ok().or_else(|| Some(until(DateTime::parse_from_rfc2822(&value).ok()?.to_utc())))
}

/// The seconds until a service's spent quotas renew. Brave lists a value for each of its windows,
/// and a limit of 0 there means none.
pub fn quota_wait(response: &Response) -> Option<f64> {
    let [limits, remaining, resets] = ["limit", "remaining", "reset"].map(|name| {
        let values = response.header(format!("x-ratelimit-{name}"));
        Vec::from_iter(values.split(',').map_while(|value| value.trim().parse::<f64>().ok()))
    });
    let is_spent = |at: usize| remaining.get(at) == Some(&0.0) && limits.get(at) != Some(&0.0);
    (0..resets.len()).filter(|at| is_spent(*at)).map(|at| resets[at]).reduce(f64::max)
}
