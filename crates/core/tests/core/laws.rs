//! What holds for any page after any edits.

use goldsieve_core::{Annotation, CleanText, Edit, Marker, Offsets, SourceText, Span, project};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use unicode_segmentation::UnicodeSegmentation;

use crate::source;

const PARTS: &[&str] = &[
    "the",
    "the ",
    "cat ",
    " sat",
    "a ",
    "URL: ",
    ". ",
    ",",
    "é",
    "e\u{301}",
    "😀",
    "👩‍👩‍👧 ",
    "天气",
    "مرحبا ",
    "&amp;",
    "&amp;amp;",
    "&lt;p&gt;",
    "&lt;/H&gt; ",
    "\r\n",
    "&nbsp;",
    "<p>",
    "<h2>",
    "</h2>",
    "<li>",
    "<br>",
    "<b>",
    "</b>",
    "<table><tr><td>",
    "<td>",
    "<tr>",
    "</table>",
    "<pre>",
    "</pre>",
];

type Step = (Edit, Vec<(usize, usize)>);

fn page() -> impl Strategy<Value = SourceText> {
    prop::collection::vec(select(PARTS), 0..60).prop_map(|parts| source(&parts.concat()))
}

fn steps() -> impl Strategy<Value = Vec<Step>> {
    use Edit::*;
    let marks = Marker::ALL.map(Mark);
    let edits = [
        &[Delete, Delete, Backspace, Restore, Toggle, KeepOnly, StartHere, EndHere, Join],
        &marks[..],
    ];
    let span = (0..1000_usize, prop_oneof![Just(0), 0..12_usize, 0..200_usize]);
    prop::collection::vec((select(edits.concat()), prop::collection::vec(span, 1..3)), 0..10)
}

/// Any offsets at all, inside characters and past the end too.
fn selection(source: &SourceText, spans: &[(usize, usize)]) -> Vec<Span> {
    let start = |at: usize| at % (source.text().len() + 2);
    spans.iter().map(|&(at, length)| Span::new(start(at), start(at) + length)).collect()
}

fn edited(source: &SourceText, steps: &[Step]) -> Annotation {
    let mut annotation = Annotation::all(source);
    for (edit, spans) in steps {
        annotation.edit(source, *edit, &selection(source, spans));
    }
    annotation
}

fn is_subsequence(part: &str, whole: &str) -> bool {
    let mut rest = whole.graphemes(true);
    part.graphemes(true).all(|wanted| rest.any(|own| own == wanted))
}

proptest! {
    #![proptest_config(Config { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn text_is_a_subsequence_and_no_words_are_fused(source in page(), steps in steps()) {
        let segments = edited(&source, &steps).segments(&source);
        let flat = source.text().replace('\n', " ");
        prop_assert!(is_subsequence(&segments.iter().map(|s| &*s.text).collect::<String>(), &flat));
        for segment in &segments {
            let mut hosts = flat.split(' ');
            prop_assert!(segment.text.split(' ').all(|word| hosts.any(|host| is_subsequence(word, host))));
        }
    }

    #[test]
    fn markup_is_flat_and_covers_all_kept_text(source in page(), steps in steps()) {
        let annotation = edited(&source, &steps);
        prop_assert!(annotation.fits(&source));
        let segments = annotation.segments(&source);
        prop_assert!(segments.iter().all(|s| s.marker.is_some() && !s.text.is_empty() && s.text.trim() == s.text));
        let kept: String = annotation.kept().iter().flat_map(|span| source.slice(*span).split_whitespace()).collect();
        prop_assert_eq!(segments.iter().flat_map(|s| s.text.split(' ')).collect::<String>(), kept);
    }

    #[test]
    fn undo_restores_exactly(source in page(), steps in steps()) {
        let mut annotation = Annotation::all(&source);
        for (edit, spans) in &steps {
            let before = annotation.clone();
            let change = annotation.edit(&source, *edit, &selection(&source, spans));
            prop_assert_eq!(change.is_empty(), before == annotation);
            prop_assert_eq!(change.applied(&before), Some(annotation.clone()));
            prop_assert_eq!(change.inverse().applied(&annotation), Some(before));
        }
    }

    #[test]
    fn deletions_give_the_same_in_any_order(source in page(), spans in prop::collection::vec((0..1000_usize, 1..30_usize), 0..6)) {
        let with_text = spans.into_iter().filter(|span| !source.snap(selection(&source, &[*span])[0]).is_empty());
        let mut steps: Vec<Step> = with_text.map(|span| (Edit::Delete, vec![span])).collect();
        let forward = edited(&source, &steps);
        steps.reverse();
        prop_assert_eq!(edited(&source, &steps), forward);
    }

    #[test]
    fn export_then_import_gives_the_same_text_and_markers(source in page(), steps in steps()) {
        let annotation = edited(&source, &steps);
        let file = annotation.clean_text(&source, Some("https://a.example/"));
        prop_assert_eq!(file.segments(), annotation.segments(&source));
        let projection = project(&source, &file);
        prop_assert_eq!(projection.annotation.segments(&source), annotation.segments(&source));
        prop_assert_eq!(projection.placed, projection.tokens);
    }

    #[test]
    fn any_text_projects_to_a_sound_annotation(source in page(), other in page()) {
        let projection = project(&source, &CleanText::marked(other.text()));
        prop_assert!(projection.annotation.fits(&source));
        prop_assert_eq!(projection.unplaced.is_empty(), projection.placed == projection.tokens);
    }

    #[test]
    fn offsets_convert_both_ways(source in page()) {
        let text = source.text();
        let (utf16, points) = (Offsets::utf16(text), Offsets::code_points(text));
        for (count, (at, _)) in text.char_indices().enumerate() {
            prop_assert_eq!((utf16.out(at), points.out(at)), (text[..at].encode_utf16().count(), count));
            prop_assert_eq!((utf16.back(utf16.out(at)), points.back(count)), (at, at));
        }
    }
}
