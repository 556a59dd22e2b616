//! Running a name again, resuming it, and removing it.

use crate::{PROJECT, mine, project};

#[test]
fn a_command_runs_afresh_and_earlier_versions_stay() {
    let scratch = project(&["a"]);
    for text in ["first", "second"] {
        scratch.write("program", text);
        scratch.ok(&mine("cat program", &[]));
    }
    assert_eq!(
        ["mine", "mine@1", "mine@2"].map(|run| scratch.output(run, "a")),
        ["second", "first", "second"]
    );
    scratch.fails(1, &["runs", PROJECT, "mine@3"], "it has mine (up to @2)");
    let list = scratch.ok(&["runs", PROJECT]).out;
    assert!(
        list.contains("mine@1") && list.contains("mine@2") && list.contains("`cat program`"),
        "{list}"
    );
}

#[test]
fn resuming_a_finished_run_fills_its_gaps_in_a_new_version() {
    let scratch = project(&["a", "b", "c"]);
    scratch.write("wanted", "of a");
    let first = mine("grep -f wanted", &["--where", "id=a", "--where", "id=b"]);
    scratch.ok(&first).notes("2 pages, 1 failed").notes("no output for 1 page with gold");
    scratch.write("wanted", "of [bc]");
    scratch.ok(&mine("grep -f wanted", &["--resume"])).notes("mine@2: 3 pages, 1 reused");
    assert_eq!(scratch.failures(), [""; 0]);
    assert_eq!(scratch.details("mine@1")["failed"], 1);
}

#[test]
fn another_command_cannot_resume_a_run_and_a_stored_one_never_runs_by_itself() {
    let scratch = project(&["a"]);
    scratch.ok(&mine("echo ran >> log", &[]));
    scratch.fails(1, &mine("cat", &["--resume"]), "was made by `echo ran >> log`");
    scratch.fails(2, &["run", PROJECT, "mine", "--resume"], "give it a --command");
    assert_eq!(scratch.read("log"), "ran\n");
}

#[test]
fn one_version_or_all_can_be_removed() {
    let scratch = project(&["a"]);
    for command in ["echo 1", "echo 2", "echo 3"] {
        scratch.ok(&mine(command, &[]));
    }
    scratch.ok(&["runs", PROJECT, "mine@3", "--remove"]).notes("1 version");
    assert_eq!(scratch.output("mine", "a"), "2");
    scratch.ok(&["runs", PROJECT, "mine", "--remove"]).notes("2 versions");
    assert!(scratch.has_no_runs());
    scratch.fails(1, &["runs", PROJECT, "mine", "--remove"], "no run `mine`");
}
