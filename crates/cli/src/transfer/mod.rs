//! The commands that read and write files: `import`, `export` and `fields`.

mod export;
mod fields;
mod import;

use std::process::ExitCode;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use goldsieve_formats::{FORMATS, Format, FormatInfo};

#[derive(clap::Subcommand)]
pub enum Command {
    /// Add pages, gold and annotations to a project
    #[command(after_help = import::EXAMPLE)]
    Import(import::Arguments),
    /// Write a project's gold as a dataset
    #[command(after_help = export::EXAMPLE)]
    Export(export::Arguments),
    /// Set pages' fields, such as genre, from a CSV file or in bulk
    #[command(after_help = fields::EXAMPLE)]
    Fields(fields::Arguments),
}

impl Command {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Command::Import(arguments) => import::run(arguments),
            Command::Export(arguments) => export::run(arguments),
            Command::Fields(arguments) => fields::run(arguments),
        }
        .map(|()| ExitCode::SUCCESS)
    }
}

fn format_parser(is_offered: fn(&FormatInfo) -> bool) -> impl TypedValueParser<Value = Format> {
    let offered = FORMATS.into_iter().filter(is_offered);
    PossibleValuesParser::new(
        offered.map(|info| PossibleValue::new(info.name).help(info.description)),
    )
    .try_map(|name| name.parse::<Format>())
}
