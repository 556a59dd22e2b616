//! The fast alignments and tokenisers against plain ones.

use std::collections::HashMap;

use goldsieve_core::{CleanText, tokens};
use goldsieve_metrics::align::difflib::{self, Match};
use goldsieve_metrics::align::lcs::{self, Step, Tracer};
use goldsieve_metrics::{Gold, Metric, Token};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn table<T: Eq>(a: &[T], b: &[T]) -> Vec<Vec<usize>> {
    let mut table = vec![vec![0; b.len() + 1]; a.len() + 1];
    for i in 0..a.len() {
        for j in 0..b.len() {
            let skipping = table[i][j + 1].max(table[i + 1][j]);
            table[i + 1][j + 1] = if a[i] == b[j] { table[i][j] + 1 } else { skipping };
        }
    }
    table
}

/// Two texts with shared stretches, popular and rare tokens, and lengths on both sides of a
/// machine word, of the rule for popular tokens and of a strip.
fn texts(longest: usize) -> impl Strategy<Value = (Vec<Token>, Vec<Token>)> {
    let length = prop_oneof![0..6usize, 60..70usize, 190..270usize, 0..longest];
    (length, prop_oneof![1..4u32, 20..400u32], any::<u64>()).prop_map(|(length, kinds, seed)| {
        let mut random = fastrand::Rng::with_seed(seed);
        let token = |random: &mut fastrand::Rng| random.u32(..kinds) * random.u32(..=kinds) / kinds;
        let b: Vec<Token> = (0..length).map(|_| token(&mut random)).collect();
        let mut a = Vec::new();
        for _ in 0..random.usize(..12) {
            let start = random.usize(..=length);
            a.extend(b[start..].iter().take(random.usize(..=length / 4 + 1)));
            a.extend((0..random.usize(..9)).map(|_| token(&mut random)));
        }
        (a, b)
    })
}

/// The alignment as difflib's manual describes it, trying every pair of starts.
fn plain_difflib(a: &[Token], b: &[Token], from: [usize; 2], to: [usize; 2]) -> Vec<Match> {
    let mut counts: HashMap<Token, usize> = HashMap::new();
    b.iter().for_each(|token| *counts.entry(*token).or_default() += 1);
    let rare: Vec<bool> =
        b.iter().map(|t| b.len() < 200 || counts[t] <= b.len() / 100 + 1).collect();
    let equal = |i: usize, j: usize| i < to[0] && j < to[1] && a[i] == b[j];
    let mut best = Match { a: from[0], b: from[1], length: 0 };
    for i in from[0]..to[0] {
        for j in from[1]..to[1] {
            let length = (0..).take_while(|k| equal(i + k, j + k) && rare[j + k]).count();
            if length > best.length {
                best = Match { a: i, b: j, length };
            }
        }
    }
    while best.a > from[0] && best.b > from[1] && equal(best.a - 1, best.b - 1) {
        best = Match { a: best.a - 1, b: best.b - 1, length: best.length + 1 };
    }
    while equal(best.a + best.length, best.b + best.length) {
        best.length += 1;
    }
    if best.length == 0 {
        return Vec::new();
    }
    let before = plain_difflib(a, b, from, [best.a, best.b]);
    let after = plain_difflib(a, b, [best.a + best.length, best.b + best.length], to);
    [before, vec![best], after].concat()
}

fn plain_rouge_hits(output: &[Vec<u8>], gold: &[Vec<u8>]) -> u64 {
    let mut unused = output.concat();
    let mut hits = 0;
    for line in gold {
        let mut is_hit = vec![false; line.len()];
        for other in output {
            let table = table(line, other);
            let (mut i, mut j) = (line.len(), other.len());
            while i > 0 && j > 0 {
                if line[i - 1] == other[j - 1] {
                    is_hit[i - 1] = true;
                    (i, j) = (i - 1, j - 1);
                } else if table[i][j - 1] > table[i - 1][j] {
                    j -= 1;
                } else {
                    i -= 1;
                }
            }
        }
        for (token, _) in line.iter().zip(is_hit).filter(|(_, hit)| *hit) {
            if let Some(at) = unused.iter().position(|other| other == token) {
                unused.swap_remove(at);
                hits += 1;
            }
        }
    }
    hits
}

fn counts(metric: &str, output: &str, gold: &str) -> [u64; 3] {
    let metric = Metric::named(metric).unwrap();
    let (output, gold) = (CleanText::marked(output), CleanText::marked(gold));
    let gold = Gold { text: (&gold).into(), ..Gold::default() };
    let counts = metric.counts_of(&metric.measure(&gold, &(&output).into()).unwrap());
    ["common", "output_tokens", "gold_tokens"].map(|key| counts[key])
}

const PROSE: &str =
    "([a-cA-C1]{1,3}|a{14,17}[bc]?|[ ,.'\n=\u{0}]|[éΣς猫กﬁİ™’\u{301}\u{338}\u{a0}]){0,90}";

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 96,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn lcs_length_is_that_of_the_quadratic_table((a, b) in texts(1300)) {
        let expected = table(&a, &b)[a.len()][b.len()];
        prop_assert_eq!((lcs::length(&a, &b), lcs::length(&b, &a)), (expected, expected));
    }

    #[test]
    fn lcs_length_is_exact_however_far_a_long_text_is_shifted(seed: u64) {
        let mut random = fastrand::Rng::with_seed(seed);
        let b = Vec::from_iter((0..random.usize(1500..2200)).map(|_| random.u32(..300)));
        let mut a = b.clone();
        let shift = random.usize(..a.len());
        a.rotate_left(shift >> random.u32(..4));
        a.retain(|_| random.u8(..40) > 0);
        let expected = table(&a, &b)[a.len()][b.len()];
        prop_assert_eq!((lcs::length(&a, &b), lcs::length(&b, &a)), (expected, expected));
    }

    #[test]
    fn a_trace_sees_the_quadratic_table_on_any_path((a, b) in texts(1300), seed: u64) {
        let table = table(&a, &b);
        let mut random = fastrand::Rng::with_seed(seed);
        let mut tracer = Tracer::new(&[&a, &b]);
        // The later traces run on buffers that the earlier ones used.
        for columns in [b.len(), b.len() / 2, b.len()] {
            let (mut i, mut j) = (a.len(), columns);
            tracer.trace(&a, &b[..columns], |cell| {
                assert_eq!((cell.row + 1, cell.column + 1), (i, j));
                assert_eq!(cell.row_is_spare, table[i - 1][j] == table[i][j]);
                assert_eq!(cell.column_is_spare, table[i][j - 1] == table[i][j]);
                assert_eq!(cell.both_are_spare, table[i - 1][j - 1] == table[i][j]);
                let step = random.choice([Step::Both, Step::Row, Step::Column]).unwrap();
                i -= usize::from(step != Step::Column);
                j -= usize::from(step != Step::Row);
                step
            });
            prop_assert!(i == 0 || j == 0);
        }
    }

    #[test]
    fn difflib_matches_are_those_of_an_exhaustive_search((a, b) in texts(500)) {
        let expected = plain_difflib(&a, &b, [0, 0], [a.len(), b.len()]);
        prop_assert_eq!(difflib::matches(&a, &b), expected);
    }

    #[test]
    fn rouge_hits_are_those_of_every_pair_of_lines(
        [output, gold] in prop::array::uniform2(
            prop::collection::vec(prop::collection::vec(0..12u8, 0..14), 0..8)
        )
    ) {
        let write = |lines: &[Vec<u8>]| {
            let line = |line: &Vec<u8>| Vec::from_iter(line.iter().map(u8::to_string)).join(" ");
            Vec::from_iter(lines.iter().map(line)).join("\n")
        };
        let [hits, ..] = counts("rouge-lsum", &write(&output), &write(&gold));
        prop_assert_eq!(hits, plain_rouge_hits(&output, &gold));
    }

    #[test]
    fn words_are_those_of_the_whole_text_normalised(output in PROSE, gold in PROSE) {
        use unicode_normalization::UnicodeNormalization;
        let words = |text: &str| {
            let normal = text.nfkc().collect::<String>().to_lowercase();
            Vec::from_iter(tokens::spans(&normal).map(|span| normal[span].to_owned()))
        };
        let (a, b) = (words(&output), words(&gold));
        let expected = [table(&a, &b)[a.len()][b.len()], a.len(), b.len()];
        prop_assert_eq!(counts("words", &output, &gold), expected.map(|count| count as u64));
    }
}
