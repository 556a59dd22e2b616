//! Small campaigns to test on.

use std::collections::BTreeMap;

use goldsieve_core::{Edit, Span};
use goldsieve_project::annotations::Role;
use goldsieve_project::editor::{Action, OpenPage};
use goldsieve_project::runs::Drafter;
use goldsieve_project::{Annotator, Project};
use serde_json::Value;

use crate::harness::Scratch;

pub const MAIN: &str = "news.goldsieve";
pub const MENU: &str = "Home Shop Contact";
pub const FOOTER: &str = "Copyright the gardeners";
pub const ASIDE: &str = "Mine blew over last week.";

pub fn html(number: usize) -> String {
    let body = "The rain came before the beans were staked. ".repeat(3 + number % 7);
    format!(
        "<html lang=en><nav>{MENU}</nav><h1>Notes {number}</h1><p>{body}<p>{ASIDE}<footer>{FOOTER}</footer>"
    )
}

/// A project of pages numbered from 1, which open on their whole text.
pub fn project(pages: usize) -> Scratch {
    let scratch = Scratch::new();
    (1..=pages).for_each(|number| scratch.write(&format!("html/{number}.html"), html(number)));
    scratch.ok(&["import", MAIN, "html"]);
    scratch.ok(&["settings", MAIN, "--draft", "keep-all"]);
    scratch
}

/// The same, with every page given to everyone and their packets in `out/`.
pub fn packed(pages: usize, names: &[&str]) -> Scratch {
    let (scratch, overlap) = (project(pages), names.len().to_string());
    scratch.ok(&[&["assign", MAIN, "--overlap", &overlap, "--full-text", "100%"], names].concat());
    scratch.ok(&["pack", MAIN, "--out", "out"]);
    scratch
}

pub fn packet(name: &str) -> String {
    format!("out/news-{name}.goldsieve")
}

pub fn name(name: &str) -> Annotator {
    name.parse().unwrap()
}

/// Opens a page, toggles the blocks that hold these texts, and finishes it after a minute's work.
pub fn work(scratch: &Scratch, file: &str, who: &str, page: &str, toggled: &[&str]) -> OpenPage {
    work_as(scratch, file, who, None, page, toggled)
}

pub fn work_as(
    scratch: &Scratch,
    file: &str,
    who: &str,
    role: Option<Role>,
    page: &str,
    toggled: &[&str],
) -> OpenPage {
    let project = Project::open(&scratch.path(file)).unwrap();
    let (mut editor, open) =
        project.open_page(&page.into(), &name(who), role, &mut Drafter::default()).unwrap();
    for text in toggled {
        let at = open.page.text.find(text).unwrap();
        let action = Action::Edit { edit: Edit::Toggle, selection: vec![Span::new(at, at)] };
        editor.act(action, 0).unwrap();
    }
    editor.act(Action::Finish, 60_000).unwrap();
    project.save(&mut editor).unwrap();
    open
}

pub fn queue(scratch: &Scratch, file: &str, who: &str) -> Vec<String> {
    let queue = Project::open(&scratch.path(file)).unwrap().queue(&name(who)).unwrap();
    queue.pages.into_iter().map(|id| id.0).collect()
}

pub fn statuses(scratch: &Scratch) -> BTreeMap<String, String> {
    let pages = scratch.json(&["pages", MAIN, "--json"]);
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    pages
        .as_array()
        .unwrap()
        .iter()
        .map(|page| (text(&page["id"]), text(&page["status"])))
        .collect()
}

pub fn copy(scratch: &Scratch, from: &str, to: &str) {
    std::fs::copy(scratch.path(from), scratch.path(to)).unwrap();
}

pub fn sql(scratch: &Scratch, file: &str, statements: &str) {
    rusqlite::Connection::open(scratch.path(file)).unwrap().execute_batch(statements).unwrap();
}

/// Every annotation and its log, whatever the order in which the rows came.
pub fn contents(scratch: &Scratch, file: &str) -> Vec<String> {
    let db = rusqlite::Connection::open(scratch.path(file)).unwrap();
    let sql = "SELECT json_array(page, annotator, role, status, state, active_ms, sent_back,
                   (SELECT group_concat(revision ORDER BY key) FROM edits WHERE annotation = one.key))
               FROM annotations AS one
               UNION ALL SELECT json_array(page, annotator, handed_back, released) FROM assignments
               UNION ALL SELECT json_array(id, status, hex(gold_digest)) FROM pages ORDER BY 1";
    db.prepare(sql).unwrap().query_map([], |row| row.get(0)).unwrap().map(Result::unwrap).collect()
}
