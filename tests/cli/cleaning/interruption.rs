//! Kills, and writes that fail.

use std::collections::BTreeMap;
use std::process::Command;

use crate::harness::Scratch;
use crate::{html, paragraph, record, words};

/// Three WARC files and a folder, of 90 pages each. Each paragraph comes again 150 pages later.
fn crawl(scratch: &Scratch) {
    let page = |at: usize| html(&[paragraph(at % 150), paragraph(1000 + at), format!("Page {at}")]);
    for file in 0..3 {
        let records = (0..90).map(|at| record("http://a.example/", &page(file * 90 + at)));
        scratch.write(&format!("in/{file}.warc"), String::from_iter(records));
    }
    (270..360).for_each(|at| scratch.write(&format!("in/pages/p{at}.html"), page(at)));
}

fn contents(scratch: &Scratch, name: &str) -> BTreeMap<String, Vec<u8>> {
    let Ok(entries) = std::fs::read_dir(scratch.path(name)) else {
        return [(String::new(), std::fs::read(scratch.path(name)).unwrap())].into();
    };
    let file = |entry: std::fs::DirEntry| {
        (entry.file_name().into_string().unwrap(), std::fs::read(entry.path()).unwrap())
    };
    entries.flatten().map(file).collect()
}

/// The cleaner kills Goldsieve, its parent, on a late page. It does so only once.
fn killing(options: &str) -> Vec<&str> {
    let cleaner = r#"read -r page; case $page in *"Page 330"*) [ -e killed ] || { : >killed; kill -9 $PPID; };; esac; printf %s "$page""#;
    [words(options), vec!["--command", cleaner, "--jobs", "1"]].concat()
}

#[test]
fn a_killed_run_resumes_to_the_same_bytes() {
    for (format, out) in [("jsonl", "jsonl.gz"), ("text", "d")] {
        let scratch = Scratch::new();
        crawl(&scratch);
        let options = |name| format!("in --dedupe --format {format} --json --out {name}.{out}");
        let (broken, whole) = (options("broken"), options("whole"));
        assert_eq!(scratch.run(&killing(&broken)).code, None);
        assert!(!scratch.path(&format!("broken.{out}")).exists());

        let mut resumed = scratch.json(&killing(&broken));
        assert!(resumed["resumed"].as_u64().unwrap() >= 100, "{resumed}");
        resumed["resumed"] = 0.into();
        assert_eq!(resumed, scratch.json(&killing(&whole)));
        assert_eq!(resumed["near_paragraphs"], 210);
        let [broken, whole] =
            ["broken", "whole"].map(|it| contents(&scratch, &format!("{it}.{out}")));
        assert!(broken == whole);
        assert!(!scratch.path(&format!(".broken.{out}.unfinished")).exists());
    }
}

#[test]
fn other_options_or_inputs_never_join_an_interrupted_run() {
    let scratch = Scratch::new();
    crawl(&scratch);
    assert_eq!(scratch.run(&killing("in --out out.jsonl")).code, None);
    scratch.fails(1, &killing("in --out out.jsonl --dedupe"), "had other options");
    scratch.fails(1, &killing("in --out out.jsonl --dedupe"), "(see --restart)");
    scratch.write("in/0.warc", record("http://a.example/", "<p>Changed"));
    scratch.fails(1, &killing("in --out out.jsonl"), "had other input files");
    let report = scratch.json(&words("in --out out.jsonl --restart --json"));
    assert_eq!((report["resumed"].as_u64(), report["written"].as_u64()), (Some(0), Some(271)));
    assert_eq!(scratch.read("out.jsonl").lines().count(), 271);
}

#[test]
fn a_failed_write_leaves_no_corpus_and_loses_no_work() {
    let scratch = Scratch::new();
    crawl(&scratch);
    let arguments = words("in --cleaner keep-all --out out.jsonl --json");
    // A limit on a file's size, in blocks of 512 bytes or of 1,024, fails a write as a full disk does.
    let mut limited = Command::new("sh");
    limited.args(["-c", r#"trap "" XFSZ; ulimit -f 180; exec "$@""#, "sh"]);
    limited.arg(env!("CARGO_BIN_EXE_goldsieve")).args(&arguments).current_dir(scratch.path(""));
    let output = limited.output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("can't write out.jsonl"));
    assert!(!scratch.path("out.jsonl").exists());

    assert!(scratch.json(&arguments)["resumed"].as_u64().unwrap() >= 100);
    assert_eq!(scratch.read("out.jsonl"), scratch.ok(&words("in --cleaner keep-all")).out);
}
