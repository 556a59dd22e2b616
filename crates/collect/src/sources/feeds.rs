//! Feeds and sitemaps, given or discovered.

use std::collections::VecDeque;

use foldhash::HashSet;
use goldsieve_core::page::resolve;
use url::Url;

use super::Haul;
use crate::listing::Listing;
use crate::web::{LISTING_BYTES, Purpose, Request};
use crate::{Collector, Failure, Finding, PageFilter, Via, address};

/// The most files that one sitemap index or page may lead to.
const MOST_FILES: usize = 1000;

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

    pub(crate) async fn read_site_feeds(&self, feeds: Vec<Url>) {
        if self.plan.caps.depth > 0 {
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
                    let page = resolve(Some(url.as_str()), &page).map_or(page, String::from);
                    haul.count(self.offer_text(&page, &finding, via.is_some().into()));
                }
                Vec::new()
            }
            Listing::Sitemaps(files) => {
                let files = files.iter().filter_map(|file| resolve(Some(url.as_str()), file));
                files.filter(address::is_web).take(MOST_FILES + 1).collect()
            }
            Listing::Page(feeds) => feeds,
        }
    }

    async fn listing(&self, url: &Url) -> Result<(Url, Listing), Failure> {
        let request = Request::new(Purpose::File, LISTING_BYTES, self.plan.manners.page_delay());
        let response = self.web.get(url, &request).await?.successful()?;
        let (body, content_type) = (response.body(LISTING_BYTES)?, response.content_type());
        Listing::read(&body, &content_type, &response.url).map(|listing| (response.url, listing))
    }
}
