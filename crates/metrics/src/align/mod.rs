//! Alignments of two token sequences.

pub mod difflib;
pub mod lcs;
pub mod multiset;
