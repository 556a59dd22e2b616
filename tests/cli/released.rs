//! What users stored with a released version opens whole. Nothing in `fixtures/released` ever changes.

mod harness;

use std::path::PathBuf;

use harness::{Scratch, repository};
use serde_json::Value;

/// A copy of each released format's files, since opening may migrate them. A format's folder holds
/// only the files that differ from the one before.
fn releases() -> Vec<Scratch> {
    let folder = |format| PathBuf::from(repository(&format!("fixtures/released/{format}")));
    let copy = |last: u32| {
        let scratch = Scratch::new();
        for file in (1..=last).flat_map(|format| folder(format).read_dir().unwrap()) {
            let file = file.unwrap();
            scratch.write(file.file_name().to_str().unwrap(), std::fs::read(file.path()).unwrap());
        }
        scratch
    };
    let releases = Vec::from_iter((1..).take_while(|format| folder(*format).is_dir()).map(copy));
    assert!(!releases.is_empty());
    releases
}

fn format_of(scratch: &Scratch, name: &str) -> usize {
    let file = rusqlite::Connection::open(scratch.path(name)).unwrap();
    file.pragma_query_value(None, "user_version", |row| row.get::<_, u32>(0)).unwrap() as usize
}

/// A later version may add keys, but must keep all that was there.
#[track_caller]
fn assert_holds(now: &Value, then: &Value) {
    match (now, then) {
        (Value::Object(now), Value::Object(then)) => {
            then.iter()
                .filter(|(key, _)| *key != "version")
                .for_each(|(key, value)| assert_holds(&now[key], value));
        }
        (Value::Array(now), Value::Array(then)) if now.len() == then.len() => {
            now.iter().zip(then).for_each(|(now, then)| assert_holds(now, then));
        }
        _ => assert_eq!(now, then),
    }
}

fn lines(scratch: &Scratch, name: &str) -> Value {
    scratch.read(name).lines().map(|line| serde_json::from_str::<Value>(line).unwrap()).collect()
}

#[track_caller]
fn assert_exports_as(scratch: &Scratch, project: &str, expected: &str) {
    scratch.ok(&["check", project]);
    scratch.ok(&["export", project, "--format", "jsonl", "--out", "now.jsonl", "--force"]);
    assert_holds(&lines(scratch, "now.jsonl"), &lines(scratch, expected));
}

#[test]
fn a_project_opens_whole_and_takes_its_packet_back() {
    for scratch in releases() {
        assert_exports_as(&scratch, "project.goldsieve", "project.jsonl");
        assert_eq!(
            scratch.ok(&["show", "project.goldsieve", "news-night-ferry", "--run", "justext"]).out,
            scratch.read("justext.txt")
        );
        let packet = || std::fs::read(scratch.path("packet.goldsieve")).unwrap();
        let sent = packet();
        scratch.ok(&["merge", "project.goldsieve", "packet.goldsieve"]);
        assert!(packet() == sent, "merging changed the packet");
        assert_exports_as(&scratch, "project.goldsieve", "merged.jsonl");
    }
}

#[test]
fn a_migration_leaves_a_copy_of_the_old_format() {
    let scratch = Scratch::new();
    scratch.write(
        "a.goldsieve",
        std::fs::read(repository("fixtures/released/1/project.goldsieve")).unwrap(),
    );
    let pages = scratch.json(&["pages", "a.goldsieve", "--json"]);
    assert_eq!(format_of(&scratch, "a.goldsieve"), releases().len(), "a format has no fixture");
    assert_eq!(format_of(&scratch, "a.format-1.goldsieve"), 1);
    assert_eq!(scratch.json(&["pages", "a.format-1.goldsieve", "--json"]), pages);
}

#[test]
fn jsonl_imports_whole() {
    for scratch in releases() {
        scratch.ok(&["import", "new.goldsieve", "merged.jsonl"]);
        assert_exports_as(&scratch, "new.goldsieve", "merged.jsonl");
    }
}

#[test]
fn a_model_cleans_as_it_did() {
    for scratch in releases() {
        scratch.ok(&[
            "clean",
            "project.goldsieve",
            "--model",
            "trained.model",
            "--out",
            "now.jsonl",
        ]);
        assert_holds(&lines(&scratch, "now.jsonl"), &lines(&scratch, "cleaned.jsonl"));
    }
}
