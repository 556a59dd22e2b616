//! The lists that the window gets whole from the cache are never stale.

use goldsieve_project::annotations::Role;
use goldsieve_project::scoring::ScoreRequest;
use goldsieve_project::{Job, Project, Selection};
use serde_json::{Value, json};

use super::campaign::*;
use crate::harness::Scratch;

/// Of the pages that haven't been set aside.
fn answers(scratch: &Scratch, file: &str) -> Value {
    let (project, job) = (Project::open(&scratch.path(file)).unwrap(), &Job::default());
    let selection = Selection(vec!["aside=".parse().unwrap()]);
    let by = Some("aside".to_owned());
    let request = ScoreRequest { selection: selection.clone(), ..ScoreRequest::default() };
    json!([
        project.score_sheet(&request, job).unwrap(),
        project.score_sheet(&ScoreRequest { by, ..ScoreRequest::default() }, job).unwrap(),
        project.causes("one", &selection, job).unwrap(),
        project.doubtful_gold(&request, job).unwrap(),
        project.change_list(["one", "keep-all"], None, &selection, job).unwrap(),
        project.pooled_agreement(&selection, job).unwrap(),
        project.agreement_by_page(&selection, job).unwrap(),
    ])
}

/// Pages 1 to 4 have gold from two annotators, 5 is disputed, and 6 has imported gold alone.
fn scored() -> Scratch {
    let scratch = packed(5, &["ann", "bob"]);
    for page in ["1", "2", "3", "4", "5"] {
        work(&scratch, MAIN, "ann", page, &[MENU]);
        work(&scratch, MAIN, "bob", page, &[if page == "5" { FOOTER } else { MENU }]);
    }
    scratch.write("more/html/6.html", "<p>Home<p>The ferry runs again");
    scratch.write("more/gold/6.txt", "The ferry runs again");
    scratch.ok(&["import", MAIN, "more"]);
    scratch.ok(&["fields", MAIN, "--set", "aside=yes", "--where", "id=4"]);
    run(&scratch, "one", MENU);
    scratch
}

fn run(scratch: &Scratch, name: &str, output: &str) {
    scratch.write("run.json", json!({"1": output, "2": output, "6": "Home"}).to_string());
    scratch.ok(&["run", MAIN, name, "--from", "run.json"]);
}

#[test]
fn they_follow_every_change() {
    let scratch = &scored();
    let project = Project::open(&scratch.path(MAIN)).unwrap();
    let changes: [(&str, &dyn Fn()); 10] = [
        ("another run", &|| run(scratch, "two", MENU)),
        ("a new version", &|| run(scratch, "one", FOOTER)),
        ("a run in place of another", &|| {
            project.remove_run("two").unwrap();
            run(scratch, "two", ASIDE);
        }),
        ("an annotation", &|| drop(work(scratch, MAIN, "bob", "5", &[ASIDE]))),
        ("gold", &|| drop(work_as(scratch, MAIN, "lee", Some(Role::Adjudication), "2", &[ASIDE]))),
        ("a language", &|| project.set_language(&"3".into(), "fi").unwrap()),
        ("a field", &|| project.set_field(&["3".into()], "aside", "yes").unwrap()),
        ("its value", &|| project.set_field(&["3".into()], "aside", "maybe").unwrap()),
        ("an encoding and back", &|| {
            let first = project.page(&"6".into()).unwrap().encoding;
            ["koi8-r", &first].iter().for_each(|to| project.set_encoding(&"6".into(), to).unwrap());
        }),
        ("a removal", &|| project.remove_pages(&["1".into()]).unwrap()),
    ];
    let mut before = answers(scratch, MAIN);
    for (index, (what, change)) in changes.iter().enumerate() {
        change();
        let uncached = format!("uncached{index}.goldsieve");
        sql(scratch, MAIN, &format!("VACUUM INTO '{}'", scratch.path(&uncached).display()));
        sql(scratch, &uncached, "DELETE FROM measurements");
        let after = answers(scratch, MAIN);
        assert_ne!(after, before, "{what}");
        assert_eq!(after, answers(scratch, &uncached), "{what}");
        before = after;
    }
}

#[test]
fn a_second_look_measures_no_page() {
    let scratch = scored();
    let first = answers(&scratch, MAIN);
    sql(&scratch, MAIN, "DELETE FROM measurements WHERE page IS NOT NULL");
    assert_eq!(answers(&scratch, MAIN), first);
    let file = rusqlite::Connection::open(scratch.path(MAIN)).unwrap();
    assert_eq!(file.query_row("SELECT count(page) FROM measurements", [], |row| row.get(0)), Ok(0));
}

#[test]
fn a_plot_is_the_same_from_the_cache_and_keeps_a_name_text() {
    let scratch = scored();
    run(&scratch, "<b>", MENU);
    let project = Project::open(&scratch.path(MAIN)).unwrap();
    let plots = || project.score_sheet(&ScoreRequest::default(), &Job::default()).unwrap().1;
    let (first, cached) = (plots(), plots());
    assert!(cached.distribution.contains("&lt;b&gt;") && !cached.distribution.contains("<b>"));
    assert_eq!(json!(first), json!(cached));
}
