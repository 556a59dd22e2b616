//! A learned cleaner's draft of a page.

use goldsieve_cleaners::sieve::{Model, SiteMemory};
use goldsieve_core::{Annotation, SourceText, Span};

use crate::listing::PageSummary;
use crate::{Project, Result};

/// Follows a cleaner's name where the project's gold shaped its draft.
const WITH_PROJECT: &str = "+project";

/// What a draft may draw on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Knowledge {
    /// The adapted model and site memory.
    Project,
    /// The shipped model alone, so that nobody's work shows through.
    Shipped,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Draft {
    pub annotation: Annotation,
    /// Stretches of whole blocks that the model is unsure about.
    pub doubtful: Vec<Span>,
    /// What drafted it, such as `sieve` or `sieve+project`.
    pub name: String,
}

/// The built-in cleaner behind a draft's name.
pub fn drafting_cleaner(draft: &str) -> &str {
    draft.strip_suffix(WITH_PROJECT).unwrap_or(draft)
}

impl Project {
    /// `None` if `cleaner` isn't a learned one. It only reads the project.
    pub fn learned_draft(
        &self,
        cleaner: &str,
        page: &PageSummary,
        source: &SourceText,
        knowledge: Knowledge,
    ) -> Result<Option<Draft>> {
        let Some(shipped) = Model::shipped(cleaner) else { return Ok(None) };
        let (adapted, memory) = match knowledge {
            Knowledge::Project => (self.adapted_model(cleaner)?, self.site_memory(page)?),
            Knowledge::Shipped => (None, SiteMemory::default()),
        };
        let labels = adapted.as_ref().unwrap_or(shipped).label_remembering(source, &memory);
        let suffix = if adapted.is_none() && memory.is_empty() { "" } else { WITH_PROJECT };
        Ok(Some(Draft {
            annotation: labels.annotation(source),
            doubtful: labels.doubtful(source),
            name: format!("{cleaner}{suffix}"),
        }))
    }
}
