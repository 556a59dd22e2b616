//! Scoring in a project: `score`, `diff`, `split`, the report, and what the window shows.

use std::collections::{BTreeMap, BTreeSet};

use goldsieve_core::{Edit, Marker, Region, Span};
use goldsieve_project::editor::Action;
use goldsieve_project::runs::Drafter;
use goldsieve_project::scoring::{ErrorKind, ScoreRequest};
use goldsieve_project::{Job, Project, Selection};
use serde_json::{Value, json};

use super::{TEXT_METRICS, assert_near};
use crate::harness::{Scratch, corpus};

const PROJECT: &str = "p.goldsieve";
const MENU: &str = "Home News Sport Weather Contact";
const TITLE: &str = "Otters 🦦 return";
const BODY: &str = "They swam up the river at dawn today";

/// Pages `0` to `7` from eight sites, each with 5 words of menu and 10 of gold, and one page without gold.
fn project() -> Scratch {
    let scratch = Scratch::new();
    for page in 0..9 {
        let head = format!("<link rel=canonical href='http://site{page}.com/'>");
        scratch.write(
            &format!("html/{page}.html"),
            format!("{head}<nav>{MENU}</nav><h1>{TITLE}</h1><p>{BODY}"),
        );
        if page < 8 {
            scratch.write(&format!("gold/{page}.txt"), perfect(page).unwrap());
        }
    }
    scratch.ok(&["import", PROJECT, "html", "--gold", "gold"]);
    scratch
}

fn perfect(_page: usize) -> Option<String> {
    Some(format!("<h>{TITLE}\n<p>{BODY}\n"))
}

/// Leaks the menu on page 1, loses the title on page 2, and has nothing for page 3.
fn flawed(page: usize) -> Option<String> {
    match page {
        1 => Some(format!("<l>{MENU}\n<h>{TITLE}\n<p>{BODY}\n")),
        2 => Some(format!("<p>{BODY}\n")),
        3 => None,
        _ => perfect(page),
    }
}

const FLAWED_F1: f64 = (5.0 + 20.0 / 25.0 + 16.0 / 18.0) / 8.0;

fn add_run(scratch: &Scratch, name: &str, output: fn(usize) -> Option<String>) {
    for page in 0..9 {
        output(page).inspect(|text| scratch.write(&format!("output/{page}.txt"), text));
    }
    scratch.ok(&["run", PROJECT, name, "--from", "output"]);
    std::fs::remove_dir_all(scratch.path("output")).unwrap();
}

fn score(scratch: &Scratch, more: &[&str]) -> Value {
    scratch.json(&[&["score", PROJECT, "--json"], more].concat())
}

#[test]
fn the_leaderboard_has_keep_all_and_counts_what_it_left_out() {
    let scratch = project();
    add_run(&scratch, "mine", flawed);
    let board = score(&scratch, &[]);
    let [mine, baseline] = &board["runs"].as_array().unwrap()[..] else { panic!("{board}") };
    assert_eq!([&mine["name"], &baseline["name"]], ["mine", "keep-all"]);
    assert_eq!(
        [&mine["pages"], &mine["failed"], &mine["ignored"], &board["left_out"]],
        [8, 1, 1, 1]
    );
    assert_near(&mine["scores"]["f1"], FLAWED_F1);
    assert_near(&baseline["scores"]["f1"], 0.8);
    assert_eq!(mine["ties"], json!(["keep-all"]));
    assert_eq!(board, score(&scratch, &[]), "the cached statistics give the same");

    scratch.ok(&["run", PROJECT, "keep-all"]);
    let board = score(&scratch, &["mine"]);
    assert_eq!(board["runs"][1]["per_page"], baseline["per_page"]);
    assert!(board["runs"][1]["seconds_per_page"].is_number());
}

#[test]
fn score_and_compare_agree_under_every_metric() {
    let scratch = project();
    add_run(&scratch, "mine", flawed);
    for page in 0..9 {
        flawed(page).inspect(|text| scratch.write(&format!("mine/{page}.txt"), text));
    }
    for metric in TEXT_METRICS {
        let files = scratch.json(&["compare", "gold", "mine", "--metric", metric, "--json"]);
        let board = score(&scratch, &["--metric", metric]);
        assert_eq!(board["runs"][0]["per_page"], files["runs"][0]["per_page"], "{metric}");
        assert_eq!(board["signature"], files["signature"], "{metric}");
    }
}

#[test]
fn a_score_does_not_outlive_a_correction_of_the_gold() {
    let scratch = project();
    add_run(&scratch, "mine", flawed);
    let boards = || ["words", "corrections"].map(|metric| score(&scratch, &["--metric", metric]));
    let before = boards();

    let project = Project::open(&scratch.path(PROJECT)).unwrap();
    let (page, annotator) = ("1".into(), "ann".parse().unwrap());
    let (mut editor, _) =
        project.open_page(&page, &annotator, None, &mut Drafter::default()).unwrap();
    let restore = Action::Edit { edit: Edit::Restore, selection: vec![Span::new(0, MENU.len())] };
    for action in [restore, Action::Finish] {
        editor.act(action, 0).unwrap();
    }
    project.save(&mut editor).unwrap();
    let [words, corrections] = boards();
    assert_near(&words["runs"][0]["per_page"]["1"]["f1"], 1.0);
    assert_eq!(corrections["runs"][0]["per_page"]["1"]["deletions"], 0);
    assert_ne!(words["signature"], before[0]["signature"]);

    project.withdraw(&page).unwrap();
    assert_eq!(boards(), before);
}

#[test]
fn corrections_count_stretches_and_markers() {
    let scratch = project();
    add_run(&scratch, "mine", flawed);
    let board = score(&scratch, &["--metric", "corrections"]);
    let pages = &board["runs"][0]["per_page"];
    // Nothing; a deletion; a restoration with its marker; a restoration with two markers.
    assert_eq!(["0", "1", "2", "3"].map(|page| &pages[page]["corrections"]), [0, 1, 2, 3]);
    assert_eq!(board["runs"][0]["scores"], json!({"mean": 0.75, "median": 0.0}));
    assert_eq!([&board["runs"][0]["rank"], &board["runs"][1]["rank"]], [1, 2]);
    scratch.fails(
        2,
        &["score", PROJECT, "--metric", "corrections", "--fail-under", "1"],
        "lower is better",
    );
}

#[test]
fn pages_are_selected_and_grouped_by_field() {
    let scratch = project();
    add_run(&scratch, "mine", flawed);
    let open = Project::open(&scratch.path(PROJECT)).unwrap();
    open.set_field(&["0".into(), "3".into()], "genre", "news").unwrap();
    assert_near(&score(&scratch, &["--where", "genre=news"])["runs"][0]["scores"]["f1"], 0.5);
    let table = scratch.ok(&["score", PROJECT, "--by", "genre", "--format", "csv"]).out;
    assert_eq!(
        table,
        "genre,Pages,mine,keep-all\nnews,2,50.00,80.00\n(none),6,94.81,80.00\nMean of groups,8,72.41,80.00\n"
    );
    assert_eq!(
        score(&scratch, &["--by", "length"])["breakdown"]["groups"][0]["name"],
        "under 100 words"
    );
    scratch.fails(1, &["score", PROJECT, "--by", "gnere"], "no page has a field `gnere`");
    scratch.fails(1, &["score", PROJECT, "--where", "genre=blog"], "no page matches");
    scratch.fails(1, &["score", PROJECT, "--where", "id=8"], "no page has gold");
    scratch.fails(1, &["score", PROJECT, "yours"], "yours");
}

#[test]
fn diff_shows_the_text_behind_each_change() {
    let scratch = project();
    add_run(&scratch, "mine", perfect);
    add_run(&scratch, "mine", flawed);
    let diff = scratch.json(&["diff", PROJECT, "mine@1", "mine", "--json"]);
    assert_eq!([&diff["old"]["name"], &diff["new"]["name"]], ["mine@1", "mine@2"]);
    assert_near(&diff["gain"], FLAWED_F1 - 1.0);
    assert!(
        diff["interval"][0].as_f64() < diff["gain"].as_f64()
            && diff["gain"].as_f64() < diff["interval"][1].as_f64()
    );
    assert_eq!([0, 1, 2].map(|place| &diff["worse"][place]["page"]), ["3", "1", "2"]);
    assert!(diff["worse"][0]["failure"].is_string());
    assert_eq!(
        [&diff["worse"][1]["leaked"], &diff["worse"][2]["lost"]],
        [&json!([MENU]), &json!([TITLE])]
    );
    assert_eq!([&diff["better"], &diff["unchanged"]], [&json!([]), &json!(5)]);

    let back = scratch.ok(&["diff", PROJECT, "mine", "mine@1"]).out;
    assert!(
        back.contains("0 worse, 3 better") && back.contains(&format!("recovered {TITLE}")),
        "{back}"
    );
    assert_eq!(scratch.json(&["diff", PROJECT, "mine", "mine", "--json"])["p"], 1.0);
}

#[test]
fn thresholds_decide_the_exit_code() {
    let scratch = project();
    add_run(&scratch, "mine", perfect);
    add_run(&scratch, "mine", flawed);
    // keep-all scores 80%, and isn't held to the threshold.
    for (met, missed) in [("0.83", "0.84"), ("83", "84"), ("83%", "84%")] {
        scratch.ok(&["score", PROJECT, "--fail-under", met]);
        scratch.fails(1, &["score", PROJECT, "--fail-under", missed], "mine scores 83.61%, under");
    }
    scratch.ok(&["score", PROJECT, "mine@1", "--fail-under", "1"]);
    scratch.fails(1, &["score", PROJECT, "keep-all", "--fail-under", "0.83"], "keep-all scores");
    scratch.fails(2, &["score", PROJECT, "--fail-under", "NaN"], "such as 0.9");

    let diff = |option, limit| ["diff", PROJECT, "mine@1", "mine@2", option, limit];
    scratch.ok(&diff("--max-drop", "0.17"));
    scratch.fails(1, &diff("--max-drop", "16%"), "worse by 16.39 points");
    scratch.fails(1, &diff("--max-page-drop", "0.9"), "Page 3 got worse by 100.00 points");
    scratch.ok(&["diff", PROJECT, "mine@2", "mine@1", "--max-drop", "0", "--max-page-drop", "0"]);
}

#[test]
fn mistakes_lie_on_the_source_text_in_utf16() {
    let scratch = project();
    add_run(&scratch, "mine", |_| Some(format!("<l>Contact\n<p>{TITLE}\n<p>They swam up zebra")));
    let project = Project::open(&scratch.path(PROJECT)).unwrap();
    let mistakes = project.mistakes(&"0".into(), "mine").unwrap();
    let source = Vec::from_iter(format!("{MENU}\n{TITLE}\n{BODY}").encode_utf16());
    let text = |spans: &[Span]| {
        Vec::from_iter(spans.iter().map(|span| String::from_utf16(&source[span.range()]).unwrap()))
    };
    assert_eq!(text(&mistakes.wrongly_kept), ["Contact"]);
    assert_eq!(text(&mistakes.rightly_kept), [format!("{TITLE}\nThey swam up")]);
    assert_eq!(text(&mistakes.wrongly_dropped), ["the river at dawn today"]);
    let [marker] = &mistakes.wrong_markers[..] else { panic!("{mistakes:?}") };
    assert_eq!(
        (&*text(&[marker.word])[0], marker.gold, marker.output),
        ("Otters", Some(Marker::H), Some(Marker::P))
    );
    assert_eq!(
        (&*mistakes.invented[0].text, mistakes.invented[0].at),
        ("zebra", mistakes.rightly_kept[0].end)
    );
    assert!(project.mistakes(&"8".into(), "mine").is_err());
}

#[test]
fn intervals_over_many_sites_are_the_same_from_the_cache() {
    let scratch = Scratch::new();
    for page in 0..1000 {
        scratch
            .write(&format!("html/{page}.html"), format!("<p>{BODY}<p>{}", "menu ".repeat(page)));
        scratch.write(&format!("gold/{page}.txt"), BODY);
    }
    scratch.ok(&["import", PROJECT, "html", "--gold", "gold"]);
    let first = score(&scratch, &[]);
    assert!(first["runs"][0]["intervals"]["f1"].is_array());
    assert_eq!(score(&scratch, &[]), first);
    let sql = "SELECT count(*) FROM measurements WHERE page IS NULL";
    let file = rusqlite::Connection::open(scratch.path(PROJECT)).unwrap();
    assert_eq!(file.query_row(sql, [], |row| row.get(0)), Ok(1));
}

#[test]
fn causes_add_up_to_the_lost_score() {
    let scratch = project();
    add_run(&scratch, "mine", flawed);
    let project = Project::open(&scratch.path(PROJECT)).unwrap();
    let causes = project.causes("mine", &Selection::default(), &Job::default()).unwrap();
    let found = Vec::from_iter(
        causes.iter().map(|cause| (cause.error, cause.words, &*cause.examples[0].page.0)),
    );
    let expected = [
        (ErrorKind::Failed, 10, "3"),
        (ErrorKind::Leaked(Region::Navigation), 5, "1"),
        (ErrorKind::Lost(Region::Heading), 2, "2"),
    ];
    assert_eq!(found, expected);
    assert_near(&json!(causes.iter().map(|cause| cause.cost).sum::<f64>()), 1.0 - FLAWED_F1);
}

#[test]
fn gold_is_doubted_only_where_all_cleaners_agree_against_it() {
    let scratch = project();
    let doubted = || {
        let project = Project::open(&scratch.path(PROJECT)).unwrap();
        let doubts = project.doubtful_gold(&ScoreRequest::default(), &Job::default()).unwrap();
        Vec::from_iter(doubts.into_iter().map(|doubt| (doubt.page.0, doubt.all_keep.excerpts)))
    };
    add_run(&scratch, "one", flawed);
    assert_eq!(doubted(), []);
    add_run(&scratch, "other", |page| flawed(page % 4));
    assert_eq!(doubted(), [("1".to_owned(), vec![MENU.to_owned()])]);

    scratch.ok(&["score", PROJECT, "--by", "site", "--report", "report.html"]);
    let report = scratch.read("report.html");
    for part in ["Leaked navigation", "Gold to check", "F1 by site", "Paired tests", TITLE, "<svg"]
    {
        assert!(report.contains(part), "{part}");
    }
}

#[test]
fn a_pages_text_stays_text_in_the_report_and_in_diff() {
    let scratch = project();
    add_run(&scratch, "mine", |_| Some("ww<script>zz(\u{1b}[2Jqq)</script>ww".into()));
    scratch.ok(&["score", PROJECT, "--report", "report.html"]);
    let report = scratch.read("report.html");
    assert!(report.contains("&lt;script&gt;") && !report.contains("<script"));
    let diff = scratch.ok(&["diff", PROJECT, "keep-all", "mine"]).out;
    assert!(diff.contains("2Jqq") && !diff.contains('\u{1b}'));
}

#[test]
fn a_split_keeps_sites_whole_and_old_pages_in_place() {
    let scratch = Scratch::new();
    let import = |pages: std::ops::Range<usize>| {
        for page in pages {
            let address = format!("http://www{page}.site{}.com/", page % 40);
            scratch.write(
                &format!("html/{page}.html"),
                format!("<link rel=canonical href='{address}'><p>Page {page}"),
            );
        }
        scratch.ok(&["import", PROJECT, "html"]);
    };
    let split = |more: &[&str]| {
        scratch.ok(&[&["split", PROJECT], more].concat());
        let pages =
            Project::open(&scratch.path(PROJECT)).unwrap().pages(&Selection::default()).unwrap();
        let parts =
            BTreeSet::from_iter(pages.iter().map(|page| (&page.site, &page.fields["split"])));
        assert_eq!(parts.len(), 40, "each site is in one part");
        BTreeMap::from_iter(pages.into_iter().map(|page| (page.id, page.fields["split"].clone())))
    };
    import(0..80);
    let first = split(&[]);
    let sizes =
        ["train", "validation", "test"].map(|part| first.values().filter(|of| *of == part).count());
    assert_eq!(sizes, [64, 8, 8]);
    assert_ne!(first, split(&["--seed", "2", "--force"]));
    assert_eq!(first, split(&["--force"]));

    import(80..100);
    let second = split(&["--seed", "2"]);
    assert!(second.len() == 100 && first.iter().all(|(page, part)| second[page] == *part));
    scratch.fails(2, &["split", PROJECT, "--shares", "0,0,0"], "80,10,10");
}

#[test]
#[ignore = "needs GOLDSIEVE_CORPORA"]
fn few_sites_give_keep_all_a_wide_interval_on_cleanportaleval() {
    let scratch = Scratch::new();
    scratch.ok(&["import", PROJECT, &corpus("cleanportaleval")]);
    let board = score(&scratch, &[]);
    assert_eq!([&board["pages"], &board["sites"]], [71, 4]);
    let ends = [0, 1].map(|end| board["runs"][0]["intervals"]["f1"][end].as_f64().unwrap());
    // By page it would be 53 to 62.
    assert!((ends[0] - 0.43).abs() < 0.03 && (ends[1] - 0.67).abs() < 0.03, "{ends:?}");
}
