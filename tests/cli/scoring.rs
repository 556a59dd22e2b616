//! `score`, `diff`, `compare`, `cleaneval` and `split`, through the real binary.

mod harness;

mod scoring {
    mod cleaneval;
    mod compare;
    mod conformance;
    mod project;
    mod statistics;

    /// The metrics that need nothing but two texts.
    const TEXT_METRICS: [&str; 7] = [
        "words",
        "cleaneval-2007",
        "cleaneval-2008",
        "shingles",
        "bag",
        "levenshtein",
        "rouge-lsum",
    ];

    /// Asserts that a JSON number is right to six places.
    #[track_caller]
    fn assert_near(actual: &serde_json::Value, expected: f64) {
        let is_near = actual.as_f64().is_some_and(|actual| (actual - expected).abs() <= 1e-6);
        assert!(is_near, "{actual} should be {expected}");
    }
}
