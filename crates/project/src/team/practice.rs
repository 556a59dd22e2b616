//! Practice on pages with gold: which they are, and what an annotator learns from one.

use goldsieve_core::{Annotation, Marker, Offsets, Region, SourceText, Span, tokens};
use goldsieve_metrics::agreement::words_f1;
use goldsieve_metrics::overlay::{Verdict, overlay};
use serde::Serialize;
use ts_rs::TS;

use crate::annotations::{AnnotationStatus, Role, checked};
use crate::{Annotator, Error, PageId, Project, Result};

/// Offsets are the window's: UTF-16.
#[derive(Clone, Debug, Serialize, TS)]
#[ts(export, rename = "PracticeFeedback")]
pub struct Feedback {
    /// The `words` F1 against the gold as it lies on the page, from 0 to 1.
    pub score: f64,
    /// In the order of the text.
    pub differences: Vec<Difference>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(export, rename = "PracticeDifference")]
pub struct Difference {
    pub kind: DifferenceKind,
    /// For a marker, the word after it.
    pub span: Span,
    /// For a marker, the gold's and the annotator's.
    pub gold: Option<Marker>,
    pub own: Option<Marker>,
    /// The rule that the page's structure points to.
    pub rule: u8,
    pub advice: &'static str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "snake_case")]
#[ts(export, rename = "PracticeDifferenceKind")]
pub enum DifferenceKind {
    WronglyKept,
    WronglyDeleted,
    WrongMarker,
}

impl Project {
    /// Marks pages as practice, which only pages with gold can be, or takes the mark off.
    pub fn set_practice(&self, ids: &[PageId], is_practice: bool) -> Result<()> {
        self.write(|| {
            for id in ids {
                let page = self.page(id)?;
                let sql = match is_practice {
                    true if page.basis.is_none() => return Err(Error::NoGold(page.id)),
                    true => "INSERT OR IGNORE INTO practice_pages VALUES (?)",
                    false => "DELETE FROM practice_pages WHERE page = ?",
                };
                self.execute(sql, [page.key])?;
            }
            Ok(())
        })
    }

    pub fn practice_pages(&self) -> Result<Vec<PageId>> {
        let sql = "SELECT id FROM pages WHERE key IN practice_pages ORDER BY key";
        self.rows(sql, [], |row| row.get(0))
    }

    /// `None` until the annotator has finished their practice on the page. A rejection keeps nothing.
    pub fn practice_feedback(&self, id: &PageId, by: &Annotator) -> Result<Option<Feedback>> {
        self.read(|| {
            let page = self.page(id)?;
            let own = self.annotation_in_role(page.key, Role::Practice, by)?;
            let own = own.filter(|own| own.provenance.status != AnnotationStatus::InProgress);
            let Some((own, gold)) = own.zip(self.gold(&page)?) else { return Ok(None) };
            let source = self.source(page.key)?.unpack()?;
            let own = match own.provenance.status {
                AnnotationStatus::Done => checked(own.annotation, &source)?,
                _ => Annotation::default(),
            };
            let (has_markers, gold) = (gold.text()?.has_markers(), gold.annotation(&source)?);
            let mut differences = differences(&source, &gold, &own);
            differences.retain(|one| has_markers || one.kind != DifferenceKind::WrongMarker);
            let offsets = Offsets::utf16(source.text());
            differences.iter_mut().for_each(|one| one.span = offsets.span_out(one.span));
            let [gold, own] = [gold, own].map(|annotation| annotation.clean_text(&source, None));
            let score = words_f1(&gold, &own).map_err(super::too_long(id))?;
            Ok(Some(Feedback { score, differences }))
        })
    }
}

fn differences(source: &SourceText, gold: &Annotation, own: &Annotation) -> Vec<Difference> {
    let regions = source.regions();
    let region = |at: usize| regions[source.block_at(at)];
    let words = overlay(source, gold, own);
    let mut differences = Vec::new();
    // A stretch ends where the page's structure changes, since another rule may hold there.
    let stretches = words.chunk_by(|a, b| {
        a.verdict() == b.verdict() && region(a.span.start) == region(b.span.start)
    });
    for stretch in stretches {
        let span = Span::new(stretch[0].span.start, stretch[stretch.len() - 1].span.end);
        let mut add = |kind, span, gold, own, (rule, advice)| {
            differences.push(Difference { kind, span, gold, own, rule, advice });
        };
        match stretch[0].verdict() {
            Verdict::WronglyKept => {
                let rule = why_delete(source, span, region(span.start));
                add(DifferenceKind::WronglyKept, span, None, None, rule);
            }
            Verdict::WronglyDropped => {
                add(DifferenceKind::WronglyDeleted, span, None, None, why_keep(region(span.start)));
            }
            Verdict::RightlyKept => {
                for word in stretch.iter().filter(|word| word.gold.marker != word.output.marker) {
                    let (gold, own) = (word.gold.marker, word.output.marker);
                    add(DifferenceKind::WrongMarker, word.span, gold, own, why_mark(gold, own));
                }
            }
            Verdict::RightlyDropped => {}
        }
    }
    differences
}

type Rule = (u8, &'static str);

const HEADER: Rule = (
    4,
    "A header is anything about the text: a title, a section's title, an author. Bold type alone doesn't make one.",
);
const PARAGRAPH: Rule =
    (3, "A paragraph starts with <p>. A forum post or a comment counts as one.");

fn why_delete(source: &SourceText, span: Span, region: Region) -> Rule {
    let text = source.slice(span);
    let line = source.blocks()[source.block_at(span.start)].span;
    let is_footnote = text.len() <= 3
        && text.bytes().all(|byte| byte.is_ascii_digit())
        && tokens::spans(source.slice(line)).count() > 1;
    match region {
        Region::Hidden | Region::Code => (8, "Code and text that the page doesn't display go."),
        Region::Form => (12, "Forms go, and so do their headings."),
        _ if region == Region::Quotation || source.slice(line).starts_with('>') => {
            (10, "In a forum, substantial quotations of other posts go.")
        }
        Region::Navigation => {
            (11, "Menus go, and a list of links stays only if the links are full sentences.")
        }
        Region::Text | Region::List | Region::Comments if is_footnote => {
            (13, "Links to footnotes go.")
        }
        _ => {
            (9, "Boilerplate goes: navigation, legal notices, the site's template, adverts, spam.")
        }
    }
}

fn why_keep(region: Region) -> Rule {
    match region {
        Region::Heading => (4, "Titles, section titles and authors stay, as headers."),
        Region::Comments => (3, "A forum post or a comment is a paragraph, and stays."),
        Region::List | Region::Table => (5, "A list that belongs to the text stays, item by item."),
        Region::Navigation => (11, "Links stay where they are full sentences."),
        _ => (9, "Only boilerplate goes. The page's own text stays."),
    }
}

fn why_mark(gold: Option<Marker>, own: Option<Marker>) -> Rule {
    match (gold, own) {
        (None, _) => (6, "No marker goes where the browser shows no separate paragraph."),
        (Some(Marker::L), _) => (5, "Each item of a list starts with <l>, numbered or not."),
        (Some(Marker::H), _) | (_, Some(Marker::H)) => HEADER,
        (Some(Marker::P), _) => PARAGRAPH,
    }
}
