//! `collect`, through the real binary, against servers that the tests start on loopback addresses.

mod harness;

mod collecting {
    mod addresses;
    mod archives;
    mod crawling;
    mod fetching;
    mod filters;
    // Elsewhere the system's own store of certificates can't be replaced.
    #[cfg(target_os = "linux")]
    mod https;
    mod keeping;
    mod search;
    mod web;
}
