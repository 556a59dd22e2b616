//! The pages of all inputs as one stream, and each page's place in it.

use std::path::Path;

use goldsieve_core::SourceText;
use goldsieve_formats::pages::{Options, PageFile, Pages, RawPage, Source, piped};
use goldsieve_formats::{Format, Skipped, Stop, is_html};
use serde::{Deserialize, Serialize};

use super::{CleanPlan, CleaningError};
use crate::listing::PageSummary;
use crate::packed::Packed;
use crate::{EXTENSION, Error, Job, Project, Result};

const STANDARD_INPUT: &str = "-";
/// No task takes another page once it holds this much.
const TASK_BYTES: usize = 16 << 20;

/// How far the input has been read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Place {
    /// How many files have been begun. A project's page counts as a file.
    files: u64,
    /// How many items the last of them has given.
    items: u64,
    /// A hash of those files' names, sizes and dates, which tells if they have changed.
    trail: [u8; 16],
}

pub(super) enum Item {
    Raw(Box<RawPage>),
    Stored(Box<StoredPage>),
    Skipped(Skipped),
}

pub(super) struct StoredPage {
    pub origin: String,
    pub summary: PageSummary,
    pub source: Packed<SourceText>,
    pub html: Packed<[u8]>,
}

enum File {
    Unopened(PageFile),
    Read(Item),
}

/// Items for one thread. It opens the files of single pages itself, which the others needn't await.
pub(super) struct Task(Vec<(Place, File)>);

impl Task {
    pub fn items(self) -> impl Iterator<Item = (Place, Item)> {
        self.0.into_iter().flat_map(|(place, file)| {
            let (pages, item) = match file {
                File::Unopened(file) => (Some(file.pages()), None),
                File::Read(item) => (None, Some(item)),
            };
            let items = pages.into_iter().flatten().map(Item::from).chain(item);
            items.zip(place.items..).map(move |(item, items)| (Place { items, ..place }, item))
        })
    }
}

impl From<Result<RawPage, Skipped>> for Item {
    fn from(read: Result<RawPage, Skipped>) -> Self {
        read.map_or_else(Item::Skipped, |page| Item::Raw(page.into()))
    }
}

type Files<'a> = Box<dyn Iterator<Item = Result<File>> + Send + 'a>;

pub(super) struct Items<'a> {
    files: Files<'a>,
    /// The rest of a file of many pages.
    open: Option<Pages>,
    place: Place,
}

/// Fails at once on an input that isn't there, before hours go into the others.
pub(super) fn check(plan: &CleanPlan) -> Result<()> {
    for input in plan.inputs.iter().filter(|input| *input != Path::new(STANDARD_INPUT)) {
        std::fs::metadata(input).map_err(Error::io(input))?;
    }
    if !plan.run.selection.0.is_empty() && !plan.inputs.iter().all(|input| is_project(input)) {
        return Err(CleaningError::BadPlan("--where chooses only among a project's pages").into());
    }
    Ok(())
}

/// Whether the inputs can be read a second time, as a pipe can't.
pub(super) fn can_resume(plan: &CleanPlan) -> bool {
    !plan.inputs.iter().any(|input| is_pipe(input))
}

fn is_pipe(input: &Path) -> bool {
    input == Path::new(STANDARD_INPUT) || !(input.is_file() || input.is_dir())
}

fn is_project(input: &Path) -> bool {
    input.extension().is_some_and(|extension| extension == EXTENSION) && input.is_file()
}

impl<'a> Items<'a> {
    /// The items after `reached`. The files before it are not opened.
    pub fn resume(plan: &'a CleanPlan, reached: Place, job: &'a Job) -> Result<Self> {
        let are_pages = plan.inputs.iter().all(|input| is_html(&input.to_string_lossy()));
        job.begin("Cleaning", are_pages.then_some(plan.inputs.len()));
        let files = plan.inputs.iter().flat_map(|input| {
            let files = if is_project(input) { of_project } else { of_path }(input, plan, job);
            files.unwrap_or_else(|error| Box::new(std::iter::once(Err(error))))
        });
        let mut items = Self { files: Box::new(files), open: None, place: Place::default() };
        let mut last = None;
        while items.place.files < reached.files {
            let Some(file) = items.next_file() else { break };
            last = Some(file?);
            job.advance(0)?;
        }
        if items.place.trail != reached.trail {
            let out = plan.out.clone().unwrap_or_default();
            return Err(CleaningError::OtherRun { out, what: "input files" }.into());
        }
        if let Some(File::Unopened(file)) = last {
            items.open = Some(Box::new(file.pages().skip(reached.items as usize)));
        }
        Ok(Self { place: reached, ..items })
    }

    /// The next `count` items, or fewer if they are large.
    pub fn take(&mut self, count: usize) -> Option<Result<Task>> {
        let (mut task, mut bytes) = (Vec::new(), 0);
        while task.len() < count && bytes < TASK_BYTES {
            let file = match self.open.as_mut().and_then(Iterator::next) {
                Some(read) => File::Read(read.into()),
                None => match self.next_file() {
                    Some(Ok(File::Unopened(file))) if !is_html(file.name()) => {
                        self.open = Some(file.pages());
                        continue;
                    }
                    Some(Ok(file)) => file,
                    Some(Err(error)) => return Some(Err(error)),
                    None => break,
                },
            };
            if let File::Read(Item::Raw(page)) = &file {
                bytes += page.original.len();
            }
            self.place.items += 1;
            task.push((self.place, file));
        }
        (!task.is_empty()).then_some(Ok(Task(task)))
    }

    fn next_file(&mut self) -> Option<Result<File>> {
        self.open = None;
        let file = self.files.next()?;
        let sign = match &file {
            Ok(File::Unopened(file)) => {
                // A file out of an archive changes with the archive.
                let stored = Path::new(file.name()).ancestors().find_map(|it| it.metadata().ok());
                let state = stored.map(|stored| (stored.len(), stored.modified().ok()));
                format!("{} {state:?}", file.name())
            }
            Ok(File::Read(Item::Stored(page))) => page.origin.clone(),
            _ => String::new(),
        };
        let hash = blake3::hash(&[&self.place.trail, sign.as_bytes()].concat());
        let trail = hash.as_bytes().as_chunks().0[0];
        self.place = Place { files: self.place.files + 1, items: 0, trail };
        Some(file)
    }
}

/// The size of the only input is the size of the job.
fn announce(pages: Option<usize>, plan: &CleanPlan, job: &Job) {
    if plan.inputs.len() == 1 {
        job.begin("Cleaning", pages);
    }
}

fn of_path<'a>(input: &'a Path, plan: &CleanPlan, job: &Job) -> Result<Files<'a>> {
    let cancelled = job.clone();
    let stop = Stop::when(move || cancelled.is_cancelled());
    if is_pipe(input) {
        let options = Options { stop, ..Options::default() };
        let pages = match input == Path::new(STANDARD_INPUT) {
            true => piped("stdin", std::io::stdin(), options),
            false => std::fs::File::open(input)
                .and_then(|pipe| piped(&input.to_string_lossy(), pipe, options)),
        };
        let pages = pages.map_err(Error::io(input))?;
        return Ok(Box::new(pages.map(|read| Ok(File::Read(read.into())))));
    }
    let opened = Source::open(input, None, &stop).or_else(|error| match error {
        // Which gold a dataset has doesn't matter here.
        goldsieve_formats::Error::Ambiguous { .. } => {
            Source::open(input, Some(Format::Html), &stop)
        }
        error => Err(error),
    });
    job.advance(0)?;
    let Source { parts, skipped } = opened.unwrap_or_else(|error| {
        let skipped = match error {
            goldsieve_formats::Error::Unreadable { item, cause } => Skipped { item, cause },
            error => Skipped::new(input.display(), error),
        };
        Source { parts: Vec::new(), skipped: vec![skipped] }
    });
    announce(parts.iter().map(|part| part.page_count()).sum(), plan, job);
    let options = Options { stop, ..Options::default() };
    let files = parts.into_iter().flat_map(move |part| part.files(options.clone()));
    let skipped = skipped.into_iter().map(Item::Skipped).map(File::Read);
    Ok(Box::new(skipped.chain(files.map(File::Unopened)).map(Ok)))
}

fn of_project<'a>(input: &'a Path, plan: &CleanPlan, job: &Job) -> Result<Files<'a>> {
    let project = Project::open(input)?;
    let pages = project.pages(&plan.run.selection)?;
    announce(Some(pages.len()), plan, job);
    Ok(Box::new(pages.into_iter().map(move |summary| {
        let origin = format!("{}, page {}", input.display(), summary.id);
        let (source, html) = (project.source(summary.key)?, project.html(summary.key)?);
        Ok(File::Read(Item::Stored(StoredPage { origin, summary, source, html }.into())))
    })))
}
