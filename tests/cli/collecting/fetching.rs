//! Manners, and hosts that have none.

use std::io::{Read, Write};
use std::time::Duration;

use crate::collecting::web::{Host, PROJECT, Reply, finish, gzip};
use crate::harness::Scratch;

fn gaps(host: &Host) -> Vec<Duration> {
    host.requests().windows(2).map(|pair| pair[1].time - pair[0].time).collect()
}

#[test]
fn robots_txt_governs_pages_redirect_targets_and_resources() {
    let host = Host::raw(2, |request| match request.path() {
        "/robots.txt" => Reply::redirect("/rules"),
        "/rules" => Reply::of(
            "text/plain",
            "\u{feff}User-agent: goldsieve\nDisallow: /no\nAllow: /no/yes$\n\nUser-agent: *\nDisallow: /\n",
        ),
        "/hop" => Reply::redirect("/no/target"),
        "/" => Reply::html("<link rel=stylesheet href=/no/a.css><p>Home"),
        _ => Reply::page(request, &[]),
    });
    let scratch = Scratch::new();
    scratch.collect_paths(0, &host, "/ /no/page /no/yes /hop", "--contact ann@uni.example");
    assert_eq!(scratch.paths(), ["/", "/no/yes"]);
    let log = scratch.log();
    log.says("/no/page", "forbidden", "robots.txt forbids it");
    log.says("/hop", "forbidden", "/no/target: robots.txt forbids it");
    log.says("/", "kept", "a.css (robots.txt forbids it)");
    assert_eq!(
        Vec::from_iter(host.targets().into_iter().filter(|one| one.starts_with("/no"))),
        ["/no/yes"]
    );
    let requests = host.requests();
    assert_eq!(requests.iter().filter(|request| request.path() == "/robots.txt").count(), 1);
    let agent = requests[0].header("user-agent").unwrap();
    assert!(agent.starts_with("Goldsieve/") && agent.contains("ann@uni.example"), "{agent}");
}

#[test]
fn a_missing_robots_txt_allows_all_and_a_broken_one_forbids_all() {
    for (status, code) in [(403, 0), (500, 1), (429, 1)] {
        let host = Host::raw(2, move |request| match request.path() {
            "/robots.txt" => Reply::status(status),
            _ => Reply::page(request, &[]),
        });
        let scratch = Scratch::new();
        let ran = scratch.collect_paths(code, &host, "/a", "--retries 0");
        assert_eq!(host.targets().len(), 1 - code as usize);
        assert_eq!(ran.err.contains("robots.txt can't be read, which forbids all"), code == 1);
    }
}

#[test]
fn a_host_is_given_the_delay_or_its_crawl_delay() {
    let plain = Host::start(2, |request| match request.path() {
        "/a" => Reply::html("<img src=/i.png>Text"),
        _ => Reply::page(request, &[]),
    });
    let slow = Host::raw(3, |request| match request.path() {
        "/robots.txt" => Reply::of("text/plain", "User-agent: *\nCrawl-delay: 0.3"),
        _ => Reply::page(request, &[]),
    });
    let urls = [&plain, &slow].map(|host| format!("--url {0}/a --url {0}/b", host.base)).join(" ");
    Scratch::new().collect(0, &format!("{urls} --delay 0.1"));
    for (host, count, least) in [(&plain, 3, 100), (&slow, 2, 300)] {
        let gaps = gaps(host);
        assert!(gaps.len() == count && gaps.iter().all(|gap| gap.as_millis() >= least), "{gaps:?}");
    }
}

#[test]
fn a_busy_host_is_asked_again_later_and_not_for_ever() {
    let host = Host::start(2, |request| match (request.path(), request.repeats) {
        ("/limited", 0) => Reply::status(429).with("Retry-After", "1"),
        ("/down", _) => Reply::status(503),
        ("/closed", _) => Reply::status(503).with("Retry-After", "Fri, 01 Jan 2100 00:00:00 GMT"),
        _ => Reply::page(request, &[]),
    });
    let scratch = Scratch::new();
    scratch.collect_paths(0, &host, "/limited /down /closed /after", "--retries 2 --concurrency 1");
    assert_eq!(host.targets(), ["/limited", "/limited", "/down", "/down", "/down", "/closed"]);
    let gaps = gaps(&host);
    assert!(
        gaps[1].as_millis() >= 1000 && gaps[3].as_millis() >= 100 && gaps[4].as_millis() >= 200,
        "{gaps:?}"
    );
    let log = scratch.log();
    log.says("/limited", "kept", "");
    log.says("/down", "failed", "503");
    log.says("/after", "failed", "the host asks for a wait of");
}

#[test]
fn redirects_are_resolved_and_bounded() {
    let target = Host::plain(3);
    let article = target.url("/article?utm_medium=post");
    let short = Host::start(2, move |request| match request.path() {
        "/s1" | "/s2" => Reply::redirect(&article),
        "/ping" => Reply::redirect("/pong"),
        "/pong" => Reply::redirect("/ping"),
        "/far" => Reply::redirect(&format!("/far?n={}x", request.value("n"))),
        "/members" => Reply::redirect("/login?next=members"),
        "/local" => Reply::redirect("file:///notes.txt"),
        "/stub" => Reply::html("<meta http-equiv=refresh content=\"0; URL='/folder'\">Moved"),
        "/folder" => Reply::redirect("/folder/"),
        _ => Reply::page(request, &[]),
    });
    let scratch = Scratch::new();
    let paths = "/s1 /s2 /ping /far /members /local /stub";
    scratch.collect_paths(
        0,
        &short,
        paths,
        "--allow-private 127.0.0.3 --redirects 4 --concurrency 1",
    );
    assert_eq!(scratch.paths(), ["/article", "/folder/"]);
    assert_eq!(target.targets().len(), 1);
    let log = scratch.log();
    assert_eq!(log.says("/s1", "kept", "")["final_url"], target.url("/article"));
    log.says("/s2", "duplicate", "fetched already");
    log.says("/ping", "failed", "its redirects loop");
    log.says("/far", "failed", "more than 4 times");
    log.says("/members", "skipped", "a login page");
    log.says("/local", "failed", "not to the web");
}

#[test]
fn nothing_leads_to_a_loopback_host_that_the_user_did_not_name() {
    let (other, other_port) = (Host::plain(3), Host::plain(1));
    let by_name = other_port.base.replace("127.0.0.1", "localhost");
    let (secret, beside) = (other.url("/secret"), other_port.url("/beside"));
    let named = Host::start(1, move |request| match request.path() {
        "/by-number" => Reply::redirect(&secret),
        "/by-name" => Reply::redirect(&by_name),
        _ => Reply::html(format!(
            "<a href=/by-number>1</a> <a href=/by-name>2</a> <a href={beside}>3</a><img src={secret}.png>"
        )),
    });
    let scratch = Scratch::new();
    scratch.write("posts.txt", format!("Look at {} today", other.url("/posted")));
    scratch.collect(0, &format!("--crawl {} --urls posts.txt", named.base));
    assert!(other.requests().is_empty() && other_port.requests().is_empty());
    let log = scratch.log();
    for end in ["/by-number", "/by-name", "/beside", "/posted"] {
        log.says(end, "forbidden", "a private address that you didn't name");
    }
    scratch.collect(0, &format!("--url {}/by-number --url {}/given", named.base, other.base));
    assert_eq!(scratch.paths(), ["/", "/given", "/secret"]);
}

#[test]
fn slow_endless_and_oversized_responses_cost_one_page_each() {
    let answer = |request: &crate::collecting::web::Request| match request.path() {
        "/silent" => Reply::streamed(|stream| stream.read(&mut [0]).map(drop)),
        "/drip" => Reply::streamed(|stream| {
            loop {
                stream.write_all(b"a")?;
                std::thread::sleep(Duration::from_millis(50));
            }
        }),
        "/endless" => Reply::streamed(|stream| {
            loop {
                stream.write_all(&[b'a'; 8192])?;
            }
        }),
        "/declared" => Reply::html("").with("Content-Length", "99999999999"),
        "/bomb" => Reply::html(gzip(vec![b' '; 2_000_000])).with("Content-Encoding", "gzip"),
        "/cut" => Reply::html("<p>The start").with("Content-Length", "500"),
        "/deep" => Reply::html("<b>".repeat(20_000)),
        "/challenge" => Reply::html("<p>Prove that you are human").coded(202),
        "/fine" if request.repeats == 0 => Reply::status(0),
        _ => Reply::page(request, &[]),
    };
    let hosts = [2, 3, 4].map(|number| Host::start(number, answer));
    let scratch = Scratch::new();
    let slow = format!(
        "--url {}/silent --url {}/drip --timeout 3 --max-bytes 100000",
        hosts[1].base, hosts[2].base
    );
    scratch.collect_paths(
        0,
        &hosts[0],
        "/endless /declared /bomb /cut /deep /challenge /fine",
        &slow,
    );
    assert_eq!(scratch.paths(), ["/fine"]);
    let log = scratch.log();
    for end in ["/silent", "/drip"] {
        log.says(end, "failed", "timed out after 3 s");
    }
    for end in ["/endless", "/declared", "/bomb"] {
        log.says(end, "filtered", "larger than the limit of 100000 bytes");
    }
    log.says("/challenge", "failed", "202");
    log.says("/cut", "failed", "broke off");
    log.says("/deep", "failed", "nest deeper");
}

#[test]
fn wrong_types_and_encodings_are_seen_through() {
    let host = Host::start(2, |request| match request.path() {
        "/pdf" => Reply::of("application/pdf", "%PDF-1.4"),
        "/pdf-as-html" => Reply::html("%PDF-1.4\n1 0 obj"),
        "/text" => Reply::of("text/plain", "Only words"),
        "/empty" => Reply::html("<script>write()</script>"),
        "/html-as-text" => Reply::of("text/plain", "<html><p>café 1"),
        "/latin" => {
            Reply::of("text/html; charset=iso-8859-1", b"<meta charset=koi8-r><p>caf\xe9 2")
        }
        "/says-latin" => Reply::of("text/html; charset=iso-8859-1", "<p>café 3"),
        "/gzip" => Reply::html(gzip("<p>café 4")).with("Content-Encoding", "gzip"),
        "/says-gzip" => Reply::html("<p>café 5").with("Content-Encoding", "gzip"),
        _ => {
            Reply::html("5\r\n<p>ca\r\n5\r\nfé 6\r\n0\r\n\r\n").with("Transfer-Encoding", "chunked")
        }
    });
    let scratch = Scratch::new();
    let paths =
        "/pdf /pdf-as-html /text /empty /html-as-text /latin /says-latin /gzip /says-gzip /chunked";
    scratch.collect_paths(0, &host, paths, "--concurrency 1");
    for id in 1..=6 {
        assert_eq!(
            scratch.ok(&["show", PROJECT, &id.to_string(), "--source"]).out.trim(),
            format!("café {id}")
        );
    }
    let log = scratch.log();
    log.says("/pdf", "skipped", "it is application/pdf");
    log.says("/pdf-as-html", "skipped", "a PDF file");
    log.says("/text", "skipped", "plain text");
    log.says("/empty", "filtered", "no text");
}

#[test]
fn the_proxy_variables_are_honoured() {
    let (proxy, host) = (Host::plain(2), Host::plain(3));
    let scratch = Scratch::new();
    let mut command = scratch.collect_command(&format!("{PROJECT} --url {}/through", host.base));
    finish(0, command.env("http_proxy", &proxy.base));
    let mut command = scratch.collect_command(&format!("{PROJECT} --url {}/past", host.base));
    finish(0, command.env("HTTP_PROXY", &proxy.base).env("NO_PROXY", "127.0.0.3"));
    assert_eq!(proxy.targets(), [host.url("/robots.txt"), host.url("/through")]);
    assert_eq!(host.targets(), ["/past"]);
}
