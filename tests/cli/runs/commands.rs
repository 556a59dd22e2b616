//! Commands that are run once for each page.

use crate::harness::Scratch;
use crate::{PROJECT, mine, project};

#[test]
fn a_page_comes_as_utf8_on_standard_input_or_as_a_file() {
    let scratch = Scratch::new();
    scratch.write("a.html", b"<meta charset=windows-1252><p>Caf\xe9 cr\xe8me");
    scratch.ok(&["import", PROJECT, "a.html"]);
    for command in ["cat", "cat {}", "cat '{}' | cat", "cat \"{}\" -"] {
        scratch.ok(&mine(command, &[]));
        assert_eq!(scratch.output("mine", "a"), "<meta charset=utf-8><p>Café crème", "{command}");
    }
}

#[test]
fn a_page_file_is_removed_and_its_folder_may_have_any_name() {
    let scratch = project(&["a"]);
    let folder = scratch.path("it's $HOME");
    std::fs::create_dir(&folder).unwrap();
    let mut run = scratch.command(&mine("cat {}", &[]));
    assert!(run.env("TMPDIR", &folder).output().unwrap().status.success());
    assert_eq!(scratch.output("mine", "a"), "<p>Text of a");
    assert_eq!(std::fs::read_dir(folder).unwrap().count(), 0);
}

#[test]
fn neither_ids_nor_text_reach_the_shell() {
    let id = "$(touch made);`touch made` '\"";
    let scratch = project(&[id]);
    scratch.ok(&mine("cat {}", &[]));
    assert_eq!(scratch.output("mine", id), format!("<p>Text of {id}"));
    assert!(!scratch.path("made").exists());
}

#[test]
fn a_large_page_blocks_neither_a_command_that_echoes_it_nor_one_that_ignores_it() {
    let scratch = Scratch::new();
    let html = "<p>Some words".repeat(30_000);
    scratch.write("a.html", &html);
    scratch.ok(&["import", PROJECT, "a.html"]);
    scratch.ok(&mine("tee /dev/stderr", &[]));
    assert!(scratch.output("mine", "a") == html);
    scratch.ok(&mine("echo unread", &[]));
    assert_eq!(scratch.output("mine", "a"), "unread");
}

#[test]
fn pages_are_cleaned_at_the_same_time() {
    let scratch = project(&["a", "b"]);
    // Each waits for the other, so one at a time would time out.
    let meet = "touch here-$$; until [ $(ls here-* | wc -l) -eq 2 ]; do sleep 0.05; done; cat";
    scratch.ok(&mine(meet, &["--jobs", "2"]));
    assert_eq!(scratch.failures(), [""; 0]);
}

#[test]
fn a_failure_costs_one_page_and_keeps_its_error_output() {
    let scratch = project(&["a", "b", "c"]);
    let command = "grep -v 'of b' || { echo half; echo 'no b, please' >&2; exit 3; }";
    scratch.ok(&mine(command, &[])).notes("3 pages, 1 failed").notes("no b, please");
    assert_eq!(scratch.failures(), ["b: it ended with exit status: 3"]);
    assert!(scratch.ok(&["runs", PROJECT, "mine"]).out.contains("    no b, please"));
    scratch.fails(1, &["show", PROJECT, "b", "--run", "mine"], "no b, please");
    let score = scratch.json(&["score", PROJECT, "mine", "--json"]);
    let run = score["runs"].as_array().unwrap().iter().find(|run| run["name"] == "mine").unwrap();
    assert_eq!((run["pages"].as_u64(), run["failed"].as_u64()), (Some(3), Some(1)));
    assert!((run["scores"]["f1"].as_f64().unwrap() - 2.0 / 3.0).abs() < 1e-9);
}

#[test]
fn only_the_end_of_long_error_output_is_kept() {
    let scratch = project(&["a"]);
    scratch.fails(
        1,
        &mine("yes noise | head -n 200000 >&2; echo the cause >&2; false", &[]),
        "failed on every page",
    );
    let details = scratch.details("mine");
    let kept = details["failures"][0]["error_output"].as_str().unwrap();
    assert!(kept.ends_with("noise\nthe cause") && kept.len() <= 4096);
}

#[test]
fn empty_binary_and_huge_output_are_each_named() {
    let scratch = project(&["a"]);
    scratch.ok(&mine("true", &[])).notes("empty for every page");
    for binary in ["gzip", "head -c 500 /dev/zero"] {
        scratch.fails(1, &mine(binary, &[]), "binary data");
    }
    scratch.fails(1, &mine("yes", &[]), "larger than the limit of 32 MB");
    assert_eq!(scratch.details("mine")["failed"], 1);
}

#[test]
fn a_missing_command_stores_nothing() {
    let scratch = project(&["a", "b", "c"]);
    for more in [&[][..], &["--batch"], &["--resume"]] {
        scratch.fails(1, &mine("no-such-cleaner --fast", more), "could not run `no-such-cleaner");
    }
    scratch.fails(1, &mine("html/a.html", &[]), "could not run");
    assert!(scratch.has_no_runs());
}

#[test]
fn a_cleaner_that_only_fails_is_stopped_early_unless_it_is_resumed() {
    let ids = Vec::from_iter((10..50).map(|id| id.to_string()));
    let scratch = project(&Vec::from_iter(ids.iter().map(String::as_str)));
    scratch.fails(1, &mine("grep 49", &["--jobs", "1"]), "first 25 pages all failed");
    assert_eq!(scratch.details("mine")["finished"], false);
    scratch.ok(&mine("grep 49", &["--resume"])).notes("40 pages, 39 failed");
}

#[test]
fn boilerplate_paragraphs_of_justext_are_dropped_but_bold_type_is_not() {
    let scratch = project(&["a"]);
    scratch.ok(&mine(r"printf '<b> Home\nAbout\n<h> Title\n<p> One\ntwo\n<b> Legal'", &[]));
    assert_eq!(scratch.output("mine", "a"), "<h> Title\n<p> One\ntwo");
    scratch.ok(&mine("echo '<b>Bold</b> start'", &[]));
    assert_eq!(scratch.output("mine", "a"), "<b>Bold</b> start");
}

#[test]
fn wrong_usage_exits_with_two() {
    let scratch = project(&["a"]);
    scratch.fails(2, &mine("cat", &["other"]), "give one name");
    scratch.fails(2, &mine(" ", &[]), "the command is empty");
    scratch.fails(2, &mine("cat", &["--timeout", "0"]), "above 0");
    scratch.fails(2, &["run", PROJECT, "mine@2", "--command", "cat"], "sets off a version");
    scratch.fails(2, &["run", PROJECT, "keep-all", "--command", "cat"], "baseline");
    scratch.fails(2, &["run", PROJECT, "justext", "--batch"], "--command");
}
