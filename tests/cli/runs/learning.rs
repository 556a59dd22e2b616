//! `train`, `run --model`, honest scores, and drafts that learn from a project.

use goldsieve_core::SourceText;
use goldsieve_project::annotations::{AnnotationStatus, Provenance, Role};
use goldsieve_project::listing::PageSummary;
use goldsieve_project::runs::{Adapted, Draft, Knowledge};
use goldsieve_project::{Error, Job, PageId, Project};

use crate::PROJECT;
use crate::harness::{Scratch, corpus, repository};

/// The site's template puts this in each story, where any cleaner takes it for content.
const APPEAL: &str = "The river has shaped this town for a thousand years, and it still decides where people live, how they travel and what they grow.";

fn sentence(random: &mut fastrand::Rng) -> String {
    let words = "the a harbour council ferry winter said would open close after before road school and of in new old market farmers bridge plan".split(' ');
    let words = Vec::from_iter(words);
    let sentence =
        Vec::from_iter((0..random.usize(18..30)).map(|_| words[random.usize(..words.len())]));
    format!("The {}.", sentence.join(" "))
}

/// Writes a story of `site` with its gold. That leaves out the appeal, and the aside, whose words
/// differ on each page.
fn write_story(scratch: &Scratch, folder: &str, number: u64, site: &str) {
    let random = &mut fastrand::Rng::with_seed(number);
    let [first, second, aside, third] = [(); 4].map(|()| sentence(random));
    let html = format!(
        "<link rel=canonical href=https://{site}/{number}><nav><a href=/>Home</a> <a href=/news>News</a></nav>
         <article><h1>Story {number}</h1><p>{first}<p>{APPEAL}<p>{second}<p class=gloss>Besides: {aside}<p>{third}</article>
         <footer><a href=/terms>Terms</a> © 2026</footer>"
    );
    scratch.write(&format!("{folder}/html/{number}.html"), html);
    scratch.write(
        &format!("{folder}/gold/{number}.txt"),
        format!("<h>Story {number}\n<p>{first}\n<p>{second}\n<p>{third}"),
    );
}

/// Pages `0..gold` have gold, and page 100 has none.
fn stories(gold: u64, site: impl Fn(u64) -> String) -> Scratch {
    let scratch = Scratch::new();
    (0..gold).for_each(|number| write_story(&scratch, "old", number, &site(number)));
    write_story(&scratch, "new", 100, &site(100));
    scratch.ok(&["import", PROJECT, "new/html"]);
    if gold > 0 {
        scratch.ok(&["import", PROJECT, "old/html", "--gold", "old/gold"]);
    }
    scratch
}

fn one_site(_: u64) -> String {
    "gazette.example".into()
}

fn own_site(number: u64) -> String {
    format!("gazette{number}.example")
}

fn open(scratch: &Scratch) -> Project {
    Project::open(&scratch.path(PROJECT)).unwrap()
}

fn id(number: u64) -> PageId {
    PageId(number.to_string())
}

fn page(project: &Project, number: u64) -> (PageSummary, SourceText) {
    let page = project.page(&id(number)).unwrap();
    let source = project.source(page.key).unwrap().unpack().unwrap();
    (page, source)
}

/// A draft's name and text.
fn draft(project: &Project, number: u64, knowledge: Knowledge) -> (String, String) {
    let (page, source) = page(project, number);
    let Draft { annotation, name, .. } =
        project.learned_draft("sieve", &page, &source, knowledge).unwrap().unwrap();
    (name, annotation.clean_text(&source, None).text)
}

#[track_caller]
fn assert_is_gold(scratch: &Scratch, text: &str) {
    assert_eq!(text.replace("\n\n", "\n").trim(), scratch.read("new/gold/100.txt"));
}

fn put_in_test_split(project: &Project, numbers: std::ops::Range<u64>) {
    project.set_field(&Vec::from_iter(numbers.map(id)), "split", "test").unwrap();
}

fn standing(board: &serde_json::Value, name: &str) -> serde_json::Value {
    board["runs"].as_array().unwrap().iter().find(|run| run["name"] == name).unwrap().clone()
}

#[test]
fn a_trained_model_follows_the_gold_and_is_scored_honestly() {
    let scratch = stories(16, own_site);
    put_in_test_split(&open(&scratch), 12..16);
    scratch
        .ok(&["train", PROJECT, "--out", "ours.model"])
        .notes("adapted to 12 pages")
        .notes("4 pages of the test split");
    scratch.ok(&["run", PROJECT, "--model", "ours.model"]);
    scratch.ok(&["run", PROJECT, "sieve"]);
    assert!(scratch.output("sieve", "100").contains("Besides"));
    assert_is_gold(&scratch, &scratch.output("ours", "100"));

    let board = scratch.json(&["score", PROJECT, "--json"]);
    let (ours, sieve) = (standing(&board, "ours"), standing(&board, "sieve"));
    assert_eq!(
        (&ours["seen"], &ours["rank"], &sieve["seen"], &sieve["rank"]),
        (&12.into(), &3.into(), &0.into(), &1.into())
    );
    assert!(!board["comparisons"].to_string().contains("ours"));
    let diff = scratch.json(&["diff", PROJECT, "sieve", "ours", "--json"]);
    assert!(diff["notes"].to_string().contains("trained on 12"), "{diff}");
    let tested = scratch.json(&["score", PROJECT, "--json", "--where", "split=test"]);
    assert_eq!(ours["unseen"]["scores"], standing(&tested, "ours")["scores"]);
    assert_eq!(ours["unseen"]["rival"][1], standing(&tested, "sieve")["scores"]["f1"]);
    assert_eq!(standing(&tested, "ours")["rank"], 1);
    let table = scratch.ok(&["score", PROJECT]);
    assert!(
        table.notes("On the 4 pages unseen").out.contains("trained on 12 of 16"),
        "{}",
        table.out
    );

    // A page is known by its text, under any id and in any project.
    scratch.write("copy/html/renamed.html", scratch.read("old/html/3.html"));
    scratch.write("copy/gold/renamed.txt", scratch.read("old/gold/3.txt"));
    scratch.ok(&["import", "other.goldsieve", "copy/html", "--gold", "copy/gold"]);
    scratch.ok(&["run", "other.goldsieve", "theirs", "--model", "ours.model"]);
    assert_eq!(
        standing(&scratch.json(&["score", "other.goldsieve", "--json"]), "theirs")["seen"],
        1
    );
}

#[test]
fn training_is_repeatable_and_spares_a_validation_split_and_other_files() {
    let scratch = stories(6, own_site);
    open(&scratch).set_field(&[id(0), id(1)], "split", "validation").unwrap();
    let trained = scratch.json(&["train", PROJECT, "--out", "a.model", "--json"]);
    assert_eq!((&trained["pages"], &trained["validation"]["pages"]), (&4.into(), &2.into()));
    scratch.write("b.model", "mine");
    scratch.fails(1, &["train", PROJECT, "--out", "b.model"], "--force");
    assert_eq!(scratch.read("b.model"), "mine");
    scratch.ok(&["train", PROJECT, "--out", "b.model", "--force"]);
    let bytes = |name| std::fs::read(scratch.path(name)).unwrap();
    assert!(bytes("a.model") == bytes("b.model"));

    put_in_test_split(&open(&scratch), 0..6);
    scratch.fails(1, &["train", PROJECT, "--out", "c.model"], "no gold to learn from");
    assert!(!scratch.path("c.model").exists());
}

#[test]
fn a_bad_model_file_is_refused_by_name_and_stores_nothing() {
    let scratch = stories(0, one_site);
    let sound = std::fs::read(repository("crates/cleaners/models/sieve.model")).unwrap();
    let changed = |at: usize| {
        let mut bytes = sound.clone();
        bytes[at] += 1;
        bytes
    };
    let cases = [
        (b"<html>".to_vec(), "not a Goldsieve model"),
        (sound[..sound.len() / 2].to_vec(), "damaged or cut short"),
        (changed(60), "damaged"),
        (changed(16), "a newer version"),
    ];
    for (bytes, message) in cases {
        scratch.write("bad.model", bytes);
        let ran = scratch.run(&["run", PROJECT, "--model", "bad.model"]);
        assert_eq!(ran.notes("bad.model").notes(message).code, Some(1));
    }
    scratch.fails(1, &["run", PROJECT, "--model", "missing.model"], "missing.model");
    assert!(scratch.has_no_runs());
}

#[test]
fn one_finished_page_takes_the_template_out_of_its_sites_drafts() {
    let scratch = stories(1, one_site);
    write_story(&scratch, "far", 200, "elsewhere.example");
    scratch.ok(&["import", PROJECT, "far/html"]);
    let project = open(&scratch);
    let (name, shipped) = draft(&project, 100, Knowledge::Shipped);
    assert!(
        name == "sieve" && shipped.contains(APPEAL) && shipped.contains("Besides"),
        "{shipped}"
    );

    let at_once = draft(&project, 100, Knowledge::Project);
    assert_eq!(at_once.0, "sieve+project");
    assert_is_gold(&scratch, &at_once.1);
    assert_eq!(project.adapt("sieve", &Job::default()).unwrap(), Adapted::NotTried);
    assert_eq!(draft(&project, 100, Knowledge::Project), at_once);
    for other_site_or_itself in [200, 0] {
        assert!(draft(&project, other_site_or_itself, Knowledge::Project).1.contains(APPEAL));
    }
    put_in_test_split(&project, 0..1);
    assert_eq!(draft(&project, 100, Knowledge::Project), (name, shipped));
}

#[test]
fn drafts_adapt_to_new_gold_but_not_to_the_test_split() {
    let scratch = stories(16, own_site);
    let (project, job, cancelled) = (open(&scratch), Job::default(), Job::default());
    let shipped = draft(&project, 100, Knowledge::Project);
    cancelled.cancel();
    assert!(matches!(project.adapt("sieve", &cancelled), Err(Error::Cancelled)));
    assert_eq!(project.adapt("justext", &job).unwrap(), Adapted::NotTried);

    assert_eq!(project.adapt("sieve", &job).unwrap(), Adapted::Improved);
    assert_is_gold(&scratch, &draft(&project, 100, Knowledge::Project).1);
    assert_eq!(draft(&project, 100, Knowledge::Shipped), shipped);
    assert_eq!(project.adapt("sieve", &job).unwrap(), Adapted::NotTried);

    put_in_test_split(&project, 0..12);
    assert_eq!(draft(&project, 100, Knowledge::Project), shipped);
    assert_eq!(project.adapt("sieve", &job).unwrap(), Adapted::NotTried);
}

#[test]
fn accepted_drafts_teach_nothing_and_are_marked_on_the_leaderboard() {
    let scratch = stories(0, own_site);
    (0..12).for_each(|number| write_story(&scratch, "old", number, &own_site(number)));
    scratch.ok(&["import", PROJECT, "old/html"]);
    let project = open(&scratch);
    for number in 0..12 {
        let (page, source) = page(&project, number);
        let draft =
            project.learned_draft("sieve", &page, &source, Knowledge::Project).unwrap().unwrap();
        let mut provenance =
            Provenance::new("ana".parse().unwrap(), Role::Annotation, AnnotationStatus::Done);
        provenance.draft = Some(["sieve", "sieve+project", "keep-all"][number as usize % 3].into());
        project.add_annotation(page.key, &source, &provenance, &draft.annotation, None).unwrap();
    }
    assert_eq!(project.adapt("sieve", &Job::default()).unwrap(), Adapted::NoBetter);
    assert_eq!(draft(&project, 100, Knowledge::Project).0, "sieve");

    scratch.ok(&["run", PROJECT, "sieve", "sieve-main"]);
    let board = scratch.json(&["score", PROJECT, "--json"]);
    let drafted =
        ["sieve", "sieve-main", "keep-all"].map(|name| standing(&board, name)["drafted"].as_u64());
    assert_eq!(drafted, [Some(8), Some(0), Some(0)]);
    assert!(scratch.ok(&["score", PROJECT]).out.contains("drafted 8 of 12"));
}

#[test]
fn doubtful_pages_come_first_and_none_is_lost() {
    let scratch = stories(1, own_site);
    let random = &mut fastrand::Rng::with_seed(1);
    let plain = String::from_iter((0..30).map(|_| format!("<p>{}", sentence(random))));
    let teasers = String::from_iter((0..30).map(|n| {
        format!("<div><a href=/{n}>Bridge plan {n}</a><br>{}</div>", &sentence(random)[..50])
    }));
    scratch.write("more/1.html", format!("<article>{plain}</article>"));
    scratch.write("more/2.html", teasers);
    scratch.ok(&["import", PROJECT, "more"]);
    let project = open(&scratch);
    let ordered = project.by_informativeness("sieve", &[0, 1, 2].map(id), &Job::default());
    assert_eq!(ordered.unwrap(), [2, 1, 0].map(id));
}

#[test]
#[ignore = "needs GOLDSIEVE_CORPORA"]
fn shipped_models_know_the_pages_that_they_learned_from() {
    let scratch = Scratch::new();
    for (name, seen) in [("daniel", 285..=295), ("cleanportaleval", 0..=0)] {
        let project = format!("{name}.goldsieve");
        scratch.ok(&["import", &project, &corpus(name)]);
        scratch.ok(&["run", &project, "sieve", "sieve-main"]);
        let board = scratch.json(&["score", &project, "--json"]);
        for run in ["sieve", "sieve-main"].map(|run| standing(&board, run)) {
            assert!(seen.contains(&run["seen"].as_u64().unwrap()), "{name}: {}", run["seen"]);
            assert!(run["scores"]["f1"].as_f64().unwrap() > 0.88, "{name}: {}", run["scores"]);
        }
    }
}
