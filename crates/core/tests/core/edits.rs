use goldsieve_core::Annotation;
use goldsieve_core::Edit::{self, *};
use goldsieve_core::Marker::{H, L, P};

use crate::{find, shown, source};

const PAGE: &str = "<h1>Big title</h1><p>One two[1] three.</p><ul><li>Beans<li>Peas</ul>";

#[track_caller]
fn check_on(html: &str, edits: &[(Edit, &str)], expected: &str) {
    let source = source(html);
    let mut annotation = Annotation::all(&source);
    for (edit, part) in edits {
        annotation.edit(&source, *edit, &[find(&source, part)]);
    }
    assert_eq!(shown(&source, &annotation), expected);
}

#[track_caller]
fn check(edits: &[(Edit, &str)], expected: &str) {
    check_on(PAGE, edits, expected);
}

#[test]
fn deleting_moves_a_marker_on_and_keeps_words_apart() {
    check(
        &[(Delete, "Big"), (Delete, "[1]"), (Delete, "Beans")],
        "<h>title <p>One two three. <l>Peas",
    );
    check(&[(Delete, "ne two[1] thr"), (Delete, " ")], "<h>Big title <p>O ee. <l>Beans <l>Peas");
}

#[test]
fn a_caret_deletes_one_grapheme() {
    check_on("<p>a👩‍👩‍👧e\u{301} b", &[(Delete, "a|"), (Backspace, "| b")], "<p>a b");
    check_on("<p>abc d", &[(Delete, "a|"), (Delete, "a|"), (Delete, "a|")], "<p>a");
    check_on("<p>ab<p>c", &[(Delete, "ab|")], "<p>ab <p>c");
}

#[test]
fn backspace_joins_at_a_segments_start() {
    check(
        &[(Backspace, "|Peas"), (Backspace, "|Big")],
        "<h>Big title <p>One two[1] three. <l>Beans Peas",
    );
    check_on("<p>ab cd", &[(Mark(H), "|cd"), (Backspace, "ab|")], "<p>a <h>cd");
    check_on("<p>ab cd", &[(Mark(H), "|cd"), (Backspace, "|cd")], "<p>ab cd");
}

#[test]
fn markers_go_to_the_caret_or_the_selected_segments() {
    check(
        &[(Mark(L), "|three"), (Mark(P), "Peas|")],
        "<h>Big title <p>One two[1] <l>three. <l>Beans <p>Peas",
    );
    check(&[(Mark(H), "ree.\nBeans\nP")], "<h>Big title <h>One two[1] three. <h>Beans <h>Peas");
    check(&[(Mark(H), "One")], "<h>Big title <h>One <p>two[1] three. <l>Beans <l>Peas");
    check(&[(Toggle, "Be|ans"), (Mark(H), "|Beans")], "<h>Big title <p>One two[1] three. <l>Peas");
    check(&[(Join, "title\nOne two[1] three.\nB")], "<h>Big title One two[1] three. Beans <l>Peas");
}

#[test]
fn restored_text_gets_the_suggested_markers() {
    let all = "<h>Big title <p>One two[1] three. <l>Beans <l>Peas";
    check(
        &[(Delete, "title\nOne two[1] three.\nBe"), (Restore, "title\nOne two[1] three.\nBe")],
        all,
    );
    check(&[(Toggle, "One|"), (Toggle, "One|")], all);
    check_on("<p>a b", &[(Delete, "a"), (Mark(H), "|b"), (Restore, "a")], "<h>a b");
    check_on("<p>a<h1>b</h1>c", &[(Delete, "b"), (Join, "|c"), (Restore, "b")], "<p>a <h>b <p>c");
}

#[test]
fn keeps_only_a_part() {
    check(&[(Delete, "two"), (KeepOnly, "two[1] three.\nBeans")], "<p>two[1] three. <l>Beans");
    check(
        &[(KeepOnly, "One|"), (StartHere, "|One"), (EndHere, "|Beans")],
        "<p>One two[1] three. <l>Beans",
    );
    check(&[(StartHere, "three.|"), (EndHere, "two|")], "<p>One two");
}
