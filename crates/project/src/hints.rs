//! The guideline hints on a project's gold and annotations.

use goldsieve_core::hints::{Hint, Template, hints};
use goldsieve_core::{Offsets, SourceText, Span};
use rayon::prelude::*;
use serde::Serialize;

use crate::annotations::Role;
use crate::batches::in_batches;
use crate::editor::SpotId;
use crate::gold::{Basis, Cleaned};
use crate::listing::PageSummary;
use crate::packed::Packed;
use crate::{Annotator, Job, PageId, PageKey, Project, Result, Selection};

/// How many of a site's pages tell what its template is.
const SITE_PAGES: usize = 13;
/// How many pages of one site are checked together, so that its first pages are unpacked only once.
const TOGETHER: usize = 32;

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
struct Site<Source>(Vec<(PageKey, Source)>);

/// A text to check: whose it is, and the hints that have been dismissed on it.
type Text = (Option<Annotator>, Cleaned, Vec<SpotId>);

impl Project {
    /// The hints that nobody has dismissed, on each page's gold and on each annotator's own text.
    pub fn hints(&self, selection: &Selection, job: &Job) -> Result<Vec<ListedHint>> {
        let mut pages = self.pages(selection)?;
        pages.retain(|page| page.basis.is_some() || !page.annotators.is_empty());
        pages.sort_by(|a, b| a.site.cmp(&b.site));
        let sites = pages.chunk_by(|a, b| a.site == b.site);
        let groups = Vec::from_iter(sites.flat_map(|site| site.chunks(TOGETHER)));
        job.begin("Checking pages", Some(pages.len()));
        let fetch = |group: &&[PageSummary]| {
            let pages = group.iter().map(|page| Ok((self.source(page.key)?, self.texts(page)?)));
            Ok((self.site(group[0].site.as_deref())?, pages.collect::<Result<Vec<_>>>()?))
        };
        let listed = in_batches(&groups, job, fetch, |group, (site, fetched)| {
            let (site, mut listed) = (site.unpack()?, Vec::new());
            for (page, (source, texts)) in group.iter().zip(fetched) {
                let source = source.unpack()?;
                let found = hints_on(page, &source, &site.template(page.key, &source), texts)?;
                listed.push((page.key, found));
            }
            job.advance(group.len() - 1).map(|()| listed)
        })?;
        let mut listed = Vec::from_iter(listed.into_iter().flatten());
        listed.sort_by_key(|(page, _)| *page);
        Ok(listed.into_iter().flat_map(|(_, hints)| hints).collect())
    }

    pub(crate) fn template(&self, page: &PageSummary, source: &SourceText) -> Result<Template> {
        Ok(self.site(page.site.as_deref())?.unpack()?.template(page.key, source))
    }

    /// The hints that an annotator has dismissed on a page, or that anyone has.
    pub(crate) fn dismissed(&self, page: PageKey, by: Option<&Annotator>) -> Result<Vec<SpotId>> {
        let sql = "SELECT name, start FROM dismissed WHERE page = ? AND annotator = coalesce(?, annotator)";
        self.rows(sql, (page, by), |row| {
            Ok(SpotId { kind: row.get(0)?, start: row.get::<_, u32>(1)? as usize })
        })
    }

    fn site(&self, site: Option<&str>) -> Result<Site<Packed<SourceText>>> {
        let sql = "SELECT key FROM pages WHERE site = ? ORDER BY key LIMIT ?";
        let mut keys: Vec<PageKey> = self.rows(sql, (site, SITE_PAGES as u32), |row| row.get(0))?;
        // It takes two other pages to make a template.
        keys.truncate(if keys.len() > 2 { SITE_PAGES } else { 0 });
        let sources = keys.into_iter().map(|key| Ok((key, self.source(key)?)));
        sources.collect::<Result<_>>().map(Site)
    }

    fn texts(&self, page: &PageSummary) -> Result<Vec<Text>> {
        let mut texts = Vec::new();
        if matches!(page.basis, Some(Basis::Imported | Basis::Adjudication))
            && let Some(gold) = self.gold(page)?
        {
            texts.push((None, gold, self.dismissed(page.key, None)?));
        }
        for stored in self.annotations(page.key)? {
            let by = &stored.provenance;
            if by.role == Role::Annotation && by.reason.is_none() {
                let dismissed = self.dismissed(page.key, Some(&by.annotator))?;
                texts.push((Some(by.annotator.clone()), self.cleaned(page, &stored)?, dismissed));
            }
        }
        Ok(texts)
    }
}

fn hints_on(
    page: &PageSummary,
    source: &SourceText,
    template: &Template,
    texts: Vec<Text>,
) -> Result<Vec<ListedHint>> {
    let offsets = Offsets::code_points(source.text());
    let mut listed = Vec::new();
    for (annotator, text, dismissed) in texts {
        let mut found = hints(source, &text.annotation(source)?, template);
        found.retain(|hint| {
            !dismissed.contains(&SpotId { kind: hint.name.into(), start: hint.spans[0].start })
        });
        listed.extend(found.into_iter().map(|Hint { name, rule, message, spans, .. }| {
            let passages = spans.iter().map(|span| source.slice(*span).replace('\n', " "));
            ListedHint {
                page: page.id.clone(),
                annotator: annotator.clone(),
                text: Vec::from_iter(passages).join(" … "),
                spans: spans.into_iter().map(|span| offsets.span_out(span)).collect(),
                hint: name,
                rule,
                message,
            }
        }));
    }
    Ok(listed)
}

impl Site<Packed<SourceText>> {
    fn unpack(self) -> Result<Site<SourceText>> {
        let sources = self.0.into_par_iter().map(|(key, source)| Ok((key, source.unpack()?)));
        sources.collect::<Result<_>>().map(Site)
    }
}

impl Site<SourceText> {
    fn template(&self, page: PageKey, source: &SourceText) -> Template {
        Template::new(source, self.0.iter().filter(|(key, _)| *key != page).map(|(_, other)| other))
    }
}
