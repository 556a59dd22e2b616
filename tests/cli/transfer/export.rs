//! What each layout holds, and how it comes to be on disk.

use arrow_json::writer::LineDelimited;
use parquet::arrow::arrow_reader::ParquetRecordBatchReaderBuilder;
use serde_json::{Value, json};

use super::sample::{FERRY_GOLD, PROJECT, export, files, import, json_lines, open, varied};
use crate::harness::Scratch;

#[test]
fn cleaneval_holds_gold_as_written_and_finished_annotations() {
    let scratch = varied();
    let said = export(&scratch, "cleaneval", "out", &[]);
    assert!(said.contains("1 adjudication, 1 annotation, 2 imported"), "{said}");
    assert!(said.contains("Left out 2 pages: 1 new, 1 rejected."), "{said}");
    assert_eq!(scratch.read("out/gold/imported.txt"), FERRY_GOLD);
    assert_eq!(scratch.read("out/gold/empty.txt"), "");
    let annotated = "<h>Night ferry 🚢\n\n<p>Cafe\u{301} &amp;amp; bar use &lt;p>\n\n<l>a coat\n";
    assert_eq!(scratch.read("out/gold/corrected.txt"), annotated);
    let annotators: Vec<String> = files(&scratch.path("out/annotators")).into_keys().collect();
    assert_eq!(annotators, ["annotated-maryam.txt", "disputed-maryam.txt", "disputed-zoe.txt"]);
    assert_eq!(scratch.read("out/annotators/disputed-zoe.txt"), "<P>Night  ferry</P>\n");
}

#[test]
fn gold_without_markers_gets_them_on_request() {
    let scratch = Scratch::new();
    let line = json!({"id": "a", "url": "http://a.org/", "html": "<h1>Title</h1><li>Item", "text": "Title\nItem"});
    scratch.write("a.jsonl", line.to_string());
    import(&scratch, &["a.jsonl"]);
    export(&scratch, "cleaneval", "plain", &[]);
    assert_eq!(scratch.read("plain/gold/a.txt"), "URL: http://a.org/\nTitle\nItem\n");
    export(&scratch, "cleaneval", "marked", &["--add-markers"]);
    assert_eq!(scratch.read("marked/gold/a.txt"), "URL: http://a.org/\n<h>Title\n\n<l>Item\n");
}

#[test]
fn the_same_project_gives_the_same_bytes_and_the_manifest_lists_them() {
    let (first, second) = (varied(), varied());
    for info in goldsieve_project::transfer::export_formats() {
        let [written, again] = [&first, &second].map(|scratch| {
            let folder = format!("out-{}", info.name);
            export(
                scratch,
                info.name,
                &format!("{folder}/{}", if info.extension.is_some() { "data" } else { "" }),
                &[],
            );
            files(&scratch.path(&folder))
        });
        assert_eq!(written, again, "{}", info.name);
        let (name, manifest) =
            written.iter().find(|(name, _)| name.ends_with("manifest.json")).unwrap();
        let manifest: Value = serde_json::from_slice(manifest).unwrap();
        assert_eq!(manifest["files"].as_object().unwrap().len(), written.len() - 1);
        for (path, bytes) in written.iter().filter(|(path, _)| *path != name) {
            assert_eq!(manifest["files"][path]["bytes"], bytes.len(), "{path}");
        }
    }
    let manifest: Value = serde_json::from_str(&first.read("out-text/manifest.json")).unwrap();
    // As `sha256sum` gives it for this text.
    assert_eq!(
        first.read("out-text/annotated.txt"),
        "Night ferry 🚢\nCafe\u{301} &amp;amp; bar use &lt;p>\na coat\n"
    );
    assert_eq!(
        manifest["files"]["annotated.txt"]["sha256"],
        "dcc4abd78339571e19ced5907028cc2c20491c1a5968b8796aaa62136fdd0d5b"
    );
    assert_eq!(manifest["pages"][0]["basis"], "annotation");
}

#[test]
fn nothing_is_replaced_without_force_and_force_spares_other_files() {
    let scratch = varied();
    let to = |format, out| ["export", PROJECT, "--format", format, "--out", out];
    scratch.write("mine.jsonl", "mine");
    scratch.write("out/notes.md", "mine");
    scratch.fails(1, &to("jsonl", "mine.jsonl"), "--force");
    scratch.fails(1, &to("text", "out"), "--force");
    scratch.fails(1, &[&to("jsonl", PROJECT)[..], &["--force"]].concat(), "the project itself");
    assert_eq!(scratch.read("mine.jsonl"), "mine");

    export(&scratch, "text", "out", &["--force"]);
    export(&scratch, "text", "out", &["--force", "--where", "genre=news <&>"]);
    let names: Vec<String> = files(&scratch.path("out")).into_keys().collect();
    assert_eq!(names, ["annotated.txt", "imported.txt", "manifest.json", "notes.md"]);
}

#[test]
fn a_failed_export_leaves_nothing() {
    let scratch = varied();
    let options = |format| goldsieve_project::transfer::ExportOptions {
        format,
        out: scratch.path("out/data"),
        selection: Default::default(),
        force: false,
        add_markers: false,
        no_html: false,
        license: None,
        citation: None,
    };
    let job = goldsieve_project::Job::default();
    job.cancel();
    for info in goldsieve_project::transfer::export_formats() {
        assert_eq!(
            open(&scratch).export(&options(info.format), &job).unwrap_err().code(),
            "cancelled"
        );
        assert_eq!(std::fs::read_dir(scratch.path("out")).unwrap().count(), 0);
    }
}

#[test]
fn huggingface_names_nobody_and_goes_by_the_split() {
    let scratch = varied();
    for (id, split) in [("imported", "train"), ("corrected", "train"), ("annotated", "test")] {
        open(&scratch).set_field(&[id.into()], "split", split).unwrap();
    }
    let said = export(
        &scratch,
        "huggingface",
        "out",
        &["--no-html", "--license", "cc-by-4.0", "--citation", "Cite me"],
    );
    assert!(said.contains("1 in no split"), "{said}");
    for (path, bytes) in files(&scratch.path("out")) {
        let text = String::from_utf8(bytes).unwrap();
        for private in ["maryam", "zoe", "private remark", "<nav>"] {
            assert!(!text.contains(private), "{private} in {path}");
        }
    }
    let (train, test) = (
        json_lines(&scratch.read("out/data/train.jsonl")),
        json_lines(&scratch.read("out/data/test.jsonl")),
    );
    assert_eq!((train.len(), test.len()), (2, 1));
    assert_eq!(test[0]["annotations"][0]["annotator"], "annotator1");
    assert_eq!(test[0]["segments"][2], json!({"marker": "l", "text": "a coat"}));
    assert_eq!(train[0]["fields"], json!({"genre": null, "label": null, "split": "train"}));
    let card = scratch.read("out/README.md");
    for stated in [
        "license: \"cc-by-4.0\"",
        "path: data/test.jsonl",
        "| train | 2 |",
        "| justext | 2 | 0 |",
        "    Cite me",
    ] {
        assert!(card.contains(stated), "no {stated} in {card}");
    }
    assert!(!card.contains("validation"), "the library fails on an empty split");
}

fn parquet_rows(path: &std::path::Path) -> Vec<Value> {
    let reader = ParquetRecordBatchReaderBuilder::try_new(std::fs::File::open(path).unwrap());
    let writer = arrow_json::WriterBuilder::new().with_explicit_nulls(true);
    let mut writer = writer.build::<_, LineDelimited>(Vec::new());
    reader.unwrap().build().unwrap().for_each(|rows| writer.write(&rows.unwrap()).unwrap());
    json_lines(&String::from_utf8(writer.into_inner()).unwrap())
}

#[test]
fn huggingface_adds_parquet_where_the_library_would_misread_json() {
    let scratch = varied();
    let pages = (0..40).map(|number| {
        let script = "x".repeat(if number == 33 { 1_100_000 } else { 1 });
        let html = format!("<script>{script}</script><p>Page {number}");
        format!("{}\n", json!({"id": format!("{number:04}"), "html": html, "text": "Page"}))
    });
    scratch.write("more.jsonl", pages.collect::<String>());
    import(&scratch, &["more.jsonl"]);
    let has_copy = |more: &[&str]| {
        export(&scratch, "huggingface", "out", &[&["--force"], more].concat());
        let copy = scratch.path("out/data/train.parquet");
        let is_named = |file| scratch.read("out/README.md").contains(&format!("path: data/{file}"));
        assert_eq!([is_named("train.parquet"), !is_named("train.jsonl")], [copy.exists(); 2]);
        let rows = json_lines(&scratch.read("out/data/train.jsonl"));
        assert_eq!(rows.len(), 44);
        assert!(!copy.exists() || parquet_rows(&copy) == rows, "the copy has other rows");
        copy.exists()
    };
    assert!(has_copy(&[]), "a long row");
    assert!(!has_copy(&["--no-html"]), "the earlier copy is stale");
    open(&scratch).set_field(&["imported".into()], "crawled", "2021-03-05").unwrap();
    assert!(has_copy(&["--no-html"]), "a date");
}

#[test]
fn labelled_html_splits_text_where_its_label_changes() {
    let scratch = varied();
    export(&scratch, "labelled-html", "out", &[]);
    let html = scratch.read("out/imported.html");
    let expected = "<nav><span __boilernet_label=\"0\">Home</span></nav>\
        <h1><span __boilernet_label=\"1\" data-marker=\"h\">Night ferry 🚢</span></h1>\
        <p><span __boilernet_label=\"1\" data-marker=\"p\">It leaves at nine. </span>\
        <span __boilernet_label=\"0\">Advert </span><b><span __boilernet_label=\"1\">Cafe\u{301}</span></b>\
        <span __boilernet_label=\"1\"> &amp;amp; bar use &lt;p&gt; signs.</span></p>";
    assert!(html.contains(expected), "{html}");
}

#[test]
fn labelled_html_labels_all_that_the_source_text_has() {
    let scratch = Scratch::new();
    scratch.write("1.html", "<annotation>Night</annotation> <math><style>ferry</style></math>");
    scratch.write("gold/1.txt", "Night");
    import(&scratch, &["1.html", "--gold", "gold"]);
    export(&scratch, "labelled-html", "out", &[]);
    let html = scratch.read("out/1.html");
    assert!(html.contains(r#""p">Night<"#) && html.contains(r#""0">ferry<"#), "{html}");
}

#[test]
fn prevertical_escapes_what_xml_needs() {
    let scratch = varied();
    scratch.write("control/new.txt", "<h>a\u{1}b\u{ffff}]]>");
    import(&scratch, &["--gold", "control"]);
    export(
        &scratch,
        "prevertical",
        "out.prevert",
        &["--where", "id=annotated", "--where", "id=new"],
    );
    let corpus = scratch.read("out.prevert");
    let (opening, rest) = corpus.split_once('\n').unwrap();
    assert!(opening.starts_with(
        "<doc id=\"annotated\" url=\"\" title=\"Ferry &quot;&amp;&quot; &lt;co&gt;\" lang=\""
    ));
    assert!(opening.ends_with("\" genre=\"news &lt;&amp;&gt;\">"), "{opening}");
    let first = "<p heading=\"1\">\nNight ferry 🚢\n</p>\n<p>\nCafe\u{301} &amp;amp; bar use &lt;p&gt;\n</p>\n<p>\na coat\n</p>\n</doc>\n";
    assert!(rest.starts_with(first), "{rest}");
    assert!(rest.ends_with("<p heading=\"1\">\na b ]]&gt;\n</p>\n</doc>\n"), "{rest}");
}
