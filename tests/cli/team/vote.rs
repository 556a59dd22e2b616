//! Laws of the majority and of settling disagreements, over random annotations.

use goldsieve_core::decode::decode;
use goldsieve_core::{Annotation, Edit, Marker, Page, SourceText, Span};
use goldsieve_project::team::{take_version, vote};

fn source() -> SourceText {
    let html = "<h1>Tide tables</h1><p>High water at noon, low at six.<ul><li>Springs<li>Neaps</ul>\
                <p>潮汐表 café | Home<p>All rights reserved";
    Page::from_decoded(decode(html.as_bytes(), None), None).unwrap().source
}

fn random_annotation(source: &SourceText, random: &mut fastrand::Rng) -> Annotation {
    let mut annotation = Annotation::all(source);
    for _ in 0..random.usize(..5) {
        let start = random.usize(..source.text().len());
        let edits =
            [Edit::Delete, Edit::Toggle, Edit::Join, Edit::Mark(Marker::ALL[random.usize(..3)])];
        let span = Span::new(start, start + random.usize(..2) * random.usize(..20));
        annotation.edit(source, edits[random.usize(..4)], &[span]);
    }
    annotation
}

#[test]
fn two_of_three_carry_the_vote() {
    let (source, mut random) = (source(), fastrand::Rng::with_seed(1));
    for _ in 0..500 {
        let [most, other] = [(); 2].map(|()| random_annotation(&source, &mut random));
        let vote = vote(&source, &[&most, &other, &most]);
        assert_eq!(vote.majority, most, "{other:?}");
        assert!(vote.disagreements.iter().all(|one| !one.is_tie));
        assert_eq!(vote.disagreements.is_empty(), most == other, "{most:?} {other:?}");
    }
}

#[test]
fn taking_one_side_everywhere_gives_that_annotation() {
    let (source, mut random) = (source(), fastrand::Rng::with_seed(2));
    for trial in 0..1500 {
        let all =
            Vec::from_iter((0..2 + trial % 3).map(|_| random_annotation(&source, &mut random)));
        let mut versions = Vec::from_iter(&all);
        let outcome = vote(&source, &versions);
        for version in &all {
            let take = |so_far, span| take_version(&source, &so_far, version, span);
            let spans = outcome.disagreements.iter().map(|one| one.span);
            assert_eq!(spans.fold(outcome.majority.clone(), take), *version, "{all:?}");
        }
        versions.reverse();
        assert_eq!(vote(&source, &versions).majority, outcome.majority, "the order matters");
    }
}
