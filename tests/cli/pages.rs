//! `pages`, `show`, `settings`, `hints` and the command line as a whole.

mod harness;

use std::process::Stdio;

use harness::{Scratch, repository};
use serde_json::json;

fn sample() -> Scratch {
    let scratch = Scratch::new();
    scratch.ok(&["import", "p.goldsieve", &repository("fixtures/sample")]);
    scratch
}

#[test]
fn pages_lists_and_selects() {
    let scratch = sample();
    let pages = scratch.json(&[
        "pages",
        "p.goldsieve",
        "--json",
        "--where",
        "language=zh",
        "--where",
        "language=ar",
    ]);
    let keys = ["id", "language", "encoding", "status", "coverage"];
    let pages: Vec<_> =
        pages.as_array().unwrap().iter().map(|page| json!(keys.map(|key| &page[key]))).collect();
    let expected = [
        json!(["arabic-wind-towers", "ar", "UTF-8", "new", null]),
        json!(["chinese-tea-harvest", "zh", "UTF-8", "gold", 1.0]),
    ];
    assert_eq!(pages, expected);
    assert_eq!(
        scratch.ok(&["pages", "p.goldsieve", "--where", "status=gold"]).out.lines().count(),
        1 + 8
    );
    scratch.fails(
        1,
        &["pages", "p.goldsieve", "--where", "gnere=news"],
        "no page has a field `gnere`",
    );
    scratch.fails(1, &["pages", "p.goldsieve", "--where", "status=done"], "not a status");
    scratch.fails(2, &["pages", "p.goldsieve", "--where", "genre"], "FIELD=VALUE");
}

#[test]
fn show_prints_the_bare_text() {
    let scratch = Scratch::new();
    scratch.write("in/html/1.html", "<p>Menu<h1>Title</h1>");
    scratch.write("in/html/2.html", "<p>Other");
    scratch.write("in/gold/1.txt", "URL: http://a.example/\n<h>Title\n");
    scratch.write("in/annotators/1-ann.txt", "<p>Title");
    scratch.ok(&["import", "p.goldsieve", "in"]);
    scratch.ok(&["run", "p.goldsieve", "keep-all"]);
    let show = |which: &[&str]| scratch.ok(&[&["show", "p.goldsieve", "1"], which].concat()).out;
    assert_eq!([show(&[]), show(&["--gold"])], ["<h>Title\n"; 2]);
    assert_eq!(show(&["--source"]), "Menu\nTitle\n");
    assert_eq!(show(&["--annotator", "ann"]), "<p>Title\n");
    assert_eq!(show(&["--run", "keep-all"]), "<p>Menu\n\n<h>Title\n");
    scratch.fails(1, &["show", "p.goldsieve", "2", "--gold"], "page `2` has no gold");
    scratch.fails(1, &["show", "p.goldsieve", "3"], "no page `3`");
    scratch.fails(2, &["show", "p.goldsieve", "1", "--gold", "--source"], "cannot be used with");
}

#[test]
fn settings_are_checked_and_kept() {
    let scratch = sample();
    assert_eq!(scratch.json(&["settings", "p.goldsieve"])["draft"], "sieve");
    scratch.ok(&["settings", "p.goldsieve", "--draft", "justext"]);
    scratch.fails(1, &["settings", "p.goldsieve", "--draft", "rm -rf"], "not a built-in cleaner");
    scratch.fails(1, &["settings", "p.goldsieve", "--undrafted", "20"], "from 0 to 1");
    assert_eq!(scratch.json(&["settings", "p.goldsieve"])["draft"], "justext");
}

#[test]
fn hints_cover_imported_gold_and_annotators() {
    let scratch = sample();
    assert_eq!(
        scratch.json(&["hints", "p.goldsieve", "--json"]),
        json!([]),
        "gold that follows the rules has hints"
    );

    scratch.write("in/html/x.html", "<p>😀 Noon<sup><a href=#a>1</a></sup> came. And went.");
    scratch.write("in/gold/x.txt", "<p>😀 Noon1 came. And went.");
    scratch.write("in/annotators/x-ann.txt", "<p>Noon came. <p>And went.");
    scratch.ok(&["import", "p.goldsieve", "in"]);
    let hints = scratch.json(&["hints", "p.goldsieve", "--json"]);
    let keys = ["annotator", "rule", "spans", "text"];
    let hints: Vec<_> =
        hints.as_array().unwrap().iter().map(|hint| json!(keys.map(|key| &hint[key]))).collect();
    assert_eq!(
        hints,
        [json!([null, 13, [[6, 7]], "1"]), json!(["ann", 6, [[14, 23]], "And went."])]
    );
}

#[test]
fn every_command_has_an_example() {
    let scratch = Scratch::new();
    let help = scratch.ok(&["--help"]).out;
    let listed = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty());
    let commands: Vec<_> = listed
        .filter_map(|line| line.split_whitespace().next())
        .filter(|name| *name != "help")
        .collect();
    assert!(commands.len() >= 15, "{commands:?}");
    for command in commands {
        assert!(
            scratch.ok(&[command, "--help"]).out.contains(&format!("  goldsieve {command} ")),
            "{command}"
        );
    }
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let scratch = Scratch::new();
    scratch.write("long.html", "<p>A line of text".repeat(50_000));
    scratch.ok(&["import", "p.goldsieve", "long.html"]);
    let mut show = scratch.command(&["show", "p.goldsieve", "long"]);
    let mut child = show.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}
