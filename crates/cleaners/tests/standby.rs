//! A standby worker, as drafts use it. A worker is the running program, so this has its own `main`.

use std::time::Duration;

use goldsieve_cleaners::{Builtin, Cause, Request, Standby, serve_if_worker};

fn main() {
    serve_if_worker();
    let mut standby = Standby::default();
    let mut clean = |cleaner: &str, html: &str, seconds: u64| {
        let request = Request { id: "a".into(), url: None, language: None, html: html.into() };
        let cleaner = Builtin::named(cleaner).unwrap();
        let text = standby.clean(cleaner, &request, Duration::from_secs(seconds));
        text.map(|text| text.text).map_err(|failure| failure.cause)
    };
    assert_eq!(clean("keep-all", "<h1>One", 60).unwrap(), "<h>One\n");
    assert_eq!(clean("keep-all", "<li>Two", 60).unwrap(), "<l>Two\n");
    assert_eq!(
        clean("justext", "<li>Two", 60).unwrap(),
        "",
        "another cleaner needs another worker"
    );

    assert!(matches!(clean("keep-all", "<p>Late", 0), Err(Cause::TimeOut(_))));
    let text = clean("keep-all", "<p>Next", 60).unwrap();
    assert_eq!(text, "<p>Next\n", "a late reply must not pass for the next page's");
}
