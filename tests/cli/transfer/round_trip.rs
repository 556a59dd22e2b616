//! What goes out comes in again.

use serde_json::json;

use super::sample::{FERRY, PROJECT, export, gold, ids, import, json_lines, open, pages, varied};
use crate::harness::{Scratch, repository};

/// The words of each page's gold, which is all that a score sees.
fn gold_words(scratch: &Scratch) -> std::collections::BTreeMap<String, Vec<String>> {
    let project = open(scratch);
    let words = |id: String| {
        let gold =
            project.gold(&project.page(&id.as_str().into()).unwrap()).unwrap()?.text().unwrap();
        let text: Vec<String> = gold.segments().into_iter().map(|segment| segment.text).collect();
        Some((id, text.join(" ").split_whitespace().map(str::to_owned).collect()))
    };
    ids(scratch).into_iter().filter_map(words).collect()
}

#[test]
fn every_layout_gives_back_the_same_gold() {
    let first = varied();
    let awkward = ["../../up", "A", "a", "x.html", "CON", "新闻 1.2", &"long".repeat(100)];
    let line = |id: &&str| {
        json!({"id": id, "html": FERRY, "text": "URL: <p> &amp; <H>\n\nHome"}).to_string() + "\n"
    };
    first.write("more.jsonl", awkward.iter().map(line).collect::<String>());
    import(&first, &["more.jsonl"]);
    let expected = gold_words(&first);
    assert_eq!(expected.len(), 4 + awkward.len());

    export(&first, "jsonl", "all.jsonl", &[]);
    let bare = json_lines(&first.read("all.jsonl"))
        .into_iter()
        .map(|line| json!({"id": line["id"], "html": FERRY}).to_string() + "\n");
    first.write("bare.jsonl", bare.collect::<String>());
    for format in ["cleaneval", "text", "jsonl", "zyte", "wceb"] {
        export(&first, format, &format!("out/{format}"), &[]);
        let second = Scratch::new();
        if format == "text" {
            import(&second, &[first.path("bare.jsonl").to_str().unwrap()]);
        }
        let summary = import(&second, &[first.path(&format!("out/{format}")).to_str().unwrap()]);
        assert_eq!(summary["skipped"], json!([]), "{format}");
        assert_eq!(gold_words(&second), expected, "{format}");
        if format != "text" {
            let page = open(&second).page(&"imported".into()).unwrap();
            assert_eq!(
                (page.site.unwrap(), &page.fields["genre"]),
                ("ferry.example".into(), &"news <&>".into())
            );
        }
    }
    assert!(!first.path("up.txt").exists() && !first.path("out/up.txt").exists());
}

#[test]
fn cleaneval_gives_back_markers_and_annotators() {
    let first = varied();
    export(&first, "cleaneval", "out", &[]);
    let second = Scratch::new();
    import(&second, &[first.path("out").to_str().unwrap()]);
    for id in ["imported", "corrected", "annotated", "empty"] {
        assert_eq!(gold(&second, id), gold(&first, id));
    }
    let disputed = open(&second).page(&"disputed".into()).unwrap();
    assert_eq!(
        (disputed.status.to_string(), disputed.annotators),
        ("disputed".into(), vec!["maryam".into(), "zoe".into()])
    );
}

#[test]
fn jsonl_gives_back_everything() {
    let first = varied();
    import(&first, &[&repository("fixtures/sample")]);
    export(&first, "jsonl", "all.jsonl", &[]);
    let path = first.path("all.jsonl");
    let second = Scratch::new();
    import(&second, &[path.to_str().unwrap()]);
    assert_eq!(pages(&second), pages(&first));
    export(&second, "jsonl", "all.jsonl", &[]);
    assert_eq!(second.read("all.jsonl"), first.read("all.jsonl"));

    let own = import(&first, &["all.jsonl"]);
    assert_eq!([&own["pages"], &own["gold"], &own["annotations"]], [0, 0, 0]);
    assert_eq!(own["skipped"], json!([]));
}

#[test]
fn offsets_count_code_points() {
    let scratch = varied();
    export(&scratch, "jsonl", "out.jsonl", &["--where", "id=annotated"]);
    let line = &json_lines(&scratch.read("out.jsonl"))[0];
    let source: Vec<char> = line["source"].as_str().unwrap().chars().collect();
    let kept: Vec<(usize, usize)> =
        serde_json::from_value(line["annotations"][0]["kept"].clone()).unwrap();
    let texts: Vec<String> =
        kept.iter().map(|(start, end)| source[*start..*end].iter().collect()).collect();
    assert_eq!(texts, ["Night ferry 🚢", "Cafe\u{301} &amp; bar use <p>", "a coat"]);
    assert_eq!(line["annotations"][0]["markers"][2], json!({"at": kept[2].0, "marker": "l"}));
}

/// The layout is stored by users, so this line must always read.
const VERSION_1: &str = r#"{"goldsieve":1,"id":"a","url":null,"fields":{"genre":"news"},"gold":null,"annotations":[{"annotator":"kim","role":"annotation","status":"done","reason":null,"comment":"","draft":null,"active_ms":9,"edit_count":1,"imported":false,"text":"<h>The body\n","form":"marked","kept":[[2,10]],"markers":[{"at":2,"marker":"h"}]}],"source":"é\nThe body","html":"<p>é<p>The body"}"#;

#[test]
fn a_line_survives_a_parser_that_reads_its_page_otherwise() {
    for line in [VERSION_1.to_owned(), VERSION_1.replace("<p>é", "<p>Other words")] {
        let scratch = Scratch::new();
        scratch.write("a.jsonl", line);
        import(&scratch, &["a.jsonl"]);
        assert_eq!(gold(&scratch, "a").unwrap(), "<h>The body\n");
    }
}

#[test]
fn a_newer_line_is_refused() {
    let scratch = Scratch::new();
    scratch.write("a.jsonl", VERSION_1.replace(r#""goldsieve":1"#, r#""goldsieve":2"#));
    scratch.fails(1, &["import", PROJECT, "a.jsonl"], "a newer version of Goldsieve");
}
