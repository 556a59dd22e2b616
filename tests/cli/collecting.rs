//! `collect`, through the real binary, against servers that the tests start on loopback addresses.

mod harness;

mod collecting {
    mod addresses;
    mod archives;
    mod crawling;
    mod fetching;
    mod filters;
    mod keeping;
    mod search;
    mod web;
}
