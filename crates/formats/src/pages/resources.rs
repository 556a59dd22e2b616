//! The style sheets, fonts and images that were saved with a page.

use std::collections::{HashSet, VecDeque};

use goldsieve_core::decode::{decode, encoding};
use goldsieve_core::page::resolve;
use goldsieve_core::{Page, view};
use percent_encoding::percent_decode_str;
use url::Url;

use super::html::looks_like_html;
use crate::file::{HEAD, not_text, without_bom};

/// The most that one page's resources may weigh together.
const MOST_BYTES: usize = 64 << 20;

pub struct Resource {
    /// Its address, as [`resource_key`] writes it.
    pub key: String,
    pub mime: String,
    /// A style sheet is in UTF-8.
    pub bytes: Vec<u8>,
}

impl Resource {
    /// The addresses that it refers to, if it is a style sheet. `url` is its own.
    pub fn references(&self, url: &Url) -> Vec<String> {
        if self.mime != "text/css" {
            return Vec::new();
        }
        let css = String::from_utf8_lossy(&self.bytes);
        view::references(&view::localise_style(&css, Some(url.as_str()))).collect()
    }
}

#[derive(Default)]
pub struct Resources {
    pub found: Vec<Resource>,
    /// References that were not followed, each with the cause.
    pub refused: Vec<(String, String)>,
}

/// A file as a page's source holds it.
pub struct Saved {
    pub content_type: Option<String>,
    pub bytes: Vec<u8>,
}

/// Where a page's source keeps what the page refers to.
pub(crate) trait Store: Send + Sync {
    /// The file under this key, `None` if there is none, or why it is refused.
    fn get(&self, key: &str) -> Result<Option<Saved>, String>;
}

/// One spelling of an absolute address, however its writer chose to escape it.
pub fn resource_key(address: &str) -> String {
    let Ok(mut url) = Url::parse(address) else { return address.to_owned() };
    url.set_fragment(None);
    if url.scheme() == "file" {
        url.set_query(None);
    }
    let decoded = percent_decode_str(url.as_str()).decode_utf8();
    decoded.map_or_else(|_| url.to_string(), Into::into)
}

/// Follows the references that the page's view makes, and those of the sheets that it reaches.
pub(super) fn gather(page: &Page, store: &dyn Store) -> Resources {
    let base = page.base.as_deref().or(page.url.as_deref());
    let mut wanted: VecDeque<String> = page.view.references().collect();
    let (mut seen, mut weight) = (HashSet::new(), 0);
    let mut resources = Resources::default();
    while let Some(reference) = wanted.pop_front() {
        let Some(url) = resolve(base, &reference) else { continue };
        let key = resource_key(url.as_str());
        if seen.contains(&key) {
            continue;
        }
        // Only what the store knows is remembered, since a page may hold millions of references.
        let Some(saved) = store.get(&key).transpose() else { continue };
        seen.insert(key.clone());
        weight += saved.as_ref().map_or(0, |saved| saved.bytes.len());
        if weight > MOST_BYTES {
            let cause = format!("the page's resources pass the limit of {} MB", MOST_BYTES >> 20);
            resources.refused.push((reference, cause));
            break;
        }
        match saved.map(|saved| identify(key, saved)) {
            Ok(None) => {}
            Ok(Some(resource)) => {
                wanted.extend(resource.references(&url));
                resources.found.push(resource);
            }
            Err(cause) => resources.refused.push((reference, cause)),
        }
    }
    resources
}

/// Whether a response of this type may be a style sheet, a font or an image.
pub(crate) fn may_be_resource(content_type: &str) -> bool {
    ["text/css", "image/", "font", "octet-stream"].iter().any(|sign| content_type.contains(sign))
}

/// The label in a header such as `text/html; charset="utf-8"`.
pub fn charset(content_type: &str) -> Option<String> {
    let lowered = content_type.to_ascii_lowercase();
    let value = lowered.split_once("charset")?.1.trim_start().strip_prefix('=')?;
    value.split([';', ',']).next().map(str::to_owned)
}

/// The type comes from the bytes, since servers mislabel fonts and browsers rename files.
pub fn identify(key: String, Saved { content_type, bytes }: Saved) -> Option<Resource> {
    use infer::MatcherType::{Font, Image};
    if not_text(&bytes).is_some() {
        let kind = infer::get(&bytes).filter(|kind| matches!(kind.matcher_type(), Font | Image))?;
        return Some(Resource { key, mime: kind.mime_type().to_owned(), bytes });
    }
    let head = &bytes[..bytes.len().min(HEAD)];
    let is_markup = without_bom(head).trim_ascii().starts_with(b"<");
    if is_markup && memchr::memmem::find(head, b"<svg").is_some() {
        return Some(Resource { key, mime: "image/svg+xml".to_owned(), bytes });
    }
    let is_sheet = match &content_type {
        Some(content_type) => content_type.contains("text/css"),
        None => !looks_like_html(head) || crate::ids::extension(&key) == "css",
    };
    let declared = head.strip_prefix(b"@charset \"").and_then(|rest| {
        rest.split(|byte| *byte == b'"').next().map(|label| String::from_utf8_lossy(label).into())
    });
    let label = content_type.as_deref().and_then(charset).or(declared);
    is_sheet.then(|| {
        let bytes = decode(&bytes, label.as_deref().and_then(encoding)).text.into_bytes();
        Resource { key, mime: "text/css".to_owned(), bytes }
    })
}
