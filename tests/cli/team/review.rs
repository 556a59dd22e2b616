use goldsieve_project::annotations::Role;
use serde_json::json;

use super::campaign::*;
use crate::harness::Scratch;

/// All agree on page 1. One differs a little on 2, and much on 3. On 4 one rejects, and two differ.
fn disputed() -> Scratch {
    let scratch = packed(4, &["ann", "bob", "kim"]);
    for who in ["ann", "bob", "kim"] {
        for page in ["1", "2", "3", "4"] {
            let toggled = match (who, page) {
                ("kim", "2" | "4") => &[MENU][..],
                ("kim", "3") => &["The rain"],
                _ => &[MENU, FOOTER],
            };
            work(&scratch, &packet(who), who, page, toggled);
        }
    }
    scratch.ok(&["merge", MAIN, "out"]);
    sql(
        &scratch,
        MAIN,
        "UPDATE annotations SET status = 'rejected' WHERE page = 4 AND annotator = 'bob'",
    );
    scratch
}

#[test]
fn the_majority_is_accepted_only_above_the_agreement_asked_for() {
    let scratch = disputed();
    let disputes = scratch.json(&["review", MAIN, "--json"]);
    let pages = Vec::from_iter(disputes.as_array().unwrap().iter().map(|one| &one["page"]));
    assert_eq!(pages, ["3", "4", "2"]);
    assert!(scratch.ok(&["review", MAIN, "2"]).out.contains(&format!("kim keeps: {FOOTER}")));
    let originals = scratch.ok(&["show", MAIN, "2", "--annotator", "kim"]).out;

    scratch.fails(2, &["accept", MAIN, "--min-f1", "90", "--reviewer", "lee"], "from 0 to 1");
    let accepted =
        scratch.json(&["accept", MAIN, "--min-f1", "0.9", "--reviewer", "lee", "--json"]);
    assert_eq!(accepted, json!({"accepted": ["2"], "below": 1, "tied": 0, "other": 1}));
    let text = |words: &[&str]| scratch.ok(&[&["show", MAIN, "2"], words].concat()).out;
    assert_eq!(text(&["--gold"]), text(&["--annotator", "ann"]));
    assert_eq!(text(&["--annotator", "kim"]), originals);
}

#[test]
fn cached_figures_follow_every_edit() {
    let scratch = disputed();
    let figures = |file| {
        ["review", "agreement", "progress"].map(|list| scratch.json(&[list, file, "--json"]))
    };
    let mut before = figures(MAIN);
    let edits = [
        ("kim", None, "3", FOOTER),
        ("lee", Some(Role::Adjudication), "2", ASIDE),
        ("bob", Some(Role::Annotation), "2", MENU),
    ];
    for (who, role, page, toggled) in edits {
        work_as(&scratch, MAIN, who, role, page, &[toggled]);
        copy(&scratch, MAIN, "uncached.goldsieve");
        sql(&scratch, "uncached.goldsieve", "DELETE FROM measurements");
        let after = figures(MAIN);
        assert_ne!(after, before);
        assert_eq!(after, figures("uncached.goldsieve"));
        before = after;
    }
}

#[test]
fn ties_stay_open() {
    let scratch = packed(1, &["ann", "bob"]);
    work(&scratch, MAIN, "ann", "1", &[MENU, FOOTER]);
    work(&scratch, MAIN, "bob", "1", &[MENU]);
    let accepted = scratch.json(&["accept", MAIN, "--min-f1", "0", "--reviewer", "lee", "--json"]);
    assert_eq!((&accepted["accepted"], &accepted["tied"]), (&json!([]), &json!(1)));
    assert_eq!(statuses(&scratch)["1"], "disputed");
}

#[test]
fn a_page_sent_back_returns_through_a_packet() {
    let scratch = disputed();
    scratch.ok(&["send-back", MAIN, "2", "--annotator", "kim", "--comment", "The footer goes."]);
    assert_eq!(statuses(&scratch)["2"], "in_progress");
    assert_eq!(scratch.json(&["merge", MAIN, &packet("kim"), "--json"])["merged"][0]["stale"], 1);
    assert_eq!(statuses(&scratch)["2"], "in_progress");

    scratch.ok(&["pack", MAIN, "kim", "--out", "out", "--force"]);
    let open = work(&scratch, &packet("kim"), "kim", "2", &[FOOTER]);
    assert_eq!(open.task.unwrap().sent_back.as_deref(), Some("The footer goes."));
    assert_eq!(scratch.json(&["merge", MAIN, &packet("kim"), "--json"])["merged"][0]["updated"], 1);
    assert_eq!(statuses(&scratch)["2"], "gold");
}

#[test]
fn gold_is_flagged_when_an_annotation_under_it_changes() {
    let scratch = disputed();
    let flagged = || scratch.json(&["progress", MAIN, "--json"])["flagged"].clone();
    let open = work_as(&scratch, MAIN, "lee", Some(Role::Adjudication), "3", &[]);
    assert_eq!(open.provenance.draft.as_deref(), Some("majority"));
    let gold = scratch.ok(&["show", MAIN, "3", "--gold"]).out;
    assert_eq!(flagged(), 0);

    work(&scratch, &packet("bob"), "bob", "3", &[ASIDE]);
    scratch.ok(&["merge", MAIN, "out"]);
    let first = &scratch.json(&["review", MAIN, "--json"])[0];
    assert_eq!(
        (&first["page"], &first["changed"], flagged()),
        (&json!("3"), &json!(["bob"]), json!(1))
    );
    assert_eq!(scratch.ok(&["show", MAIN, "3", "--gold"]).out, gold);
    scratch.ok(&["review", MAIN, "3", "--confirm"]);
    assert_eq!(flagged(), 0);
}
