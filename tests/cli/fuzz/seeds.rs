//! Sound files of every layout, for mutation to start from.

use std::io::Write;

use serde_json::{Value, json};

use crate::harness::repository;

pub type Folder = Vec<(&'static str, Vec<u8>)>;

pub const PAGE: &str = r#"<html lang=en><meta charset=utf-8><title>Ferry</title>
<link rel=stylesheet href=a.css><ul><li><a href=/>Home</a><li><a href=/a>News</a><li><a href=/b>Shop</a></ul>
<h1>Night ferry</h1><p>It leaves at nine<sup><a href=#n>[1]</a></sup>,<br>from the café 🇩🇪🇫🇷. 今天下雨了。
<div class=post><blockquote class=quote>Kim wrote:<br>Is there a bar on the boat, or must we bring our own?</blockquote></div>
<table><tr><td>Mon<td>9<tr><td>Tue<td>10</table><pre>a  b
&gt; c</pre><p hidden>var x = 1;<h2>Write</h2><form>Name <input></form><math><mi>x</mi></math>"#;
pub const GOLD: &str = "URL: http://example.org/\n<h>Night ferry\n\n<p>It leaves at nine, from the caf&eacute;</p>\n<l>Mon 9\n";

fn folder<const N: usize>(files: [(&'static str, &str); N]) -> Folder {
    files.map(|(name, text)| (name, text.into())).into()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

pub fn warc() -> Vec<Folder> {
    let record = |name: &str, headers: &str, body: &[u8]| {
        let block = [format!("HTTP/1.1 200 OK\r\n{headers}\r\n\r\n").as_bytes(), body].concat();
        let head = format!(
            "WARC/1.0\r\nWARC-Type: response\r\nWARC-Target-URI: <http://example.org/{name}>\r\n\
             Content-Type: application/http; msgtype=response\r\nContent-Length: {}\r\n\r\n",
            block.len()
        );
        [head.as_bytes(), &block, b"\r\n\r\n"].concat()
    };
    let html = |header: &str| format!("Content-Type: text/html; charset=utf-8\r\n{header}");
    let records = [
        record("a", &html("Content-Length: 36"), b"<link rel=stylesheet href=a.css><p>A"),
        record("b", &html("Transfer-Encoding: chunked"), b"3\r\n<p>\r\n5;x\r\nFerry\r\n0\r\n\r\n"),
        record("c", &html("Content-Encoding: gzip"), &gzip(b"<p>Night")),
        record("a.css", "Content-Type: text/css", b"@import 'a.css'; p { background: url(b) }"),
    ];
    let plain = vec![("crawl.warc", records.concat())];
    let compressed = vec![("crawl.warc.gz", records.map(|record| gzip(&record)).concat())];
    vec![plain.clone(), plain, compressed]
}

pub fn saved_pages() -> Vec<Folder> {
    let mhtml = std::fs::read(repository("fixtures/formats/tide-tables.mhtml")).unwrap();
    let complete = folder([
        (
            "x.html",
            "<!-- saved from url=(0019)http://example.org/ -->\n\
             <link rel=stylesheet href=\"x_files/a.css\"><p>Ferry<img src=\"./x_files/b%20c.svg\">",
        ),
        ("x_files/a.css", "@import url(a.css); p { background: url('b c.svg') }"),
        ("x_files/b c.svg", "<svg xmlns='http://www.w3.org/2000/svg'/>"),
    ]);
    vec![vec![("x.mhtml", mhtml)], complete]
}

pub fn cleaneval() -> Folder {
    let wrapped =
        "<text id=\"http://example.org/\" title=\"A\" encoding=\"iso-8859-1\">\n<p>Ferry\n</text>";
    folder([
        ("html/1.html", PAGE),
        ("html/2.html", wrapped),
        ("gold/1.txt", GOLD),
        ("annotators/1-kim.txt", GOLD),
        ("annotators/2-ann-essay.txt", "<h>Ferry <b>late\n"),
    ])
}

pub fn datasets() -> Vec<Folder> {
    let (text, url) = ("It leaves at nine", "http://example.org/");
    let marked = r#"<p cc-select="true" data-anno-uid="7"><marked-text>At nine</marked-text>"#;
    let with_page = |page: &'static str, files: &[(&'static str, Value)]| {
        let files = files.iter().map(|(name, value)| (*name, value.to_string().into_bytes()));
        files.chain([(page, format!("<nav>Home</nav><p>{text}").into())]).collect()
    };
    let zyte = json!({"1": {"articleBody": text, "url": url}});
    let wceb = json!({"page_id": "1", "plaintext": text, "url": url, "source": "a", "model": "b"});
    let wcxb = json!({"url": url, "_internal": {"page_type": {"primary": "forum"}},
        "ground_truth": {"main_content": text, "with": ["nine"], "without": ["Home"]}});
    let snippets = json!({url: {"file": "1.html", "with": ["nine"], "without": ["Home"]}});
    let bench = json!({"track_id": "1", "url": url, "html": marked, "main_html": marked});
    let run = json!({"version": "1", "output": zyte});
    vec![
        with_page("html/1.html", &[("ground-truth.json", zyte), ("output/b.json", run)]),
        with_page(
            "html/a/1.html",
            &[("ground-truth/a.jsonl", wceb.clone()), ("model-outputs/a/b.jsonl", wceb)],
        ),
        with_page(
            "html/1.html",
            &[("ground-truth/1.json", wcxb), ("runs/b.json", json!({"1": text}))],
        ),
        with_page("cache/1.html", &[("evaldata.json", snippets)]),
        folder([("bench.jsonl", &bench.to_string())]),
        folder([
            ("HTML/1.html", PAGE),
            ("Corrected/1.html.corrected.txt", "Night ferry\n!@#$%^&*()  COMMENTS\nIs there a bar"),
        ]),
        folder([("html/1", PAGE), ("reference/1", GOLD), ("doc_lg.json", r#"{"1": "English"}"#)]),
    ]
}

/// What takes the tokenizer and the tree builder off their usual paths.
pub const MARKUP: &str = r#"<!DOCTYPE html PUBLIC "-//W3C//DTD HTML 4.01//EN" 'x'><?xml a?><base href=/a/>
<title>A &amp b</title><style>p { background: url(a.png) }</style><script><!--<script>a</script>--></script>
<body onload=a() class="x" class=y><p><b id=1><i style='display:none'>c&notit;<p>d</b>e</i>&#x41;<font size=1>f
<table>g<input type=hidden><caption>h<tr><td><a href=a>i<div>j</a></table><select><option>k</select><textarea>
l</textarea><template><td>m</template><svg><![CDATA[n]]><foreignObject><p>o</p></foreignObject><style>p</style></svg>
<math><mi>q<script>r</script></mi><annotation-xml encoding=text/html><p>s</p></annotation-xml></math><noscript><img src=t>u</noscript>
<xmp><v></xmp><iframe>w</iframe><ruby>x<rp>(<rt>y</ruby><pre>
z</pre></body>a<html lang=de><plaintext><b>"#;

pub const STYLE: &str = r#"@charset "utf-8"; @import "a.css" screen; @import url( b.css ); /* url(c) */
a:link, a:ANY-LINK:not([x=":link"]) { background: URL('d\29 .png'), url(data:image/png;base64,AA), url(#e) }
@media (min-width: 1px) { p { cursor: -webkit-image-set("f.png" 1x, url(\67 é.png) 2x); content: "\3c" } }"#;

pub const SHEETS: [&str; 3] = [
    "id,genre,split\r\n1,\"news, \"\"local\"\"\nand more\",train\r\n2,blog,\r\n",
    "\u{feff}Pages;;\n\nURL;Genre;\nhttp://example.org/;forum;\n;;\n",
    "Page ID\ttype\n7\tcafé\n",
];

pub const LISTS: [(&str, &str); 5] = [
    (
        "a.txt",
        "# Mine\nhttps://kim:pw@example.org/a;jsessionid=1?utm_source=x&b=%7e#c # good\nexample.org/b\nsee (http://example.org/calendar/2020-01).\n",
    ),
    ("a.csv", "name,url\n\"A, b\",https://example.org/a\nc,\"www.example.org/b,c\"\n"),
    (
        "a.json",
        r#"{"posts": [{"text": "see https:\/\/example.org\/a"}], "http://example.org/b": 1}"#,
    ),
    ("a.js", r#"posts = [{"url": "https:\/\/example.org\/a"}]"#),
    ("a.html", r#"<DL><DT><A HREF="https://example.org/a?b=1&amp;c=2" ADD_DATE="1">A</A></DL>"#),
];

pub const LISTINGS: [&str; 7] = [
    r#"<?xml version="1.0"?><urlset xmlns:i="i"><url><loc> http://example.org/a?b&amp;c </loc><i:image><i:loc>b</i:loc></i:image></url><url><loc><![CDATA[http://example.org/é]]></loc></url></urlset>"#,
    "<sitemapindex><sitemap><loc>http://example.org/1.xml</loc></sitemap></sitemapindex>",
    r#"<rss version="2.0"><channel><title>A</title><ttl>60</ttl><item><link>/a</link><pubDate>Mon, 06 Sep 2010 00:01:00 +0000</pubDate><enclosure url="b" length="1" type="audio/mpeg"/></item></channel></rss>"#,
    r#"<feed xmlns="http://www.w3.org/2005/Atom" xml:base="/b/"><entry><id>http://example.org/1</id><link rel="alternate" href="a"/><updated>2020-01-02T03:04:05Z</updated><content type="xhtml"><div>A</div></content></entry></feed>"#,
    r#"{"version": "https://jsonfeed.org/version/1.1", "title": "A", "items": [{"id": "1", "url": "http://example.org/a"}]}"#,
    "http://example.org/a\nhttp://example.org/b\n",
    r#"<html><base href=/a/><meta http-equiv=refresh content="0; url='b'"><link rel=alternate type=application/rss+xml href=c><script><a href=d></script><a href=e>"#,
];

type Archiver = fn(&[(String, &str)]) -> Vec<u8>;

pub const ARCHIVERS: [Archiver; 3] = [zip, tar, |files| gzip(&tar(files))];

fn zip(files: &[(String, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, text) in files {
        // It refuses a name that it has had.
        if zip.start_file(name, zip::write::SimpleFileOptions::default()).is_ok() {
            zip.write_all(text.as_bytes()).unwrap();
        }
    }
    zip.finish().unwrap().into_inner()
}

fn tar(files: &[(String, &str)]) -> Vec<u8> {
    let mut tar = tar::Builder::new(Vec::new());
    for (name, text) in files {
        // The library's own setter would refuse the names that matter here.
        let mut header = tar::Header::new_gnu();
        header.as_old_mut().name.iter_mut().zip(name.bytes()).for_each(|(slot, byte)| *slot = byte);
        header.set_size(text.len() as u64);
        header.set_cksum();
        tar.append(&header, text.as_bytes()).unwrap();
    }
    tar.into_inner().unwrap()
}
