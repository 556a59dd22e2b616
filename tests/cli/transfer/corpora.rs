//! The public corpora, each imported whole with one command.

use serde_json::json;

use super::sample::{PROJECT, export, import, open, pages};
use crate::harness::{Scratch, corpus};

#[test]
#[ignore = "needs GOLDSIEVE_CORPORA"]
fn every_corpus_imports_whole_and_its_gold_is_found() {
    let corpora = [
        ("cleaneval", [598, 555, 44], 2, 0.985),
        ("cleanportaleval", [71, 71, 0], 0, 0.995),
        ("daniel", [295, 295, 0], 0, 0.975),
        ("zyte", [181, 181, 0], 8, 0.995),
        ("wcxb", [1358, 1358, 0], 1, 0.98),
    ];
    for (name, counts, runs, least_coverage) in corpora {
        let scratch = Scratch::new();
        let summary = import(&scratch, &[&corpus(name)]);
        assert_eq!(
            [&summary["pages"], &summary["gold"], &summary["annotations"]],
            counts,
            "{name}"
        );
        assert_eq!(summary["runs"].as_array().unwrap().len(), runs, "{name}");
        assert_eq!(summary["skipped"], json!([]), "{name}");
        assert!(
            summary["coverage"].as_f64().unwrap() >= least_coverage,
            "{name}: {}",
            summary["coverage"]
        );
        // It fails on any page whose text it can't find again. WCXB would take half a minute.
        if name != "wcxb" {
            export(&scratch, "labelled-html", "out", &[]);
        }
    }
}

#[test]
#[ignore = "needs GOLDSIEVE_CORPORA"]
fn real_crawlers_files_give_their_pages_ungarbled() {
    let files = [
        ("warcfile.warc.gz", 16),
        ("clueweb-quirk.warc.gz", 29),
        ("commoncrawl-whirlwind.warc.gz", 1),
        ("example.warc.gz", 1),
        ("example-iana.org-chunked.warc", 1),
        ("example-resource.warc.gz", 1),
        ("example-wget-bad-target-uri.warc.gz", 1),
        ("example-space-in-target-uri.warc.gz", 0),
        ("example-trunc.warc", 1),
        ("clipped.warc.gz", 1),
    ];
    for (name, count) in files {
        let scratch = Scratch::new();
        let ran = scratch.run(&["import", PROJECT, &corpus(&format!("warc/{name}"))]);
        assert_eq!(
            (pages(&scratch).len(), ran.code),
            (count, Some(i32::from(count == 0))),
            "{name}"
        );
        let project = open(&scratch);
        for page in project.pages(&Default::default()).unwrap() {
            assert!(
                !project.source(page.key).unwrap().unpack().unwrap().text().contains('\u{fffd}'),
                "{name}"
            );
            assert!(page.url.unwrap().starts_with("http"), "{name}");
            assert_eq!(page.fields.contains_key("cut"), name == "clipped.warc.gz", "{name}");
            assert!(!name.starts_with("clueweb") || page.language.unwrap() == "ja");
        }
    }
}

#[test]
#[ignore = "needs GOLDSIEVE_CORPORA"]
fn scores_survive_a_round_trip() {
    let scores = |scratch: &Scratch| {
        let board = scratch.json(&["score", PROJECT, "justext", "--json"]);
        let run =
            board["runs"].as_array().unwrap().iter().find(|run| run["name"] == "justext").unwrap();
        ["precision", "recall", "f1", "micro_f1"].map(|key| run["scores"][key].as_f64().unwrap())
    };
    for (name, run) in [("cleaneval", "runs/justext"), ("zyte", "output/justext.json")] {
        let first = Scratch::new();
        import(&first, &[&corpus(name)]);
        for format in ["cleaneval", "text", "jsonl", "zyte", "wceb"] {
            export(&first, format, format, &[]);
            let second = Scratch::new();
            if format == "text" {
                import(&second, &[&corpus(&format!("{name}/html"))]);
            }
            import(&second, &[first.path(format).to_str().unwrap()]);
            second.ok(&["run", PROJECT, "justext", "--from", &corpus(&format!("{name}/{run}"))]);
            for (after, before) in scores(&second).into_iter().zip(scores(&first)) {
                assert!(
                    (after - before).abs() < 1e-12,
                    "{name} as {format}: {before} became {after}"
                );
            }
        }
    }
}
