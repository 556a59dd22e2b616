//! The project file, the edit log and the gold rule.

use goldsieve_core::{CleanText, Edit, Marker, Page, Span};
use goldsieve_project::annotations::Role;
use goldsieve_project::editor::{Action, Editor};
use goldsieve_project::gold::{Basis, PageStatus};
use goldsieve_project::imported::NewText;
use goldsieve_project::pages::NewPage;
use goldsieve_project::runs::Drafter;
use goldsieve_project::{Error, PageId, Project, Settings};

const HTML: &str = "<p>Menu<p>Café 😀 title<p>Body";
const ALL: &str = "<p>Menu <p>Café 😀 title <p>Body";
const MENU: Span = Span { start: 0, end: 4 };

struct Fixture {
    project: Project,
    id: PageId,
    folder: tempfile::TempDir,
}

impl Fixture {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let project = Project::create(&folder.path().join("a.goldsieve")).unwrap();
        project
            .set_settings(&Settings { draft: "keep-all".into(), ..Settings::default() })
            .unwrap();
        let (id, page) = (PageId::from("1"), Page::read(HTML.as_bytes(), None, None).unwrap());
        project.add_page(&id, &NewPage::new(&page, HTML.as_bytes(), Some(0..HTML.len()))).unwrap();
        Self { project, id, folder }
    }

    fn open(&self, name: &str, role: Role) -> Editor {
        let annotator = name.parse().unwrap();
        self.project.open_page(&self.id, &annotator, Some(role), &mut Drafter::default()).unwrap().0
    }

    /// Opens the page afresh, acts and saves.
    fn work(&self, name: &str, role: Role, actions: &[Action]) {
        let mut editor = self.open(name, role);
        for action in actions {
            editor.act(action.clone(), 10).unwrap();
        }
        self.project.save(&mut editor).unwrap();
    }

    fn import_gold(&self, text: &str) {
        let key = self.project.page_key(&self.id).unwrap();
        let source = self.project.source(key).unwrap().unpack().unwrap();
        self.project.add_gold(key, &NewText::new(&source, &CleanText::marked(text), None)).unwrap();
    }

    #[track_caller]
    fn check(&self, status: PageStatus, gold: Option<(Basis, &str)>) {
        let page = self.project.page(&self.id).unwrap();
        let text = self.project.gold(&page).unwrap().map(|gold| line(&gold.text().unwrap()));
        assert_eq!((page.status, page.basis.zip(text.as_deref())), (status, gold));
    }

    fn text_of(&self, name: &str) -> String {
        let page = self.project.page(&self.id).unwrap();
        line(&self.project.annotator_text(&page, &name.parse().unwrap()).unwrap())
    }
}

fn line(text: &CleanText) -> String {
    goldsieve_core::clean_text::collapse(&text.text)
}

fn edit(edit: Edit, span: Span) -> Action {
    Action::Edit { edit, selection: vec![span] }
}

fn reject() -> Action {
    Action::Reject { reason: "broken".into() }
}

#[test]
fn annotations_decide_the_status_and_the_gold() {
    let fixture = Fixture::new();
    fixture.work("ann", Role::Annotation, &[edit(Edit::Restore, MENU)]);
    fixture.check(PageStatus::New, None);
    fixture.work("ann", Role::Annotation, &[edit(Edit::Delete, MENU)]);
    fixture.check(PageStatus::InProgress, None);
    fixture.work("ann", Role::Annotation, &[reject()]);
    fixture.check(PageStatus::Rejected, None);
    fixture.work("bob", Role::Annotation, &[Action::Finish]);
    fixture.check(PageStatus::Disputed, None);
    fixture.work("ann", Role::Annotation, &[Action::Undo]);
    fixture.check(PageStatus::Gold, Some((Basis::Annotation, ALL)));
    fixture.work("ann", Role::Annotation, &[Action::Finish]);
    fixture.check(PageStatus::Gold, Some((Basis::Agreement, ALL)));
    fixture.work("ann", Role::Annotation, &[edit(Edit::Mark(Marker::H), MENU), Action::Finish]);
    fixture.check(PageStatus::Disputed, None);
    fixture.work(
        "lead",
        Role::Adjudication,
        &[edit(Edit::Delete, Span::new(0, 99)), Action::Finish],
    );
    fixture.check(PageStatus::Gold, Some((Basis::Adjudication, "")));
}

#[test]
fn imported_gold_stands_until_a_correction_is_finished() {
    let fixture = Fixture::new();
    let imported = Some((Basis::Imported, "<H>* Café title"));
    fixture.import_gold("<H>* Café title");
    fixture.work("ann", Role::Annotation, &[Action::Finish]);
    fixture.work("ann", Role::Adjudication, &[edit(Edit::Restore, MENU)]);
    fixture.check(PageStatus::Gold, imported);
    fixture.work("bob", Role::Adjudication, &[Action::Finish]);
    fixture.check(PageStatus::Gold, Some((Basis::Adjudication, "<p>Menu <h>Café title")));
    fixture.work("bob", Role::Adjudication, &[reject()]);
    fixture.check(PageStatus::Rejected, None);
    fixture.project.withdraw(&fixture.id).unwrap();
    fixture.check(PageStatus::Gold, imported);
}

#[test]
fn undo_and_redo_outlive_the_editor() {
    let fixture = Fixture::new();
    // In UTF-16 the emoji is two units wide.
    let title = Span::new(13, 18);
    fixture.work("ann", Role::Annotation, &[edit(Edit::Delete, MENU), edit(Edit::Delete, title)]);
    assert_eq!(fixture.text_of("ann"), "<p>Café 😀 <p>Body");
    fixture.work("ann", Role::Annotation, &[Action::Undo, Action::Undo, Action::Undo]);
    assert_eq!(fixture.text_of("ann"), ALL);
    fixture.work("ann", Role::Annotation, &[Action::Redo]);
    assert_eq!(fixture.text_of("ann"), "<p>Café 😀 title <p>Body");
}

#[test]
fn undoing_a_slip_finishes_the_page_again() {
    let fixture = Fixture::new();
    fixture.work("ann", Role::Annotation, &[Action::Finish]);
    fixture.work("ann", Role::Annotation, &[edit(Edit::Delete, MENU), Action::Undo]);
    fixture.check(PageStatus::Gold, Some((Basis::Annotation, ALL)));
}

#[test]
fn an_edit_during_a_commit_is_left_for_the_next() {
    let fixture = Fixture::new();
    let mut editor = fixture.open("ann", Role::Annotation);
    editor.act(edit(Edit::Delete, MENU), 0).unwrap();
    let unsaved = editor.unsaved();
    editor.act(edit(Edit::Delete, Span::new(13, 18)), 0).unwrap();
    editor.note_saved(fixture.project.commit(unsaved).unwrap());
    assert_eq!(fixture.text_of("ann"), "<p>Café 😀 title <p>Body");
    fixture.project.save(&mut editor).unwrap();
    assert_eq!(fixture.text_of("ann"), "<p>Café 😀 <p>Body");
    fixture.work("ann", Role::Annotation, &[Action::Undo, Action::Undo]);
    assert_eq!(fixture.text_of("ann"), ALL, "the log holds each edit once");
}

#[test]
fn a_save_never_overwrites_another() {
    let fixture = Fixture::new();
    let mut late = fixture.open("ann", Role::Annotation);
    fixture.work("ann", Role::Annotation, &[edit(Edit::Mark(Marker::H), MENU)]);
    late.act(edit(Edit::Delete, MENU), 0).unwrap();
    assert!(matches!(fixture.project.save(&mut late), Err(Error::Conflict(_))));
    assert!(fixture.text_of("ann").starts_with("<h>Menu"));
}

#[test]
fn the_encoding_changes_only_before_any_annotation() {
    let fixture = Fixture::new();
    let mut stale = fixture.open("ann", Role::Annotation);
    fixture.project.set_encoding(&fixture.id, "latin1").unwrap();
    stale.act(Action::Finish, 0).unwrap();
    assert!(matches!(fixture.project.save(&mut stale), Err(Error::Conflict(_))));

    fixture.work("ann", Role::Annotation, &[Action::Finish]);
    assert!(fixture.text_of("ann").contains("CafÃ©"));
    assert!(matches!(
        fixture.project.set_encoding(&fixture.id, "utf-8"),
        Err(Error::FixedEncoding { .. })
    ));
}

#[test]
fn a_share_of_pages_opens_without_a_draft() {
    let fixture = Fixture::new();
    let page = Page::read(HTML.as_bytes(), None, None).unwrap();
    let ids: Vec<PageId> = (2..102).map(|number| number.to_string().into()).collect();
    for id in &ids {
        fixture.project.add_page(id, &NewPage::new(&page, HTML.as_bytes(), None)).unwrap();
    }
    fixture.project.set_settings(&Settings { undrafted: 0.3, ..Settings::default() }).unwrap();
    let draft = |id: &PageId, name: &str| {
        let opened =
            fixture.project.open_page(id, &name.parse().unwrap(), None, &mut Drafter::default());
        opened.unwrap().1.provenance.draft.unwrap()
    };
    assert!((20..=40).contains(&ids.iter().filter(|id| draft(id, "ann") == "keep-all").count()));
    assert!(ids.iter().all(|id| draft(id, "ann") == draft(id, "bob")));
}

#[test]
fn a_closed_project_is_one_file_and_a_newer_one_is_refused_untouched() {
    let Fixture { project, folder, .. } = Fixture::new();
    let path = project.path().to_owned();
    assert!(matches!(Project::create(&path), Err(Error::Exists(_))));
    drop(project);
    rusqlite::Connection::open(&path).unwrap().pragma_update(None, "user_version", 999).unwrap();
    let bytes = std::fs::read(&path).unwrap();
    assert!(matches!(Project::open(&path), Err(Error::NewerVersion(_))));
    assert_eq!(std::fs::read(&path).unwrap(), bytes);
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
}
