//! Commands that serve many pages.

use crate::harness::Scratch;
use crate::{PROJECT, mine, project};

/// Turns a request into a reply that keeps the page's HTML.
const ECHO: &str = r#"sed 's/"html":/"text":/'"#;
const ONE_PROCESS: [&str; 3] = ["--batch", "--jobs", "1"];

/// A cleaner that does `on_b` with page `b`, and echoes the others.
fn cleaner(on_b: &str) -> String {
    format!(
        r#"while read -r page; do case "$page" in *'"id":"b"'*) {on_b};;
           *) printf '%s\n' "$page" | {ECHO};; esac; done"#
    )
}

#[track_caller]
fn assert_echoed(scratch: &Scratch, ids: &[&str]) {
    for id in ids {
        assert_eq!(scratch.output("mine", id), format!("<p>Text of {id}"));
    }
}

#[test]
fn one_process_serves_all_pages_even_if_it_answers_last_and_in_another_order() {
    let scratch = project(&["a", "b", "c"]);
    scratch.ok(&mine(&format!("echo started >> log; {ECHO} | sort -r"), &ONE_PROCESS));
    assert_echoed(&scratch, &["a", "b", "c"]);
    assert_eq!(scratch.read("log"), "started\n");
}

#[test]
fn a_request_holds_the_id_the_address_and_the_html() {
    let scratch = Scratch::new();
    let html =
        "<meta charset=utf-8><link rel=canonical href=https://a.example/x>\n<p>Two\nlines\u{2028}";
    scratch.write("7.html", html);
    scratch.ok(&["import", PROJECT, "7.html"]);
    scratch.ok(&mine(&format!("tee seen | {ECHO}"), &ONE_PROCESS));
    let request: serde_json::Value = serde_json::from_str(&scratch.read("seen")).unwrap();
    assert_eq!(
        [&request["id"], &request["url"], &request["html"]],
        ["7", "https://a.example/x", html]
    );
    assert!(scratch.read("seen").contains(r"lines\u2028"));
}

#[test]
fn whatever_goes_wrong_costs_one_page() {
    let no_answer = r#"it gave no line of JSON with this page's "id" and a "text""#;
    let scratch = project(&["a", "b", "c", "d"]);
    for (on_b, cause, error_output) in [
        ("echo dying >&2; exit 9", "it ended with exit status: 9", "dying"),
        ("sleep 600", "it timed out after 2 s", ""),
        ("cat /dev/zero", "its output is larger than the limit of 32 MB", ""),
        (":", no_answer, ""),
        ("echo '{broken'", no_answer, "{broken"),
        (r#"echo '{"id":"b","content":"x"}'"#, no_answer, ""),
        (r#"echo '{"id":"z","text":"x"}'"#, no_answer, r#"the id "z""#),
        (r#"echo '{"id":"b","error":"too odd"}'"#, "it reported an error", "too odd"),
        (
            r#"printf '%s\n' '{"id":"b","text":"\u0000\u0001"}'"#,
            "its output is binary data, not text",
            "",
        ),
    ] {
        let time_out = if on_b.starts_with("sleep") { "2" } else { "60" };
        scratch.ok(&mine(&cleaner(on_b), &["--batch", "--jobs", "1", "--timeout", time_out]));
        assert_eq!(scratch.failures(), [format!("b: {cause}")], "{on_b}");
        let details = scratch.details("mine");
        assert!(
            details["failures"][0]["error_output"].as_str().unwrap().contains(error_output),
            "{details}"
        );
        assert_echoed(&scratch, &["a", "c", "d"]);
    }
}

#[test]
fn notices_null_text_and_a_missing_last_line_end_are_no_failures() {
    let scratch = project(&["a", "b"]);
    let on_b = r#"echo 'Loading model'; printf '{"id":"b","text":null}'"#;
    scratch.ok(&mine(&cleaner(on_b), &ONE_PROCESS)).notes("2 pages, 1 empty");
    assert_echoed(&scratch, &["a"]);
}

#[test]
fn a_reply_may_give_its_own_time() {
    let scratch = project(&["b"]);
    scratch.ok(&mine(&cleaner(r#"echo '{"id":"b","text":"x","seconds":1.5}'"#), &ONE_PROCESS));
    assert_eq!(scratch.details("mine")["seconds_per_page"], 1.5);
}
