//! `collect`.

mod report;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Context;
use goldsieve_project::collecting::{
    Brave, CollectOptions, CollectRequest, CollectingError, LogQuery, Outcome,
};
use goldsieve_project::{Error, Project};

use crate::arguments::Usage;
use crate::{progress, terminal};

const EXAMPLE: &str = "Examples:
  goldsieve collect news.goldsieve --site https://example.org/news/ --max-pages 200
  goldsieve collect wine.goldsieve --seeds seeds.txt --searxng http://localhost:8888 --language en --dry-run
  goldsieve collect --urls bookmarks.html --warc bookmarks.warc.gz
  goldsieve collect news.goldsieve --log --outcome failed

Brave Search takes its API key from the environment variable BRAVE_API_KEY.";

#[derive(clap::Subcommand)]
pub enum Command {
    /// Collect pages from the web: lists, sites, crawls, feeds, searches and archives
    #[command(after_help = EXAMPLE)]
    Collect(Box<Arguments>),
}

#[derive(clap::Args)]
pub struct Arguments {
    /// Created if it is missing
    #[arg(required_unless_present_any = ["warc", "dry_run", "suggest"])]
    project: Option<PathBuf>,
    /// Show the queries and the addresses that they and the other sources give, and store nothing
    #[arg(long, group = "mode")]
    dry_run: bool,
    /// Go on with the last unfinished collection. Repeating its command does so too
    #[arg(long, group = "mode", requires = "project")]
    resume: bool,
    /// Print every address's outcome and reason, or those lines that hold these words
    #[arg(long, group = "mode", requires = "project", value_name = "WORDS", num_args = 0..=1, default_missing_value = "")]
    log: Option<String>,
    /// Only the log's lines with this outcome
    #[arg(long, value_enum, requires = "log")]
    outcome: Option<Outcome>,
    /// Suggest seeds from these addresses and HTML files, or else from the project's clean text
    #[arg(long, group = "mode", value_name = "PAGE", num_args = 0..)]
    suggest: Option<Vec<String>>,
    /// Also write what is fetched as WARC 1.1, compressed if FILE ends in .gz
    #[arg(long, value_name = "FILE", conflicts_with_all = ["log", "suggest"])]
    warc: Option<PathBuf>,
    /// Replace that file
    #[arg(long, requires = "warc")]
    force: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Search for random tuples of these words and "quoted phrases"
    #[arg(long, value_name = "FILE", help_heading = "Sources")]
    seeds: Option<PathBuf>,
    /// Search for each line of this file as it is
    #[arg(long, value_name = "FILE", help_heading = "Sources")]
    queries: Option<PathBuf>,
    /// Where Brave's API is [default: https://api.search.brave.com]
    #[arg(long, value_name = "URL", help_heading = "Search")]
    brave_url: Option<String>,
    /// Only pages with some of these words and "quoted phrases"
    #[arg(long, value_name = "FILE", help_heading = "Filters")]
    allow_words: Option<PathBuf>,
    /// No pages with these words and "quoted phrases"
    #[arg(long, value_name = "FILE", help_heading = "Filters")]
    deny_words: Option<PathBuf>,
    #[command(flatten)]
    options: CollectOptions,
}

impl Command {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let Command::Collect(arguments) = self;
        arguments.run().map_err(|error| match error.downcast_ref() {
            Some(Error::Collecting(CollectingError::Options(message))) => {
                Usage(message.clone()).into()
            }
            _ => error,
        })
    }
}

impl Arguments {
    fn run(mut self) -> anyhow::Result<ExitCode> {
        let CollectOptions { plan, filters } = &mut self.options;
        plan.search.seeds = read_list(self.seeds.as_deref())?;
        plan.search.queries = read_list(self.queries.as_deref())?;
        filters.allow_words = read_list(self.allow_words.as_deref())?;
        filters.deny_words = read_list(self.deny_words.as_deref())?;
        if (self.resume || self.log.is_some()) && self.options != CollectOptions::default() {
            let why = "--resume and --log take no sources or settings; a collection keeps those that it began with";
            return Err(Usage(why.into()).into());
        }
        let needs_project =
            self.resume || self.log.is_some() || self.suggest.as_ref().is_some_and(Vec::is_empty);
        let creates_project = !needs_project && !self.dry_run && self.suggest.is_none();
        match self.project.as_deref() {
            Some(path) if path.exists() || needs_project => self.work(&Project::open(path)?),
            Some(path) if creates_project => {
                let project = Project::open_or_create(path)?;
                let ending = self.work(&project);
                // A wrong option should leave no empty project behind.
                if project.rounds()?.is_empty() && project.status_counts()?.is_empty() {
                    drop(project);
                    std::fs::remove_file(path)?;
                }
                ending
            }
            _ => Project::with_scratch(|project| self.work(project))?,
        }
    }

    fn work(&self, project: &Project) -> anyhow::Result<ExitCode> {
        let brave = Brave { key: None, url: self.brave_url.clone() };
        if let Some(search) = self.log.clone() {
            let log = project.collection_log(&LogQuery {
                search,
                outcome: self.outcome,
                ..LogQuery::default()
            })?;
            terminal::report(&log.lines, self.json, |lines| report::log(lines))?;
        } else if let Some(from) = &self.suggest {
            let manners = &self.options.plan.manners;
            let suggestions = progress::with_job(|job| project.suggest_seeds(from, manners, job))?;
            terminal::report(&suggestions, self.json, report::suggestions)?;
        } else if self.dry_run {
            let preview =
                progress::with_job(|job| project.preview(&self.options, &brave, None, job))?;
            terminal::report(&preview, self.json, report::preview)?;
            if preview.log.counts.keys().all(|outcome| *outcome == Outcome::Failed)
                && !preview.log.counts.is_empty()
            {
                anyhow::bail!("no source could be read");
            }
        } else {
            self.collect(project, brave)?;
        }
        Ok(ExitCode::SUCCESS)
    }

    fn collect(&self, project: &Project, brave: Brave) -> anyhow::Result<()> {
        let options = (!self.resume).then(|| self.options.clone());
        if self.resume
            && let Some(round) = project.rounds()?.iter().find(|round| !round.is_finished)
        {
            terminal::note(format_args!("resuming round {}: {}", round.number, round.title));
        }
        let request = CollectRequest { options, brave, warc: self.warc.clone(), force: self.force };
        let summary = progress::with_job(|job| project.collect(&request, job))?;
        report::note_losses(project, &summary.round, self.project.is_some())?;
        terminal::report(&summary, self.json, report::summary)?;
        let has_read = [Outcome::Kept, Outcome::Duplicate, Outcome::Filtered]
            .iter()
            .any(|one| summary.round.counts.contains_key(one));
        let resuming = if self.project.is_some() { "; --resume goes on from here" } else { "" };
        match summary.problem {
            Some(problem) => anyhow::bail!("{problem}{resuming}"),
            None if !summary.round.is_finished => anyhow::bail!("stopped{resuming}"),
            None if !has_read => anyhow::bail!("no page could be read"),
            None => Ok(()),
        }
    }
}

fn read_list(path: Option<&Path>) -> anyhow::Result<String> {
    let Some(path) = path else { return Ok(String::new()) };
    let text = goldsieve_collect::read_text(path)
        .map_err(|why| anyhow::anyhow!("{}: {}", path.display(), why.reason))?;
    Some(text)
        .filter(|text| !text.trim().is_empty())
        .with_context(|| format!("{}: it is empty", path.display()))
}
