//! The learned cleaner on odd pages, and its file in a stranger's hands.

use goldsieve_cleaners::sieve::{Example, Label, Model, ModelError, Recipe, SIEVE, SIEVE_MAIN};
use goldsieve_core::{Annotation, Marker, SourceText};

/// The magic, the version and the hash.
const HEADER: usize = 52;

fn source(html: &str) -> SourceText {
    SourceText::from_html(html).unwrap()
}

fn sample(id: &str) -> SourceText {
    let path = format!("{}/../../fixtures/sample/html/{id}.html", env!("CARGO_MANIFEST_DIR"));
    goldsieve_core::Page::read(&std::fs::read(path).unwrap(), None, None).unwrap().source
}

fn shipped(name: &str) -> &'static Model {
    Model::shipped(name).unwrap()
}

#[test]
fn every_block_gets_a_label_that_the_annotation_follows() {
    let pages = [
        String::new(),
        "x".into(),
        "<h1>標題</h1><p>\u{301}a<br>b<pre>c\nd</pre>".into(),
        "<div>a".repeat(3000),
        "<p><a href=#>1</a>".repeat(5000),
        format!("<p class='{}'>{}", "é-".repeat(200), "word ".repeat(100_000)),
    ];
    for page in pages.iter().map(|html| source(html)).chain([sample("forum-clicking-crank")]) {
        let labels = shipped(SIEVE).label(&page);
        let annotation = labels.annotation(&page);
        assert!(annotation.fits(&page));
        assert_eq!(labels.iter().count(), page.blocks().len());
        for (block, (label, confidence)) in page.blocks().iter().zip(labels.iter()) {
            assert!((0.0..=1.0).contains(&confidence));
            let is_kept = block.span.parts_of(annotation.kept()).eq([block.span]);
            assert_eq!(is_kept, label != Label::Boilerplate);
        }
        assert!(labels.doubtful(&page).windows(2).all(|pair| pair[0].end < pair[1].start));
    }
}

#[test]
fn a_page_of_nothing_but_a_few_sentences_is_kept() {
    let sentences = "The ferry will run all night from the first of May.";
    for html in [
        format!("<p>{sentences}"),
        format!("<h1>Night ferry</h1><p>{sentences}<p>Fares stay the same."),
    ] {
        let page = source(&html);
        for name in [SIEVE, SIEVE_MAIN] {
            assert!(shipped(name).clean(&page).text.contains(sentences), "{name}: {html}");
        }
    }
}

#[test]
fn only_sieve_keeps_readers_comments() {
    let page = sample("blog-compost");
    let comments = |name| {
        let blocks = shipped(name).label(&page).iter().zip(page.regions()).collect::<Vec<_>>();
        let is_comment = |region| region == goldsieve_core::Region::Comments;
        blocks
            .into_iter()
            .filter(|((label, _), region)| {
                is_comment(*region) && *label == Label::Starts(Marker::P)
            })
            .count()
    };
    assert!(comments(SIEVE) >= 3, "{}", comments(SIEVE));
    assert_eq!(comments(SIEVE_MAIN), 0);
}

#[test]
fn a_forged_file_is_refused_or_works() {
    let page = sample("news-night-ferry");
    let example = Example::new(&page, &Annotation::all(&page));
    let sound = Model::train(&[&example], &Recipe::sieve(), 1).to_bytes();
    assert_eq!(Model::from_bytes(&sound).unwrap().to_bytes(), sound);

    let (mut random, mut refused, mut used) = (fastrand::Rng::with_seed(5), 0, 0);
    for turn in 0..400 {
        let mut bytes = sound.clone();
        // The lengths are at the start, and the decoding at the end.
        let places = [HEADER..HEADER + 30, HEADER..bytes.len(), bytes.len() - 30..bytes.len()];
        bytes[random.usize(places[turn % 3].clone())] = random.u8(..);
        let hash = blake3::hash(&bytes[HEADER..]);
        bytes[HEADER - 32..HEADER].copy_from_slice(hash.as_bytes());
        match Model::from_bytes(&bytes) {
            Ok(model) => used += usize::from(model.label(&page).annotation(&page).fits(&page)),
            Err(error) => refused += usize::from(matches!(error, ModelError::Damaged)),
        }
    }
    assert!(refused > 20 && used > 20 && refused + used == 400, "{refused} refused, {used} used");
}

#[test]
fn sieve_keeps_the_title_of_a_recent_page() {
    for id in ["news-night-ferry", "blog-compost", "chinese-tea-harvest", "arabic-wind-towers"] {
        let page = sample(id);
        let title = page.blocks().iter().rposition(|it| &*page.elements()[it.element].tag == "h1");
        let label = shipped(SIEVE).label(&page).iter().nth(title.unwrap()).unwrap().0;
        assert_eq!(label, Label::Starts(Marker::H), "{id}");
    }
}

#[test]
fn shipped_models_are_small() {
    for name in [SIEVE, SIEVE_MAIN] {
        assert!(shipped(name).to_bytes().len() < 2_000_000);
    }
}
