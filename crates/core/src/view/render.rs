//! Turns a stored view into the document that the window's frame loads.

use std::borrow::Cow;
use std::collections::HashSet;
use std::sync::LazyLock;

use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::{Doctype, RESOURCE, View, requested_reference};
use crate::SourceText;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "lowercase")]
#[ts(export, rename = "ViewMode")]
pub enum Mode {
    /// With the page's own styles.
    Styled,
    /// With Goldsieve's sheet alone, and everything visible.
    Plain,
}

/// What the window adds to a view.
pub struct Frame<'a> {
    pub mode: Mode,
    /// Trusted markup for the start of the head: the window's own sheet and its bridge script.
    pub head: &'a str,
    /// The images that the project holds, by the reference that the page makes to each.
    pub images: HashSet<String>,
}

const HTML_TAGS: &str = "a abbr acronym address article aside b bdi bdo big blockquote br button \
    caption center cite code col colgroup data dd del details dfn dialog dir div dl dt em fieldset \
    figcaption figure font footer form h1 h2 h3 h4 h5 h6 header hgroup hr i img input ins kbd label \
    legend li main mark menu nav nobr ol option p picture pre q rp rt ruby s samp search section \
    select small span strike strong sub summary sup table tbody td textarea tfoot th thead time tr \
    tt u ul var wbr";
const MATH_TAGS: &str = "math menclose mfrac mi mmultiscripts mn mo mover mpadded mphantom mroot \
    mrow ms mspace msqrt mstyle msub msubsup msup mtable mtd mtext mtr munder \
    munderover semantics";
const STYLED_TAGS: &str = "style svg circle clipPath defs ellipse g line linearGradient mask path \
    polygon polyline radialGradient rect stop symbol use";
const ATTRIBUTES: &str = "colspan dir display lang reversed rowspan start type value";
const STYLED_ATTRIBUTES: &str = "align background bgcolor border bordercolor cellpadding \
    cellspacing checked class clear color cols face for height hidden hspace id leftmargin link \
    marginheight marginwidth media name noshade nowrap open placeholder role rows size span src \
    style text topmargin valign vspace width clip-path clip-rule cx cy d fill fill-opacity \
    fill-rule gradientTransform gradientUnits mask offset opacity points preserveAspectRatio r rx \
    ry stop-color stroke stroke-linecap stroke-linejoin stroke-width transform viewBox x x1 x2 y y1 y2";

/// A faint strip that takes the size which the markup gives, and next to no room without one.
const MISSING_IMAGE: &str = "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' \
    width='16' height='1' style='background:%2388888822'/%3E";

/// Whether the allow-list keeps an HTML element of this name. It drops one with a name of SVG's or
/// MathML's, such as `line`, together with its text, so capture must leave out the tags first.
pub(super) fn is_allowed(name: &str) -> bool {
    static TAGS: LazyLock<foldhash::HashSet<&str>> =
        LazyLock::new(|| HTML_TAGS.split_whitespace().collect());
    let reserved = ["annotation-xml", "color-profile", "font-face", "missing-glyph"];
    TAGS.contains(name) || name.contains('-') && !reserved.iter().any(|it| name.starts_with(it))
}

impl View {
    /// Plain where Styled would mislead: the markup hides most of the text, or the page is a
    /// recent one that is shapeless without style sheets which the project lacks.
    pub fn best_mode(&self, source: &SourceText, is_stored: impl Fn(&str) -> bool) -> Mode {
        let hidden: usize = source.hidden().iter().map(|span| span.len()).sum();
        let shapeless = self.doctype == Doctype::Standard
            && !self.body.contains("<font")
            && !self.sheets.is_empty()
            && !self.sheets.iter().any(|sheet| sheet.starts_with("data:") || is_stored(sheet));
        if shapeless || hidden * 2 > source.text().len() { Mode::Plain } else { Mode::Styled }
    }

    /// Every reference that the view may request.
    pub fn references(&self) -> impl Iterator<Item = String> {
        let parts = [&self.head, &self.html_attributes, &self.body_attributes, &self.body];
        parts.into_iter().flat_map(|part| super::references(part))
    }

    pub fn render(&self, frame: Frame) -> String {
        let styled = frame.mode == Mode::Styled;
        let list = self.allow_list(styled, frame.images);
        let attributes = |attributes: &str| {
            let clean = list.clean(&format!("<div{attributes}></div>")).to_string();
            let inside = clean.strip_prefix("<div").and_then(|rest| rest.strip_suffix("></div>"));
            inside.unwrap_or_default().to_owned()
        };
        let doctype = match self.doctype {
            Doctype::Quirks if styled => "",
            Doctype::Transitional if styled => {
                r#"<!DOCTYPE html PUBLIC "-//W3C//DTD XHTML 1.0 Transitional//EN">"#
            }
            _ => "<!DOCTYPE html>",
        };
        format!(
            "{doctype}<html{}><head>{}{}</head><body{}>{}</body></html>",
            attributes(&self.html_attributes),
            frame.head,
            list.clean(if styled { &self.head } else { "" }),
            attributes(&self.body_attributes),
            list.clean(&self.body),
        )
    }

    fn allow_list(&self, styled: bool, images: HashSet<String>) -> ammonia::Builder<'_> {
        // Custom elements do nothing without a script, and pages hang their layout on them.
        static CUSTOM: LazyLock<regex::Regex> = LazyLock::new(|| {
            regex::Regex::new(r"</[a-z][a-z0-9]*-[a-z0-9-]*>").expect("a valid pattern")
        });
        let custom =
            CUSTOM.find_iter(&self.body).map(|tag| tag.as_str().trim_matches(['<', '/', '>']));
        let words = |always: &'static str, if_styled: &'static str| {
            always.split_whitespace().chain(if_styled.split_whitespace().filter(move |_| styled))
        };
        let tags = words(HTML_TAGS, STYLED_TAGS).chain(MATH_TAGS.split_whitespace());
        let mut list = ammonia::Builder::empty();
        list.tags(tags.map(|tag| tag as &str).chain(custom).collect())
            .clean_content_tags(if styled { ["script"].into() } else { ["script", "style"].into() })
            .generic_attributes(words(ATTRIBUTES, STYLED_ATTRIBUTES).collect())
            .generic_attribute_prefixes(["data-", "aria-"].into())
            .tag_attributes([("use", ["href"].into())].into())
            .url_schemes(["data"].into())
            .link_rel(None)
            .attribute_filter(move |element, attribute, value| match attribute {
                "href" => value.starts_with('#').then_some(value.into()),
                "src" | "background" if value.starts_with("data:image/") => Some(value.into()),
                "background" => value.starts_with(RESOURCE).then_some(value.into()),
                "src" if element == "img" => {
                    let query = value.strip_prefix("resource?");
                    let stored =
                        query.and_then(requested_reference).is_some_and(|at| images.contains(&at));
                    Some(Cow::Borrowed(if stored { value } else { MISSING_IMAGE }))
                }
                "src" => None,
                _ => Some(value.into()),
            });
        list
    }
}
