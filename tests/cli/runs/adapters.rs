//! The adapters, with stand-ins for their libraries: each gives the HTML back, and fails on page `b`.

use crate::harness::{Scratch, repository};
use crate::{PROJECT, mine, project};

const CLEAN: &str = "def clean(html):\n    assert 'of b' not in html, 'too odd'\n    return html\n";

fn check(files: &[(&str, &str)], commands: &[&str]) {
    let scratch = project(&["a", "b", "é<&amp;"]);
    files.iter().for_each(|(name, text)| scratch.write(name, text));
    for entry in std::fs::read_dir(repository("adapters")).unwrap().flatten() {
        if entry.path().is_file() {
            std::fs::copy(entry.path(), scratch.path("").join(entry.file_name())).unwrap();
        }
    }
    for command in commands {
        scratch.ok(&mine(&format!("LC_ALL=C {command}"), &["--batch", "--jobs", "1"]));
        assert_eq!(scratch.failures(), ["b: it reported an error"], "{command}");
        let details = scratch.details("mine");
        assert!(details["failures"][0]["error_output"].as_str().unwrap().contains("too odd"));
        // However an adapter marks its text, what looks like markup in it stays text.
        assert!(text(&scratch, "é<&amp;").ends_with("<p>Text of é<&amp;"), "{command}");
    }
}

fn text(scratch: &Scratch, page: &str) -> String {
    let project = goldsieve_project::Project::open(&scratch.path(PROJECT)).unwrap();
    project.run_text("mine", &page.into()).unwrap().segments().remove(0).text
}

#[test]
fn the_node_adapter_speaks_the_protocol() {
    let jsdom = "exports.VirtualConsole = class {};
        exports.JSDOM = class { constructor(html) { this.window = { document: html, close() {} }; } };";
    let readability = "exports.Readability = class {
        constructor(html) { this.html = html; }
        parse() { if (this.html.includes('of b')) throw Error('too odd'); return { content: this.html }; } };";
    let files = [
        ("node_modules/jsdom/index.js", jsdom),
        ("node_modules/@mozilla/readability/index.js", readability),
    ];
    check(&files, &["node run_readability.mjs"]);
}

#[test]
#[ignore = "needs python3"]
fn the_python_adapters_speak_the_protocol() {
    let trafilatura = format!("{CLEAN}def extract(html, url): return clean(html)");
    let resiliparse = format!("{CLEAN}def extract_plain_text(html, **options): return clean(html)");
    let justext = format!(
        "{CLEAN}from types import SimpleNamespace as Paragraph\n\
         def justext(html, **options): return [Paragraph(text=text, is_heading=False, \
         is_boilerplate=text == 'Menu') for text in ('Menu', clean(html))]"
    );
    let files = [
        ("trafilatura.py", &*trafilatura),
        ("justext.py", &justext),
        ("resiliparse/__init__.py", ""),
        ("resiliparse/extract/html2text.py", &resiliparse),
    ];
    let commands =
        ["python3 run_trafilatura.py", "python3 run_justext.py None", "python3 run_resiliparse.py"];
    check(&files, &commands);
}
