//! Tells the person what became of the pages.

use goldsieve_project::cleaning::{CleanPlan, CleanReport};

use crate::terminal::note;
use crate::wording::counted;

pub fn summarise(plan: &CleanPlan, report: &CleanReport) {
    let place = plan.out.as_ref().map(|out| format!(" to {}", out.display())).unwrap_or_default();
    note(format_args!(
        "Cleaned {}, and wrote {}{place}.",
        counted(report.pages, "page"),
        report.written
    ));
    let went = if plan.dedupe.is_some_and(|dedupe| dedupe.mark) { "marked" } else { "removed" };
    let lines = [
        (report.resumed, "page", "done before the interruption"),
        (report.empty, "page", "written with no text"),
        (report.skipped, "item", "skipped"),
        (report.other_language, "page", "left out by language"),
        (report.other_length, "page", "left out by length"),
        (report.identical_documents, "identical document", went),
        (report.near_documents, "near-duplicate document", went),
        (report.near_paragraphs, "near-duplicate paragraph", went),
        (report.snippets, "repeated snippet", went),
    ];
    for (number, thing, fate) in lines.into_iter().filter(|(number, ..)| *number > 0) {
        note(format_args!("  {} {fate}", counted(number, thing)));
    }
}
