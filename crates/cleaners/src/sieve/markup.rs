//! What an element's tag and link say about the text inside.

use goldsieve_core::source::Element;

/// A set of the traits below. An element has those of its ancestors too.
pub type Traits = u32;

pub const LINK: Traits = 1;
pub const BOLD: Traits = 1 << 1;
pub const ITALIC: Traits = 1 << 2;
pub const SMALL: Traits = 1 << 3;
const CONTROL: Traits = 1 << 4;
const TIME: Traits = 1 << 5;
const CODE: Traits = 1 << 6;
const HIDDEN: Traits = 1 << 7;
const NAVIGATION: Traits = 1 << 8;
const HEADER: Traits = 1 << 9;
const FOOTER: Traits = 1 << 10;
const ASIDE: Traits = 1 << 11;
const FORM: Traits = 1 << 12;
pub const ARTICLE: Traits = 1 << 13;
pub const MAIN: Traits = 1 << 14;
const ITEM: Traits = 1 << 15;
const TABLE: Traits = 1 << 16;
const QUOTATION: Traits = 1 << 17;
const FIGURE: Traits = 1 << 18;
const DEFINITION: Traits = 1 << 19;
const CENTRED: Traits = 1 << 20;
const NUMBERED: Traits = 1 << 21;
const LINK_IN_PAGE: Traits = 1 << 22;
const LINK_ABSOLUTE: Traits = 1 << 23;
const LINK_ACTION: Traits = 1 << 24;
const FONT: Traits = 1 << 25;
pub const TRAITS: u32 = 26;

/// The family of a tag that is `h1`. Those of `h2` to `h6` follow.
pub const H1: u8 = 12;

/// The element's own traits, and its tag's family. Like families have neighbouring numbers.
pub fn read(element: &Element) -> (Traits, u8) {
    let (traits, family) = match &*element.tag {
        "div" => (0, 5),
        "a" => (element.href.as_deref().map_or(0, link), 0),
        "span" => (0, 0),
        "p" => (0, 11),
        "li" => (ITEM, 2),
        "ul" => (0, 1),
        "ol" => (NUMBERED, 1),
        "dt" => (DEFINITION, 3),
        "dd" => (DEFINITION, 4),
        "section" => (0, 6),
        "article" => (ARTICLE, 6),
        "main" => (MAIN, 6),
        "body" | "html" => (0, 7),
        "td" => (0, 8),
        "th" => (BOLD, 8),
        "table" => (TABLE, 9),
        "tr" | "tbody" | "thead" => (0, 9),
        "blockquote" => (QUOTATION, 10),
        "pre" => (CODE, 10),
        "h1" => (0, H1),
        "h2" => (0, H1 + 1),
        "h3" => (0, H1 + 2),
        "h4" => (0, H1 + 3),
        "h5" | "h6" | "summary" | "caption" => (0, H1 + 4),
        "b" | "strong" | "big" => (BOLD, 0),
        "i" | "em" | "cite" => (ITALIC, 0),
        "small" | "sup" | "sub" => (SMALL, 0),
        "font" => (FONT, 0),
        "button" | "label" | "option" | "legend" => (CONTROL, 0),
        "time" => (TIME, 0),
        "code" | "tt" => (CODE, 0),
        "nav" | "menu" => (NAVIGATION, 0),
        "header" => (HEADER, 0),
        "footer" | "address" => (FOOTER, 0),
        "aside" | "dialog" => (ASIDE, 0),
        "form" => (FORM, 0),
        "figure" | "figcaption" => (FIGURE, 0),
        "center" => (CENTRED, 5),
        _ => (0, 0),
    };
    (traits | if element.hidden { HIDDEN } else { 0 }, family)
}

fn link(href: &str) -> Traits {
    LINK | match href.as_bytes() {
        [] | [b'#', ..] => LINK_IN_PAGE,
        [b'h', b't', b't', b'p', ..] | [b'/', b'/', ..] => LINK_ABSOLUTE,
        _ if ["javascript:", "mailto:", "tel:"].iter().any(|it| href.starts_with(it)) => {
            LINK_ACTION
        }
        _ => 0,
    }
}
