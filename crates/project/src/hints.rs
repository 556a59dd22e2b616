//! The guideline hints on a project's gold and annotations.

use goldsieve_core::hints::{Hint, Template, hints};
use goldsieve_core::{Offsets, SourceText, Span};
use rayon::prelude::*;
use serde::Serialize;

use crate::annotations::{Role, checked};
use crate::editor::SpotId;
use crate::gold::Basis;
use crate::listing::PageSummary;
use crate::packed::Packed;
use crate::{Annotator, Job, PageId, PageKey, Project, Result, Selection};

/// How many of a site's pages tell what its template is.
const SITE_PAGES: usize = 13;
const BATCH: usize = 64;

/// A hint on someone's text for a page.
#[derive(Clone, Debug, Serialize, ts_rs::TS)]
#[ts(export)]
pub struct ListedHint {
    pub page: PageId,
    /// Whose text it is. Imported and adjudicated gold is nobody's.
    pub annotator: Option<Annotator>,
    pub hint: &'static str,
    pub rule: u8,
    pub message: &'static str,
    /// In code points of the source text.
    pub spans: Vec<Span>,
    pub text: String,
}

/// The first pages of a site, to compare its others with.
struct Site(Vec<(PageKey, SourceText)>);

impl Project {
    /// The hints that nobody has dismissed, on each page's gold and on each annotator's own text.
    pub fn hints(&self, selection: &Selection, job: &Job) -> Result<Vec<ListedHint>> {
        let mut pages = self.pages(selection)?;
        pages.retain(|page| page.basis.is_some() || !page.annotators.is_empty());
        pages.sort_by(|a, b| a.site.cmp(&b.site));
        job.begin("Checking pages", Some(pages.len()));
        let mut listed: Vec<(PageKey, ListedHint)> = Vec::new();
        for pages in pages.chunk_by(|a, b| a.site == b.site) {
            let site = self.site(pages[0].site.as_deref())?;
            for batch in pages.chunks(BATCH) {
                let sources: Vec<_> =
                    batch.iter().map(|page| self.source(page.key)).collect::<Result<_>>()?;
                let sources: Vec<_> =
                    sources.par_iter().map(Packed::unpack).collect::<Result<_>>()?;
                for (page, source) in batch.iter().zip(&sources) {
                    let found = self.hints_on(page, source, &site.template(page.key, source))?;
                    listed.extend(found.into_iter().map(|hint| (page.key, hint)));
                }
                job.advance(batch.len())?;
            }
        }
        listed.sort_by_key(|(page, _)| *page);
        Ok(listed.into_iter().map(|(_, hint)| hint).collect())
    }

    pub(crate) fn template(&self, page: &PageSummary, source: &SourceText) -> Result<Template> {
        Ok(self.site(page.site.as_deref())?.template(page.key, source))
    }

    /// The hints that an annotator has dismissed on a page, or that anyone has.
    pub(crate) fn dismissed(&self, page: PageKey, by: Option<&Annotator>) -> Result<Vec<SpotId>> {
        let sql = "SELECT name, start FROM dismissed WHERE page = ? AND annotator = coalesce(?, annotator)";
        self.rows(sql, (page, by), |row| {
            Ok(SpotId { kind: row.get(0)?, start: row.get::<_, u32>(1)? as usize })
        })
    }

    fn site(&self, site: Option<&str>) -> Result<Site> {
        let sql = "SELECT key FROM pages WHERE site = ? ORDER BY key LIMIT ?";
        let mut keys: Vec<PageKey> = self.rows(sql, (site, SITE_PAGES as u32), |row| row.get(0))?;
        // It takes two other pages to make a template.
        keys.truncate(if keys.len() > 2 { SITE_PAGES } else { 0 });
        let packed: Vec<_> =
            keys.into_iter().map(|key| Ok((key, self.source(key)?))).collect::<Result<_>>()?;
        packed
            .par_iter()
            .map(|(key, source)| Ok((*key, source.unpack()?)))
            .collect::<Result<_>>()
            .map(Site)
    }

    fn hints_on(
        &self,
        page: &PageSummary,
        source: &SourceText,
        template: &Template,
    ) -> Result<Vec<ListedHint>> {
        let mut texts = Vec::new();
        if matches!(page.basis, Some(Basis::Imported | Basis::Adjudication))
            && let Some(gold) = self.gold(page)?
        {
            texts.push((None, gold.annotation(source)?));
        }
        for stored in self.annotations(page.key)? {
            if stored.provenance.role == Role::Annotation && stored.provenance.reason.is_none() {
                texts
                    .push((Some(stored.provenance.annotator), checked(stored.annotation, source)?));
            }
        }
        let offsets = Offsets::code_points(source.text());
        let mut listed = Vec::new();
        for (annotator, annotation) in texts {
            let dismissed = self.dismissed(page.key, annotator.as_ref())?;
            let mut found = hints(source, &annotation, template);
            found.retain(|hint| {
                !dismissed.contains(&SpotId { kind: hint.name.into(), start: hint.spans[0].start })
            });
            listed.extend(found.into_iter().map(|Hint { name, rule, message, spans, .. }| {
                ListedHint {
                    page: page.id.clone(),
                    annotator: annotator.clone(),
                    text: spans
                        .iter()
                        .map(|span| source.slice(*span).replace('\n', " "))
                        .collect::<Vec<_>>()
                        .join(" … "),
                    spans: spans.into_iter().map(|span| offsets.span_out(span)).collect(),
                    hint: name,
                    rule,
                    message,
                }
            }));
        }
        Ok(listed)
    }
}

impl Site {
    fn template(&self, page: PageKey, source: &SourceText) -> Template {
        Template::new(source, self.0.iter().filter(|(key, _)| *key != page).map(|(_, other)| other))
    }
}
