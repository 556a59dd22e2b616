//! Feeds and sitemaps, given or discovered.

use std::collections::VecDeque;

use foldhash::HashSet;
use goldsieve_core::Page;
use goldsieve_core::decode::decode;
use goldsieve_formats::pages::{charset, looks_like_html};
use quick_xml::events::Event;
use url::Url;

use super::Haul;
use crate::links::Links;
use crate::web::{LISTING_BYTES, Purpose, Request, Response};
use crate::{Collector, Failure, Finding, PageFilter, Via, address};

/// The most files that one sitemap index or page may lead to.
const MOST_FILES: usize = 1000;
const MOST_FEEDS_OF_A_PAGE: usize = 5;

enum Listing {
    Pages(Via, Vec<String>),
    Sitemaps(Vec<String>),
    /// A web page, with the feeds that it names.
    Page(Vec<Url>),
}

impl<F: PageFilter> Collector<'_, F> {
    pub(super) async fn read_feed(&self, url: Url) -> Result<Haul, Failure> {
        let mut haul = Haul::default();
        let (url, listing) = self.listing(&url).await?;
        let is_page = matches!(listing, Listing::Page(_));
        let further = match listing {
            Listing::Page(feeds) if feeds.is_empty() => self.sitemaps_of(&url).await,
            listing => self.take(&url, listing, None, &mut haul),
        };
        self.read_all(further, None, &mut haul).await;
        match haul.found {
            0 if is_page => {
                Err(Failure::failed("it is a web page, and no feed or sitemap was found for it"))
            }
            _ => Ok(haul),
        }
    }

    pub(super) async fn read_sitemaps(&self, site: Url) -> Result<Haul, Failure> {
        let mut haul = Haul::default();
        if self.plan.caps.depth > 0 {
            self.read_all(self.sitemaps_of(&site).await, Some(Via::Site), &mut haul).await;
        }
        Ok(haul)
    }

    pub(crate) async fn read_site_feeds(&self, feeds: &[Url]) {
        if self.plan.caps.depth > 0 {
            let feeds = feeds.iter().take(MOST_FEEDS_OF_A_PAGE).cloned().collect();
            self.read_all(feeds, Some(Via::Site), &mut Haul::default()).await;
        }
    }

    /// Those that robots.txt names, or else the one at the usual place if it is there.
    async fn sitemaps_of(&self, site: &Url) -> Vec<Url> {
        let named = self.web.sitemaps(site).await;
        if named.is_empty() { Vec::from_iter(site.join("/sitemap.xml")) } else { named }
    }

    /// Reads files that were discovered, and the files that those list.
    async fn read_all(&self, first: Vec<Url>, via: Option<Via>, haul: &mut Haul) {
        let (mut waiting, mut seen) = (VecDeque::from(first), HashSet::default());
        while let Some(url) = waiting.pop_front() {
            if haul.is_enough(self.plan) || seen.len() == MOST_FILES {
                haul.has_more = true;
                return;
            }
            if !seen.insert(url.clone()) {
                continue;
            }
            let mut own = Haul::default();
            match self.listing(&url).await {
                // Nobody said that a site has a sitemap at the usual place.
                Err(_) | Ok((_, Listing::Page(_)))
                    if url.path() == "/sitemap.xml" && seen.len() == 1 => {}
                Err(failure) => self.log_source(url.as_str(), Err(failure)),
                Ok((reached, listing)) => {
                    waiting.extend(self.take(&reached, listing, via, &mut own));
                    haul.found += own.found;
                    haul.new += own.new;
                    self.log_source(url.as_str(), Ok(own));
                }
            }
        }
    }

    /// Offers a listing's pages, and returns the files that it leads to.
    fn take(&self, url: &Url, listing: Listing, via: Option<Via>, haul: &mut Haul) -> Vec<Url> {
        match listing {
            Listing::Pages(kind, pages) => {
                let finding = Finding::new(via.unwrap_or(kind), url.as_str());
                for page in pages {
                    let page = url.join(&page).map_or(page, String::from);
                    haul.count(self.offer_text(&page, &finding, via.is_some().into()));
                }
                Vec::new()
            }
            Listing::Sitemaps(files) => {
                files.iter().flat_map(|file| url.join(file)).filter(address::is_web).collect()
            }
            Listing::Page(feeds) => feeds.into_iter().take(MOST_FEEDS_OF_A_PAGE).collect(),
        }
    }

    async fn listing(&self, url: &Url) -> Result<(Url, Listing), Failure> {
        let request = Request::new(Purpose::File, LISTING_BYTES, self.plan.manners.page_delay());
        let response = self.web.get(url, &request).await?.successful()?;
        Ok((response.url.clone(), recognise(&response)?))
    }
}

fn recognise(response: &Response) -> Result<Listing, Failure> {
    let body = response.body(LISTING_BYTES)?;
    // A compressed file may be compressed again for the journey.
    let (body, _) =
        goldsieve_formats::decode_body(&body, "", false, LISTING_BYTES).map_err(Failure::failed)?;
    let text = decode(&body, None).text;
    if let Some(sitemap) = sitemap(&text) {
        return Ok(sitemap);
    }
    let parser = feed_rs::parser::Builder::new().base_uri(Some(response.url.as_str())).build();
    match parser.parse(body.trim_ascii_start()) {
        Ok(feed) => {
            Ok(Listing::Pages(Via::Feed, feed.entries.into_iter().filter_map(article).collect()))
        }
        Err(_) if looks_like_html(&body[..body.len().min(4096)]) => {
            let page = Page::read(&body, charset(&response.content_type()).as_deref(), None);
            Ok(Listing::Page(Links::of(&page.map_err(Failure::failed)?.html, &response.url).feeds))
        }
        // A sitemap may be plain text.
        Err(_) if text.trim_start().starts_with("http") => {
            Ok(Listing::Pages(Via::Sitemap, text.split_whitespace().map(String::from).collect()))
        }
        Err(error) => Err(Failure::failed(format!("it is neither a feed nor a sitemap ({error})"))),
    }
}

fn article(entry: feed_rs::model::Entry) -> Option<String> {
    let mut links = entry.links.into_iter().filter(|link| link.target.is_none());
    let link = links.find(|link| link.rel.as_deref().is_none_or(|rel| rel == "alternate"));
    link.map(|link| link.href).or(Some(entry.id).filter(|id| id.starts_with("http")))
}

/// The places in a sitemap, as far as it is well formed.
fn sitemap(text: &str) -> Option<Listing> {
    let mut reader = quick_xml::Reader::from_str(text);
    reader.config_mut().allow_dangling_amp = true;
    let (mut is_index, mut depth, mut places) = (None, 0, Vec::new());
    loop {
        match reader.read_event() {
            Ok(Event::Start(tag) | Event::Empty(tag)) if is_index.is_none() => {
                is_index = Some(match tag.local_name().into_inner() {
                    "sitemapindex" => true,
                    "urlset" => false,
                    _ => return None,
                });
            }
            // An image's or a video's `loc` lies deeper.
            Ok(Event::Start(tag)) if depth == 1 && tag.local_name().into_inner() == "loc" => {
                let Ok(inner) = reader.read_text(tag.name()).map(|text| text.into_inner()) else {
                    break;
                };
                let inner = inner.trim();
                let literal =
                    inner.strip_prefix("<![CDATA[").and_then(|rest| rest.strip_suffix("]]>"));
                let escaped = || quick_xml::escape::unescape(inner).unwrap_or(inner.into());
                places.push(literal.map_or_else(escaped, Into::into).trim().to_owned());
            }
            Ok(Event::Start(_)) => depth += 1,
            Ok(Event::End(_)) => depth -= 1,
            Ok(Event::Eof) | Err(_) => break,
            Ok(_) => {}
        }
    }
    Some(if is_index? { Listing::Sitemaps(places) } else { Listing::Pages(Via::Sitemap, places) })
}
