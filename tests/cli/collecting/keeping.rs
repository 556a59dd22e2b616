//! Snapshots, WARC files, and resuming.

use std::process::{Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use goldsieve_project::Project;

use crate::collecting::web::{Host, PNG, PROJECT, Reply, finish, gzip};
use crate::harness::Scratch;

fn styled_site() -> Host {
    Host::start(2, |request| {
        match request.path() {
        "/" => Reply::html("<html><img src=big.png><link rel=stylesheet href=css/a.css><p>Home <a href=old>A</a> <a href=chunked>B</a> <a href=gone>C</a>")
            .with("Set-Cookie", "session=1")
            .with("ETag", "\"7\""),
        "/old" => Reply::redirect("/new"),
        "/new" => Reply::of("text/html; charset=iso-8859-1", b"<html><link rel=stylesheet href=css/a.css><p>Caf\xe9"),
        "/chunked" => Reply::html("9\r\n<html>Chu\r\n4\r\nnked\r\n0\r\n\r\n").with("Transfer-Encoding", "chunked"),
        "/css/a.css" => Reply::of("text/css", "@import 'b.css';"),
        "/css/b.css" if request.header("accept-encoding").is_some_and(|codings| codings.contains("gzip")) => {
            Reply::of("text/css", gzip("p { background: url(dot.png) }")).with("Content-Encoding", "gzip")
        }
        "/css/b.css" => Reply::of("text/css", "p { background: url(dot.png) }"),
        "/css/dot.png" => Reply::of("image/png", PNG),
        "/big.png" => Reply::of("image/png", [PNG, &[0; 5000]].concat()),
        _ => Reply::status(404),
    }
    })
}

/// Each page's address and text, with those of the site's files that it has.
fn contents(scratch: &Scratch, name: &str, site: &Host) -> Vec<String> {
    let project = Project::open(&scratch.path(name)).unwrap();
    let pages = project.pages(&Default::default()).unwrap().into_iter().map(|page| {
        let files = ["/css/a.css", "/css/b.css", "/css/dot.png", "/big.png"].into_iter();
        let files = Vec::from_iter(
            files.filter(|path| project.has_resource(page.key, &site.url(path)).unwrap()),
        );
        let source = project.source(page.key).unwrap().unpack().unwrap();
        format!(
            "{} {} {}",
            page.url.unwrap().replace(&site.base, ""),
            source.text(),
            files.join(" ")
        )
    });
    let mut pages = Vec::from_iter(pages);
    pages.sort();
    pages
}

const WHOLE: [&str; 3] = [
    "/ Home A B C /css/a.css /css/b.css /css/dot.png /big.png",
    "/chunked Chunked ",
    "/new Café /css/a.css /css/b.css /css/dot.png",
];

#[test]
fn a_snapshot_has_headers_and_the_files_that_fit_its_budget() {
    let (site, scratch) = (styled_site(), Scratch::new());
    scratch.collect(0, &format!("--site {}", site.base));
    assert_eq!(contents(&scratch, PROJECT, &site), WHOLE);
    assert!(site.requests().iter().all(|request| request.repeats == 0));
    let log = scratch.log();
    let headers = log.says("/", "kept", "")["headers"].as_str().unwrap();
    assert!(headers.contains("etag: \"7\"") && !headers.contains("session"), "{headers}");

    for (budget, files) in [(1000, "/css/a.css /css/b.css /css/dot.png"), (0, "")] {
        let scratch = Scratch::new();
        scratch.collect_paths(0, &site, "/", &format!("--snapshot-bytes {budget}"));
        assert_eq!(contents(&scratch, PROJECT, &site), [format!("/ Home A B C {files}")]);
    }
}

#[test]
fn a_warc_needs_no_project_imports_whole_and_replaces_nothing() {
    let site = styled_site();
    for name in ["out.warc", "out.warc.gz"] {
        let scratch = Scratch::new();
        let words = format!("--site {} --warc {name}", site.base);
        finish(0, &mut scratch.collect_command(&words));
        assert_eq!(std::fs::read_dir(scratch.path("")).unwrap().count(), 1);
        scratch.ok(&["import", "copy.goldsieve", name]);
        assert_eq!(contents(&scratch, "copy.goldsieve", &site), WHOLE);
        assert!(scratch.collect(1, &words).err.contains("--force"));
        scratch.collect(0, &format!("{words} --force"));
        let onto_project = format!("--site {} --warc {PROJECT} --force", site.base);
        assert!(scratch.collect(1, &onto_project).err.contains("the project itself"));
    }
}

#[test]
fn a_stopped_or_killed_crawl_resumes_where_it_was() {
    for (signal, is_repeated) in [("-KILL", false), ("-INT", true)] {
        let is_open = Arc::new(AtomicBool::new(false));
        let gate = is_open.clone();
        let site = Host::start(2, move |request| {
            let number: u32 = request.path()[1..].parse().unwrap();
            while number == 5 && !gate.load(Relaxed) {
                std::thread::sleep(Duration::from_millis(10));
            }
            Reply::page(request, &["/1", &format!("/{}", number + 1)])
        });
        let scratch = Scratch::new();
        let words = format!("--site {}/1 --max-pages 8 --warc out.warc.gz", site.base);
        let mut command = scratch.collect_command(&format!("{PROJECT} {words}"));
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        let started = Instant::now();
        while site.targets().len() < 5 || scratch.pages().len() < 4 {
            assert!(started.elapsed().as_secs() < 60, "the crawl never reached the fifth page");
            std::thread::sleep(Duration::from_millis(20));
        }
        Command::new("sh").args(["-c", &format!("kill {signal} {}", child.id())]).status().unwrap();
        assert!(!child.wait().unwrap().success());
        is_open.store(true, Relaxed);

        let out = scratch
            .collect(0, if is_repeated { &words } else { "--resume --warc out.warc.gz" })
            .out;
        assert!(out.starts_with("Collected 8 pages in round 1, which was resumed."), "{out}");
        assert_eq!(site.targets().concat(), "/1/2/3/4/5/5/6/7/8");
        assert_eq!(
            scratch.json(&["import", "copy.goldsieve", "out.warc.gz", "--json"])["pages"],
            8
        );
        assert!(scratch.collect(1, "--resume").err.contains("nothing to resume"));
    }
}
