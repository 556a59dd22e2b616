//! Common Crawl: its index, and single records out of its WARC files.

use std::sync::Arc;

use reqwest::header::{self, HeaderValue};
use serde::Deserialize;
use url::Url;

use super::{Haul, archive_scope, capture_date, endpoint, json, not_json};
use crate::web::{LISTING_BYTES, Request, Response};
use crate::{Collector, Failure, Finding, PageFilter, Via};

/// Room for a record's WARC and HTTP headers.
const HEADER_BYTES: usize = 128 << 10;

#[derive(Deserialize)]
struct Crawl {
    id: String,
}

#[derive(Deserialize)]
struct Extent {
    pages: u32,
}

/// The index gives its numbers as strings.
#[derive(Deserialize)]
struct Capture {
    url: String,
    timestamp: String,
    filename: String,
    offset: String,
    length: String,
}

impl<F: PageFilter> Collector<'_, F> {
    pub(super) async fn list_common_crawl(&self, domain: &str) -> Result<Haul, Failure> {
        let (base, request) = (&self.plan.archives.common_crawl_url, self.web.service_request());
        let crawls: Vec<Crawl> =
            json(self.web.get(&endpoint(base, "collinfo.json")?, &request).await?)?;
        let wanted = self.plan.archives.crawl_id.as_deref();
        // The newest comes first.
        let crawl = crawls.iter().find(|crawl| wanted.is_none_or(|id| id == crawl.id)).ok_or_else(
            || {
                let newest =
                    Vec::from_iter(crawls.iter().take(3).map(|crawl| crawl.id.as_str())).join(", ");
                Failure::failed(format!(
                    "there is no crawl `{}`; the newest are {newest}",
                    wanted.unwrap_or_default()
                ))
            },
        )?;
        let mut query = self.dated(endpoint(base, &format!("{}-index", crawl.id))?);
        let narrowing = [("output", "json"), ("filter", "=status:200"), ("filter", "mime:html")];
        query.query_pairs_mut().extend_pairs(archive_scope(domain)?).extend_pairs(narrowing);
        // The index answers 404 where it has no captures.
        let ask = async |name: &str, value: &str| {
            let mut url = query.clone();
            url.query_pairs_mut().append_pair(name, value);
            self.web
                .get(&url, &request)
                .await
                .map(|reply| Some(reply).filter(|reply| reply.status != 404))
        };
        let extent = ask("showNumPages", "true").await?.map(json::<Extent>).transpose()?;
        let mut haul = Haul::default();
        for page in 0..extent.map_or(0, |extent| extent.pages) {
            if haul.is_enough(self.plan) {
                return Ok(Haul { has_more: true, ..haul });
            }
            let Some(reply) = ask("page", &page.to_string()).await? else { continue };
            let lines = reply.successful()?.body(LISTING_BYTES)?;
            for capture in serde_json::Deserializer::from_slice(&lines).into_iter() {
                let Capture { url, timestamp, filename, offset, length } =
                    capture.map_err(not_json)?;
                let capture = Some(format!("{timestamp} {offset} {length} {filename}"));
                let finding = Finding { via: Via::CommonCrawl, from: crawl.id.clone(), capture };
                haul.count(self.offer_text(&url, &Arc::new(finding), 0));
            }
        }
        Ok(haul)
    }

    pub(crate) async fn crawled_page(&self, url: &Url, capture: &str) -> Result<Response, Failure> {
        let (time, range, file) = place(capture)
            .ok_or_else(|| Failure::failed("the index gives no valid place for it"))?;
        let limit = self.plan.manners.max_bytes as usize + HEADER_BYTES;
        let mut request = Request { limit, ..self.web.service_request() };
        request.headers.insert(header::RANGE, range);
        request.headers.insert(header::ACCEPT_ENCODING, HeaderValue::from_static("identity"));
        let file = endpoint(&self.plan.archives.common_crawl_data_url, file)?;
        let reply = self.web.get(&file, &request).await?.successful()?;
        if reply.status != 206 {
            return Err(Failure::failed("the server sent the whole WARC file, not the record"));
        }
        let (block, is_cut) =
            goldsieve_formats::first_block(reply.body(limit)?).map_err(Failure::failed)?;
        if is_cut {
            return Err(Failure::failed("Common Crawl holds only the start of it"));
        }
        let response = Response::parse(url.clone(), &block);
        let mut response = response
            .ok_or_else(|| Failure::failed("its record holds no HTTP response"))?
            .successful()?;
        response.date = capture_date(time).unwrap_or(response.date);
        self.web.warc.iter().for_each(|warc| warc.record(&response, None));
        Ok(response)
    }
}

/// A capture's timestamp, byte range and file.
fn place(capture: &str) -> Option<(&str, HeaderValue, &str)> {
    let [time, offset, length, file] = Vec::from_iter(capture.splitn(4, ' '))[..] else {
        return None;
    };
    let first: u64 = offset.parse().ok()?;
    let last = first.checked_add(length.parse::<u64>().ok()?.checked_sub(1)?)?;
    Some((time, format!("bytes={first}-{last}").parse().ok()?, file))
}
