//! Text files for annotators who work in a plain editor.

use std::collections::HashMap;

use goldsieve_core::CleanText;
use goldsieve_core::clean_text::escape;
use goldsieve_formats::ids::FileStems;
use goldsieve_formats::output::NewFolder;

use super::pack::{Load, Parcel};
use crate::annotations::Role;
use crate::{Job, PageId, Project, Result};

const INSTRUCTIONS: &str = "\
Open each page's address, on the first line of its file, in a browser beside your editor.
Delete the boilerplate, and never add or move text.
Start each paragraph with <p>, each header with <h> and each list item with <l>.";

impl Project {
    /// What each page's file is named: its id, unless a file system would refuse that.
    pub(crate) fn file_stems(&self) -> Result<HashMap<PageId, String>> {
        let ids: Vec<PageId> =
            self.rows("SELECT id FROM pages ORDER BY key", [], |row| row.get(0))?;
        let mut stems = FileStems::default();
        Ok(ids
            .into_iter()
            .map(|id| (stems.claim(&id.0), id))
            .map(|(stem, id)| (id, stem))
            .collect())
    }

    /// A page that was sent back holds the annotator's own text, and any other its source text.
    pub(super) fn write_plain_files(
        &self,
        loads: &[Load],
        parcels: &[Parcel],
        force: bool,
        job: &Job,
    ) -> Result<()> {
        let folders = parcels.iter().map(|parcel| NewFolder::create(&parcel.path, force));
        let folders: Vec<NewFolder> = folders.collect::<Result<_, _>>()?;
        job.begin("Writing files", Some(loads.iter().map(|load| load.own.len()).sum()));
        self.read(|| {
            let (stems, guidelines) = (self.file_stems()?, self.guidelines()?);
            for (Load { annotator, own, .. }, folder) in loads.iter().zip(&folders) {
                let naming = format!("Save a finished 163.txt as 163-{annotator}.txt.");
                let mut notes = vec![format!("{INSTRUCTIONS}\n{naming}"), guidelines.clone()];
                for page in self.summaries(own)? {
                    let name = format!("{}.txt", stems[&page.id]);
                    let stored = self.annotation_in_role(page.key, Role::Annotation, annotator)?;
                    let text = match stored.and_then(|stored| stored.sent_back) {
                        Some(comment) => {
                            notes.push(format!("{name} was sent back. {comment}"));
                            self.annotator_text(&page, annotator)?.text
                        }
                        None => {
                            let address = page.url.as_deref().unwrap_or_default();
                            let first = CleanText::from_segments(Some(address), &[]).text;
                            let source = self.source(page.key)?.unpack()?;
                            format!("{first}{}\n", escape(source.text()).replace('\n', "\n\n"))
                        }
                    };
                    folder.write(&name, text.as_bytes())?;
                    job.advance(1)?;
                }
                notes.retain(|note| !note.is_empty());
                folder.write("README.md", (notes.join("\n\n") + "\n").as_bytes())?;
            }
            Ok(())
        })?;
        Ok(folders.into_iter().try_for_each(|folder| folder.finish(&[]))?)
    }
}
