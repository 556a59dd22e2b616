//! `clean`.

use std::io;
use std::path::PathBuf;

use goldsieve_cleaners::sieve::SIEVE;
use goldsieve_formats::Skipped;
use goldsieve_project::Error;
use goldsieve_project::cleaning::{
    Audience, CleanPlan, CleaningError, CorpusFormat, Dedupe, clean,
};
use goldsieve_project::collecting::filter::TextFilter;
use goldsieve_project::runs::{DEFAULT_TIME_OUT, RunPlan};

use super::summary::summarise;
use crate::arguments::{Usage, Where};
use crate::progress::with_job;
use crate::terminal;

pub const EXAMPLES: &str = "Examples:
  goldsieve clean page.html --format text
  goldsieve clean crawl/*.warc.gz --language en --min-words 50 --dedupe --out corpus.jsonl.zst
  goldsieve clean pages/ --model news.model --format cleaneval --out cleaned/

After an interruption, the same command goes on where it stopped.";

const DUPLICATES: &str = "Duplicates";

#[derive(clap::Args)]
pub struct Arguments {
    /// HTML, WARC or JSON Lines files, folders, archives or projects; - for standard input
    #[arg(value_name = "INPUT", required = true)]
    inputs: Vec<PathBuf>,
    /// A built-in cleaner; `goldsieve run --help` lists them
    #[arg(long, value_name = "NAME", default_value = SIEVE)]
    cleaner: String,
    /// Clean with a model that `goldsieve train` wrote
    #[arg(long, value_name = "FILE", conflicts_with_all = ["cleaner", "command"])]
    model: Option<PathBuf>,
    /// Clean with a shell command, as `goldsieve run` does
    #[arg(long, value_name = "CMD", conflicts_with = "cleaner")]
    command: Option<String>,
    /// The command reads JSON lines {"id", "url", "html"} and prints {"id", "text"}
    #[arg(long, requires = "command")]
    batch: bool,
    /// Give up on a page when another program's cleaner takes this long
    #[arg(long, value_name = "SECONDS", default_value_t = DEFAULT_TIME_OUT)]
    timeout: f64,
    /// What to write
    #[arg(long, value_enum, default_value_t)]
    format: CorpusFormat,
    /// A file, compressed if it ends in .gz, .zst, .bz2 or .xz; or a folder for cleaneval and text
    /// [default: standard output]
    #[arg(long, value_name = "PATH")]
    out: Option<PathBuf>,
    /// Replace what is at --out
    #[arg(long)]
    force: bool,
    /// Throw away the work of an interrupted run
    #[arg(long)]
    restart: bool,
    /// Print the summary as JSON
    #[arg(long, requires = "out")]
    json: bool,
    #[command(flatten)]
    filter: TextFilter,
    #[command(flatten)]
    pages: Where,
    /// Remove repeated documents, paragraphs and snippets of a site, and keep the first of each
    #[arg(long, group = "hashing", help_heading = DUPLICATES)]
    dedupe: bool,
    /// Mark duplicates, and remove nothing
    #[arg(long, requires = "dedupe", help_heading = DUPLICATES)]
    mark: bool,
    /// How many tokens make an n-gram
    #[arg(long, value_name = "N", requires = "hashing", help_heading = DUPLICATES)]
    #[arg(default_value_t = Dedupe::DEFAULT.ngram)]
    ngram: u32,
    /// A paragraph is a duplicate when more than this share of its n-grams came before
    #[arg(long, value_name = "SHARE", requires = "dedupe", help_heading = DUPLICATES)]
    #[arg(default_value_t = Dedupe::DEFAULT.threshold)]
    threshold: f64,
    /// The same for a whole document
    #[arg(long, value_name = "SHARE", requires = "dedupe", help_heading = DUPLICATES)]
    #[arg(default_value_t = Dedupe::DEFAULT.document_threshold)]
    document_threshold: f64,
    /// Stop when the hashes need more memory than this
    #[arg(long, value_name = "MB", requires = "dedupe", help_heading = DUPLICATES)]
    #[arg(default_value_t = Dedupe::DEFAULT.megabytes)]
    dedupe_memory: u32,
    /// Add each page's hashes to its line, so that another program can find the duplicates
    #[arg(long, group = "hashing", help_heading = DUPLICATES)]
    hashes: bool,
}

struct Terminal;

impl Audience for Terminal {
    fn print(&mut self, text: &str) -> io::Result<()> {
        terminal::print(text)
    }

    fn skip(&mut self, skipped: &Skipped) {
        terminal::note_skipped(skipped);
    }
}

impl Arguments {
    pub fn run(self) -> anyhow::Result<()> {
        let is_json = self.json;
        let plan = self.plan();
        plan.check().map_err(|error| Usage(error.to_string()))?;
        let report = match with_job(|job| clean(&plan, &mut Terminal, job)) {
            Err(Error::Cleaning(CleaningError::Print(error)))
                if error.kind() == io::ErrorKind::BrokenPipe =>
            {
                return Err(error.into());
            }
            Err(Error::Cleaning(CleaningError::BadPlan(fault))) => {
                return Err(Usage(fault.into()).into());
            }
            Err(Error::Cancelled) if plan.out.is_some() => {
                anyhow::bail!("interrupted; run the same command again to finish the corpus")
            }
            report => report?,
        };
        summarise(&plan, &report);
        if is_json {
            terminal::print_json(&report)?;
        }
        Ok(())
    }

    fn plan(self) -> CleanPlan {
        let Self { ngram, threshold, document_threshold, mark, dedupe_memory: megabytes, .. } =
            self;
        CleanPlan {
            inputs: self.inputs,
            run: RunPlan {
                name: self.cleaner,
                command: self.command,
                batch: self.batch,
                model: self.model,
                selection: self.pages.selection(),
                resume: !self.restart,
                time_out: Some(self.timeout),
            },
            filter: self.filter,
            dedupe: (self.dedupe).then_some(Dedupe {
                ngram,
                threshold,
                document_threshold,
                mark,
                megabytes,
            }),
            hashes: self.hashes.then_some(ngram),
            format: self.format,
            out: self.out.filter(|out| out.as_os_str() != "-"),
            force: self.force,
        }
    }
}
