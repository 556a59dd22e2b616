//! The part of a page that a block lies in, as its markup names it.

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Element, SourceText};
use crate::Marker;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export)]
pub enum Region {
    Text,
    Heading,
    List,
    Table,
    Quotation,
    Code,
    Caption,
    Header,
    Footer,
    Sidebar,
    Form,
    /// Advertisements, share buttons, cookie notices and related links.
    Promotion,
    Navigation,
    Comments,
    Hidden,
}

impl SourceText {
    /// The region of each block.
    pub fn regions(&self) -> Vec<Region> {
        let mut inherited: Vec<Region> = Vec::with_capacity(self.elements.len());
        for element in &self.elements {
            let outer = element.parent.map_or(Region::Text, |parent| inherited[parent]);
            // Whole pages are wrapped in a `form`, or in a class such as `with-sidebar`.
            let own = match named(element) {
                Region::Comments => Region::Comments,
                _ if element.span.len() * 10 > self.text.len() * 6 => Region::Text,
                own => own,
            };
            inherited.push(if matches!(&*element.tag, "html" | "body") {
                outer
            } else {
                own.max(outer)
            });
        }
        let linked = self.linked_bytes();
        let mut in_table = false;
        let regions = self.blocks.iter().zip(linked).map(|(block, linked)| {
            let element = &self.elements[block.element];
            in_table = matches!(&*element.tag, "td" | "th")
                && block.marker.map_or(in_table, |marker| marker == Marker::L);
            let own = match block.marker {
                _ if element.hidden => Region::Hidden,
                Some(Marker::H) => Region::Heading,
                _ if linked * 10 >= block.span.len() * 7 => Region::Navigation,
                _ if in_table => Region::Table,
                Some(Marker::L) => Region::List,
                _ => Region::Text,
            };
            match inherited[block.element] {
                outer if outer >= Region::Header && own != Region::Hidden => outer,
                outer => own.max(outer),
            }
        });
        regions.collect()
    }

    /// How many bytes of each block are the text of links.
    pub fn linked_bytes(&self) -> Vec<usize> {
        let mut in_link: Vec<bool> = Vec::with_capacity(self.elements.len());
        for element in &self.elements {
            in_link.push(element.href.is_some() || element.parent.is_some_and(|at| in_link[at]));
        }
        let mut linked = vec![0; self.blocks.len()];
        for piece in self.pieces.iter().filter(|piece| in_link[piece.element]) {
            linked[self.block_at(piece.span.start)] += piece.span.len();
        }
        linked
    }
}

fn named(element: &Element) -> Region {
    let by_tag = match &*element.tag {
        "nav" | "menu" => Region::Navigation,
        "header" => Region::Header,
        "footer" => Region::Footer,
        "aside" => Region::Sidebar,
        "form" | "button" | "label" => Region::Form,
        "figcaption" | "caption" => Region::Caption,
        "blockquote" => Region::Quotation,
        "pre" => Region::Code,
        "li" | "dl" => Region::List,
        _ => Region::Text,
    };
    let names = element.names.to_ascii_lowercase();
    let by_name = names.split(|c: char| !c.is_ascii_alphabetic()).map(|word| match word {
        "comment" | "comments" | "commentlist" | "disqus" => Region::Comments,
        "nav" | "navbar" | "navigation" | "menu" | "breadcrumb" | "breadcrumbs" | "pagination"
        | "pager" => Region::Navigation,
        "ad" | "ads" | "advert" | "advertisement" | "sponsored" | "promo" | "share" | "social"
        | "cookie" | "cookies" | "consent" | "newsletter" | "related" => Region::Promotion,
        "sidebar" | "complementary" => Region::Sidebar,
        "footer" | "contentinfo" | "copyright" => Region::Footer,
        "masthead" | "banner" => Region::Header,
        "caption" => Region::Caption,
        "quote" => Region::Quotation,
        _ => Region::Text,
    });
    by_name.fold(by_tag, Region::max)
}
