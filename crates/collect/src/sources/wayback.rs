//! The Wayback Machine: its CDX index, and captures as their original bytes.

use std::sync::Arc;

use url::Url;

use super::{Haul, archive_scope, capture_date, endpoint, not_json};
use crate::web::{LISTING_BYTES, Request, Response};
use crate::{Collector, Failure, Finding, PageFilter, Via, address};

/// The index allows about 24 requests a minute, so it gets this many times the usual delay.
const INDEX_DELAYS: f64 = 2.5;
const ROWS_PER_REQUEST: &str = "5000";

#[derive(Default)]
struct Captures {
    /// A timestamp and an address.
    rows: Vec<(String, String)>,
    resume_key: Option<String>,
}

impl<F: PageFilter> Collector<'_, F> {
    pub(super) async fn list_wayback(&self, domain: &str) -> Result<Haul, Failure> {
        let mut first = self.index_query()?;
        let paging =
            [("collapse", "urlkey"), ("limit", ROWS_PER_REQUEST), ("showResumeKey", "true")];
        first.query_pairs_mut().extend_pairs(archive_scope(domain)?).extend_pairs(paging);
        let (mut haul, mut url) = (Haul::default(), first.clone());
        loop {
            let Captures { rows, resume_key } = self.captures(&url).await?;
            for (time, original) in rows {
                let finding =
                    Finding { via: Via::Wayback, from: domain.into(), capture: Some(time) };
                haul.count(self.offer_text(&original, &Arc::new(finding), 0));
            }
            let Some(key) = resume_key else { return Ok(haul) };
            // The key comes escaped already.
            let next =
                address::parse(&format!("{first}&resumeKey={key}")).map_err(Failure::failed)?;
            if haul.is_enough(self.plan) || next == url {
                return Ok(Haul { has_more: true, ..haul });
            }
            url = next;
        }
    }

    /// The timestamp of the newest capture that is a page.
    pub(crate) async fn last_capture(&self, page: &Url) -> Result<String, Failure> {
        let mut url = self.index_query()?;
        url.query_pairs_mut().extend_pairs([("url", page.as_str()), ("limit", "-1")]);
        let newest = self.captures(&url).await?.rows.pop();
        newest.map(|(time, _)| time).ok_or_else(|| Failure::failed("there is no capture"))
    }

    pub(crate) async fn wayback_page(&self, url: &Url, time: &str) -> Result<Response, Failure> {
        self.wayback_file(url, time, self.plan.manners.max_bytes as usize).await
    }

    /// The capture nearest to `time`, under its own address and date.
    pub(crate) async fn wayback_file(
        &self,
        url: &Url,
        time: &str,
        limit: usize,
    ) -> Result<Response, Failure> {
        let place = endpoint(&self.plan.archives.wayback_url, &format!("web/{time}id_/{url}"))?;
        let request = Request { limit, ..self.web.service_request() };
        let stays = |next: &Url| match next.host_str() == place.host_str() {
            true => Ok(()),
            false => Err(Failure::failed("that is outside the archive")),
        };
        let mut response = self.web.get_through(&place, &request, stays).await?.successful()?;
        let replayed = response.url.as_str().split_once("id_/");
        let taken = replayed.and_then(|(before, _)| capture_date(before.rsplit('/').next()?));
        let original = replayed.and_then(|(_, original)| address::parse(original).ok());
        response.date = taken.unwrap_or(response.date);
        response.url = original.unwrap_or_else(|| url.clone());
        self.web.warc.iter().for_each(|warc| warc.record(&response, None));
        Ok(response)
    }

    fn index_query(&self) -> Result<Url, Failure> {
        let mut url = self.dated(endpoint(&self.plan.archives.wayback_url, "cdx/search/cdx")?);
        url.query_pairs_mut().extend_pairs([
            ("output", "json"),
            ("fl", "urlkey,timestamp,original"),
            ("filter", "statuscode:200"),
            ("filter", "mimetype:text/html"),
        ]);
        Ok(url)
    }

    async fn captures(&self, url: &Url) -> Result<Captures, Failure> {
        let mut request = self.web.service_request();
        request.delay *= INDEX_DELAYS;
        let body = self.web.get(url, &request).await?.successful()?.body(LISTING_BYTES)?;
        if body.trim_ascii().is_empty() {
            return Ok(Captures::default());
        }
        let table: Vec<Vec<String>> = serde_json::from_slice(&body).map_err(not_json)?;
        let Some((header, rows)) = table.split_first() else { return Ok(Captures::default()) };
        let cell =
            |row: &[String], name| row.get(header.iter().position(|one| one == name)?).cloned();
        // An empty row sets the key apart from the captures.
        let mut parts = rows.split(Vec::is_empty);
        let rows = parts.next().unwrap_or_default().iter();
        let rows = rows.filter_map(|row| Some((cell(row, "timestamp")?, cell(row, "original")?)));
        Ok(Captures { rows: rows.collect(), resume_key: parts.flatten().flatten().next().cloned() })
    }
}
