//! The built-in cleaners, on the sample pages.

use goldsieve_cleaners::BUILTINS;
use goldsieve_core::{CleanText, Page, tokens};

use crate::harness::{Scratch, repository};
use crate::{PROJECT, project};

#[test]
fn each_cleaner_keeps_the_article_with_markers_and_only_keep_all_keeps_the_menu() {
    let scratch = Scratch::new();
    scratch.ok(&["import", PROJECT, &repository("fixtures/sample/html")]);
    for name in BUILTINS.each_ref().map(|builtin| builtin.name) {
        scratch.ok(&["run", PROJECT, name, "--where", "site=estuary-courier.example"]);
        let text = scratch.output(name, "news-night-ferry");
        for kept in ["<p>Late crossings between", "<h>What changes"] {
            assert!(text.contains(kept), "{name} lost {kept:?}:\n{text}");
        }
        assert_eq!(text.contains("Tide tables"), name == "keep-all", "{name}:\n{text}");
        let run = scratch.details(name);
        assert_eq!((run["pages"].as_u64(), run["failed"].as_u64()), (Some(4), Some(0)), "{name}");
        assert!(run["seconds_per_page"].as_f64().unwrap() > 0.0);
    }
}

#[test]
fn each_cleaner_marks_list_items() {
    let scratch = Scratch::new();
    let prose = |start: &str| {
        format!("{start}{}", " it is the one that we have all been waiting for.".repeat(5))
    };
    let [before, item, after] = ["First", "Then", "Last"].map(prose);
    scratch.write("a.html", format!("<article><p>{before}<ul><li>{item}</ul><p>{after}</article>"));
    scratch.ok(&["import", PROJECT, "a.html"]);
    for builtin in &BUILTINS {
        scratch.ok(&["run", PROJECT, builtin.name]);
        let expected = format!("<p>{before}\n\n<l>{item}\n\n<p>{after}");
        assert_eq!(scratch.output(builtin.name, "a"), expected, "{}", builtin.name);
    }
}

#[test]
fn recorded_versions_are_those_that_were_built() {
    let lock = std::fs::read_to_string(repository("Cargo.lock")).unwrap().replace('\r', "");
    for builtin in &BUILTINS {
        let name = format!("name = \"{}\"\n", builtin.library);
        assert_eq!(lock.matches(&name).count(), 1, "{name}");
        assert!(lock.contains(&format!("{name}version = \"{}\"", builtin.version)), "{name}");
    }
}

#[test]
fn justext_takes_the_stop_list_of_the_language_or_does_without() {
    let scratch = Scratch::new();
    let german = "Als wir am Morgen in die Stadt kamen, war der Markt schon voll und die Leute standen vor den Ständen. ";
    let nouns = "Kartoffeln Zwiebeln Möhren Äpfel Birnen Kirschen Pflaumen Gurken ";
    let chinese = "清晨六点，山上的雾还没有散，茶园里已经到处是采茶人。";
    scratch.write(
        "html/de.html",
        format!("<html lang=de><p>{}<p>{}", german.repeat(4), nouns.repeat(4)),
    );
    scratch.write("html/zh.html", format!("<p>{}<p><a href=/>首页</a>", chinese.repeat(10)));
    scratch.ok(&["import", PROJECT, "html"]);
    scratch.ok(&["run", PROJECT, "justext"]);
    assert_eq!(scratch.output("justext", "de"), format!("<p>{}", german.repeat(4).trim()));
    assert_eq!(scratch.output("justext", "zh"), format!("<p>{}", chinese.repeat(10)));
}

#[test]
fn text_that_looks_like_a_marker_stays_text() {
    let scratch = Scratch::new();
    scratch.write("a.html", "<p>Write &lt;p&gt; or &lt;b&gt;, and &amp;amp;");
    scratch.ok(&["import", PROJECT, "a.html"]);
    scratch.ok(&["run", PROJECT, "keep-all"]);
    let segments = CleanText::marked(scratch.output("keep-all", "a")).segments();
    assert_eq!(Vec::from_iter(segments.iter().map(|s| &s.text)), ["Write <p> or <b>, and &amp;"]);
}

#[test]
fn a_deep_page_costs_no_other_page() {
    let scratch = project(&["a", "z"]);
    scratch.write("m.html", "<div>".repeat(5000) + "Deep down");
    scratch.ok(&["import", PROJECT, "m.html"]);
    scratch.ok(&["run", PROJECT, "readability", "--jobs", "1", "--timeout", "2"]);
    assert_eq!(scratch.output("readability", "z"), "<p>Text of z");
    assert_eq!(scratch.details("readability")["pages"], 3);
}

#[test]
fn a_misspelt_cleaner_is_refused_before_any_runs() {
    let scratch = project(&["a"]);
    scratch.fails(
        2,
        &["run", PROJECT, "keep-all", "justtext"],
        "use keep-all, sieve, sieve-main, justext",
    );
    scratch.fails(1, &["run", PROJECT, "keep-all", "--where", "id=b"], "no page to clean");
    assert!(scratch.has_no_runs());
}

#[test]
fn sample_gold_is_a_subsequence_of_its_page() {
    let words = |text: &str| Vec::from_iter(tokens::spans(text).map(|span| text[span].to_owned()));
    let files = Vec::from_iter(std::fs::read_dir(repository("fixtures/sample/gold")).unwrap());
    assert!(!files.is_empty());
    for path in files.into_iter().map(|file| file.unwrap().path()) {
        let id = path.file_stem().unwrap().display();
        let html = std::fs::read(repository(&format!("fixtures/sample/html/{id}.html"))).unwrap();
        let page = Page::read(&html, None, None).unwrap();
        let gold = CleanText::marked(std::fs::read_to_string(&path).unwrap());
        assert_eq!(gold.url(), page.url.as_deref());
        let mut source = words(page.source.text()).into_iter();
        for word in gold.segments().iter().flat_map(|segment| words(&segment.text)) {
            assert!(source.any(|other| other == word), "{id}: {word}");
        }
    }
}
