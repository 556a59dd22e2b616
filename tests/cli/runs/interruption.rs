//! Time-outs, Ctrl-C and SIGKILL leave no process behind, and no run that passes for whole.

use std::io::Read;
use std::process::{Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use crate::harness::Scratch;
use crate::{PROJECT, mine, project};

/// Far longer than any step takes, and far shorter than the sleep that it must cut short.
const LONG: Duration = Duration::from_secs(60);
/// Leaves a grandchild that holds the pipe `alive` open for as long as it lives.
const LINGER: &str = "(trap '' TERM INT; echo; sleep 600) > alive &";

/// Reports once when a process has written to the pipe `alive`, and again when all have closed it.
fn watch(scratch: &Scratch) -> Receiver<()> {
    let path = scratch.path("alive");
    assert!(Command::new("mkfifo").arg(&path).status().unwrap().success());
    let (report, reports) = mpsc::channel();
    std::thread::spawn(move || {
        let mut pipe = std::fs::File::open(path).unwrap();
        pipe.read_exact(&mut [0]).unwrap();
        report.send(()).unwrap();
        pipe.read_to_end(&mut Vec::new()).unwrap();
        report.send(()).unwrap();
    });
    reports
}

#[test]
fn a_time_out_ends_the_command_and_its_children() {
    let scratch = project(&["a"]);
    let alive = watch(&scratch);
    scratch.fails(
        1,
        &mine(&format!("{LINGER} wait"), &["--timeout", "1.5"]),
        "timed out after 1.5 s",
    );
    alive.recv_timeout(LONG).expect("the child started");
    alive.recv_timeout(LONG).expect("the child ended");
}

#[test]
fn a_child_left_in_the_background_does_not_hold_up_its_page() {
    let scratch = project(&["a"]);
    scratch.ok(&mine("cat; sleep 600 &", &[]));
    assert_eq!(scratch.output("mine", "a"), "<p>Text of a");
}

/// Sends `signal` to a run of pages a, b and c while it hangs on b.
fn interrupt(signal: &str) -> (Scratch, String) {
    let scratch = project(&["a", "b", "c"]);
    let alive = watch(&scratch);
    let command = format!(
        "cat {{}} >> seen; cat {{}}; if grep -q 'of b' {{}} && [ ! -e go ]; then {LINGER} wait; fi"
    );
    let mut run = scratch.command(&mine(&command, &["--jobs", "1", "--timeout", "600"]));
    let mut run = run.env("TMPDIR", scratch.path("")).stderr(Stdio::null()).spawn().unwrap();
    alive.recv_timeout(LONG).expect("the child started");
    let kill = format!("kill -s {signal} {}", run.id());
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    alive.recv_timeout(LONG).expect("the child ended");
    assert!(!run.wait().unwrap().success());
    scratch.fails(1, &["score", PROJECT, "mine"], "unfinished");
    assert!(!scratch.run(&["score", PROJECT]).out.contains("mine"));
    scratch.write("go", "");
    scratch.write("seen", "");
    (scratch, command)
}

#[test]
fn ctrl_c_keeps_what_was_done_and_resume_does_the_rest() {
    let (scratch, command) = interrupt("INT");
    scratch.ok(&mine(&command, &["--resume", "--jobs", "1"])).notes("mine@1: 3 pages, 1 reused");
    assert_eq!(scratch.read("seen"), "<p>Text of b<p>Text of c");
    scratch.ok(&["score", PROJECT, "mine", "--fail-under", "0.99"]);
}

#[test]
fn sigkill_leaves_no_orphan_and_a_run_that_can_be_resumed() {
    let (scratch, command) = interrupt("KILL");
    scratch.ok(&mine(&command, &["--resume"])).notes("mine@1: 3 pages");
    scratch.ok(&["score", PROJECT, "mine", "--fail-under", "0.99"]);
}
