//! Kills, full disks and damaged files: the project survives, and the error names the cause.

#![cfg(unix)]

mod harness;

use std::io::{BufRead, BufReader};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use std::time::Instant;

use goldsieve_core::{Edit, Span};
use goldsieve_project::editor::Action;
use goldsieve_project::runs::Drafter;
use goldsieve_project::transfer::ImportOptions;
use goldsieve_project::{Job, PageId, Project};
use harness::{Scratch, repository};

/// In each of five activities.
const KILLS: usize = 40;
const PROJECT: &str = "p.goldsieve";
const EDITOR: &str = "GOLDSIEVE_TEST_EDITS";

fn sample() -> Scratch {
    let scratch = Scratch::new();
    scratch.ok(&["import", PROJECT, &repository("fixtures/sample")]);
    scratch
}

/// Kills a command at seeded moments of its running time, each time on a fresh copy of the project.
/// `inspect` sees what is left, and the command must then succeed when it is given again.
fn kill_during(scratch: &Scratch, arguments: &[&str], inspect: impl Fn()) {
    let pristine = std::fs::read(scratch.path(PROJECT)).unwrap();
    let started = Instant::now();
    scratch.ok(arguments);
    let (time, expected) = (started.elapsed(), scratch.json(&["pages", PROJECT, "--json"]));
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..KILLS {
        scratch.write(PROJECT, &pristine);
        let _ = std::fs::remove_dir_all(scratch.path("out"));
        let mut child =
            scratch.command(arguments).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        std::thread::sleep(time.mul_f64(random.f64()));
        child.kill().unwrap();
        child.wait().unwrap();
        scratch.ok(&["check", PROJECT]);
        inspect();
        scratch.ok(arguments);
        assert_eq!(scratch.json(&["pages", PROJECT, "--json"]), expected);
    }
}

/// Makes and saves edits on a page, and tells `saved` the annotation's edit count after each.
fn annotate(path: &std::path::Path, id: &str, edits: usize, saved: impl Fn(u32)) {
    let project = Project::open(path).unwrap();
    let opened =
        project.open_page(&id.into(), &"ann".parse().unwrap(), None, &mut Drafter::default());
    let mut editor = opened.unwrap().0;
    for number in 0..edits {
        let selection = vec![Span::new(number * 7 % 500, number * 7 % 500 + 9)];
        let outcome = editor.act(Action::Edit { edit: Edit::Toggle, selection }, 1).unwrap();
        project.save(&mut editor).unwrap();
        saved(outcome.provenance.edit_count);
    }
}

fn edit_count(scratch: &Scratch, id: &str) -> u32 {
    let project = Project::open(&scratch.path(PROJECT)).unwrap();
    project.annotations(project.page_key(&PageId::from(id)).unwrap()).unwrap()[0]
        .provenance
        .edit_count
}

/// Run again with `EDITOR` set, this test is the editor that gets killed.
#[test]
fn killed_while_editing() {
    if let Some(path) = std::env::var_os(EDITOR) {
        return annotate(path.as_ref(), "blog-compost", 100_000, |count| eprintln!("{count}"));
    }
    let scratch = sample();
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..KILLS {
        let mut editor = Command::new(std::env::current_exe().unwrap());
        editor
            .args(["--exact", "killed_while_editing", "--nocapture"])
            .env(EDITOR, scratch.path(PROJECT));
        let mut child = editor.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
        let mut shown = BufReader::new(child.stderr.take().unwrap())
            .lines()
            .map(|line| line.unwrap().parse::<u32>().unwrap());
        let first = shown.next().unwrap();
        std::thread::sleep(std::time::Duration::from_micros(random.u64(..20_000)));
        child.kill().unwrap();
        child.wait().unwrap();
        scratch.ok(&["check", PROJECT]);
        assert!(edit_count(&scratch, "blog-compost") >= shown.last().unwrap_or(first));
    }
}

#[test]
fn killed_while_importing() {
    let scratch = Scratch::new();
    drop(Project::create(&scratch.path(PROJECT)).unwrap());
    kill_during(&scratch, &["import", PROJECT, &repository("fixtures/sample")], || {});
}

#[test]
fn killed_while_running() {
    let scratch = sample();
    kill_during(&scratch, &["run", PROJECT, "sieve"], || {
        let scored = scratch.json(&["score", PROJECT, "--json"]);
        assert!(
            scored["runs"].as_array().unwrap().iter().all(|run| run["failed"] == 0),
            "half a run was scored"
        );
    });
}

#[test]
fn killed_while_merging() {
    let scratch = sample();
    scratch.ok(&["assign", PROJECT, "ann"]);
    scratch.ok(&["pack", PROJECT, "--out", "packets"]);
    let packet =
        std::fs::read_dir(scratch.path("packets")).unwrap().next().unwrap().unwrap().path();
    for id in ["blog-compost", "forum-clicking-crank", "news-clock-tower"] {
        annotate(&packet, id, 20, |_| {});
    }
    kill_during(&scratch, &["merge", PROJECT, packet.to_str().unwrap()], || {
        let merged = scratch.json(&["pages", PROJECT, "--json", "--where", "status=in_progress"]);
        let worked =
            merged.as_array().unwrap().iter().filter(|page| page["annotators"][0] == "ann").count();
        assert!(matches!(worked, 0 | 3), "half a packet was merged");
    });
}

#[test]
fn killed_while_exporting() {
    let scratch = sample();
    kill_during(
        &scratch,
        &["export", PROJECT, "--format", "cleaneval", "--out", "out", "--force"],
        || {
            let count = |folder| std::fs::read_dir(scratch.path(folder)).unwrap().count();
            assert!(
                !scratch.path("out").exists() || count("out/gold") == 8,
                "half an export is there"
            );
        },
    );
}

#[test]
fn an_annotator_and_commands_write_at_once() {
    let scratch = sample();
    std::thread::scope(|scope| {
        scope.spawn(|| annotate(&scratch.path(PROJECT), "blog-compost", 150, |_| {}));
        for number in 0..4 {
            scratch.write(&format!("new{number}.html"), format!("<p>Page number {number}"));
            scratch.ok(&["import", PROJECT, &format!("new{number}.html")]);
            scratch.ok(&["run", PROJECT, "keep-all"]);
            scratch.ok(&["score", PROJECT]);
        }
    });
    assert_eq!(scratch.ok(&["check", PROJECT]).out, "Sound: 16 pages, 1 annotation.\n");
    assert_eq!(edit_count(&scratch, "blog-compost"), 150);
}

/// A process that opens and closes its own project's file, as by reading a folder that holds it,
/// loses SQLite's locks. The next command to close would then delete the log under it.
#[test]
fn an_open_project_keeps_its_locks() {
    let scratch = Scratch::new();
    scratch.write("page.html", "<p>Text");
    for name in ["own.goldsieve", "own.db", "own"] {
        let project = Project::create(&scratch.path(name)).unwrap();
        let options = ImportOptions { sources: vec![scratch.path("")], ..Default::default() };
        project.import(&options, &Job::default()).unwrap();
        scratch.ok(&["pages", name]);
        assert!(scratch.path(&format!("{name}-wal")).exists(), "{name}");
    }
}

#[test]
fn a_new_project_ignores_the_log_of_a_deleted_one() {
    let scratch = sample();
    let open = Project::open(&scratch.path(PROJECT)).unwrap();
    annotate(&scratch.path(PROJECT), "blog-compost", 5, |_| {});
    std::fs::copy(scratch.path("p.goldsieve-wal"), scratch.path("new.goldsieve-wal")).unwrap();
    drop(open);
    scratch.write("page.html", "<p>Text");
    scratch.ok(&["import", "new.goldsieve", "page.html"]);
    assert_eq!(scratch.ok(&["check", "new.goldsieve"]).out, "Sound: 1 page, 0 annotations.\n");
}

#[test]
fn a_disk_without_room_loses_nothing() {
    let scratch = sample();
    let words: String =
        (0..200_000).map(|number| format!("<p>{}", number * 7919 % 1_000_003)).collect();
    scratch.write("large.html", words);
    let script = format!("trap '' XFSZ; ulimit -f 100; exec \"$0\" import {PROJECT} large.html");
    let mut limited = Command::new("sh");
    limited.args(["-c", &script, env!("CARGO_BIN_EXE_goldsieve")]).current_dir(scratch.path(""));
    let output = limited.output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("room"), "{output:?}");
    assert_eq!(scratch.ok(&["check", PROJECT]).out, "Sound: 12 pages, 0 annotations.\n");
}

#[test]
fn a_read_only_project_can_be_read_and_scored() {
    let old = Scratch::new();
    old.write(PROJECT, std::fs::read(repository("fixtures/released/1/project.goldsieve")).unwrap());
    [sample(), old].iter().for_each(check_read_only);
}

fn check_read_only(scratch: &Scratch) {
    std::fs::copy(env!("CARGO_BIN_EXE_goldsieve"), scratch.path("goldsieve")).unwrap();
    let allow = |name, mode| {
        std::fs::set_permissions(scratch.path(name), PermissionsExt::from_mode(mode)).unwrap()
    };
    allow(PROJECT, 0o444);
    allow("", 0o555);
    let run = |arguments: &[&str]| {
        let mut command = Command::new(scratch.path("goldsieve"));
        command.args(arguments).current_dir(scratch.path(""));
        // Root may write anything, so it runs the command as nobody.
        let is_root = std::fs::File::options().write(true).open(scratch.path(PROJECT)).is_ok();
        if is_root { command.uid(65534).output() } else { command.output() }.unwrap()
    };
    let (scored, set) =
        (run(&["score", PROJECT]), run(&["settings", PROJECT, "--draft", "justext"]));
    allow("", 0o755);
    assert!(scored.status.success(), "{scored:?}");
    assert!(String::from_utf8_lossy(&set.stderr).contains("read-only"), "{set:?}");
}

#[test]
fn what_is_no_sound_project_is_named_and_left_as_it_is() {
    let scratch = sample();
    let whole = std::fs::read(scratch.path(PROJECT)).unwrap();
    rusqlite::Connection::open(scratch.path("other"))
        .unwrap()
        .execute_batch("CREATE TABLE a (b)")
        .unwrap();
    let other = std::fs::read(scratch.path("other")).unwrap();
    let cases = [
        (&whole[..whole.len() / 2], "cut short"),
        (b"", "not a Goldsieve"),
        (b"<html>A page", "not a Goldsieve"),
        (&other, "not a Goldsieve"),
    ];
    for (bytes, cause) in cases {
        scratch.write("bad.goldsieve", bytes);
        scratch.fails(1, &["import", "bad.goldsieve", &repository("fixtures/sample")], cause);
        assert_eq!(std::fs::read(scratch.path("bad.goldsieve")).unwrap(), bytes);
    }
}

#[test]
fn check_finds_each_kind_of_damage() {
    let scratch = sample();
    annotate(&scratch.path(PROJECT), "blog-compost", 3, |_| {});
    let whole = std::fs::read(scratch.path(PROJECT)).unwrap();
    for (damage, fault) in [
        (
            "UPDATE contents SET view = substr(view, 1, 99) WHERE page = 1",
            "`contents.view` has 1 damaged",
        ),
        ("UPDATE contents SET original = view WHERE page = 1", "not those that were imported"),
        ("DELETE FROM edits WHERE key = (SELECT max(key) FROM edits)", "not what its log leads to"),
        ("UPDATE pages SET basis = 'annotation' WHERE status = 'new'", "doesn't follow"),
        ("PRAGMA foreign_keys = OFF; DELETE FROM pages WHERE key = 1", "is gone"),
    ] {
        scratch.write(PROJECT, &whole);
        rusqlite::Connection::open(scratch.path(PROJECT)).unwrap().execute_batch(damage).unwrap();
        let ran = scratch.run(&["check", PROJECT]);
        assert!(ran.code == Some(1) && ran.out.contains(fault), "{damage}: {}{}", ran.out, ran.err);
    }
}

#[test]
fn backups_rotate_and_open_as_projects() {
    let scratch = sample();
    let mut listed = String::new();
    let abandoned = |listed: &str| {
        Some(std::path::Path::new(listed.lines().next()?).with_file_name(".unfinished-copy-1"))
    };
    for _ in 0..7 {
        if let Some(path) = abandoned(&listed) {
            std::fs::File::create(path).unwrap().set_modified(std::time::UNIX_EPOCH).unwrap();
        }
        annotate(&scratch.path(PROJECT), "blog-compost", 1, |_| {});
        let mut backup = scratch.command(&["backup", PROJECT]);
        let output =
            backup.env("HOME", scratch.path("home")).env_remove("XDG_DATA_HOME").output().unwrap();
        listed = String::from_utf8(output.stdout).unwrap();
    }
    assert!(!abandoned(&listed).unwrap().exists());
    let backups: Vec<&str> = listed.lines().collect();
    let text = |project| scratch.ok(&["show", project, "blog-compost", "--annotator", "ann"]).out;
    assert_eq!((backups.len(), text(backups[0])), (5, text(PROJECT)));
    assert_ne!(text(backups[1]), text(PROJECT));
}
