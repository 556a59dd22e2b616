use goldsieve_core::Page;
use goldsieve_core::clean_text::collapse;
use goldsieve_core::view::{Frame, Mode, localise_style, parts};
use scraper::{Html, Selector};

fn render(html: &str, mode: Mode) -> (Page, String) {
    let page = Page::from_html(html.into(), None).unwrap();
    let shown = page.view.render(Frame { mode, head: "", images: ["kept.png".into()].into() });
    (page, shown)
}

/// Every piece must be in the view, in a wrapper with its number.
#[track_caller]
fn check_wrappers(html: &str) {
    for mode in [Mode::Styled, Mode::Plain] {
        let (page, shown) = render(html, mode);
        let document = Html::parse_document(&shown);
        let wrappers: Vec<(usize, String)> = (document.select(&Selector::parse("x-t").unwrap()))
            .map(|w| {
                (
                    w.attr("data-i").unwrap().parse().unwrap(),
                    collapse(&w.text().collect::<String>()),
                )
            })
            .collect();
        let pieces =
            page.source.pieces().iter().map(|piece| page.source.slice(piece.span).to_owned());
        assert!(!wrappers.is_empty());
        assert_eq!(wrappers, pieces.enumerate().collect::<Vec<_>>());
        assert!(document.tree.nodes().all(|node| node.ancestors().count() < 512));
        assert!(!page.html.contains("data-i="), "the display reached the page's HTML");
    }
}

#[test]
fn odd_pages_keep_their_wrappers() {
    check_wrappers("no head, no body &lt;b&gt; &amp;amp;");
    check_wrappers(
        "<html xmlns='http://www.w3.org/1999/xhtml' xmlns:o='urn:o'><o:p>Word</o:p><x-t>own</x-t>",
    );
    check_wrappers("<p>a<svg><text>no</text><foreignObject><p>no</p></foreignObject></svg>b");
    check_wrappers(
        "<p>so <math><semantics><mi>x</mi><mo>=</mo><annotation>tex</annotation></semantics></math>.",
    );
    check_wrappers(
        "<noscript><p>on</p></noscript><xmp><b>x\ny</xmp><table>stray<tr><td>cell</table>",
    );
    check_wrappers("<line>a</line><text>b</text><mi>c</mi><annotation-xml>d</annotation-xml>");
    check_wrappers(&format!("top{}deep<p>deeper", "<div>".repeat(5000)));
}

#[test]
fn nothing_active_or_remote_is_left() {
    let html = "<head><base href=//evil.test><meta http-equiv=refresh content=0;url=//evil.test>\
        <link rel=preconnect href=//evil.test><link rel=stylesheet href=//evil.test/a.css>\
        <style>@import '//evil.test/b.css'; p { background: url(//evil.test/c.png) }</style>\
        <body onload=evil() background=//evil.test/d.png><script>evil()</script>\
        <a href=//evil.test target=_blank ping=//evil.test>link</a><img src=//evil.test/e.png onerror=evil()>\
        <iframe src=//evil.test></iframe><form action=//evil.test><input type=image src=//evil.test></form>\
        <svg><use href=//evil.test/f.svg /><script>evil()</script></svg><object data=//evil.test></object>";
    let shown = render(html, Mode::Styled).1;
    for active in
        ["//evil", "evil()", "<script", "<link", "<meta", "<base", "<iframe", "<object", "href"]
    {
        assert!(!shown.contains(active), "{active} is in {shown}");
    }
}

#[test]
fn styled_keeps_the_look_and_plain_drops_it() {
    let html = "<style>b{color:red}</style><body bgcolor=navy><b class=x hidden>t</b><img src=kept.png><img src=lost.png>";
    let styled = render(html, Mode::Styled).1;
    assert!(styled.starts_with("<html>"), "quirks mode is lost");
    for kept in ["b{color:red}", "bgcolor=\"navy\"", "class=\"x\"", "resource?u=kept.png"] {
        assert!(styled.contains(kept) && !render(html, Mode::Plain).1.contains(kept), "{kept}");
    }
    assert!(!styled.contains("lost.png"));
}

#[test]
fn plain_is_chosen_where_styled_would_mislead() {
    let mode = |html: &str, stored: bool| {
        let page = Page::from_html(html.into(), None).unwrap();
        page.view.best_mode(&page.source, |_| stored)
    };
    let linked = "<!doctype html><link rel=stylesheet href=a.css><p>Text";
    assert_eq!((mode(linked, true), mode(linked, false)), (Mode::Styled, Mode::Plain));
    assert_eq!(mode("<p>Wait<div hidden>The whole article", true), Mode::Plain);
}

#[test]
fn style_sheets_ask_only_for_stored_copies() {
    let css = "@import 'b.css' print; a:link { background: url( ../c.png ), url(\"data:,x\"); content: 'd.png' }";
    let localised = localise_style(css, Some("http://a.test/css/a.css"));
    let references: Vec<_> = goldsieve_core::view::references(&localised).collect();
    assert_eq!(references, ["http://a.test/css/b.css", "http://a.test/c.png"]);
    assert!(
        localised.contains("a[data-link] {")
            && localised.contains("url(\"data:,x\"); content: 'd.png'")
    );
}

#[test]
fn a_long_page_comes_in_parts_that_keep_their_surroundings() {
    let row = "<tr><td>A <b>cell</b><br>of text<td><img src=a.png><svg><path/></svg>1 &lt; 2";
    let html = format!("<h1>Title</h1><div id=all><table>{}</table></div>End", row.repeat(5000));
    let page = Page::from_html(html, None).unwrap();
    let parts = parts(&page.source);
    assert!(parts.len() > 2);
    let mut numbers = Vec::new();
    for part in parts {
        let frame = Frame { mode: Mode::Styled, head: "", images: Default::default() };
        let document = Html::parse_document(&page.view.clone().part(part).render(frame));
        let cells = Selector::parse("body > #all > table > tbody > tr > td x-t").unwrap();
        numbers.extend(
            document.select(&cells).map(|w| w.attr("data-i").unwrap().parse::<usize>().unwrap()),
        );
    }
    assert_eq!(numbers, Vec::from_iter(1..page.source.pieces().len() - 1));
    assert_eq!(goldsieve_core::view::parts(&render(row, Mode::Plain).0.source).len(), 1);
}
