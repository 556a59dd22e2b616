//! The quirks of `cleaneval.py` that the corpora don't show.

use crate::harness::Scratch;

/// TP, FP and FN, then the same for markers.
fn counts(flags: &str, output: &[u8], gold: &[u8]) -> String {
    let scratch = Scratch::new();
    scratch.write("texts/1.txt", output);
    scratch.write("gold/1.txt", gold);
    let row = scratch.ok(&["cleaneval", flags, "texts", "gold"]).out;
    Vec::from_iter(row.split_whitespace().skip(7)).join(" ")
}

#[test]
fn tokens_are_cut_as_in_the_original() {
    assert_eq!(counts("-n", b"", b""), "1 0 0 0 0 0", "an empty file is one empty token");
    assert_eq!(counts("-n", b"a b", b"a b\n"), "2 0 1 0 0 0", "so is a last line end");
    assert_eq!(counts("-n", b"a\n", b"a\n\n  URLs are long\n"), "2 0 0 0 0 0");
    assert_eq!(counts("-n", b"a", b"a URL"), "1 0 1 0 0 0");
    assert_eq!(counts("-n", b" a", b"\xef\xbb\xbfURL: x\na"), "1 1 2 0 0 0");
    assert_eq!(counts("-n", b"<P>a<h>b", b"<p>a<h>b"), "4 1 1 1 1 1");
    assert_eq!(counts("-nu", b"<P>a<h>b", b"<p>a<l>b"), "5 0 0 2 0 0");
    assert_eq!(counts("-n", b"caf\xe9 \xe9 x", b"caf\xc3\xa9 x"), "1 2 1 0 0 0");
    assert_eq!(counts("-na", b"caf\xe9 \xe9 x", b"caf\xc3\xa9 x"), "2 0 0 0 0 0");
}

#[test]
fn a_skipped_file_counts_in_the_summary() {
    let scratch = Scratch::new();
    for name in ["texts/a.b.txt", "gold/a.b.txt", "texts/stray.txt"] {
        scratch.write(name, "<p>one two\n");
    }
    let ran = scratch.ok(&["cleaneval", "-tsu", "texts", "gold", "new/align"]);
    assert!(
        ran.out.ends_with(
            "\ntotal\t100.00\t100.00\t100.00\t100.00\t100.00\t100.00\t5\t0\t0\t1\t0\t0\n"
        )
    );
    assert!(ran.err.starts_with(
        "Warning: 1 files not found in gold standard (skipped)\n\
         Evaluation report for on 1 out of 2 files:\n\
         Word-level accuracy (macro-averaged):\n  F-score:    50.00% +/- 70.71%\n"
    ));
    assert!(
        ran.err.contains(
            "Segmentation accuracy (unlabelled, micro-averaged):\n  F-score:   100.00%\n"
        )
    );
    assert_eq!(scratch.read("new/align/a.b.align"), format!("{}\n <p> one two \n", "=".repeat(40)));
}

#[test]
fn one_file_works_and_no_shared_file_is_an_error() {
    let scratch = Scratch::new();
    for name in ["texts/1.txt", "gold/1.txt", "other/2.txt"] {
        scratch.write(name, "one");
    }
    assert!(scratch.ok(&["cleaneval", "-s", "texts", "gold"]).err.contains("100.00% +/- 0.00%"));
    scratch.fails(
        1,
        &["cleaneval", "-t", "other", "gold"],
        "no file in other has a file of the same name",
    );
    scratch.fails(1, &["cleaneval", "texts", "missing"], "missing: ");
    scratch.fails(2, &["cleaneval", "texts"], "Usage");
    scratch.fails(2, &["cleaneval", "-x", "texts", "gold"], "Usage");
}
