//! The HTML parser beside html5ever's own, and the view of what it makes.

use goldsieve_core::view::{Frame, Mode, localise_style, references};
use goldsieve_core::{Page, SourceText};
use html5ever::tendril::TendrilSink;
use html5ever::tree_builder::TreeBuilderOpts;
use html5ever::{ParseOpts, ns};
use scraper::{Html, HtmlTreeSink, Node};

use crate::fuzz;
use crate::mutation::mutated;
use crate::seeds::{MARKUP, PAGE, STYLE};

const OPAQUE: &str = "script style template select textarea iframe noframes noembed title";

fn is_visible(c: &char) -> bool {
    !c.is_whitespace() && !c.is_control() && *c != '\u{feff}'
}

/// The visible characters of a page's source text, by html5ever's tokenizer and another tree.
fn reference_text(html: &str) -> String {
    let tree_builder = TreeBuilderOpts { scripting_enabled: false, ..Default::default() };
    let options = ParseOpts { tree_builder, ..Default::default() };
    let sink = HtmlTreeSink::new(Html::new_document());
    let document = html5ever::parse_document(sink, options).one(html);
    let (mut text, mut waiting) = (String::new(), vec![(document.tree.root(), false)]);
    while let Some((node, mut in_formula)) = waiting.pop() {
        match node.value() {
            Node::Text(part) => text.extend(part.chars().filter(is_visible)),
            Node::Element(element) => {
                in_formula |= element.name.ns == ns!(mathml);
                let is_opaque = match in_formula {
                    true => element.name().starts_with("annotation"),
                    false => {
                        element.name.ns == ns!(svg)
                            || OPAQUE.split(' ').any(|name| name == element.name())
                    }
                };
                if is_opaque {
                    continue;
                }
            }
            _ => {}
        }
        waiting.extend(node.children().rev().map(|child| (child, in_formula)));
    }
    text
}

#[test]
fn html() {
    fuzz(1000, |rng| {
        let bytes = mutated(rng.choice([PAGE, MARKUP, MARKUP]).unwrap().as_bytes(), rng);
        let Ok(Page { html, source, view, .. }) = Page::read(&bytes, None, None) else {
            return false;
        };
        assert_eq!(SourceText::from_html(&html).as_ref(), Ok(&source), "{html:?}");
        let text = String::from_iter(source.text().chars().filter(is_visible));
        assert_eq!(text, reference_text(&html), "{html:?}");
        if rng.u8(..4) == 0 {
            let mode = rng.choice([Mode::Styled, Mode::Plain]).unwrap();
            let count = source.pieces().len();
            let first = rng.usize(..count.max(1));
            let part =
                if rng.bool() { 0..count } else { first..count.min(first + rng.usize(1..9)) };
            let frame = Frame { mode, head: "", images: Default::default() };
            let shown = Html::parse_document(&view.part(part.clone()).render(frame));
            let elements = || shown.tree.values().filter_map(Node::as_element);
            let wrappers = elements().filter(|element| element.name() == "x-t");
            let numbers = wrappers.map(|it| it.attr("data-i").unwrap().parse::<usize>().unwrap());
            assert_eq!(Vec::from_iter(numbers), Vec::from_iter(part), "{html:?}");
            for element in elements() {
                let is_active = ["script", "iframe", "link", "meta", "base"]
                    .contains(&element.name())
                    || element.attrs().any(|(name, _)| name.starts_with("on"));
                assert!(!is_active, "{html:?}");
            }
        }
        true
    });
}

#[test]
fn style_sheets() {
    fuzz(1000, |rng| {
        let css = String::from_utf8_lossy(&mutated(STYLE.as_bytes(), rng)).into_owned();
        let localised = localise_style(&css, rng.bool().then_some("http://example.org/a/b.css"));
        // It goes into a `style` element, which an escape that was decoded could end.
        assert!(localised.matches('<').count() <= css.matches('<').count(), "{css:?}");
        references(&localised).count() > 0
    });
}
