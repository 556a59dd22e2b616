//! `assign`, `reassign` and `hand-back`.

use std::path::PathBuf;

use goldsieve_project::team::{AssignRequest, Deal, Member, Overlap, ReassignRequest};
use goldsieve_project::{Annotator, PageId, Project};

use crate::arguments::Where;
use crate::progress::with_job;
use crate::terminal::{note, report, table};
use crate::wording::{counted, listed};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  goldsieve assign news.goldsieve ann bob kim --overlap 2 --overlap 3:10%
  goldsieve assign news.goldsieve ann:en,pl bob:en kim:pl --overlap 2:25%")]
pub struct Assign {
    /// The project file
    project: PathBuf,
    /// A name, with the languages that they read if not all: ann:en,pl. ann:all lifts the limit
    #[arg(value_name = "NAME[:LANGUAGES]", required = true, value_parser = member)]
    annotators: Vec<Member>,
    /// N annotators for every page, or for that share of them. Pages left over get one
    #[arg(long = "overlap", value_name = "N[:PERCENT]", value_parser = overlap)]
    overlaps: Vec<Overlap>,
    /// The share of the pages with several annotators that starts from the full text, not a draft
    #[arg(long, value_name = "PERCENT", default_value = "20%", value_parser = percentage)]
    full_text: f64,
    /// Also assign pages that have imported or adjudicated gold
    #[arg(long)]
    with_gold: bool,
    #[command(flatten)]
    dealing: Dealing,
}

#[derive(clap::Args)]
#[command(after_help = "Examples:
  goldsieve reassign news.goldsieve
  goldsieve reassign news.goldsieve --from bob --to kim")]
pub struct Reassign {
    /// The project file
    project: PathBuf,
    /// All this annotator's unfinished pages [default: the pages that were handed back]
    #[arg(long, value_name = "NAME")]
    from: Option<Annotator>,
    /// Who takes them [default: the rest of the team]
    #[arg(long, value_name = "NAME[:LANGUAGES]", num_args = 1.., value_parser = member)]
    to: Vec<Member>,
    /// Give them to nobody, so that they stop waiting
    #[arg(long, conflicts_with = "to")]
    release: bool,
    #[command(flatten)]
    dealing: Dealing,
}

#[derive(clap::Args)]
struct Dealing {
    #[command(flatten)]
    pages: Where,
    /// The same seed deals the same pages in the same way
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u32,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(clap::Args)]
#[command(after_help = "Example:
  goldsieve hand-back news-ann.goldsieve 163 --annotator ann --reason 'It is in Slovak'")]
pub struct HandBack {
    /// The project file
    project: PathBuf,
    /// The page's id
    page: String,
    /// Whose page it is
    #[arg(long, value_name = "NAME")]
    annotator: Annotator,
    /// Why, for whoever reassigns it
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    reason: String,
}

fn member(text: &str) -> goldsieve_project::Result<Member> {
    let (name, languages) = text.split_once(':').map_or((text, None), |(n, l)| (n, Some(l)));
    let codes = |list: &str| list.split(',').filter(|_| list != "all").map(String::from).collect();
    Ok(Member { name: name.parse()?, languages: languages.map(codes) })
}

fn overlap(text: &str) -> Result<Overlap, &'static str> {
    let (times, share) = text.split_once(':').unwrap_or((text, "100"));
    let times = times.parse().ok().filter(|times| *times > 0);
    Ok(Overlap { times: times.ok_or("write 2, or 3:10%")?, percent: percentage(share)? })
}

/// `0.2` would read as a fifth of one percent, so less than 1 needs its sign.
fn percentage(text: &str) -> Result<f64, &'static str> {
    let percent = text.trim_end_matches('%').parse::<f64>().ok();
    let is_clear = |percent: &f64| text.ends_with('%') || percent.fract() == 0.0;
    let percent = percent.filter(|percent| (0.0..=100.0).contains(percent)).filter(is_clear);
    percent.ok_or("write a percentage from 0% to 100%")
}

impl Assign {
    pub fn run(self) -> anyhow::Result<()> {
        let Self { project, annotators, overlaps, full_text, with_gold, dealing } = self;
        let request = AssignRequest {
            annotators,
            overlaps,
            with_gold,
            full_text_percent: full_text,
            selection: dealing.pages.selection(),
            seed: dealing.seed,
        };
        let project = Project::open(&project)?;
        let deal = with_job(|job| project.assign(&request, job))?;
        if deal.passed_over > 0 {
            note(format_args!(
                "Passed over {}: they have their annotators, are for practice, or are settled (see --with-gold).",
                counted(deal.passed_over, "page")
            ));
        }
        dealing.report(&deal, "Assigned")
    }
}

impl Reassign {
    pub fn run(self) -> anyhow::Result<()> {
        let Self { project, from, to, release, dealing } = self;
        let (selection, seed) = (dealing.pages.selection(), dealing.seed);
        let request = ReassignRequest { from, to, selection, release, seed };
        let project = Project::open(&project)?;
        let deal = with_job(|job| project.reassign(&request, job))?;
        dealing.report(&deal, if release { "Released" } else { "Reassigned" })
    }
}

impl Dealing {
    fn report(&self, deal: &Deal, verb: &str) -> anyhow::Result<()> {
        if !deal.short.is_empty() {
            note(format_args!(
                "Nobody else can take {}, for their language or because all have had them: {}",
                counted(deal.short.len(), "page"),
                listed(&deal.short)
            ));
        }
        report(deal, self.json, |deal| {
            let pages = counted(deal.pages, "page");
            if deal.pages == 0 || deal.shares.is_empty() {
                return format!("{verb} {pages}.\n");
            }
            let rows = (deal.shares.iter()).map(|one| {
                [one.annotator.to_string(), one.pages.to_string(), one.words.to_string()]
            });
            let shares = table(["annotator", "pages", "words"], rows);
            format!("{verb} {pages}; {} from the full text.\n{shares}", deal.full_text)
        })
    }
}

impl HandBack {
    pub fn run(self) -> anyhow::Result<()> {
        let project = Project::open(&self.project)?;
        project.hand_back(&PageId(self.page.clone()), &self.annotator, &self.reason)?;
        note(format_args!("Handed back page {}.", self.page));
        Ok(())
    }
}
