//! `run --from`.

use crate::{PROJECT, project};

#[test]
fn a_folder_becomes_a_run_and_what_does_not_fit_is_listed() {
    let scratch = project(&["a", "b", "c"]);
    scratch.write("theirs/a.txt", "<b> Menu\r\n<b> Search\r<p> Text of a\r\n");
    scratch.write("theirs/b.txt", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01");
    scratch.write("theirs/z.txt", "Another project's page");
    let ran = scratch.ok(&["run", PROJECT, "--from", "theirs"]);
    ran.notes("theirs@1: 1 page").notes("b.txt").notes("such as z").notes("no output for 2 pages");
    assert_eq!(scratch.output("theirs", "a"), "<p> Text of a");
    scratch.fails(1, &["show", PROJECT, "c", "--run", "theirs"], "no output for page `c`");
}

#[test]
fn the_json_layouts_of_benchmarks_are_read() {
    let scratch = project(&["a"]);
    for (file, contents) in [
        ("wcxb.json", r#"{"a": "Kept"}"#),
        ("zyte.json", r#"{"version": "1", "output": {"a": {"articleBody": "Kept"}}}"#),
        ("wceb.jsonl", r#"{"page_id": "a", "plaintext": "Kept", "model": "m"}"#),
        ("batch.jsonl", r#"{"id": "a", "text": "Kept"}"#),
    ] {
        scratch.write(file, contents);
        scratch.ok(&["run", PROJECT, file, "--from", file]);
        assert_eq!(scratch.output(file, "a"), "Kept");
    }
}

#[test]
fn output_that_shares_no_id_or_is_missing_stores_nothing() {
    let scratch = project(&["a"]);
    scratch.write("theirs/page-a.txt", "Text of a");
    scratch.fails(
        1,
        &["run", PROJECT, "mine", "--from", "theirs"],
        "`page-a`, and the project such as `a`",
    );
    scratch.fails(1, &["run", PROJECT, "mine", "--from", "nowhere"], "can't read nowhere");
    assert!(scratch.has_no_runs());
}
