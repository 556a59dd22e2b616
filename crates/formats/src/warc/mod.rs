//! The HTML pages of a WARC file, with the styles, fonts and images that it holds for them.

mod http;
mod records;

use std::collections::HashMap;
use std::io;
use std::sync::Arc;

use goldsieve_core::page::resolve;
use http::Response;
pub use http::decode_body;
use records::{Record, Records};

use crate::Skipped;
use crate::file::{File, LARGEST_PAGE, Reader, Spool, not_text, without_bom};
use crate::pages::html::looks_like_html;
use crate::pages::resources::{Saved, Store, charset, may_be_resource};
use crate::pages::{Options, Pages, RawPage, one, resource_key};

/// A crawler fetches a page's resources soon after the page. When only the first pages are
/// wanted, the search for theirs ends this many pages later.
const PAGES_PAST_LIMIT: usize = 500;
const MOST_REDIRECTS: usize = 5;

pub(crate) fn is_warc(head: &[u8]) -> bool {
    without_bom(head).trim_ascii_start().starts_with(b"WARC/")
}

/// An address as a crawler wrote it, without `<>` and with bytes that aren't text escaped.
pub(crate) fn address(bytes: &[u8]) -> String {
    let bytes = bytes.trim_ascii();
    let bytes = bytes.strip_prefix(b"<").and_then(|rest| rest.strip_suffix(b">")).unwrap_or(bytes);
    let escape = |bytes| percent_encoding::percent_encode(bytes, percent_encoding::CONTROLS);
    let mut address = String::new();
    for chunk in bytes.utf8_chunks() {
        for part in chunk.valid().split_inclusive(|c: char| c.is_ascii_control()) {
            let text = part.trim_end_matches(|c: char| c.is_ascii_control());
            address.push_str(text);
            address.extend(escape(&part.as_bytes()[text.len()..]));
        }
        address.extend(escape(chunk.invalid()));
    }
    address
}

/// The block of the first record of an uncompressed WARC file, and whether its end is missing.
pub fn first_block(warc: Vec<u8>) -> io::Result<(Vec<u8>, bool)> {
    let first = Records::new(Box::new(io::Cursor::new(warc))).next();
    let record = first.ok_or_else(|| io::Error::other("it holds no WARC record"))??;
    Ok((record.block, record.is_cut))
}

pub(crate) fn pages(file: &File, options: &Options) -> Pages {
    let store = options.resources.then(|| Index::of(file, options)).transpose();
    let (store, reader) = match store.and_then(|store| Ok((store, file.open()?))) {
        Ok(opened) => opened,
        Err(error) => return one(Err(file.skipped(error))),
    };
    let store = store.filter(|index| !index.files.is_empty()).map(|index| Arc::new(index) as _);
    stream(file.name.clone(), reader, store)
}

/// The pages in one pass over `reader`.
pub(crate) fn stream(name: String, reader: Reader, store: Option<Arc<dyn Store>>) -> Pages {
    let mut records = Records::new(reader).peekable();
    if records.peek().is_none() {
        let cause =
            "it has no readable WARC record; an editor may have changed the ends of its lines";
        return one(Err(Skipped::new(name, cause)));
    }
    let no_page = Skipped::new(&name, "it holds no HTML page with status 200");
    let mut pages = records
        .zip(1..)
        .filter_map(move |(record, number)| {
            let origin = format!("{name}, record {number}");
            let page = match record {
                Ok(record) => page(record)?,
                Err(error) => Err(format!("the file is damaged or cut off here: {error}")),
            };
            Some(match page {
                Ok(page) => Ok(RawPage { origin, store: store.clone(), ..page }),
                Err(cause) => Err(Skipped::new(origin, cause)),
            })
        })
        .peekable();
    match pages.peek() {
        Some(_) => Box::new(pages),
        None => one(Err(no_page)),
    }
}

fn is_html(response: &Response) -> bool {
    response.status == 200
        && (response.content_type.starts_with("text/html")
            || response.content_type.contains("xhtml"))
}

/// `None` for the many records that aren't pages.
fn page(record: Record) -> Option<Result<RawPage, String>> {
    let response = Response::of(&record)?;
    let is_unlabelled = response.status == 200 && response.content_type.is_empty();
    if !is_html(&response) && !is_unlabelled {
        return None;
    }
    let url = record.headers.get("warc-target-uri").map(address);
    let refused = |cause| Some(Err(format!("{}: {cause}", url.as_deref().unwrap_or("a page"))));
    let (original, is_cut) = match response.body(&record) {
        Ok((body, _)) if body.trim_ascii().is_empty() => return None,
        Ok((body, _)) if is_unlabelled && !looks_like_html(&body) => {
            return None;
        }
        Err(_) if is_unlabelled => return None,
        Ok(body) => body,
        Err(error) => return refused(error.to_string()),
    };
    if let Some(cause) = not_text(&original) {
        return refused(format!("{cause}, not a page"));
    }
    let label = charset(&response.content_type);
    let mut page = RawPage { original, is_cut, label, ..RawPage::default() };
    page.entry.url = url;
    Some(Ok(page))
}

/// An archive's resources by address. They may come before or after their pages, so a first pass
/// copies them to a spool.
#[derive(Default)]
struct Index {
    files: HashMap<String, (String, File)>,
    /// Redirects, and records that stand for an earlier one.
    aliases: HashMap<String, String>,
}

impl Index {
    fn of(file: &File, options: &Options) -> io::Result<Self> {
        let (mut index, spool) = (Self::default(), Spool::new()?);
        let mut pages_left =
            options.limit.map_or(usize::MAX, |limit| limit.saturating_add(PAGES_PAST_LIMIT));
        for record in Records::new(file.open()?).flatten() {
            options.stop.check()?;
            let Some(url) = record.headers.get("warc-target-uri").map(address) else { continue };
            let response = Response::of(&record);
            let redirect = response.as_ref().and_then(Response::location);
            if let Some(target) = redirect.or(record.headers.get("warc-refers-to-target-uri")) {
                let target = resolve(Some(&url), &address(target));
                index
                    .aliases
                    .extend(target.map(|to| (resource_key(&url), resource_key(to.as_str()))));
            }
            let Some(response) = response else { continue };
            if is_html(&response) {
                pages_left -= 1;
                if pages_left == 0 {
                    break;
                }
            } else if response.status == 200
                && may_be_resource(&response.content_type)
                && !index.files.contains_key(&resource_key(&url))
                && let Ok((body, _)) = response.body(&record)
            {
                let (saved, _) = spool.add(String::new(), &body[..])?;
                index.files.insert(resource_key(&url), (response.content_type, saved));
            }
        }
        Ok(index)
    }
}

impl Store for Index {
    fn get(&self, key: &str) -> Result<Option<Saved>, String> {
        let keys =
            std::iter::successors(Some(key), |key| self.aliases.get(*key).map(String::as_str));
        let Some((content_type, file)) =
            keys.take(MOST_REDIRECTS).find_map(|key| self.files.get(key))
        else {
            return Ok(None);
        };
        let bytes = file.read(LARGEST_PAGE).map_err(|error| error.to_string())?;
        Ok(Some(Saved { content_type: Some(content_type.clone()), bytes }))
    }
}
