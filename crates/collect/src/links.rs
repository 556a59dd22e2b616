//! Where a page leads.

use goldsieve_core::page::resolve;
use html5gum::{StartTag, State, Token, Tokenizer};
use url::Url;

use crate::address;

/// More than any page that is made for people has.
const MOST_LINKS: usize = 10_000;
const MOST_FEEDS: usize = 5;
const FEED_TYPES: [&str; 3] = ["rss", "atom", "feed+json"];

#[derive(Default)]
pub struct Links {
    /// Normalised, and as text, which takes half the room. Empty if the page asks robots not to
    /// follow them.
    pub pages: Vec<Box<str>>,
    pub feeds: Vec<Url>,
    /// Where a `meta` sends the reader on to.
    pub refresh: Option<Url>,
}

impl Links {
    /// It reads tags and builds no tree, which would drop the links in `noframes` and the like.
    pub fn of(html: &str, url: &Url) -> Self {
        let (mut links, mut base, mut is_closed) = (Self::default(), url.clone(), false);
        let mut tokenizer = Tokenizer::new(html);
        while let Some(Ok(token)) = tokenizer.next() {
            let Token::StartTag(tag) = token else { continue };
            match &tag.name[..] {
                b"script" if !tag.self_closing => tokenizer.set_state(State::ScriptData),
                b"style" | b"textarea" | b"title" | b"xmp" if !tag.self_closing => {
                    tokenizer.set_state(State::RawText);
                }
                b"base" => base = value(&tag, "href").and_then(|to| web(&base, to)).unwrap_or(base),
                b"meta" if has(&tag, "name", "robots") && has(&tag, "content", "nofollow") => {
                    is_closed = true;
                }
                _ => _ = links.note(&tag, &base),
            }
        }
        let mut seen = foldhash::HashSet::default();
        links.pages.retain(|link| !is_closed && seen.insert(link.clone()));
        links
    }

    fn note(&mut self, tag: &StartTag<()>, base: &Url) -> Option<()> {
        let link = |reference| web(base, reference).map(address::normalise);
        let is_feed =
            || has(tag, "rel", "alternate") && FEED_TYPES.iter().any(|kind| has(tag, "type", kind));
        match &tag.name[..] {
            b"a" | b"area" if self.pages.len() < MOST_LINKS => {
                self.pages.push(link(value(tag, "href")?)?.as_str().into());
            }
            b"frame" if self.pages.len() < MOST_LINKS => {
                self.pages.push(link(value(tag, "src")?)?.as_str().into());
            }
            b"link" if self.feeds.len() < MOST_FEEDS && is_feed() => {
                self.feeds.push(link(value(tag, "href")?)?);
            }
            b"meta" if has(tag, "http-equiv", "refresh") => {
                let target = value(tag, "content")?.split_once('=')?.1;
                self.refresh = link(target.trim_matches([' ', '"', '\'']));
            }
            _ => {}
        }
        Some(())
    }
}

fn value<'a>(tag: &'a StartTag<()>, name: &str) -> Option<&'a str> {
    str::from_utf8(tag.attributes.get(name.as_bytes())?).ok().map(str::trim)
}

fn has(tag: &StartTag<()>, name: &str, word: &str) -> bool {
    value(tag, name).is_some_and(|text| text.to_ascii_lowercase().contains(word))
}

fn web(base: &Url, reference: &str) -> Option<Url> {
    resolve(Some(base.as_str()), reference).filter(address::is_web)
}
