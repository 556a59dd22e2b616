use goldsieve_core::{Annotation, Limit, Offsets, Page, Region, SourceText, Span, tokens};

use crate::{find, shown, source};

#[track_caller]
fn check(html: &str, expected: &str) {
    let source = source(html);
    assert_eq!(shown(&source, &Annotation::all(&source)), expected);
}

#[test]
fn leaves_out_what_is_not_text() {
    let html = "<title>t</title><style>s</style><p>One<script>x</script> <img alt=a>two\
        <svg><text>d</text></svg><select><option>o</select><textarea>t</textarea>\
        <template>t</template><iframe>i</iframe><!-- c --><noscript><b>three</b></noscript>";
    check(html, "<p>One two three");
}

#[test]
fn collapses_whitespace_and_decodes_references() {
    assert_eq!(source("<p> a\r\n\t b&nbsp;&amp;\u{1}c\u{feff}d </p>\n<p>e").text(), "a b & cd\ne");
}

#[test]
fn structure_suggests_markers() {
    check("<h1>A<br>B</h1><ul><li>One<p>More</p><li>Two</ul>", "<h>A B <l>One <p>More <l>Two");
    check(
        "It rained and<br>then stopped.<br>Next<br><br>last",
        "<p>It rained and then stopped. <p>Next <p>last",
    );
    check("<table><tr><th>Flour<td>200 g<tr><th>Salt<td>1 g</table>", "<l>Flour 200 g <l>Salt 1 g");
    check("<table><tr><td>Menu<td><p>One<p>Two</table>", "<p>Menu <p>One <p>Two");
    check("<pre>a\nb\n\nc\n- d</pre>", "<p>a b <p>c <l>- d");
}

#[test]
fn flags_hidden_text() {
    let source =
        source("<p>a <span hidden>b <i>c</i></span> d<p style='DISPLAY: none'>e<p><noscript>f");
    let hidden: Vec<_> = source.hidden().into_iter().map(|span| source.slice(span)).collect();
    assert_eq!(hidden, ["b c", "e", "f"]);
}

#[test]
fn names_regions() {
    let source = source(
        "<nav>Home</nav><h1>Title</h1><p>Some running text<figcaption>Photo</figcaption>\
         <div id=comments><li>First</div><p><a href=/>Top</a>",
    );
    use Region::*;
    assert_eq!(source.regions(), [Navigation, Heading, Text, Caption, Comments, Navigation]);
}

#[test]
fn selects_by_structure() {
    let source = source(
        "<div class=post><p class=by>Ann</p><p>One <b>bold</b> word</p><i>Top 1</i></div>\
         <div class=post><p class=by>Bob</p><p>Two</p><i>Top 2</i></div>",
    );
    let widening =
        std::iter::successors(source.widen(find(&source, "bo|ld")), |s| source.widen(*s));
    let widening: Vec<_> = widening.map(|span| source.slice(span)).collect();
    assert_eq!(widening, ["bold", "One bold word", "Ann\nOne bold word\nTop 1", source.text()]);
    assert_eq!(source.narrow(find(&source, "One bold word")), Some(find(&source, "bold")));
    let alike = |part| {
        let spans = source.alike(find(&source, part).start, 1);
        spans.into_iter().map(|span| source.slice(span)).collect::<Vec<_>>()
    };
    assert_eq!(alike("Top 1"), ["Top 1", "Top 2"]);
    assert_eq!(alike("Ann"), ["Ann", "Bob"]);
}

#[test]
fn converts_offsets_around_wide_characters() {
    let text = "a😀é\u{301}b";
    let (utf16, points) = (Offsets::utf16(text), Offsets::code_points(text));
    let b = Span::new(text.len() - 1, text.len());
    assert_eq!((utf16.span_out(b), points.span_out(b)), (Span::new(5, 6), Span::new(4, 5)));
    assert_eq!((utf16.back(5), points.back(4)), (b.start, b.start));
    assert_eq!((utf16.back(2), utf16.back(99)), (1, text.len()));
}

#[test]
fn finds_language_site_and_encoding() {
    let text =
        "Вчера в городе прошёл сильный дождь, и многие улицы оказались под водой до самого утра.";
    let html = format!("<html lang=en><meta charset=koi8-r><title>Дождь</title><p>{text}");
    let bytes = encoding_rs::KOI8_R.encode(&html).0;
    let page = Page::read(&bytes, None, Some("http://www.news.co.uk/a")).unwrap();
    assert_eq!((page.source.text(), &*page.title, &*page.encoding), (text, "Дождь", "KOI8-R"));
    assert_eq!((page.language.as_deref(), page.site.as_deref()), (Some("ru"), Some("news.co.uk")));
    assert_eq!(page.html, html.replace("koi8-r", "utf-8"));
}

#[test]
fn refuses_pages_past_the_limits() {
    assert_eq!(SourceText::from_html(&"<div>".repeat(100_000)), Err(Limit::Depth));
    assert_eq!(SourceText::from_html(&"a".repeat(33 << 20)), Err(Limit::Size));
    let bold: String = (0..2000).map(|n| format!("<b id={n}>")).collect();
    let multiplying = format!("<p>{bold}{}", "<p>x".repeat(2000));
    assert!(matches!(SourceText::from_html(&multiplying), Err(Limit::Nodes | Limit::Time)));
}

#[test]
fn refuses_a_stored_text_whose_structure_does_not_fit() {
    let json = serde_json::to_string(&source("<p>héllo<p>there")).unwrap();
    assert_eq!(serde_json::from_str::<SourceText>(&json).unwrap(), source("<p>héllo<p>there"));
    assert!(serde_json::from_str::<SourceText>(&json.replace("there", "th")).is_err());
}

#[test]
fn every_character_is_normalised_as_the_tables_say() {
    use unicode_normalization::UnicodeNormalization;
    for c in '\0'..'\u{20100}' {
        let text = format!("É{c} Α{c}β {c}\u{301} ᄀ{c}");
        assert_eq!(tokens::normalise(&text), text.nfkc().collect::<String>().to_lowercase());
    }
}
