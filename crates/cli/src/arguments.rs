//! Arguments that several commands take.

use goldsieve_project::{Condition, Selection};

#[derive(clap::Args)]
pub struct Where {
    /// Only pages with this field, or this site, language, status or id. Repeat it to allow more
    /// values or to name more fields
    #[arg(long = "where", value_name = "FIELD=VALUE")]
    conditions: Vec<Condition>,
}

impl Where {
    pub fn selection(&self) -> Selection {
        Selection(self.conditions.clone())
    }
}

/// Wrong usage that the parser can't see by itself.
#[derive(Debug)]
pub struct Usage(pub String);

impl std::fmt::Display for Usage {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.0.fmt(formatter)
    }
}

impl std::error::Error for Usage {}
