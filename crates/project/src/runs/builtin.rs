//! The built-in cleaners as the window needs them: as a list, and for drafts.

use std::time::Duration;

use goldsieve_cleaners::{BUILTINS, Builtin, Request, Standby};
use goldsieve_core::CleanText;
use serde::Serialize;
use ts_rs::TS;

use super::RunsError;
use crate::listing::PageSummary;
use crate::packed::Packed;
use crate::{Project, Result};

/// An annotator is waiting, and can start from the whole text instead.
const DRAFT_TIME_OUT: Duration = Duration::from_secs(5);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, TS)]
#[ts(export)]
pub struct CleanerInfo {
    pub name: &'static str,
    pub description: &'static str,
    pub library: &'static str,
    pub version: &'static str,
}

pub fn cleaners() -> Vec<CleanerInfo> {
    let info = |&Builtin { name, description, library, version, .. }| CleanerInfo {
        name,
        description,
        library,
        version,
    };
    BUILTINS.iter().map(info).collect()
}

/// Cleans one page at a time with a built-in cleaner. Its worker starts on first use, is replaced
/// after a failure or a change of cleaner, and ends when this is dropped.
#[derive(Default)]
pub struct Drafter(Standby);

impl Drafter {
    pub fn draft(
        &mut self,
        project: &Project,
        cleaner: &str,
        page: &PageSummary,
    ) -> Result<CleanText> {
        let request = request(page, &project.html(page.key)?)?;
        self.0.clean(builtin(cleaner)?, &request, DRAFT_TIME_OUT).map_err(|failure| {
            let (cleaner, page) = (cleaner.into(), page.id.clone());
            RunsError::Failed { cleaner, page, cause: failure.to_string() }.into()
        })
    }
}

pub(super) fn builtin(name: &str) -> Result<&'static Builtin, RunsError> {
    Builtin::named(name).ok_or_else(|| RunsError::UnknownCleaner {
        name: name.into(),
        known: BUILTINS.each_ref().map(|builtin| builtin.name).join(", "),
    })
}

pub(super) fn request(page: &PageSummary, html: &Packed<[u8]>) -> Result<Request> {
    let (id, url, language) = (page.id.0.clone(), page.url.clone(), page.language.clone());
    Ok(Request { id, url, language, html: html.text()? })
}
