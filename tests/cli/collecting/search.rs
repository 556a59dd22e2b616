//! SearXNG and Brave, against stand-ins that answer as their documentation says.

use std::collections::HashSet;

use serde_json::{Value, json};

use crate::collecting::web::{Host, PROJECT, Reply, Request, finish};
use crate::harness::{Ran, Scratch};

const KEY: &str = "BSA-test-0123456789";

/// Results on the stand-in itself, which differ by query and page.
fn hits(request: &Request, page: &str, count: usize) -> Value {
    let url = |rank| request.url.join(&format!("/{}/{page}-{rank}", request.value("q"))).unwrap();
    (0..count).map(|rank| json!({"url": url(rank).as_str(), "title": "A page"})).collect()
}

fn service(path: &'static str, answer: impl Fn(&Request) -> Reply + Send + Sync + 'static) -> Host {
    Host::start(
        2,
        move |request| {
            if request.path() == path { answer(request) } else { Reply::page(request, &[]) }
        },
    )
}

fn calls(host: &Host) -> Vec<Request> {
    host.requests().into_iter().filter(|request| request.path().ends_with("/search")).collect()
}

#[track_caller]
fn with_brave(scratch: &Scratch, code: i32, host: &Host, words: &str) -> Ran {
    let mut command =
        scratch.collect_command(&format!("{PROJECT} --brave-url {} {words}", host.base));
    finish(code, command.env("BRAVE_API_KEY", KEY))
}

#[test]
fn tuples_follow_the_seed_keep_phrases_and_are_new_in_each_round() {
    let scratch = Scratch::new();
    scratch.write("seeds.txt", "grape, cellar\n\"red  wine\"\nvintage -oak Grape");
    let draw = |words: &str| {
        Vec::from_iter(
            scratch
                .collect(0, &format!("--seeds seeds.txt --dry-run {words}"))
                .out
                .lines()
                .map(String::from),
        )
    };
    let all = draw("--tuples 99");
    assert_eq!(all.len(), 10);
    assert!(all.contains(&"# query: \"-oak\" \"red wine\" grape".to_owned()), "{all:?}");
    assert_eq!(draw("--tuples 4 --seed 1"), draw("--tuples 4 --seed 1"));
    assert_ne!(draw("--tuples 4 --seed 1"), draw("--tuples 4 --seed 2"));

    let host = service("/search", |request| Reply::json(json!({"results": hits(request, "", 1)})));
    let words = format!("--seeds seeds.txt --searxng {} --tuples 5 --results 1", host.base);
    scratch.collect(0, &words);
    scratch.collect(0, &words);
    assert_eq!(
        HashSet::<String>::from_iter(calls(&host).iter().map(|call| call.value("q"))).len(),
        10
    );
    assert!(scratch.collect(2, &words).err.contains("add some seeds"));
}

#[test]
fn searxng_is_paged_until_it_has_given_enough_or_nothing_new() {
    let host = service("/search", |request| {
        let results = match (&*request.value("q"), request.value("pageno")) {
            ("none", _) => json!([]),
            ("stuck", _) => hits(request, "", 2),
            ("many", _) if request.repeats == 0 && request.value("pageno") == "2" => {
                return Reply::status(429);
            }
            (_, page) => hits(request, &page, 3),
        };
        Reply::json(json!({"results": results, "unresponsive_engines": []}))
    });
    let scratch = Scratch::new();
    scratch.write("queries.txt", "many\nnone\nstuck\n");
    scratch.collect(0, &format!("--queries queries.txt --searxng {}/search --results 4 --search-language pt --region br", host.base));
    assert_eq!(
        scratch.paths(),
        ["/many/1-0", "/many/1-1", "/many/1-2", "/many/2-0", "/stuck/-0", "/stuck/-1"]
    );
    let asked =
        Vec::from_iter(calls(&host).iter().map(|call| call.value("q") + &call.value("pageno")));
    assert_eq!(asked, ["many1", "many2", "many2", "none1", "stuck1", "stuck2"]);
    assert!(
        calls(&host)
            .iter()
            .all(|call| call.value("format") == "json" && call.value("language") == "pt-BR")
    );
    for page in scratch.pages() {
        let fields = &page["fields"];
        assert!(
            page["url"].as_str().unwrap().contains(fields["query"].as_str().unwrap())
                && fields["region"] == "BR"
        );
    }
    scratch.log().says("none", "listed", "0 addresses");
}

#[test]
fn a_dry_run_shows_results_within_the_domain_and_fetches_none() {
    let results = json!([{"url": "https://a.example/1"}, {"url": "https://notexample/2"}, {"title": "No address"}]);
    let host = service("/search", move |_| Reply::json(json!({"results": results})));
    let scratch = Scratch::new();
    scratch.write("queries.txt", "\"of the\" a&b");
    let out = scratch
        .collect(
            0,
            &format!("--queries queries.txt --searxng {} --within .example --dry-run", host.base),
        )
        .out;
    assert_eq!(calls(&host)[0].value("q"), "\"of the\" a&b site:example");
    assert!(
        out.contains(
            "\nhttps://a.example/1\n# skipped https://notexample/2: it is outside the domains"
        ),
        "{out}"
    );
}

#[test]
fn searxng_failures_say_what_to_do() {
    let cases: [(fn() -> _, _); 4] = [
        (|| Reply::status(403), "add `json` to `search.formats`"),
        (|| Reply::status(500), "500"),
        (|| Reply::html("<html>Are you a robot?"), "not the JSON"),
        (
            || Reply::json(json!({"results": [], "unresponsive_engines": [["google", "CAPTCHA"]]})),
            "google: CAPTCHA",
        ),
    ];
    for (reply, message) in cases {
        let (host, scratch) = (service("/search", move |_| reply()), Scratch::new());
        scratch.write("queries.txt", "one");
        let err = scratch.collect(1, &format!("--queries queries.txt --searxng {}", host.base)).err;
        assert!(err.contains(message), "{err}");
    }
}

#[test]
fn brave_is_paged_by_offset_and_waits_out_its_rate_limit() {
    let host = service("/res/v1/web/search", |request| {
        let (offset, count) = (request.value("offset"), request.value("count").parse().unwrap());
        let reply = match (&*request.value("q"), request.repeats) {
            ("none", 0) => Reply::status(429).with("X-RateLimit-Remaining", "0, 0"),
            ("none", _) => Reply::json(json!({"type": "search", "query": {"original": "none"}})),
            ("short", _) => Reply::json(
                json!({"query": {"more_results_available": false}, "web": {"results": hits(request, "", 2)}}),
            ),
            _ => Reply::json(
                json!({"query": {"more_results_available": true}, "web": {"results": hits(request, &offset, count)}}),
            ),
        };
        reply.with("X-RateLimit-Limit", "1, 0").with("X-RateLimit-Reset", "1, 1419704")
    });
    let scratch = Scratch::new();
    scratch.write("queries.txt", "none\nshort\nmany");
    let out = with_brave(
        &scratch,
        0,
        &host,
        "--queries queries.txt --results 500 --language pt --region pt --dry-run",
    )
    .out;
    assert_eq!(out.lines().filter(|line| line.starts_with("http")).count(), 2 + 200);
    let calls = calls(&host);
    assert_eq!(String::from_iter(calls.iter().map(|call| call.value("offset"))), "0000123456789");
    assert!((calls[1].time - calls[0].time).as_secs() >= 1);
    for call in calls {
        assert_eq!(
            ["count", "country", "search_lang"].map(|name| call.value(name)),
            ["20", "PT", "pt-pt"]
        );
        assert_eq!(call.header("x-subscription-token"), Some(KEY));
    }
}

#[test]
fn a_spent_quota_keeps_what_was_found_and_resumes_with_the_rest() {
    let pages = Host::plain(3);
    let base = pages.base.clone();
    let host = service("/res/v1/web/search", move |request| {
        match (&*request.value("q"), request.repeats) {
            ("two", 0) => Reply::status(429)
                .with("X-RateLimit-Limit", "1, 2000")
                .with("X-RateLimit-Remaining", "1, 0")
                .with("X-RateLimit-Reset", "1, 1419704"),
            (query, _) => {
                Reply::json(json!({"web": {"results": [{"url": format!("{base}/{query}")}]}}))
            }
        }
    });
    let scratch = Scratch::new();
    scratch.write("queries.txt", "one\ntwo\nthree");
    let err = with_brave(
        &scratch,
        1,
        &host,
        "--queries queries.txt --results 1 --allow-private 127.0.0.3",
    )
    .err;
    assert!(err.contains("429") && err.contains("a wait of 1419704 s"), "{err}");
    assert_eq!(scratch.paths(), ["/one"]);
    with_brave(&scratch, 0, &host, "--resume");
    assert_eq!(scratch.paths(), ["/one", "/three", "/two"]);
    assert_eq!(
        Vec::from_iter(calls(&host).iter().map(|call| call.value("q"))),
        ["one", "two", "two", "three"]
    );
}

#[test]
fn the_key_appears_in_no_project_log_or_message_and_goes_to_no_other_host() {
    let other = Host::start(3, |_| Reply::json(json!({})));
    let moved = other.url("/moved");
    let host = service("/res/v1/web/search", move |request| match &*request.value("q") {
        "good" => Reply::json(json!({"web": {"results": hits(request, "", 1)}})),
        "moved" => Reply::redirect(&moved),
        "long" => Reply::json(
            json!({"error": {"code": "VALIDATION", "detail": format!("too long for {KEY}")}}),
        )
        .coded(422),
        _ => Reply::json(json!({"error": {"code": "SUBSCRIPTION_TOKEN_INVALID", "detail": KEY}}))
            .coded(422),
    });
    let scratch = Scratch::new();
    scratch.write("queries.txt", "good\nmoved\nlong\nrevoked\nnever");
    let ran = with_brave(
        &scratch,
        1,
        &host,
        "--queries queries.txt --results 1 --allow-private 127.0.0.3 --warc out.warc --json",
    );
    let log = scratch.log();
    log.says("long", "failed", "Brave refused the query: too long for …");
    log.says("revoked", "failed", "Brave refused the API key");
    assert_eq!((scratch.pages().len(), calls(&host).len(), other.requests().len()), (1, 4, 1));

    let files = std::fs::read_dir(scratch.path(""))
        .unwrap()
        .map(|file| std::fs::read(file.unwrap().path()).unwrap());
    let requests = host
        .requests()
        .into_iter()
        .filter(|one| !one.path().ends_with("/search"))
        .chain(other.requests());
    let texts = files
        .map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
        .chain(requests.map(|one| one.head));
    assert!(texts.chain([ran.out, ran.err]).all(|text| !text.contains(KEY)));
}
