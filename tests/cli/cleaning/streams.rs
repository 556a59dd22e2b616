//! Inputs, cleaners, filters and formats.

use std::io::{Read, Write};
use std::process::Stdio;

use serde_json::json;

use crate::harness::{Scratch, repository};
use crate::{column, html, line, lines, paragraph, record, words};

const TEA: &str = "<title>Tea & <toast></title><link rel=canonical href=https://tea.example/a>\
                   <h1>Tea</h1><p>Use &lt;p&gt; &amp; \"hot\" water.<ul><li>Green</ul>";

#[test]
fn each_format_holds_the_text() {
    let scratch = Scratch::new();
    scratch.write("in/tea.html", TEA);
    scratch.write("in/void.html", "<img src=a.png>");
    let clean = |format: &str| scratch.ok(&words(&format!("in --cleaner keep-all {format}"))).out;
    let expected = json!({
        "id": "tea", "url": "https://tea.example/a", "text": "Tea\nUse <p> & \"hot\" water.\nGreen",
        "title": "Tea & <toast>", "source": "in/tea.html",
    });
    let jsonl = lines(&clean("--format jsonl"));
    assert_eq!((&jsonl[0], &jsonl[1]["text"], jsonl.len()), (&expected, &json!(""), 2));

    clean("--format cleaneval --out marked");
    let marked =
        "URL: https://tea.example/a\n<h>Tea\n\n<p>Use &lt;p> & \"hot\" water.\n\n<l>Green\n";
    assert_eq!(scratch.read("marked/tea.txt"), marked);
    clean("--format text --out plain");
    assert_eq!(scratch.read("plain/tea.txt"), "Tea\nUse &lt;p> & \"hot\" water.\nGreen\n");
    assert_eq!(scratch.read("plain/void.txt"), "");

    let prevertical = clean("--format prevertical");
    assert!(prevertical.contains("title=\"Tea &amp; &lt;toast&gt;\""), "{prevertical}");
    assert!(prevertical.contains("<p heading=\"1\">\nTea\n</p>\n<p>\nUse &lt;p&gt; &amp; "));
}

#[test]
fn every_cleaner_gives_what_its_run_gives_on_any_number_of_cores() {
    let (scratch, pages) = (Scratch::new(), repository("fixtures/sample/html"));
    scratch.ok(&["import", "p.goldsieve", &pages]);
    for cleaner in ["sieve", "sieve-main", "justext"] {
        let clean =
            |input, jobs| scratch.ok(&["clean", input, "--cleaner", cleaner, "-j", jobs]).out;
        let output = clean(&pages, "1");
        assert_eq!(output, clean(&pages, "5"));
        assert_eq!(column(&output, "text"), column(&clean("p.goldsieve", "2"), "text"));

        scratch.ok(&["run", "p.goldsieve", cleaner]);
        let shown = scratch.ok(&["show", "p.goldsieve", "blog-compost", "--run", cleaner]).out;
        let page = format!("{pages}/blog-compost.html");
        let marked =
            scratch.ok(&["clean", &page, "--cleaner", cleaner, "--format", "cleaneval"]).out;
        assert!(shown.len() > 500);
        assert_eq!(marked.split_once('\n').unwrap().1.trim(), shown.trim());
    }
    let model = repository("crates/cleaners/models/sieve-main.model");
    let named = scratch.ok(&["clean", &pages, "--cleaner", "sieve-main"]).out;
    assert_eq!(scratch.ok(&["clean", &pages, "--model", &model]).out, named);
    assert_eq!(
        column(&scratch.ok(&words("p.goldsieve --where language=zh")).out, "id"),
        ["chinese-tea-harvest"]
    );
}

#[test]
fn sources_mix_in_order_and_a_bad_page_is_skipped() {
    let scratch = Scratch::new();
    scratch.write(
        "a.warc",
        record("http://a.example/", "<p>One") + &record("http://b.example/", "<p>Two"),
    );
    scratch.write(
        "b.jsonl",
        line("three", "", &["Three"]) + "{broken\n" + &line("four", "", &["Four"]),
    );
    scratch.write("deep.html", "<div>".repeat(11_000));
    let mut command = scratch.command(&words("a.warc deep.html b.jsonl - --cleaner keep-all"));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child
        .stdin
        .take()
        .unwrap()
        .write_all(record("http://c.example/", "<p>Five").as_bytes())
        .unwrap();
    let output = child.wait_with_output().unwrap();
    let (out, err) =
        (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap());
    assert_eq!(output.status.code(), Some(0), "{err}");
    assert_eq!(column(&out, "text"), ["One", "Two", "Three", "Four", "Five"]);
    assert_eq!(column(&out, "id"), ["1", "2", "three", "four", "3"]);
    assert!(err.contains("deep.html: the page's elements nest deeper"), "{err}");
    assert!(err.contains("b.jsonl, line 2") && err.contains("2 items skipped"), "{err}");

    scratch.fails(1, &words("deep.html --out none.jsonl"), "no page could be cleaned");
    scratch.fails(1, &words("a.warc absent.warc --out none.jsonl"), "absent.warc");
    assert_eq!(std::fs::read_dir(scratch.path("")).unwrap().count(), 3);
}

#[test]
fn a_command_that_fails_costs_one_page() {
    let scratch = Scratch::new();
    scratch.write("in.jsonl", line("a", "", &["good"]) + &line("b", "", &["bad"]));
    let ran = scratch.ok(&["clean", "in.jsonl", "--command", "grep good"]);
    assert_eq!(column(&ran.out, "text"), ["good"]);
    assert!(ran.err.contains("in.jsonl, line 2: the cleaner failed"), "{}", ran.err);
    scratch.fails(1, &words("in.jsonl --command ./absent"), "could not run the cleaner");
}

#[test]
fn filters_take_languages_quotas_and_lengths() {
    let (scratch, pages) = (Scratch::new(), repository("fixtures/sample/html"));
    let ran = scratch.ok(&["clean", &pages, "--language", "zh,en=2"]);
    assert_eq!(column(&ran.out, "language"), ["en", "zh", "en"]);
    assert!(ran.err.contains("9 pages left out by language"), "{}", ran.err);

    let sizes = [2, 3, 4, 5].map(|size| line(&size.to_string(), "", &["word ".repeat(size)]));
    scratch.write("in.jsonl", sizes.concat());
    let ran = scratch.ok(&words("in.jsonl --cleaner keep-all --min-words 3 --max-words 4"));
    assert_eq!(column(&ran.out, "id"), ["3", "4"]);
}

#[test]
fn the_extension_compresses() {
    let scratch = Scratch::new();
    let pages = (0..250).map(|at| line(&at.to_string(), "", &[paragraph(at)]));
    scratch.write("in.jsonl", String::from_iter(pages));
    scratch.ok(&words("in.jsonl --cleaner keep-all --out plain.jsonl"));
    let magic: [(_, &[u8]); 4] =
        [("gz", b"\x1f\x8b"), ("zst", b"\x28\xb5"), ("bz2", b"BZh"), ("xz", b"\xfd7zXZ")];
    for (extension, magic) in magic {
        let name = format!("out.jsonl.{extension}");
        scratch.ok(&words(&format!("in.jsonl --cleaner keep-all --out {name}")));
        assert!(std::fs::read(scratch.path(&name)).unwrap().starts_with(magic));
        let run = &scratch.json(&["compare", "plain.jsonl", &name, "--json"])["runs"][0];
        assert_eq!((&run["pages"], &run["scores"]["f1"]), (&json!(250), &json!(1.0)), "{name}");
    }
}

#[test]
fn nothing_is_replaced_unless_forced_and_no_id_leaves_the_folder() {
    let scratch = Scratch::new();
    scratch.write("in.jsonl", line("../up", "", &["One"]) + &line("../up", "", &["Two"]));
    scratch.write("taken.jsonl", "mine");
    scratch.write("folder/notes", "mine");
    scratch.fails(1, &words("in.jsonl --out taken.jsonl"), "already exists");
    scratch.fails(1, &words("in.jsonl --format text --out folder"), "already exists");
    scratch.fails(2, &words("in.jsonl --out in.jsonl --force"), "one of its inputs");
    assert_eq!(scratch.read("taken.jsonl"), "mine");
    scratch.ok(&words("in.jsonl --cleaner keep-all --format text --out folder --force"));
    let entries = std::fs::read_dir(scratch.path("folder")).unwrap();
    let mut texts =
        Vec::from_iter(entries.map(|it| std::fs::read_to_string(it.unwrap().path()).unwrap()));
    texts.sort();
    assert_eq!(texts, ["One\n", "Two\n", "mine"]);
}

#[test]
fn wrong_usage_is_named() {
    let scratch = Scratch::new();
    scratch.write("a.html", TEA);
    for (arguments, message) in [
        ("--cleaner nonesuch", "not a built-in cleaner"),
        ("--dedupe --ngram 0", "from 1 to 100"),
        ("--dedupe --threshold 50", "share from 0 to 1"),
        ("--dedupe --mark --format text", "place for marks"),
        ("--mark", "--dedupe"),
        ("--format text --out texts.gz", "can't be compressed"),
        ("--where site=a", "a project's pages"),
    ] {
        scratch.fails(2, &words(&format!("a.html {arguments}")), message);
    }
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let scratch = Scratch::new();
    scratch.write("in.warc", record("http://a.example/", &html(&[paragraph(1)])).repeat(3000));
    let mut command = scratch.command(&words("in.warc --cleaner keep-all"));
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
}

#[test]
fn standard_input_is_cleaned_before_it_ends() {
    let text = [paragraph(1)];
    for page in [record("http://a.example/", &html(&text)), line("a", "", &text)] {
        let scratch = Scratch::new();
        let mut command = scratch.command(&words("- --cleaner keep-all"));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null());
        let mut child = command.spawn().unwrap();
        let mut input = child.stdin.take().unwrap();
        // It gives up after 30 MB, by which time only a reader that holds everything back is silent.
        let feeder = std::thread::spawn(move || {
            (0..100_000).try_for_each(|_| input.write_all(page.as_bytes()))
        });
        child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
        assert!(child.wait().unwrap().success());
        assert_eq!(feeder.join().unwrap().unwrap_err().kind(), std::io::ErrorKind::BrokenPipe);
    }
}
