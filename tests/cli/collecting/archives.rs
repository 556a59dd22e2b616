//! The Wayback Machine and Common Crawl, against stand-ins that answer as their documentation says.

use goldsieve_project::Project;
use serde_json::json;

use crate::collecting::web::{Host, PROJECT, Reply, gzip};
use crate::harness::Scratch;

/// The captures are of a host of ours, which shows that the live site is never asked.
fn wayback(live: &Host) -> Host {
    let site = live.base.clone();
    Host::start(3, move |request| {
        let header = json!(["urlkey", "timestamp", "original"]);
        let row = |path| json!(["key", "20100102030405", format!("{site}{path}")]);
        if request.path() != "/cdx/search/cdx" {
            let (time, original) =
                request.target.trim_start_matches("/web/").split_once("id_/").unwrap();
            return match (time, original.ends_with(".css")) {
                (_, true) => Reply::of("text/css", "p { color: red }"),
                ("20100102030405", _) => {
                    Reply::redirect(&format!("/web/20110607080910id_/{original}"))
                }
                _ => {
                    Reply::html(format!("<link rel=stylesheet href=/old.css><p>Once at {original}"))
                }
            };
        }
        match (&*request.value("url"), &*request.value("resumeKey"), request.repeats) {
            ("site.example", "", _) => {
                Reply::json(json!([header, row("/a"), [], ["example%2Csite%29%2Fa+20100102%21"]]))
            }
            ("site.example", "example,site)/a 20100102!", 0) => Reply::status(429),
            ("site.example", "example,site)/a 20100102!", _) => {
                Reply::json(json!([header, row("/b")]))
            }
            ("blocked.example", ..) => Reply::status(403),
            (url, ..) if url.ends_with("/dead") => Reply::json(json!([header, row("/dead")])),
            _ => Reply::json(json!([])),
        }
    })
}

#[test]
fn wayback_captures_come_as_original_bytes_with_their_own_dates() {
    let live = Host::plain(2);
    let (archive, scratch) = (wayback(&live), Scratch::new());
    let base = format!("--wayback-url {}", archive.base);
    scratch.collect(0, &format!("--wayback site.example --since 2009-06 --until 2012 {base}"));
    assert!(live.requests().is_empty());
    assert_eq!(scratch.paths(), ["/a", "/b"]);
    let first = &archive.requests()[0];
    assert_eq!(
        ["matchType", "from", "to", "collapse"].map(|name| first.value(name)),
        ["domain", "200906", "2012", "urlkey"]
    );
    assert_eq!(first.values("filter"), ["statuscode:200", "mimetype:text/html"]);
    let fields = &scratch.pages()[0]["fields"];
    assert!(
        fields["fetched"] == "2011-06-07T08:09:10Z" && fields["archive"] == "wayback",
        "{fields}"
    );
    let project = Project::open(&scratch.path(PROJECT)).unwrap();
    assert!(
        project
            .has_resource(project.page_key(&"1".into()).unwrap(), &live.url("/old.css"))
            .unwrap()
    );

    assert!(
        scratch.collect(1, &format!("--wayback empty.example {base}")).err.contains("0 addresses")
    );
    assert!(scratch.collect(1, &format!("--wayback blocked.example {base}")).err.contains("403"));
}

#[test]
fn wayback_stands_in_for_a_dead_link_only_on_request() {
    let live = Host::raw(2, |request| match request.path() {
        "/robots.txt" => Reply::of("text/plain", "User-agent: *\nDisallow: /private"),
        _ => Reply::status(404),
    });
    let (archive, scratch) = (wayback(&live), Scratch::new());
    let (paths, base) = ("/dead /lost /private/dead", format!("--wayback-url {}", archive.base));
    scratch.collect_paths(1, &live, paths, &base);
    assert!(archive.requests().is_empty());
    scratch.collect_paths(0, &live, paths, &format!("{base} --wayback-fallback"));
    assert_eq!(scratch.paths(), ["/dead"]);
    let log = scratch.log();
    log.says("/dead", "kept", "from the Wayback Machine, as the server answered 404");
    log.says("/lost", "failed", "404 Not Found; at the Wayback Machine: there is no capture");
    log.says("/private/dead", "forbidden", "robots.txt");
}

#[test]
fn common_crawl_records_are_fetched_by_byte_range() {
    let live = Host::plain(2);
    let (mut file, mut lines) = (Vec::new(), Vec::new());
    for (path, extra) in [("/a", ""), ("/b", ""), ("/cut", "WARC-Truncated: length\r\n")] {
        let block = format!(
            "HTTP/1.1 200 OK\r\nContent-Type: text/html\r\nX-Crawler-Content-Encoding: gzip\r\n\r\n<p>Crawled {path}"
        );
        let record = gzip(format!(
            "WARC/1.0\r\nWARC-Type: response\r\n{extra}Content-Length: {}\r\n\r\n{block}\r\n\r\n",
            block.len()
        ));
        let (offset, length) = (file.len().to_string(), record.len().to_string());
        let capture = json!({"url": live.url(path), "timestamp": "20240801120000", "filename": "crawl-data/x.warc.gz", "offset": offset, "length": length});
        lines.push(format!("{capture}\n"));
        file.extend(record);
    }
    let data = Host::start(4, move |request| {
        let (first, last) =
            request.header("range").unwrap().trim_start_matches("bytes=").split_once('-').unwrap();
        Reply::of("application/octet-stream", &file[first.parse().unwrap()..=last.parse().unwrap()])
            .coded(206)
    });
    let index = Host::start(3, move |request| {
        match (request.path(), &*request.value("page"), request.repeats) {
            ("/collinfo.json", ..) => {
                Reply::json(json!([{"id": "CC-MAIN-2024-33"}, {"id": "CC-MAIN-2024-30"}]))
            }
            ("/CC-MAIN-2024-30-index", ..) | (_, "1", _) => {
                Reply::json(json!({"message": "No Captures found"})).coded(404)
            }
            (_, "", _) => Reply::json(json!({"pages": 3, "pageSize": 5, "blocks": 11})),
            (_, "0", 0) => Reply::status(503),
            (_, "0", _) => Reply::of("text/x-ndjson", lines[..2].concat()),
            (_, "2", _) => Reply::of("text/x-ndjson", lines[2].clone()),
            _ => Reply::status(400),
        }
    });
    let scratch = Scratch::new();
    let words = format!(
        "--common-crawl site.example --common-crawl-url {} --common-crawl-data-url {}",
        index.base, data.base
    );
    scratch.collect(0, &words);
    assert!(live.requests().is_empty());
    assert_eq!(scratch.paths(), ["/a", "/b"]);
    let fields = &scratch.pages()[0]["fields"];
    assert!(
        fields["fetched"] == "2024-08-01T12:00:00Z" && fields["archive"] == "CC-MAIN-2024-33",
        "{fields}"
    );
    scratch.log().says("/cut", "failed", "only the start");

    assert!(
        scratch
            .collect(1, &format!("{words} --crawl-id CC-MAIN-2024-30"))
            .err
            .contains("0 addresses")
    );
    assert!(
        scratch
            .collect(1, &format!("{words} --crawl-id 2024"))
            .err
            .contains("the newest are CC-MAIN-2024-33")
    );
}
