//! Which attributes a tree holds.

use html5ever::{Attribute, LocalName, local_name};

/// Past this many, an element takes only those that are [`read_for_text`]. Only broken quoting
/// makes more, and every parser compares each attribute with all those before it.
pub const MOST: usize = 256;

/// The attribute's name, if the tree builder, the source text or the page's head reads it.
#[inline]
pub fn read_for_text(tag: &[u8], attribute: &[u8]) -> Option<LocalName> {
    Some(match (tag, attribute) {
        (_, b"class") => local_name!("class"),
        (_, b"id") => local_name!("id"),
        (_, b"role") => local_name!("role"),
        (_, b"itemprop") => local_name!("itemprop"),
        (_, b"hidden") => local_name!("hidden"),
        (_, b"style") => local_name!("style"),
        (b"a" | b"link" | b"base", b"href") => local_name!("href"),
        (b"link", b"rel") => local_name!("rel"),
        (b"html", b"lang") => local_name!("lang"),
        (b"dialog", b"open") => local_name!("open"),
        (b"input", b"type") => local_name!("type"),
        (b"meta", b"charset") => local_name!("charset"),
        (b"meta", b"http-equiv") => local_name!("http-equiv"),
        (b"meta", b"content") => local_name!("content"),
        _ => return None,
    })
}

/// Whether the tree builder compares open elements of this name by all their attributes.
#[inline]
#[rustfmt::skip]
pub fn are_compared(tag: &[u8]) -> bool {
    matches!(
        tag,
        b"b" | b"big" | b"code" | b"em" | b"font" | b"i" | b"nobr" | b"s" | b"small" | b"strike"
            | b"strong" | b"tt" | b"u"
    )
}

/// The first of two attributes of one name counts.
#[inline]
pub fn lack(attributes: &[Attribute], name: &LocalName) -> bool {
    attributes.iter().all(|attribute| attribute.name.local != *name)
}

/// Their length as markup, which is at most three times what they took in the page.
pub fn bytes(attributes: &[Attribute]) -> usize {
    let length = |it: &Attribute| it.name.local.len() + it.value.len() + r#" ="""#.len();
    attributes.iter().map(length).sum()
}
