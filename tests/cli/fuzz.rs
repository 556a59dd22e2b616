//! Seeded mutation fuzzing of the readers, projection, hints and edits, in this process.
//!
//! Each target tries a fixed few cases. With `GOLDSIEVE_FUZZ_SECONDS=N` it goes on for N seconds,
//! from case `GOLDSIEVE_FUZZ_FROM`. A case's number is its seed, so a failure can be run again alone.

mod harness;
#[path = "fuzz/markup.rs"]
mod markup;
#[path = "fuzz/mutation.rs"]
mod mutation;
#[path = "fuzz/seeds.rs"]
mod seeds;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use fastrand::Rng;
use goldsieve_cleaners::sieve::{Model, SIEVE};
use goldsieve_collect::listing::Listing;
use goldsieve_collect::{address, list};
use goldsieve_core::hints::{Template, hints};
use goldsieve_core::{Annotation, CleanText, Edit, Marker, Page, SourceText, Span, project};
use goldsieve_formats::jsonl::Work;
use goldsieve_formats::pages::{Options, Source};
use goldsieve_project::team::MergeRequest;
use goldsieve_project::transfer::{ExportOptions, ImportOptions, export_formats};
use goldsieve_project::{Job, Project};
use harness::Scratch;
use mutation::mutated;
use serde_json::json;
use unicode_segmentation::UnicodeSegmentation;

const MAIN: &str = "news.goldsieve";

/// `case` says whether its input was accepted: a fuzzer whose inputs are all refused tests little.
fn fuzz(cases: u64, mut case: impl FnMut(&mut Rng) -> bool) {
    let setting = |name| std::env::var(name).ok().map(|value| value.parse::<u64>().unwrap());
    let first = setting("GOLDSIEVE_FUZZ_FROM").unwrap_or(0);
    let end = setting("GOLDSIEVE_FUZZ_SECONDS").map(|n| Instant::now() + Duration::from_secs(n));
    let (mut tried, mut accepted, mut failed) = (0, 0, Vec::new());
    while failed.len() < 10 && end.map_or(tried < cases, |end| Instant::now() < end) {
        match catch_unwind(AssertUnwindSafe(|| case(&mut Rng::with_seed(first + tried)))) {
            Ok(is_accepted) => accepted += u64::from(is_accepted),
            Err(_) => failed.push(first + tried),
        }
        tried += 1;
    }
    println!("{tried} cases, {accepted} accepted");
    assert!(failed.is_empty(), "cases {failed:?} failed");
    assert!(accepted * 20 >= tried, "nearly every input was refused");
}

/// Whatever was let in must leave a project that is sound and can be exported.
fn assert_sound(project: &Project, scratch: &Scratch, rng: &mut Rng) {
    let job = Job::default();
    assert_eq!(project.check(&job).unwrap().faults, [""; 0]);
    let format = rng.choice(export_formats()).unwrap().format;
    let options = ExportOptions {
        format,
        out: scratch.path("export"),
        selection: Default::default(),
        force: false,
        add_markers: rng.bool(),
        no_html: false,
        license: None,
        citation: None,
    };
    if let Err(error) = project.export(&options, &job) {
        assert!(error.to_string().contains("nothing to export"), "{format}: {error}");
    }
}

/// Reads all that a folder holds, and says whether that was any page.
fn read(folder: &std::path::Path) -> bool {
    let Ok(source) = Source::open(folder, None, &Default::default()) else { return false };
    let mut pages = 0;
    for part in source.parts {
        let texts = part.gold().into_iter().chain(part.annotations()).chain(part.runs());
        for entry in texts.flat_map(|texts| texts.entries.into_values()) {
            let segments = entry.text.unwrap_or_default().segments();
            assert!(segments.iter().all(|segment| !segment.text.is_empty()));
        }
        for raw in part.pages(Options { resources: true, ..Options::default() }).flatten() {
            let Ok((page, body)) = raw.parse() else { continue };
            assert!(body.is_none_or(|body| raw.original.get(body).is_some()));
            raw.resources(&page);
            if let Some(line) = &raw.line {
                let fits =
                    |work: &Work| line.annotation(&work.content, &page.source).fits(&page.source);
                assert!(line.annotations.iter().all(fits));
            }
            pages += 1;
        }
    }
    pages > 0
}

/// Reads one of the folders, with one of its files mutated. Some are imported too, which is slow.
fn fuzz_import(folders: &[seeds::Folder]) {
    let empty = Scratch::new();
    drop(Project::create(&empty.path(MAIN)).unwrap());
    fuzz(400, |rng| {
        let (scratch, files) = (Scratch::new(), rng.choice(folders).unwrap());
        files.iter().for_each(|(name, bytes)| scratch.write(&format!("in/{name}"), bytes));
        let (name, bytes) = rng.choice(files).unwrap();
        scratch.write(&format!("in/{name}"), mutated(bytes, rng));
        if rng.u8(..16) == 0 {
            std::fs::copy(empty.path(MAIN), scratch.path(MAIN)).unwrap();
            let project = Project::open(&scratch.path(MAIN)).unwrap();
            let options = ImportOptions { sources: vec![scratch.path("in")], ..Default::default() };
            if let Err(error) = project.import(&options, &Job::default()) {
                assert!(matches!(error, goldsieve_project::Error::Transfer(_)), "{error}");
            }
            assert_sound(&project, &scratch, rng);
        }
        read(&scratch.path("in"))
    });
}

#[test]
fn archives() {
    const NAMES: [&str; 4] = ["set/html/1.html", "set/gold/1.txt", "x.html", "x_files/a.css"];
    fuzz(400, |rng| {
        // Checksums would refuse most mutations of an archive, so often a name is mutated instead.
        let mut files =
            NAMES.map(|name| (name.to_owned(), "<link rel=stylesheet href=x_files/a.css>A"));
        let keeps_bytes = rng.bool();
        if keeps_bytes {
            let (name, _) = rng.choice(&mut files).unwrap();
            *name = String::from_utf8_lossy(&mutated(name.as_bytes(), rng)).into();
        }
        let archive = rng.choice(seeds::ARCHIVERS).unwrap()(&files);
        let scratch = Scratch::new();
        scratch.write("in/archive", if keeps_bytes { archive } else { mutated(&archive, rng) });
        let has_pages = read(&scratch.path(rng.choice(["in", "in/archive"]).unwrap()));
        let left = |folder| std::fs::read_dir(scratch.path(folder)).unwrap().count();
        assert_eq!([left(""), left("in")], [1, 1]);
        has_pages
    });
}

#[test]
fn fields() {
    let scratch = Scratch::new();
    fuzz(400, |rng| {
        scratch.write("1.csv", mutated(rng.choice(seeds::SHEETS).unwrap().as_bytes(), rng));
        let Ok(sheet) = goldsieve_formats::fields::read(&scratch.path("1.csv")) else {
            return false;
        };
        for row in sheet.rows {
            let mut cells = row.values.iter().flat_map(|(name, value)| [name, value]);
            assert!(
                !row.page.is_empty() && cells.all(|cell| !cell.is_empty() && !cell.contains('\n'))
            );
        }
        true
    });
}

/// What `collect` does with an address before it fetches anything.
fn judge(link: &str) {
    if let Ok(url) = address::parse(link).map(address::normalise) {
        assert!(url.username().is_empty() && url.password().is_none() && url.fragment().is_none());
        assert!(!url.as_str().contains('\n'));
        address::identity(&url);
        address::trap(&url);
    }
}

#[test]
fn lists() {
    fuzz(400, |rng| {
        let (name, text) = rng.choice(seeds::LISTS).unwrap();
        let mut found = 0;
        let text = mutated(text.as_bytes(), rng);
        list::in_file(&String::from_utf8_lossy(&text), name, &mut |link, _| {
            judge(link);
            found += 1;
        });
        found > 0
    });
}

#[test]
fn feeds_and_sitemaps() {
    let url = address::parse("http://example.org/feed").unwrap();
    fuzz(400, |rng| {
        let body = mutated(rng.choice(seeds::LISTINGS).unwrap().as_bytes(), rng);
        let links = match Listing::read(&body, "", &url) {
            Ok(Listing::Pages(_, links) | Listing::Sitemaps(links)) => links,
            Ok(Listing::Page(feeds)) => feeds.into_iter().map(String::from).collect(),
            Err(_) => Vec::new(),
        };
        links.iter().for_each(|link| judge(link));
        !links.is_empty()
    });
}

#[test]
fn warc() {
    fuzz_import(&seeds::warc());
}

#[test]
fn saved_pages() {
    fuzz_import(&seeds::saved_pages());
}

#[test]
fn cleaneval() {
    fuzz_import(&[seeds::cleaneval()]);
}

#[test]
fn jsonl() {
    let scratch = Scratch::new();
    seeds::cleaneval().iter().for_each(|(name, bytes)| scratch.write(&format!("in/{name}"), bytes));
    scratch.ok(&["import", MAIN, "in"]);
    scratch.ok(&["export", MAIN, "--format", "jsonl", "--out", "all.jsonl"]);
    fuzz_import(&[vec![("all.jsonl", scratch.read("all.jsonl").into())]]);
}

#[test]
fn datasets() {
    fuzz_import(&seeds::datasets());
}

#[test]
fn models() {
    let shipped = Model::shipped(SIEVE).unwrap().to_bytes();
    let body_start = b"Goldsieve model\n".len() + 4 + blake3::OUT_LEN;
    let (head, body) = (&shipped[..body_start - blake3::OUT_LEN], &shipped[body_start..]);
    let source = SourceText::from_html(seeds::PAGE).unwrap();
    fuzz(40, |rng| {
        // Most of a model is weights. Its counts and settings lie near the ends.
        let mut body = body.to_vec();
        for _ in 0..rng.usize(1..8) {
            let (near, length) = (rng.usize(..200), body.len());
            let places = [near, length - 1 - near, rng.usize(..length), rng.usize(..length)];
            let bytes = [0, 0x7f, 0xff, rng.u8(..)];
            body[rng.choice(places).unwrap()] = rng.choice(bytes).unwrap();
        }
        // The hash would refuse every mutation, and anyone can compute it.
        let model = Model::from_bytes(&[head, blake3::hash(&body).as_bytes(), &body].concat());
        model.map(|model| assert!(model.label(&source).annotation(&source).fits(&source))).is_ok()
    });
}

#[test]
fn packets() {
    let made = Scratch::new();
    made.write("html/1.html", seeds::PAGE);
    made.write("files/1-kim.txt", seeds::GOLD);
    made.ok(&["import", MAIN, "html"]);
    made.ok(&["assign", MAIN, "kim", "--full-text", "100%"]);
    made.ok(&["pack", MAIN, "--out", "out"]);
    made.ok(&["import", "out/news-kim.goldsieve", "--annotations", "files"]);
    fuzz(40, |rng| {
        let scratch = Scratch::new();
        let packet = scratch.path("kim.goldsieve");
        std::fs::copy(made.path(MAIN), scratch.path(MAIN)).unwrap();
        std::fs::copy(made.path("out/news-kim.goldsieve"), &packet).unwrap();
        mutation::mutate_database(&packet, rng);
        let project = Project::open(&scratch.path(MAIN)).unwrap();
        let request = MergeRequest { packets: vec![packet], skip_changed: rng.bool() };
        let summary = project.merge(&request, &Job::default()).unwrap();
        assert_sound(&project, &scratch, rng);
        summary.refused.is_empty()
    });
}

#[test]
fn projection() {
    use Edit::*;
    let edits = [Delete, Backspace, Restore, Toggle, KeepOnly, StartHere, EndHere, Join];
    let edits = [&edits[..], &Marker::ALL.map(Mark)].concat();
    fuzz(300, |rng| {
        let bytes = mutated(seeds::PAGE.as_bytes(), rng);
        let label = rng.choice([None, None, None, Some("gbk"), Some("utf-16le")]).unwrap();
        let Ok(Page { source, .. }) = Page::read(&bytes, label, None) else { return false };
        serde_json::from_value::<SourceText>(json!(source)).unwrap();
        assert_eq!(source.regions().len(), source.blocks().len());
        let gold = mutated(Annotation::all(&source).clean_text(&source, None).text.as_bytes(), rng);
        let gold = CleanText::marked(String::from_utf8_lossy(&gold));
        let mut annotation = project(&source, &gold).annotation;
        assert!(annotation.fits(&source));
        for hint in hints(&source, &annotation, &Template::default()) {
            annotation.edit(&source, hint.fix, &hint.spans);
        }
        for _ in 0..8 {
            let start = rng.usize(..source.text().len() + 2);
            let span = Span::new(start, start + rng.choice([0, 1, 7, 90]).unwrap());
            let along = [Some(span), source.widen(span), source.narrow(span)];
            let selection = rng.choice(along).unwrap().map_or(source.alike(start, 1), |s| vec![s]);
            let before = annotation.clone();
            let change = annotation.edit(&source, *rng.choice(&edits).unwrap(), &selection);
            assert!(annotation.fits(&source));
            assert_eq!(change.inverse().applied(&annotation), Some(before));
        }
        let again = project(&source, &annotation.clean_text(&source, None)).annotation;
        if !fuses_graphemes(&source, &annotation) {
            assert_eq!(again.segments(&source), annotation.segments(&source));
        }
        true
    });
}

/// Whether a deletion makes one grapheme of two, as of `🇩x🇪`. Projection can't part them again.
fn fuses_graphemes(source: &SourceText, annotation: &Annotation) -> bool {
    let parts = Vec::from_iter(annotation.kept().iter().map(|span| source.slice(*span)));
    let count = |text: &str| text.graphemes(true).count();
    count(&parts.concat()) < parts.into_iter().map(count).sum()
}
