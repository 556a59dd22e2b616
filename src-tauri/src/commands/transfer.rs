//! Import and export.

use std::path::PathBuf;

use goldsieve_project::transfer::{
    ExportOptions, ExportSummary, FieldsSummary, FormatInfo, ImportOptions, ImportSummary,
};

super::forwarding! {
    fn formats(_) -> Vec<FormatInfo> {
        Ok(goldsieve_formats::FORMATS.to_vec())
    }

    fn import(app, job: u32, options: ImportOptions) -> ImportSummary {
        app.run(job, |job| Ok(app.project()?.import(&options, job)?))
    }

    fn import_fields(app, job: u32, path: PathBuf) -> FieldsSummary {
        app.run(job, |job| Ok(app.project()?.import_fields(&path, job)?))
    }

    fn export(app, job: u32, options: ExportOptions) -> ExportSummary {
        app.run(job, |job| Ok(app.project()?.export(&options, job)?))
    }
}
