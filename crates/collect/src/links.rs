//! Where a page leads.

use std::cell::RefCell;

use html5ever::tendril::StrTendril;
use html5ever::tokenizer::states::RawKind;
use html5ever::tokenizer::{
    BufferQueue, Tag, TagKind, Token, TokenSink, TokenSinkResult, Tokenizer,
};
use url::Url;

use crate::address;

/// More than any page that is made for people has.
const MOST_LINKS: usize = 10_000;
const FEED_TYPES: [&str; 3] = ["rss", "atom", "feed+json"];

#[derive(Default)]
pub struct Links {
    /// Normalised, and as text, which takes half the room. Empty if the page asks robots not to follow them.
    pub pages: Vec<Box<str>>,
    pub feeds: Vec<Url>,
    /// Where a `meta` sends the reader on to.
    pub refresh: Option<Url>,
}

struct Sink {
    base: RefCell<Url>,
    links: RefCell<Links>,
    is_closed: std::cell::Cell<bool>,
}

impl Links {
    /// `html` has passed the limits on a page.
    pub fn of(html: &str, url: &Url) -> Self {
        let sink =
            Sink { base: url.clone().into(), links: RefCell::default(), is_closed: false.into() };
        let tokenizer = Tokenizer::new(sink, Default::default());
        let input = BufferQueue::default();
        input.push_back(StrTendril::from_slice(html));
        // The sink never asks for a pause, so one call reads it all.
        let _ = tokenizer.feed(&input);
        let mut links = tokenizer.sink.links.take();
        let mut seen = foldhash::HashSet::default();
        links.pages.retain(|link| !tokenizer.sink.is_closed.get() && seen.insert(link.clone()));
        links
    }
}

impl Sink {
    fn note(&self, tag: &Tag) -> Option<()> {
        let value = |name: &str| {
            tag.attrs.iter().find(|one| &*one.name.local == name).map(|one| one.value.trim())
        };
        let has =
            |name, word| value(name).is_some_and(|text| text.to_ascii_lowercase().contains(word));
        let resolve =
            |reference: &str| self.base.borrow().join(reference).ok().filter(address::is_web);
        let link = |reference| resolve(reference).map(address::normalise);
        let mut links = self.links.borrow_mut();
        match &*tag.name {
            "a" | "area" if links.pages.len() < MOST_LINKS => {
                links.pages.push(link(value("href")?)?.as_str().into())
            }
            "frame" if links.pages.len() < MOST_LINKS => {
                links.pages.push(link(value("src")?)?.as_str().into())
            }
            "base" => *self.base.borrow_mut() = resolve(value("href")?)?,
            "link"
                if has("rel", "alternate") && FEED_TYPES.iter().any(|kind| has("type", kind)) =>
            {
                links.feeds.push(link(value("href")?)?);
            }
            "meta" if has("name", "robots") && has("content", "nofollow") => {
                self.is_closed.set(true)
            }
            "meta" if has("http-equiv", "refresh") => {
                let target = value("content")?.split_once('=')?.1;
                links.refresh = link(target.trim_matches([' ', '"', '\'']));
            }
            _ => {}
        }
        Some(())
    }
}

impl TokenSink for Sink {
    type Handle = ();

    fn process_token(&self, token: Token, _: u64) -> TokenSinkResult<()> {
        let Token::TagToken(tag @ Tag { kind: TagKind::StartTag, .. }) = token else {
            return TokenSinkResult::Continue;
        };
        self.note(&tag);
        match &*tag.name {
            _ if tag.self_closing => TokenSinkResult::Continue,
            "script" => TokenSinkResult::RawData(RawKind::ScriptData),
            "style" | "textarea" | "title" | "xmp" => TokenSinkResult::RawData(RawKind::Rawtext),
            _ => TokenSinkResult::Continue,
        }
    }
}
