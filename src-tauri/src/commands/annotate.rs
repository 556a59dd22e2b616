//! Editing one page.

use goldsieve_project::annotations::Role;
use goldsieve_project::core::Span;
use goldsieve_project::editor::{Action, Editor, OpenPage, Outcome, Queue, Reselect, Spot};
use goldsieve_project::runs::Adapted;
use goldsieve_project::team::Feedback;
use goldsieve_project::{Annotator, PageId};

use crate::app::{App, Failure, Reply, Session};
use crate::background::in_background;

/// Naming the page keeps a late request from landing on the next one.
fn editing<T>(app: &App, id: &PageId, work: impl FnOnce(&mut Editor) -> T) -> Reply<T> {
    let mut editor = app.editor();
    editor.as_mut().filter(|editor| editor.page() == id).map(work).ok_or_else(Failure::nothing_open)
}

super::forwarding! {
    fn queue(app, job: u32, annotator: Annotator) -> Queue {
        app.run(job, |job| Ok(app.project()?.ordered_queue(&annotator, job)?))
    }

    fn adapt(app, job: u32) -> Adapted {
        in_background(|| {
            app.run(job, |job| {
                let project = app.project()?;
                Ok(project.adapt(&project.settings()?.draft, job)?)
            })
        })
    }

    /// The page that was open stays open unless all its edits are saved.
    fn open_page(app, id: PageId, annotator: Annotator, role: Option<Role>) -> OpenPage {
        app.with_session(|Session { project, drafter }| {
            let mut editor = app.editor();
            editor.as_mut().map(|editor| project.save(editor)).transpose()?;
            let (opened, page) = project.open_page(&id, &annotator, role, drafter)?;
            *editor = Some(opened);
            Ok(page)
        })
    }

    fn act(app, id: PageId, action: Action, active_ms: u32) -> Outcome {
        Ok(editing(app, &id, |editor| editor.act(action, active_ms))??)
    }

    fn save(app, id: PageId) -> () {
        app.with_session(|Session { project, .. }| {
            let saved = project.commit(editing(app, &id, |editor| editor.unsaved())?)?;
            editing(app, &id, |editor| editor.note_saved(saved))
        })
    }

    /// Gives up the open page's unsaved edits.
    fn discard(app) -> () {
        app.with_session(|_| {
            *app.editor() = None;
            Ok(())
        })
    }

    fn reselect(app, id: PageId, how: Reselect, selection: Vec<Span>) -> Vec<Span> {
        editing(app, &id, |editor| editor.reselect(how, &selection))
    }

    fn spots(app, id: PageId) -> Vec<Spot> {
        let project = app.project()?;
        Ok(editing(app, &id, |editor| project.spots(editor))??)
    }

    fn practice_feedback(app, id: PageId, annotator: Annotator) -> Option<Feedback> {
        Ok(app.project()?.practice_feedback(&id, &annotator)?)
    }

    fn hand_back(app, id: PageId, annotator: Annotator, reason: String) -> () {
        Ok(app.project()?.hand_back(&id, &annotator, &reason)?)
    }

    fn send_back(app, id: PageId, annotator: Annotator, comment: String) -> () {
        Ok(app.project()?.send_back(&id, &annotator, &comment)?)
    }

    fn withdraw(app, id: PageId) -> () {
        Ok(app.project()?.withdraw(&id)?)
    }
}
