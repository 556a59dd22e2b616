//! Writes pages in a layout, with a manifest. The same pages give the same bytes.
//!
//! A layout is one file here, a row in [`crate::FORMATS`] and a line in [`writer`].

mod card;
mod cleaneval;
mod huggingface;
mod jsonl;
mod labelled_html;
mod parquet;
mod prevertical;
mod target;
mod text;
mod wceb;
mod zyte;

use std::path::{Path, PathBuf};

pub use huggingface::{Agreement, Publication};
pub use prevertical::prevertical_doc;
use rayon::prelude::*;
use target::Target;
pub use text::text_file;

use crate::ids::FileStems;
use crate::jsonl::Line;
use crate::manifest::{Counts, Listed, Manifest};
use crate::{Error, Format};

/// Bytes for the end of the file at a relative path. An export that is one file ignores the path.
type Piece = (String, Vec<u8>);

trait Writer: Sync {
    /// Sees each page in order, and gives the cause if it is to be left out.
    fn admit(&mut self, line: &mut Line) -> Result<(), String> {
        line.annotations.clear();
        needs_gold(line)
    }

    fn page(&self, page: &Entry) -> Result<Vec<Piece>, Error>;

    fn end(&self, _counts: &Counts) -> Vec<Piece> {
        Vec::new()
    }

    /// The files that need a Parquet copy, once every page is written.
    fn tables(&self) -> Vec<parquet::Table> {
        Vec::new()
    }
}

/// A page on its way out.
struct Entry {
    line: Line,
    /// What its files are named.
    stem: String,
    is_first: bool,
}

impl Entry {
    fn gold(&self) -> goldsieve_core::CleanText {
        self.line.gold.as_ref().map(|gold| gold.content.clean_text()).unwrap_or_default()
    }
}

fn needs_gold(line: &Line) -> Result<(), String> {
    match line.gold {
        Some(_) => Ok(()),
        None if line.snippets.is_some() && line.status == "new" => Err("only snippets".to_owned()),
        None => Err(line.status.clone()),
    }
}

fn json_line(value: &impl serde::Serialize) -> Vec<u8> {
    let mut line = serde_json::to_vec(value).expect("plain data is valid JSON");
    line.push(b'\n');
    line
}

fn writer(format: Format, publication: Publication) -> Option<Box<dyn Writer>> {
    Some(match format {
        Format::Cleaneval => Box::new(cleaneval::Cleaneval),
        Format::Text => Box::new(text::Text),
        Format::Jsonl => Box::new(jsonl::Jsonl),
        Format::Huggingface => Box::new(huggingface::HuggingFace::new(publication)),
        Format::Zyte => Box::new(zyte::Zyte),
        Format::Wceb => Box::new(wceb::Wceb),
        Format::LabelledHtml => Box::new(labelled_html::LabelledHtml),
        Format::Prevertical => Box::new(prevertical::Prevertical),
        _ => return None,
    })
}

/// An export under way. Nothing appears until [`Self::finish`].
pub struct Export {
    format: Format,
    writer: Box<dyn Writer>,
    target: Target,
    stems: FileStems,
    counts: Counts,
    pages: Vec<Listed>,
}

impl Export {
    pub fn create(
        path: &Path,
        format: Format,
        force: bool,
        publication: Publication,
    ) -> Result<Self, Error> {
        Ok(Self {
            format,
            writer: writer(format, publication).ok_or(Error::ImportOnly(format))?,
            target: Target::create(path, format, force)?,
            stems: FileStems::default(),
            counts: Counts::default(),
            pages: Vec::new(),
        })
    }

    /// Writes the next pages, in parallel.
    pub fn add(&mut self, lines: Vec<Line>) -> Result<(), Error> {
        let entries: Vec<Entry> = lines.into_iter().filter_map(|line| self.admit(line)).collect();
        let writer = &self.writer;
        let pieces: Result<Vec<_>, _> =
            entries.par_iter().map(|entry| writer.page(entry)).collect();
        pieces?.into_iter().flatten().try_for_each(|piece| self.target.append(piece))
    }

    pub fn counts(&self) -> &Counts {
        &self.counts
    }

    /// Puts the files in place, and returns where the manifest is. If the pages must be copied
    /// first, `advance` hears how many more are done, and can stop the work.
    pub fn finish<E: From<Error>>(
        mut self,
        selection: Vec<String>,
        advance: impl Fn(usize) -> Result<(), E>,
    ) -> Result<PathBuf, E> {
        for parquet::Table { lines, copy, columns } in self.writer.tables() {
            let unwritable = |error| Error::unwritable(copy.as_ref(), error);
            let parts = self.target.read(&lines).and_then(|file| parquet::parts(file, columns));
            for part in parts.map_err(unwritable)? {
                let (rows, bytes) = part.map_err(unwritable)?;
                self.target.append((copy.clone(), bytes))?;
                advance(rows)?;
            }
        }
        self.writer
            .end(&self.counts)
            .into_iter()
            .try_for_each(|piece| self.target.append(piece))?;
        let Self { format, counts, pages, mut target, .. } = self;
        let files = target.take_hashes();
        let goldsieve = Default::default();
        Ok(target.finish(&Manifest { goldsieve, format, selection, counts, pages, files })?)
    }

    fn admit(&mut self, mut line: Line) -> Option<Entry> {
        if let Err(cause) = self.writer.admit(&mut line) {
            *self.counts.left_out.entry(cause).or_default() += 1;
            return None;
        }
        let stem = self.stems.claim(&line.id);
        let basis = line.gold.as_ref().map(|gold| gold.basis.clone());
        self.counts.pages += 1;
        self.counts.annotations += line.annotations.len();
        if let Some(basis) = basis.clone() {
            *self.counts.gold.entry(basis).or_default() += 1;
        }
        self.pages.push(Listed {
            id: line.id.clone(),
            file: (stem != line.id).then(|| stem.clone()),
            url: line.url.clone(),
            language: line.language.clone(),
            basis,
            fields: line.fields.clone(),
        });
        Some(Entry { line, stem, is_first: self.counts.pages == 1 })
    }
}
