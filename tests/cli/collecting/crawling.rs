//! Sites, crawls, lists, feeds and sitemaps.

use crate::collecting::web::{Host, PROJECT, Reply, gzip};
use crate::harness::Scratch;

fn urlset(urls: &[String]) -> String {
    let entries = urls.iter().map(|url| format!("<url><image:image><image:loc>{url}-image</image:loc></image:image><loc>\n{url}</loc></url>"));
    format!(
        "\u{feff}<?xml version=\"1.0\"?>\n<urlset xmlns=\"http://www.sitemaps.org/schemas/sitemap/0.9\">{}</urlset>",
        String::from_iter(entries)
    )
}

/// Each page links to two more, without end.
fn tree(number: u8) -> Host {
    Host::start(number, |request| {
        let path = request.path();
        Reply::page(request, &[&format!("{path}a"), &format!("{path}b")])
    })
}

#[test]
fn a_site_is_taken_by_its_links_sitemaps_and_feeds_and_not_its_traps() {
    let elsewhere = Host::plain(3);
    let away = elsewhere.url("/away");
    let site = Host::raw(2, move |request| {
        match request.path() {
        "/robots.txt" => Reply::of("text/plain", format!("Sitemap: {}", request.url.join("/map").unwrap())),
        "/map" => Reply::of("text/xml", urlset(&[request.url.join("/news/unlinked").unwrap().into()])),
        "/rss" => Reply::of("text/xml", "<rss version=\"2.0\"><channel><item><link>/news/fresh</link></item></channel></rss>"),
        "/news/" => Reply::html(format!(
            "<link rel=alternate type=application/rss+xml href=/rss><script>'<a href=scripted>'</script>News
             <a href='a?utm_source=x#c'></a><a href=a></a><a href=copy></a><a href=/shop></a><a href={away}></a><a href=mailto:a@b.example></a>
             <a href=login></a><a href=calendar/2031/01></a><a href=big.zip></a><a href=loop/></a><a href=closed></a>"
        )),
        "/news/a" | "/news/copy" => Reply::html(format!("<!-- {} --><base href=/news/deep/>Twice<a href=b></a>", request.path())),
        "/news/closed" => Reply::html("<meta name=robots content=nofollow>Closed<a href=hidden></a>"),
        path if path.contains("loop") => Reply::page(request, &["loop/"]),
        _ => Reply::page(request, &[]),
    }
    });
    let scratch = Scratch::new();
    scratch.collect(
        0,
        &format!("--site {}/news/ --allow-private 127.0.0.3 --concurrency 1", site.base),
    );
    let paths = ["", "a", "closed", "deep/b", "fresh", "loop/", "loop/loop/", "unlinked"];
    assert_eq!(scratch.paths(), paths.map(|path| format!("/news/{path}")));
    assert!(
        elsewhere.requests().is_empty()
            && site.requests().iter().all(|request| request.repeats == 0)
    );
    let log = scratch.log();
    log.says("/copy", "duplicate", "the same text as");
    log.says("/shop", "skipped", "outside the site");
    log.says("/away", "skipped", "outside the site");
    log.says("/login", "skipped", "a login page");
    log.says("/2031/01", "skipped", "a calendar trap");
    log.says("/big.zip", "skipped", "not an HTML page");
    log.says("/loop/loop/loop/", "skipped", "repeats itself");
    let found = scratch.ok(&["collect", PROJECT, "--log", "TRAP calendar"]).out;
    assert_eq!(
        found,
        format!("1\tskipped\t{}/news/calendar/2031/01\ta calendar trap\n", site.base)
    );
}

#[test]
fn opic_takes_the_best_linked_page_first_and_breadth_first_the_nearest() {
    let orders = [
        ("opic", ["/", "/a", "/b", "/hub", "/c", "/a2"]),
        ("breadth-first", ["/", "/a", "/b", "/c", "/a2", "/hub"]),
    ];
    for (order, expected) in orders {
        // The hub's cash is a sixth from /a and a third from /b, which outbids /c's third.
        let host = Host::start(2, |request| match request.path() {
            "/" => Reply::page(request, &["/a", "/b", "/c"]),
            "/a" => Reply::page(request, &["/a2", "/hub"]),
            "/b" => Reply::page(request, &["/hub"]),
            _ => Reply::page(request, &[]),
        });
        Scratch::new()
            .collect(0, &format!("--crawl {} --order {order} --concurrency 1", host.base));
        assert_eq!(host.targets(), expected);
    }
}

#[test]
fn each_cap_ends_an_endless_crawl() {
    for (cap, pages) in
        [("--max-pages 9", 9), ("--depth 2", 14), ("--per-site 4", 8), ("--per-host 3", 6)]
    {
        let (hosts, scratch) = ([tree(2), tree(3)], Scratch::new());
        scratch.collect(0, &format!("--crawl {} --crawl {} {cap}", hosts[0].base, hosts[1].base));
        assert_eq!(scratch.pages().len(), pages, "{cap}");
        if cap != "--per-site 4" {
            assert_eq!(hosts[0].targets().len() + hosts[1].targets().len(), pages, "{cap}");
        }
    }
}

#[test]
fn a_later_round_crawls_on_through_the_pages_that_it_has() {
    let (host, scratch) = (tree(2), Scratch::new());
    for pages in [7, 14] {
        scratch.collect(0, &format!("--site {} --max-pages 7", host.base));
        assert_eq!(scratch.pages().len(), pages);
    }
    let repeated = host
        .requests()
        .into_iter()
        .filter(|request| request.repeats > 0)
        .map(|request| request.target);
    assert_eq!(Vec::from_iter(repeated), ["/robots.txt", "/sitemap.xml", "/"]);
}

#[test]
fn links_are_found_in_lists_tables_json_and_bookmarks() {
    let (a, b) = ("http://127.0.0.2:9/a?x=1,2&y=é", "http://127.0.0.2:9/b_(c)");
    let wide = |text: String| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    let files = [
        (
            "list.txt",
            format!("\u{feff}# http://127.0.0.2:9/no\r\n\r\n {a} \r\n{b} # good\r\n{a}#again")
                .into_bytes(),
        ),
        ("wide.txt", wide(format!("\u{feff}{a}\r\n{}", b.trim_start_matches("http://")))),
        ("posts.txt", format!("Read {a}, and (see {b}).").into_bytes()),
        ("comma.csv", format!("url,title\n\"{a}\",One\n{b},\"Two; too\"\n").into_bytes()),
        ("semicolon.csv", format!("Links\nurl;title\n{a};One\n{b};Two, too\n").into_bytes()),
        (
            "posts.jsonl",
            format!("{{\"text\": \"See\\n{a}\\nnow\"}}\n{{\"urls\": [\"{b}\"]}}")
                .replace('/', "\\/")
                .into_bytes(),
        ),
        (
            "bookmarks.html",
            format!(
                "<DL><DT><A HREF=\"{}\">One</A><DT><A HREF=\"{b}\">Two</A>",
                a.replace('&', "&amp;")
            )
            .into_bytes(),
        ),
    ];
    let scratch = Scratch::new();
    for (name, contents) in files {
        scratch.write(name, contents);
        let out = scratch.collect(0, &format!("--urls {name} --dry-run")).out;
        let urls = Vec::from_iter(out.lines().filter(|line| !line.starts_with('#')));
        assert_eq!(urls, [&a.replace('é', "%C3%A9"), b], "{name}");
    }
    assert!(!scratch.path(PROJECT).exists());
}

#[test]
fn feeds_and_sitemaps_are_read_or_discovered() {
    let host = Host::raw(2, |request| {
        let at = |path| String::from(request.url.join(path).unwrap());
        match request.path() {
            "/robots.txt" => Reply::status(404),
            "/blog" => {
                Reply::html("<html><link rel=alternate type=application/atom+xml href=atom>Blog")
            }
            "/atom" => Reply::of(
                "text/xml",
                "<feed xmlns=\"http://www.w3.org/2005/Atom\"><entry><link rel=\"edit\" href=\"/edit\"/><link href=\"/from-atom\"/></entry></feed>",
            ),
            "/rss" => Reply::html(format!(
                "\n<?xml version=\"1.0\"?><rss version=\"2.0\"><channel><item><comments>{}</comments><guid>{}</guid></item></channel></rss>",
                at("/talk"),
                at("/from-rss")
            )),
            "/json" => Reply::json(
                serde_json::json!({"version": "https://jsonfeed.org/version/1.1", "title": "", "items": [{"id": "1", "url": at("/from-json")}]}),
            ),
            "/sitemap.xml" => {
                let files = ["/one.xml.gz", "/sitemap.xml", "/gone.xml", "/two.txt"]
                    .map(|file| format!("<sitemap><loc><![CDATA[{}]]></loc></sitemap>", at(file)));
                Reply::of("text/xml", format!("<sitemapindex>{}</sitemapindex>", files.concat()))
            }
            "/one.xml.gz" => {
                Reply::of("application/gzip", gzip(urlset(&[at("/from-map?a=1&amp;b=2")])))
            }
            "/two.txt" => Reply::of("text/plain", at("/from-text")),
            "/gone.xml" => Reply::status(404),
            "/broken" => Reply::of("text/xml", "<other>"),
            _ => Reply::page(request, &[]),
        }
    });
    let scratch = Scratch::new();
    let feeds =
        ["/blog", "/rss", "/json", "/", "/broken"].map(|path| format!("--feed {}", host.url(path)));
    scratch.collect(0, &feeds.join(" "));
    assert_eq!(
        scratch.paths(),
        ["/from-atom", "/from-json", "/from-map?a=1&b=2", "/from-rss", "/from-text"]
    );
    let log = scratch.log();
    log.says("/gone.xml", "failed", "404");
    log.says("/broken", "failed", "neither a feed nor a sitemap");
}
