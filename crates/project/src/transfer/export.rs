//! The export use case: the selected pages, from one snapshot of the project.

use std::path::{Path, PathBuf};

use goldsieve_core::{CleanText, Offsets, Snippets, SourceText};
use goldsieve_formats::export::{Agreement, Export, Publication};
use goldsieve_formats::jsonl::{Content, Gold, Line, Work};
use goldsieve_formats::manifest::Counts;
use goldsieve_formats::{FORMATS, Format, FormatInfo};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::TransferError;
use crate::annotations::{StoredAnnotation, checked};
use crate::batches::each_batch;
use crate::gold::{Basis, Cleaned};
use crate::imported::StoredText;
use crate::listing::PageSummary;
use crate::packed::Packed;
use crate::sql::word;
use crate::{Job, Project, Result, Selection, team};

#[derive(Clone, Debug, Deserialize, TS)]
#[ts(export)]
pub struct ExportOptions {
    pub format: Format,
    /// A file or a folder, as the format's `extension` says.
    pub out: PathBuf,
    pub selection: Selection,
    /// Replace files that are there.
    pub force: bool,
    /// Write gold that has no markers as it lies on the page, with the markers that the page's
    /// structure suggests, and not as its authors wrote it.
    pub add_markers: bool,
    /// These three are for `huggingface`.
    pub no_html: bool,
    pub license: Option<String>,
    pub citation: Option<String>,
}

#[derive(Clone, Debug, Serialize, TS)]
#[ts(export)]
pub struct ExportSummary {
    pub counts: Counts,
    pub manifest: PathBuf,
}

/// The formats that [`Project::export`] writes, for a menu.
pub fn export_formats() -> Vec<FormatInfo> {
    FORMATS.into_iter().filter(|info| info.exports).collect()
}

/// A page's rows, fetched and not yet unpacked.
struct Fetched<'a> {
    page: &'a PageSummary,
    html: Packed<[u8]>,
    source: Packed<SourceText>,
    gold: Option<Cleaned>,
    outranked_gold: Option<Packed<CleanText>>,
    snippets: Option<Snippets>,
    annotations: Vec<(Option<StoredText>, StoredAnnotation)>,
}

impl Project {
    /// The export appears whole or not at all.
    pub fn export(&self, options: &ExportOptions, job: &Job) -> Result<ExportSummary> {
        if is_same_file(&options.out, self.path()) {
            return Err(TransferError::OntoProject(options.out.clone()).into());
        }
        self.with_cache(|fresh| {
            let pages = self.pages(&options.selection)?;
            let publication = Publication {
                name: self.name(),
                description: self.settings()?.description,
                license: options.license.clone(),
                citation: options.citation.clone(),
                with_html: !options.no_html,
                fields: self.field_names()?,
                agreement: match options.format {
                    Format::Huggingface => {
                        card_rows(&self.agreement_in(&options.selection, fresh, job)?)
                    }
                    _ => Vec::new(),
                },
            };
            let mut export =
                Export::create(&options.out, options.format, options.force, publication)?;
            job.begin("Exporting pages", Some(pages.len()));
            each_batch(
                &pages,
                job,
                |page| self.fetch(page),
                |_, fetched| fetched.line(options.add_markers),
                |lines| Ok(export.add(lines)?),
            )?;
            let counts = export.counts().clone();
            if counts.pages == 0 {
                return Err(TransferError::NothingToExport(why_empty(&counts)).into());
            }
            let conditions = options.selection.0.iter().map(|c| format!("{}={}", c.field, c.value));
            job.begin("Finishing the export", Some(counts.pages));
            let manifest = export.finish(conditions.collect(), |pages| job.advance(pages))?;
            Ok(ExportSummary { counts, manifest })
        })
    }

    fn fetch<'a>(&self, page: &'a PageSummary) -> Result<Fetched<'a>> {
        let imported =
            self.imported_gold(page.key)?.filter(|_| page.basis != Some(Basis::Imported));
        let annotations = self.annotations(page.key)?.into_iter();
        Ok(Fetched {
            page,
            html: self.html(page.key)?,
            source: self.source(page.key)?,
            gold: self.gold(page)?,
            outranked_gold: imported.map(|stored| stored.text),
            snippets: self.snippets(page.key)?,
            annotations: annotations
                .map(|stored| {
                    Ok((stored.imported.map(|key| self.imported_text(key)).transpose()?, stored))
                })
                .collect::<Result<_>>()?,
        })
    }
}

impl Fetched<'_> {
    fn line(self, add_markers: bool) -> Result<Line> {
        let page = self.page.clone();
        let source = self.source.unpack()?;
        let offsets = Offsets::code_points(source.text());
        let url = page.url.as_deref();
        let gold = |(gold, basis): (Cleaned, Basis)| -> Result<Gold> {
            let (mut text, annotation) = (gold.text()?, gold.annotation(&source)?);
            if add_markers && !text.has_markers() {
                text = annotation.clean_text(&source, url);
            }
            Ok(Gold { basis: word(&basis), content: Content::new(text, &annotation, &offsets) })
        };
        let work = |(file, stored): (Option<StoredText>, StoredAnnotation)| -> Result<Work> {
            let file = file.map(|file| file.text.unpack()).transpose()?;
            let (by, annotation) = (stored.provenance, checked(stored.annotation, &source)?);
            Ok(Work {
                annotator: by.annotator.to_string(),
                role: word(&by.role),
                status: word(&by.status),
                reason: by.reason,
                comment: by.comment,
                draft: by.draft,
                active_ms: by.active_ms,
                edit_count: by.edit_count,
                imported: file.is_some(),
                content: Content::new(
                    file.unwrap_or_else(|| annotation.clean_text(&source, url)),
                    &annotation,
                    &offsets,
                ),
            })
        };
        Ok(Line {
            gold: self.gold.zip(page.basis).map(gold).transpose()?,
            annotations: self.annotations.into_iter().map(work).collect::<Result<_>>()?,
            imported_gold: self.outranked_gold.map(|text| text.unpack()).transpose()?,
            snippets: self.snippets,
            goldsieve: Default::default(),
            id: page.id.0,
            url: page.url,
            site: page.site,
            title: page.title,
            language: page.language,
            encoding: page.encoding,
            fields: page.fields,
            status: word(&page.status),
            source: source.text().to_owned(),
            html: self.html.text()?,
        })
    }
}

fn card_rows(agreement: &team::Agreement) -> Vec<Agreement> {
    let row = |(name, pooled): (&'static str, &team::Pooled)| Agreement {
        name,
        pages: pooled.pages,
        alpha_interval: pooled.intervals.alpha,
        scores: [pooled.scores.alpha, pooled.scores.kappa, pooled.scores.f1],
    };
    let rows = [("All", &agreement.overall), ("Without a draft", &agreement.without_draft)];
    rows.into_iter().filter(|_| agreement.overall.pages > 0).map(row).collect()
}

fn why_empty(counts: &Counts) -> String {
    let causes: Vec<String> =
        counts.left_out.iter().map(|(cause, pages)| format!("{pages} {cause}")).collect();
    match causes.is_empty() {
        true => "no page is selected".to_owned(),
        false => {
            format!("no page has gold to export ({}); `jsonl` holds every page", causes.join(", "))
        }
    }
}

fn is_same_file(first: &Path, second: &Path) -> bool {
    first
        .canonicalize()
        .is_ok_and(|first| second.canonicalize().is_ok_and(|second| first == second))
}
