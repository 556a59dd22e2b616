use goldsieve_core::{CleanText, project};

use crate::{find, shown, source};

#[track_caller]
fn check(html: &str, text: &str, expected: &str, unplaced: &[&str]) {
    let source = source(html);
    let projection = project(&source, &CleanText::marked(text));
    assert_eq!(shown(&source, &projection.annotation), expected);
    assert_eq!(projection.unplaced.iter().map(|words| &*words.text).collect::<Vec<_>>(), unplaced);
}

#[test]
fn the_article_does_not_land_in_the_menu() {
    let source =
        source("<li>The shop<li>Garden<li>News<h1>Garden</h1><p>The beans are up.<p>Garden news");
    let projection = project(&source, &CleanText::marked("<h>Garden <p>The beans are up."));
    assert_eq!(projection.annotation.kept(), [find(&source, "Garden\nThe beans are up.")]);
}

#[test]
fn invented_words_stay_off_the_page() {
    let html = "<p>It rained all day.<p>Terms of use for the site<p>Then it stopped for good.";
    let text =
        "<p>It rained all day. <p>Photo of clouds by the author <p>Then it stopped for good.";
    check(
        html,
        text,
        "<p>It rained all day. <p>Then it stopped for good.",
        &["Photo of clouds by the author"],
    );
}

#[test]
fn a_text_browsers_bullets_and_quotes_are_settled() {
    let html = "<ol><li>“Don’t” wait<li>Go on — now</ol>";
    check(
        html,
        "<L> 1. \"Don't\" wait</l>\n<l> 2. Go on - now",
        "<l>“Don’t” wait <l>Go on — now",
        &["1", "2"],
    );
    check("<p>A small café here", "<p>A small cafe here", "<p>A small café here", &["cafe"]);
}

#[test]
fn parts_of_words_are_settled_by_character() {
    check(
        "<p>See the note<sup>12</sup>, then go on.",
        "See the note, then go on.",
        "<p>See the note, then go on.",
        &[],
    );
    check(
        "<p>By <b>Anna</b><i>Tuesday</i> night",
        "By Anna Tuesday night",
        "<p>By AnnaTuesday night",
        &[],
    );
    check("<p>菜单<p>今天下雨了。明天晴。", "今天下雨了。", "<p>今天下雨了。", &[]);
}

#[test]
fn text_without_markers_gets_those_of_the_page() {
    check(
        "<p>Menu<h1>Beans</h1><li>Sow<li>Pick",
        "Beans Sow\nPick",
        "<h>Beans <l>Sow <l>Pick",
        &[],
    );
}

#[test]
fn visible_text_is_preferred_to_a_hidden_copy() {
    let source = source("<p>Same words here<p hidden>Same words here<p>Menu<p>The end of it");
    let projection = project(&source, &CleanText::marked("Same words here\nThe end of it"));
    assert_eq!(projection.annotation.kept()[0].start, 0);
}

#[test]
fn a_page_of_one_repeated_word_is_placed_whole() {
    let source = source(&"spam ".repeat(60_000));
    assert_eq!(project(&source, &CleanText::marked("spam ".repeat(50_000))).placed, 50_000);
}
