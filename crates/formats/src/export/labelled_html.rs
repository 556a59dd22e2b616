//! `ID.html` with each piece of text in a span that says whether it is kept.

use std::time::Instant;

use goldsieve_core::source::is_opaque;
use goldsieve_core::{Limit, Mark, Marker, Span, limits};
use html5ever::tendril::TendrilSink;
use html5ever::tree_builder::TreeBuilderOpts;
use html5ever::{Attribute, ParseOpts, QualName, local_name, ns};
use scraper::node::{Element, Text};
use scraper::{Html, HtmlTreeSink, Node};

use super::{Entry, Piece, Writer};
use crate::Error;

/// The clock is read after this many bytes.
const PARSED_AT_ONCE: usize = 4096;

pub(super) struct LabelledHtml;

impl Writer for LabelledHtml {
    fn page(&self, page: &Entry) -> Result<Vec<Piece>, Error> {
        let line = &page.line;
        let (kept, marks) =
            line.gold.as_ref().map(|gold| gold.content.in_bytes(&line.source)).unwrap_or_default();
        let refused = |cause: &dyn std::fmt::Display| {
            let cause = format!("{cause}; export the other pages without it");
            Error::unreadable(format!("page {}", line.id), cause)
        };
        let mut document = parse(&line.html).map_err(|limit| refused(&limit))?;

        let mut cursor = Cursor { source: &line.source, at: 0, kept: &kept, marks: &marks };
        let mut labelled = Vec::new();
        let mut waiting = vec![(document.tree.root(), false)];
        while let Some((node, in_formula)) = waiting.pop() {
            let name = node.value().as_element().map(|element| &element.name);
            let in_formula = in_formula || name.is_some_and(|name| name.ns == ns!(mathml));
            if let Node::Text(text) = node.value() {
                labelled.extend(cursor.take(text).map(|runs| (node.id(), runs)));
            } else if !name.is_some_and(|name| is_opaque(name, in_formula)) {
                waiting.extend(node.children().rev().map(|child| (child, in_formula)));
            }
        }
        if line.source[cursor.at..].contains(is_visible) {
            return Err(refused(&"its HTML no longer parses to its source text"));
        }
        for (id, runs) in labelled {
            let Some(mut node) = document.tree.get_mut(id) else { continue };
            for run in runs {
                node.insert_before(run.span()).append(Node::Text(Text { text: run.text.into() }));
            }
            node.detach();
        }
        Ok(vec![(format!("{}.html", page.stem), document.html().into_bytes())])
    }
}

/// The whole tree, with the comments and attributes that a source text's own tree leaves out.
fn parse(mut html: &str) -> Result<Html, Limit> {
    let tree_builder = TreeBuilderOpts { scripting_enabled: false, ..Default::default() };
    let options = ParseOpts { tree_builder, ..Default::default() };
    let mut parser = html5ever::parse_document(HtmlTreeSink::new(Html::new_document()), options);
    let started = Instant::now();
    while !html.is_empty() {
        if started.elapsed() > limits::PARSE_TIME {
            return Err(Limit::Time);
        }
        let (part, rest) = html.split_at(html.floor_char_boundary(PARSED_AT_ONCE));
        parser.process(part.into());
        html = rest;
    }
    Ok(parser.finish())
}

/// A stretch of one text node with one label.
struct Run {
    text: String,
    is_kept: bool,
    /// Of the segment that starts here.
    marker: Option<Marker>,
}

impl Run {
    fn span(&self) -> Node {
        let attribute = |name: &str, value: &str| Attribute {
            name: QualName::new(None, ns!(), name.into()),
            value: value.into(),
        };
        let mut attributes =
            vec![attribute("__boilernet_label", if self.is_kept { "1" } else { "0" })];
        attributes.extend(
            self.marker
                .map(|marker| attribute("data-marker", marker.tag().trim_matches(['<', '>']))),
        );
        Node::Element(Element::new(QualName::new(None, ns!(html), local_name!("span")), attributes))
    }
}

/// Walks the source text beside the page's text nodes, which differ from it only in whitespace.
struct Cursor<'a> {
    source: &'a str,
    at: usize,
    kept: &'a [Span],
    marks: &'a [Mark],
}

impl Cursor<'_> {
    /// The runs of a node, if its text comes next in the source text.
    fn take(&mut self, text: &str) -> Option<Vec<Run>> {
        let mut expected = self.source[self.at..].char_indices().filter(|(_, c)| is_visible(*c));
        let mut runs: Vec<Run> = Vec::new();
        let (mut run_start, mut end) = (0, self.at);
        for (index, c) in text.char_indices().filter(|(_, c)| is_visible(*c)) {
            let at = self.at + expected.next().filter(|(_, wanted)| *wanted == c)?.0;
            end = at + c.len_utf8();
            let is_kept = Span::new(at, end).parts_of(self.kept).next().is_some();
            let marker = self
                .marks
                .binary_search_by_key(&at, |mark| mark.0)
                .ok()
                .map(|found| self.marks[found].1);
            match runs.last_mut() {
                Some(last) if last.is_kept == is_kept && marker.is_none() => continue,
                Some(last) => {
                    last.text = text[std::mem::replace(&mut run_start, index)..index].to_owned()
                }
                None => {}
            }
            runs.push(Run { text: String::new(), is_kept, marker });
        }
        runs.last_mut()?.text = text[run_start..].to_owned();
        self.at = end;
        Some(runs)
    }
}

fn is_visible(c: char) -> bool {
    !c.is_whitespace() && !c.is_control() && c != '\u{feff}'
}
