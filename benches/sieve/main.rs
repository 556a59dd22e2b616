//! Builds the shipped models from the public corpora, and measures them by cross-validation.

mod bare;
mod corpus;
mod projects;
mod relabel;
mod table;
mod teaching;

use std::path::{Path, PathBuf};

use std::hint::black_box;
use std::time::Instant;

use anyhow::Result;
use clap::Parser;
use goldsieve_cleaners::sieve::{Model, SIEVE, SIEVE_MAIN};
use rayon::prelude::*;

use corpus::{Corpora, Corpus, GoldPage};
use teaching::Course;

#[derive(Parser)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// The folder of the unpacked corpora [default: $GOLDSIEVE_CORPORA]
    #[arg(long, global = true)]
    corpora: Option<PathBuf>,
    /// Keep parsed pages and the other cleaners' output in this folder, for the next time
    #[arg(long, global = true)]
    cache: Option<PathBuf>,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Train both models, and write them to crates/cleaners/models
    Build,
    /// Print the scores by five-fold cross-validation, beside the other built-in cleaners
    Table(table::Options),
    /// Time the shipped models on one core, from a source text to its labels
    Time,
}

fn main() -> Result<()> {
    goldsieve_cleaners::serve_if_worker();
    let arguments = Arguments::parse();
    let folder = arguments.corpora.or(std::env::var_os("GOLDSIEVE_CORPORA").map(PathBuf::from));
    let folder = folder.ok_or(anyhow::anyhow!("give --corpora, or set GOLDSIEVE_CORPORA"))?;
    let corpora = Corpora { folder: &folder, cache: arguments.cache.as_deref() };
    let pages: Result<Vec<_>> =
        Corpus::ALL.par_iter().map(|corpus| corpora.pages(*corpus)).collect();
    let pages = Vec::from_iter(pages?.into_iter().flatten());
    match arguments.command {
        Command::Build => build(&pages),
        Command::Table(options) => table::print(&corpora, &pages, &options),
        Command::Time => time(&pages),
    }
}

/// Each page's time is the best of three.
fn time(pages: &[GoldPage]) -> Result<()> {
    fn milliseconds<T>(work: impl Fn() -> T) -> f64 {
        let once = |_| {
            let started = Instant::now();
            black_box(work());
            1000.0 * started.elapsed().as_secs_f64()
        };
        (0..3).map(once).fold(f64::MAX, f64::min)
    }
    for name in [SIEVE, SIEVE_MAIN] {
        let model = Model::shipped(name).expect("a shipped model");
        let bytes = model.to_bytes();
        println!("{name}: loads in {:.2} ms", milliseconds(|| Model::from_bytes(&bytes)));
        for corpus in [Corpus::Cleaneval, Corpus::Wcxb] {
            let pages = pages.iter().filter(|page| page.corpus == corpus);
            let mut times =
                Vec::from_iter(pages.map(|page| milliseconds(|| model.label(&page.source))));
            times.sort_by(f64::total_cmp);
            let (median, mean) =
                (times[times.len() / 2], times.iter().sum::<f64>() / times.len() as f64);
            println!("  {corpus:?}: median {median:.2} ms a page, mean {mean:.2} ms");
        }
    }
    Ok(())
}

fn build(pages: &[GoldPage]) -> Result<()> {
    [SIEVE, SIEVE_MAIN].par_iter().try_for_each(|name| {
        let bytes = Course::new(name, pages).train(|_| true).to_bytes();
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("models/{name}.model"));
        goldsieve_formats::output::write(&path, true, &bytes)?;
        eprintln!("Wrote {} ({} KB).", path.display(), bytes.len() / 1000);
        Ok(())
    })
}
