//! Reads a feed, a sitemap, or a page that names feeds.

use goldsieve_core::Page;
use goldsieve_core::decode::decode;
use goldsieve_formats::pages::{charset, looks_like_html};
use quick_xml::events::Event;
use url::Url;

use crate::links::Links;
use crate::web::LISTING_BYTES;
use crate::{Failure, Via};

/// Its addresses are as the file writes them.
#[derive(Debug, PartialEq, Eq)]
pub enum Listing {
    Pages(Via, Vec<String>),
    Sitemaps(Vec<String>),
    /// A web page, with the feeds that it names.
    Page(Vec<Url>),
}

impl Listing {
    pub fn read(body: &[u8], content_type: &str, url: &Url) -> Result<Self, Failure> {
        // A compressed file may be compressed again for the journey.
        let (body, _) = goldsieve_formats::decode_body(body, "", false, LISTING_BYTES)
            .map_err(Failure::failed)?;
        let text = decode(&body, None).text;
        if let Some(sitemap) = sitemap(&text) {
            return Ok(sitemap);
        }
        let parser = feed_rs::parser::Builder::new().base_uri(Some(url.as_str())).build();
        match parser.parse(body.trim_ascii_start()) {
            Ok(feed) => {
                Ok(Self::Pages(Via::Feed, feed.entries.into_iter().filter_map(article).collect()))
            }
            Err(_) if looks_like_html(&body) => {
                let page = Page::read(&body, charset(content_type).as_deref(), None);
                Ok(Self::Page(Links::of(&page.map_err(Failure::failed)?.html, url).feeds))
            }
            // A sitemap may be plain text.
            Err(_) if text.trim_start().starts_with("http") => {
                Ok(Self::Pages(Via::Sitemap, text.split_whitespace().map(String::from).collect()))
            }
            Err(error) => {
                Err(Failure::failed(format!("it is neither a feed nor a sitemap ({error})")))
            }
        }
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
