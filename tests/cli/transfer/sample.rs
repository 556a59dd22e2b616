//! Projects for these tests, and ways to look into them.

use goldsieve_core::{Annotation, Mark, Marker, Span};
use goldsieve_project::annotations::{AnnotationStatus, Provenance, Role};
use goldsieve_project::{Project, Selection};
use serde_json::Value;

use crate::harness::Scratch;

pub const PROJECT: &str = "p.goldsieve";
pub const FERRY: &str = "<title>Ferry \"&\" <co></title><nav>Home</nav><h1>Night ferry 🚢</h1>\
    <p>It leaves at nine. Advert <b>Cafe\u{301}</b> &amp;amp; bar use &lt;p&gt; signs.</p><ul><li>Bring a coat</ul>";
pub const FERRY_GOLD: &str = "URL: http://ferry.example/night\n<h>Night ferry 🚢\n\n\
    <p>It leaves at nine. Cafe\u{301} &amp;amp; bar use &lt;p> signs.\n\n<l>Bring a coat\n";

pub fn open(scratch: &Scratch) -> Project {
    Project::open(&scratch.path(PROJECT)).unwrap()
}

pub fn pages(scratch: &Scratch) -> Vec<Value> {
    serde_json::from_value(
        serde_json::to_value(open(scratch).pages(&Selection::default()).unwrap()).unwrap(),
    )
    .unwrap()
}

pub fn ids(scratch: &Scratch) -> Vec<String> {
    pages(scratch).iter().map(|page| page["id"].as_str().unwrap().to_owned()).collect()
}

pub fn gold(scratch: &Scratch, id: &str) -> Option<String> {
    let project = open(scratch);
    project.gold(&project.page(&id.into()).unwrap()).unwrap().map(|gold| gold.text().unwrap().text)
}

pub fn import(scratch: &Scratch, arguments: &[&str]) -> Value {
    scratch.json(&[&["import", PROJECT, "--json"], arguments].concat())
}

pub fn export(scratch: &Scratch, format: &str, out: &str, more: &[&str]) -> String {
    scratch.ok(&[&["export", PROJECT, "--format", format, "--out", out], more].concat()).out
}

pub fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Keeps each of these phrases as a segment.
fn annotate(project: &Project, id: &str, provenance: Provenance, phrases: &[(Marker, &str)]) {
    let key = project.page_key(&id.into()).unwrap();
    let source = project.source(key).unwrap().unpack().unwrap();
    let span = |phrase: &str| {
        source.text().find(phrase).map(|at| Span::new(at, at + phrase.len())).unwrap()
    };
    let kept = phrases.iter().map(|(_, phrase)| span(phrase)).collect();
    let marks = phrases.iter().map(|(marker, phrase)| Mark(span(phrase).start, *marker)).collect();
    project
        .add_annotation(key, &source, &provenance, &Annotation::new(&source, kept, marks), None)
        .unwrap();
}

/// A page of each kind: imported, corrected, annotated, disputed, rejected, empty and new.
pub fn varied() -> Scratch {
    use AnnotationStatus::{Done, InProgress, Rejected};
    let scratch = Scratch::new();
    for id in ["imported", "corrected", "annotated", "disputed", "rejected", "empty", "new"] {
        scratch.write(&format!("in/html/{id}.html"), FERRY);
    }
    scratch.write("in/gold/imported.txt", FERRY_GOLD);
    scratch.write("in/gold/corrected.txt", "<p>Home, and words that the page lacks\n");
    scratch.write("in/gold/empty.txt", "");
    scratch.write("in/annotators/disputed-zoe-essay-non-ac.txt", "<P>Night  ferry</P>\n");
    import(&scratch, &["in"]);

    let project = open(&scratch);
    let by = |name: &str, role, status| Provenance {
        comment: "a private remark".into(),
        draft: Some("justext".into()),
        active_ms: 1500,
        edit_count: 3,
        ..Provenance::new(name.parse().unwrap(), role, status)
    };
    let kept = [
        (Marker::H, "Night ferry 🚢"),
        (Marker::P, "Cafe\u{301} &amp; bar use <p>"),
        (Marker::L, "a coat"),
    ];
    annotate(&project, "corrected", by("zoe", Role::Adjudication, Done), &kept);
    annotate(&project, "annotated", by("maryam", Role::Annotation, Done), &kept);
    annotate(&project, "annotated", by("zoe", Role::Annotation, InProgress), &kept[..1]);
    annotate(&project, "disputed", by("maryam", Role::Annotation, Done), &kept[1..]);
    let rejection =
        Provenance { reason: Some("not text".into()), ..by("maryam", Role::Annotation, Rejected) };
    annotate(&project, "rejected", rejection, &[]);
    project.set_field(&["imported".into(), "annotated".into()], "genre", "news <&>").unwrap();
    scratch
}

/// Every file under a folder, with its bytes.
pub fn files(folder: &std::path::Path) -> std::collections::BTreeMap<String, Vec<u8>> {
    let mut found = std::collections::BTreeMap::new();
    for entry in std::fs::read_dir(folder).unwrap().map(Result::unwrap) {
        let name = entry.file_name().into_string().unwrap();
        if entry.path().is_dir() {
            found.extend(
                files(&entry.path())
                    .into_iter()
                    .map(|(path, bytes)| (format!("{name}/{path}"), bytes)),
            );
        } else {
            found.insert(name, std::fs::read(entry.path()).unwrap());
        }
    }
    found
}
