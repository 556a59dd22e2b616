//! Intervals, paired tests and breakdowns.

use serde_json::Value;

use super::assert_near;
use crate::harness::Scratch;

/// Sixty pages of ten words. Each run keeps as many of a page's words as its function says.
fn compare(site: fn(usize) -> Option<usize>, runs: &[fn(usize) -> usize], more: &[&str]) -> Value {
    let scratch = Scratch::new();
    let words = |count: usize| String::from_iter((0..count).map(|word| format!("w{word} ")));
    let names = Vec::from_iter((0..runs.len()).map(|run| format!("run{run}")));
    for page in 0..60 {
        // Subdomains belong to one site.
        let address = site(page).map(|site| format!("URL: http://p{page}.site{site}.com/\n"));
        scratch.write(&format!("gold/{page}.txt"), address.unwrap_or_default() + &words(10));
        for (name, kept) in names.iter().zip(runs) {
            scratch.write(&format!("{name}/{page}.txt"), words(kept(page)));
        }
    }
    let names = Vec::from_iter(names.iter().map(String::as_str));
    scratch.json(&[&["compare", "--json", "gold"], &names[..], more].concat())
}

fn half_right(page: usize) -> usize {
    if page < 30 { 10 } else { 0 }
}

#[test]
fn intervals_resample_whole_sites() {
    let half_width = |site| {
        let interval = &compare(site, &[half_right], &[])["runs"][0]["intervals"]["f1"];
        Some((interval[1].as_f64()? - interval[0].as_f64()?) / 2.0)
    };
    // The mean of n fair coins lies within 1.96 / (2 √n) of a half.
    assert!((half_width(|_| None).unwrap() - 0.127).abs() < 0.015);
    assert!((half_width(|page| Some(page / 6)).unwrap() - 0.31).abs() < 0.02);
    assert_eq!(half_width(|_| Some(1)), None);
}

#[test]
fn a_paired_test_tells_a_steady_gain_from_noise() {
    let runs: [fn(usize) -> usize; 4] =
        [|page| page % 9, |page| page % 9 + 1, |page| page % 9, |page| 8 - page % 9];
    let board = compare(|_| None, &runs, &[]);
    let p = |a: &str, b: &str| {
        let mut pairs = board["comparisons"].as_array().unwrap().iter();
        pairs.find(|pair| pair["runs"][0] == a && pair["runs"][1] == b).unwrap()["p"]
            .as_f64()
            .unwrap()
    };
    assert!(p("run1", "run0") < 0.001);
    assert_eq!(p("run0", "run2"), 1.0);
    assert!(p("run3", "run0") > 0.3);
    assert_eq!([0, 1, 2, 3].map(|run| &board["runs"][run]["rank"]), [3, 1, 3, 2]);
    assert_eq!(board["runs"][0]["ties"], serde_json::json!(["run3", "run2"]));
    assert_eq!(board, compare(|_| None, &runs, &["--jobs", "1"]));
}

#[test]
fn a_gain_on_three_sites_is_a_tie_however_many_pages_they_have() {
    let board = compare(|page| Some(page % 3), &[|_| 10, |_| 5], &[]);
    // Two of the eight ways to swap three sites are as extreme.
    assert!((board["comparisons"][0]["p"].as_f64().unwrap() - 0.25).abs() < 0.03);
    assert!(board["notes"][0].as_str().unwrap().contains("3 sites"));
}

#[test]
fn the_mean_of_a_breakdown_weighs_groups_alike() {
    let board = compare(|page| Some(usize::from(page < 10)), &[half_right], &["--by", "site"]);
    let breakdown = &board["breakdown"];
    assert_eq!(breakdown["groups"][0]["name"], "site0.com");
    assert_eq!(breakdown["groups"][0]["pages"], 50);
    assert_near(&breakdown["groups"][0]["scores"]["run0"]["f1"], 0.4);
    assert_near(&breakdown["mean"]["run0"]["f1"], 0.7);
    assert_near(&board["runs"][0]["scores"]["f1"], 0.5);
}
