//! Writes a page's markup again with its text in wrappers, as its tree is walked.

use std::borrow::Cow;
use std::fmt::Write;

use ego_tree::NodeRef;
use html5ever::ns;
use html5ever::tree_builder::QuirksMode;

use super::render::is_allowed;
use super::{Doctype, View, local_reference, localise_style};
use crate::dom::{Element, Node, Step, Walk};
use crate::page::{inner_text, printable};
use crate::source::Display;

/// WebKit stops nesting at 512 levels, so deeper elements are left out and their text stays.
const MOST_DEPTH: usize = 500;
pub(super) const VOID: [&str; 7] = ["br", "col", "hr", "img", "input", "wbr", "area"];

pub struct Capture {
    view: View,
    /// For each open element, what ends it.
    ends: Vec<End>,
    in_body: bool,
    /// The length of the body when a line was last broken.
    broken_at: usize,
}

enum End {
    Nothing,
    Tag(html5ever::LocalName),
    /// A flattened element's line break.
    Break,
}

impl Capture {
    pub fn new(mode: QuirksMode) -> Self {
        let doctype = match mode {
            QuirksMode::NoQuirks => Doctype::Standard,
            QuirksMode::LimitedQuirks => Doctype::Transitional,
            QuirksMode::Quirks => Doctype::Quirks,
        };
        Self {
            view: View { doctype, ..View::default() },
            ends: Vec::new(),
            in_body: false,
            broken_at: 0,
        }
    }

    pub fn finish(self) -> View {
        self.view
    }

    /// Whitespace stays outside the wrapper, whose text is the piece's but for runs of whitespace.
    pub fn text(&mut self, text: &str, piece: Option<usize>) {
        let Some(piece) = piece else {
            return self.view.body.push_str(if self.in_body { text } else { "" });
        };
        let (before, rest) = text.split_at(text.len() - text.trim_start().len());
        let (words, after) = rest.split_at(rest.trim_end().len());
        let words = htmlize::escape_text(words);
        let _ = write!(self.view.body, "{before}<x-t data-i={piece}>{words}</x-t>{after}");
    }

    /// `formula` is the piece that holds all of the element's text, if it is a formula.
    pub fn enter(
        &mut self,
        node: NodeRef<Node>,
        element: &Element,
        display: Display,
        formula: Option<usize>,
    ) {
        let end = match element.name() {
            _ if element.name.ns != ns!(html) => {
                self.foreign(node, formula);
                End::Nothing
            }
            "html" | "head" | "body" | "style" | "link" => {
                self.frame(node, element);
                End::Nothing
            }
            "script" | "template" | "iframe" | "noframes" | "noembed" | "title" | "meta"
            | "base" | "source" | "track" | "param" | "embed" | "frame" | "frameset" => {
                End::Nothing
            }
            _ if !self.in_body => End::Nothing,
            _ if self.ends.len() >= MOST_DEPTH => match display {
                Display::Breaks(_) => {
                    self.break_line();
                    End::Break
                }
                _ => End::Nothing,
            },
            name => {
                let shown = match name {
                    "xmp" | "listing" | "plaintext" => "pre".into(),
                    "marquee" => "div".into(),
                    // A frame that allows scripts reads `noscript` as raw text.
                    "noscript" => "x-noscript".into(),
                    "x-t" => "span".into(),
                    _ => element.name.local.clone(),
                };
                if !is_allowed(&shown) {
                    return self.ends.push(End::Nothing);
                }
                let _ = write!(self.view.body, "<{shown}");
                attributes(element, &mut self.view.body);
                self.view.body.push('>');
                if VOID.contains(&name) { End::Nothing } else { End::Tag(shown) }
            }
        };
        self.ends.push(end);
    }

    pub fn leave(&mut self) {
        match self.ends.pop() {
            Some(End::Tag(name)) => _ = write!(self.view.body, "</{name}>"),
            Some(End::Break) => self.break_line(),
            _ => {}
        }
    }

    fn break_line(&mut self) {
        let since = self.view.body[self.broken_at..].trim_end();
        if self.broken_at == 0 || !(since.is_empty() || since.ends_with("<br>")) {
            self.view.body.push_str("<br>");
        }
        self.broken_at = self.view.body.len();
    }

    /// Takes what the document's outer elements and its style sheets say.
    fn frame(&mut self, node: NodeRef<Node>, element: &Element) {
        let css = match element.name() {
            "html" => return attributes(element, &mut self.view.html_attributes),
            "body" => {
                self.in_body = true;
                return attributes(element, &mut self.view.body_attributes);
            }
            "style" => localise_style(&inner_text(node), None),
            _ => {
                let has = |word| {
                    element.attr("rel").is_some_and(|rel| rel.to_ascii_lowercase().contains(word))
                };
                let href = element.attr("href").filter(|_| has("stylesheet") && !has("alternate"));
                let Some(href) = href else { return };
                self.view.sheets.push(href.trim().to_owned());
                let mut css = String::from("@import ");
                let _ = cssparser::serialize_string(
                    &local_reference(href).replace('<', "%3C"),
                    &mut css,
                );
                css + ";"
            }
        };
        // What `noscript` would hide or show is no part of the page as people saw it.
        let parent = node.parent().and_then(|parent| parent.value().as_element());
        if parent.is_none_or(|parent| parent.name() != "noscript") {
            let media = htmlize::escape_attribute(element.attr("media").unwrap_or("all"));
            let _ = write!(self.view.head, "<style media=\"{media}\">{css}</style>");
        }
    }

    /// Writes a drawing without its text, or a formula inside one wrapper.
    fn foreign(&mut self, root: NodeRef<Node>, formula: Option<usize>) {
        let out = &mut self.view.body;
        if let Some(piece) = formula {
            let _ = write!(out, "<x-t data-i={piece}>");
        }
        let mut depth = self.ends.len();
        let mut walk = Walk::new(root);
        while let Some(step) = walk.next() {
            let (Step::Enter(node) | Step::Leave(node)) = step;
            match (node.value(), step) {
                (Node::Text(text), Step::Enter(_)) if formula.is_some() => {
                    out.push_str(&htmlize::escape_text(printable(text)));
                }
                (Node::Element(element), Step::Enter(_)) => {
                    depth += 1;
                    if element.name().starts_with("annotation") {
                        walk.skip_children(node);
                    } else if depth < MOST_DEPTH && element.name.ns != ns!(html) {
                        let _ = write!(out, "<{}", element.name());
                        attributes(element, out);
                        out.push('>');
                    }
                }
                (Node::Element(element), Step::Leave(_)) => {
                    if depth < MOST_DEPTH
                        && element.name.ns != ns!(html)
                        && !element.name().starts_with("annotation")
                    {
                        let _ = write!(out, "</{}>", element.name());
                    }
                    depth -= 1;
                }
                _ => {}
            }
        }
        if formula.is_some() {
            out.push_str("</x-t>");
        }
    }
}

fn attributes(element: &Element, out: &mut String) {
    for (name, value) in element.attrs() {
        let (name, value) = match (element.name(), name) {
            ("a", "href") => ("data-link", Cow::Borrowed("")),
            ("use", "href") => (name, Cow::Borrowed(value)),
            ("img", "srcset") if element.attr("src").is_none() => {
                ("src", Cow::Owned(local_reference(value.split_whitespace().next().unwrap_or(""))))
            }
            (_, "src" | "background") => (name, Cow::Owned(local_reference(value))),
            (_, "style") if value.contains('(') => (name, Cow::Owned(localise_style(value, None))),
            (_, "href" | "srcset" | "alt" | "title") => continue,
            _ if name.starts_with("on") || name.contains(['"', '\'', '<', '=']) => continue,
            _ => (name, Cow::Borrowed(value)),
        };
        let _ = write!(out, " {name}=\"{}\"", htmlize::escape_attribute(value));
    }
}
