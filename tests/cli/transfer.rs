//! `import`, `export` and `fields`, through the real binary.

mod harness;

mod transfer {
    mod corpora;
    mod datasets;
    mod export;
    mod fields;
    mod import;
    mod round_trip;
    mod sample;
}
