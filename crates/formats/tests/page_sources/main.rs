//! The page readers, on files that the tests write.

mod archives;
mod saved;
mod warc;

use std::io::Write;
use std::path::Path;

use goldsieve_core::Page;
use goldsieve_formats::pages::{Options, Resources, Source};

const PNG: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01\x08\x02\0\0\0";

struct Found {
    id: Option<String>,
    page: Page,
    is_cut: bool,
    resources: Resources,
}

struct Outcome {
    pages: Vec<Found>,
    /// `item: cause`, a line each.
    skipped: String,
}

impl Outcome {
    fn texts(&self) -> Vec<&str> {
        self.pages.iter().map(|found| found.page.source.text()).collect()
    }

    fn ids(&self) -> Vec<&str> {
        self.pages.iter().filter_map(|found| found.id.as_deref()).collect()
    }

    #[track_caller]
    fn assert_skipped(&self, item: &str, cause: &str) {
        let named = |line: &str| line.contains(item) && line.contains(cause);
        assert!(self.skipped.lines().any(named), "no {item}: {cause} in {}", self.skipped);
    }
}

impl Found {
    fn resource_keys(&self) -> Vec<&str> {
        let mut keys: Vec<&str> =
            self.resources.found.iter().map(|found| found.key.as_str()).collect();
        keys.sort();
        keys
    }
}

fn read(path: &Path) -> Outcome {
    let Source { parts, mut skipped } = Source::open(path, None, &Default::default()).unwrap();
    let mut pages = Vec::new();
    for raw in
        parts.iter().flat_map(|part| part.pages(Options { resources: true, ..Options::default() }))
    {
        match raw.and_then(|raw| Ok((raw.parse()?.0, raw))) {
            Ok((page, raw)) => {
                pages.push(Found {
                    resources: raw.resources(&page),
                    page,
                    is_cut: raw.is_cut,
                    id: raw.id,
                });
            }
            Err(item) => skipped.push(item),
        }
    }
    let skipped = skipped.iter().map(|item| format!("{}: {}\n", item.item, item.cause)).collect();
    Outcome { pages, skipped }
}

fn folder(files: &[(&str, &[u8])]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let path = folder.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }
    folder
}

fn read_file(name: &str, bytes: &[u8]) -> Outcome {
    read(&folder(&[(name, bytes)]).path().join(name))
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}
