use goldsieve_project::Project;
use goldsieve_project::team::DifferenceKind::{WrongMarker, WronglyDeleted, WronglyKept};
use serde_json::json;

use super::campaign::*;

#[test]
fn practice_gives_feedback_and_counts_for_nothing() {
    let scratch = project(2);
    scratch.fails(1, &["practice", MAIN, "--add", "1"], "has no gold");
    scratch.write("files/1-lee.txt", format!("<p>Notes 1<p>{ASIDE}"));
    scratch.ok(&["import", MAIN, "--annotations", "files"]);
    scratch.ok(&["practice", MAIN, "--add", "1"]);
    scratch.ok(&["assign", MAIN, "ann", "bob", "--overlap", "2"]);
    scratch.ok(&["pack", MAIN, "--out", "out"]);
    let export = |out| {
        scratch.ok(&["export", MAIN, "--format", "jsonl", "--out", out]);
        scratch.read(out)
    };
    let before = export("before.jsonl");

    assert_eq!(queue(&scratch, &packet("ann"), "ann"), ["1", "2"]);
    let file = Project::open(&scratch.path(&packet("ann"))).unwrap();
    let feedback = || file.practice_feedback(&"1".into(), &name("ann")).unwrap();
    assert!(feedback().is_none());
    let open = work(&scratch, &packet("ann"), "ann", "1", &["The rain", ASIDE]);
    let feedback = feedback().unwrap();
    let found = feedback.differences.iter();
    assert_eq!(
        Vec::from_iter(found.map(|one| (one.kind, one.rule, &open.page.text[one.span.range()]))),
        [
            (WronglyKept, 11, MENU),
            (WrongMarker, 4, "Notes"),
            (WronglyDeleted, 9, ASIDE.trim_end_matches('.')),
            (WronglyKept, 9, FOOTER),
        ]
    );
    // Of her 8 words and the gold's 7, 2 are common.
    assert!((feedback.score - 4.0 / 15.0).abs() < 1e-12);

    work(&scratch, &packet("bob"), "bob", "1", &[MENU, "The rain", FOOTER]);
    scratch.ok(&["merge", MAIN, "out"]);
    let team = &scratch.json(&["progress", MAIN, "--json"])["annotators"];
    assert_eq!(
        (&team[1]["practice"], &team[1]["done"]),
        (&json!({"pages": 1, "f1": 1.0}), &json!(0))
    );
    assert_eq!(scratch.json(&["agreement", MAIN, "--json"])["pages"], 0);
    assert_eq!(export("after.jsonl"), before);
}

#[test]
fn guidelines_come_from_a_file_as_notepad_saves_it() {
    let scratch = project(1);
    let units = "\u{feff}Légendes stay.\r\nDates go.\r\n".encode_utf16();
    scratch.write("rules.txt", Vec::from_iter(units.flat_map(u16::to_le_bytes)));
    let shown = scratch.ok(&["guidelines", MAIN, "--from", "rules.txt"]).out;
    assert_eq!(shown, "Légendes stay.\nDates go.\n");
}
