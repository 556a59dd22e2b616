use goldsieve_core::hints::{Template, hints};
use goldsieve_core::{Annotation, Edit, Marker};

use crate::{find, shown, source};

const PROSE: &str = "The beans were staked before the rain came, and the currants were netted, and the compost \
    was turned twice over, so that by the evening nothing was left to do but to drink tea in the shed and wait.";

/// Checks that a page has just this hint, that its fix leaves `expected`, and that it is then gone.
#[track_caller]
fn check_with(html: &str, others: &[&str], edits: &[(Edit, &str)], name: &str, expected: &str) {
    let page = source(&html.replace("PROSE", PROSE));
    let others: Vec<_> = others.iter().map(|html| source(html)).collect();
    let template = Template::new(&page, &others);
    let mut annotation = Annotation::all(&page);
    for (edit, part) in edits {
        annotation.edit(&page, *edit, &[find(&page, part)]);
    }
    let found = hints(&page, &annotation, &template);
    assert_eq!(found.iter().map(|hint| hint.name).collect::<Vec<_>>(), [name]);
    annotation.edit(&page, found[0].fix, &found[0].spans);
    assert_eq!(shown(&page, &annotation).replace(PROSE, "PROSE"), expected);
    assert_eq!(hints(&page, &annotation, &template), []);
}

#[track_caller]
fn check(html: &str, name: &str, expected: &str) {
    check_with(html, &[], &[], name, expected);
}

#[track_caller]
fn check_quiet(html: &str) {
    let page = source(&html.replace("PROSE", PROSE));
    assert_eq!(hints(&page, &Annotation::all(&page), &Template::default()), []);
}

#[test]
fn a_header_that_is_prose() {
    check(
        "<h2>PROSE</h2><h2>It rained all day.</h2>",
        "long-header",
        "<p>PROSE <h>It rained all day.",
    );
}

#[test]
fn a_marker_inside_a_block() {
    let edits = [(Edit::Mark(Marker::H), "|Two"), (Edit::Mark(Marker::P), "|Card")];
    check_with(
        "<p>One. Two.<p>Name <span class=card>Card</span>",
        &[],
        &edits,
        "marker-in-block",
        "<p>One. Two. <p>Name <p>Card",
    );
}

#[test]
fn hidden_text() {
    check("<p>PROSE<p hidden>Secret<p><noscript>Enable it</noscript>", "hidden", "<p>PROSE");
    check_quiet("<p>Loading<div hidden>PROSE</div>");
}

#[test]
fn leaked_code() {
    check(
        "<p>PROSE<p>var ad = 1; document.write(ad);<p>.a { color: red; }",
        "leaked-code",
        "<p>PROSE",
    );
    check_quiet("<p>Call it so:<pre>var ad = 1; document.write(ad);</pre>");
    check_quiet("<p>The function (see above) opens a window.");
}

#[test]
fn a_sites_template() {
    let page =
        |text: &str| format!("<h2>Ingredients</h2><p>{text}<p>All rights reserved by the shed");
    let others = [page("Peas"), page("Leeks"), page(PROSE), page(PROSE)];
    check_with(
        &page("PROSE"),
        &others.each_ref().map(String::as_str),
        &[],
        "template",
        "<h>Ingredients <p>PROSE",
    );
}

#[test]
fn quoted_posts() {
    let forum = "<div class=post>PROSE</div><div class=post><blockquote>PROSE</blockquote>Yes</div>\
        <div class=post><p>ann wrote:<div class=quote>Ten words that were said on another page of this thread</div>No</div>\
        <pre>> The beans were staked before the rain came down on us,\n> and netted\n\nMaybe</pre>";
    check(forum, "quoted-posts", "<p>PROSE <p>Yes <p>No <p>Maybe");
    check_quiet("<article><p>She wrote:<blockquote>PROSE</blockquote></article>");
}

#[test]
fn a_list_of_links() {
    let list = |items: [&str; 3]| items.map(|item| format!("<li><a href=/>{item}</a>")).concat();
    check(
        &format!("<p>PROSE<ul>{}</ul>", list(["Home", "About us", "Shop"])),
        "link-list",
        "<p>PROSE",
    );
    check_quiet(&list(["Beans are up.", "Peas are down.", "Is it raining?"]));
}

#[test]
fn a_form_and_its_heading() {
    check(
        "<p>PROSE<h3>Write to us</h3><form><p>Name <input><p><button>Send</button></form>",
        "form",
        "<p>PROSE",
    );
    check_quiet("<form id=page><h1>Title</h1><p>PROSE</form>");
}

#[test]
fn links_to_footnotes() {
    let essay = "<p>Noon<sup><a href=#a>1</a></sup> came[<a href=#b>2</a>] at 10<sup>3</sup>.<p><a href=#c>1</a> A note";
    check(essay, "footnote-links", "<p>Noon came at 103. <p>1 A note");
}
