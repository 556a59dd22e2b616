use std::io::Write;

use super::{PNG, gzip, read_file};

const HTML: &str = "Content-Type: text/html\r\n";

fn record_with(version: &str, headers: &[u8], block: &[u8], length: usize) -> Vec<u8> {
    let length = format!("Content-Length: {length}\r\n\r\n");
    [format!("WARC/{version}\r\n").as_bytes(), headers, length.as_bytes(), block, b"\r\n\r\n"]
        .concat()
}

fn http(status: u16, headers: &str, body: &[u8]) -> Vec<u8> {
    [format!("HTTP/1.1 {status} Whatever\r\n{headers}\r\n").as_bytes(), body].concat()
}

fn response_at(url: &[u8], block: &[u8], length: usize) -> Vec<u8> {
    let headers = [b"WARC-Type: response\r\nWARC-Target-URI: ", url, b"\r\n"].concat();
    record_with("1.1", &headers, block, length)
}

fn response(path: &str, status: u16, headers: &str, body: &[u8]) -> Vec<u8> {
    let block = http(status, headers, body);
    response_at(format!("http://example.org/{path}").as_bytes(), &block, block.len())
}

fn page(text: &str) -> Vec<u8> {
    response(text, 200, HTML, format!("<p>{text}</p>").as_bytes())
}

fn chunked(body: &[u8]) -> Vec<u8> {
    let chunk =
        |data: &[u8]| [format!("{:x};x=y\r\n", data.len()).as_bytes(), data, b"\r\n"].concat();
    [body.chunks(11).flat_map(chunk).collect(), b"0\r\n\r\n".to_vec()].concat()
}

#[test]
fn bodies_are_decoded_whatever_their_headers_claim() {
    let plain = b"<html><p>The ferry leaves at nine and returns at four.</p></html>".to_vec();
    let mut brotli = Vec::new();
    brotli::CompressorWriter::new(&mut brotli, 4096, 5, 22).write_all(&plain).unwrap();
    let mut zlib = flate2::write::ZlibEncoder::new(Vec::new(), flate2::Compression::fast());
    zlib.write_all(&plain).unwrap();
    let (chunks, zipped) = ("Transfer-Encoding: chunked\r\n", "Content-Encoding: gzip\r\n");
    let both = format!("{chunks}{zipped}");
    let cases = [
        (chunks, chunked(&plain)),
        ("", chunked(&plain)),
        (chunks, plain.clone()),
        (zipped, gzip(&plain)),
        ("", gzip(&plain)),
        (zipped, plain.clone()),
        (&both, chunked(&gzip(&plain))),
        (&both, gzip(&plain)),
        (&both, plain.clone()),
        ("Content-Encoding: br\r\n", brotli),
        ("Content-Encoding: br\r\n", plain.clone()),
        ("content-encoding: ZSTD\r\n", zstd::encode_all(&plain[..], 1).unwrap()),
        ("Content-Encoding: deflate\r\n", zlib.finish().unwrap()),
        ("Content-Encoding: deflate\r\n", plain.clone()),
    ];
    for (headers, body) in cases {
        let read = read_file("a.warc", &response("", 200, &format!("{HTML}{headers}"), &body));
        assert_eq!(read.texts(), ["The ferry leaves at nine and returns at four."], "{headers}");
        assert!(!read.pages[0].is_cut, "{headers}");
    }
}

#[test]
fn a_plain_body_may_start_with_a_number() {
    let headers = format!("{HTML}Transfer-Encoding: chunked\r\n");
    let read = read_file(
        "a.warc",
        &response("", 200, &headers, b"12\n<p>monkeys and a few more words</p>"),
    );
    assert_eq!(read.texts(), ["12\nmonkeys and a few more words"]);
}

#[test]
fn version_0_18_with_bare_line_feeds_and_an_impossible_date() {
    let block = "HTTP/1.1 200 OK\nContent-Type: text/html\n\n<p>old</p>";
    let record = format!(
        "WARC/0.18\nWARC-Type: response\nWARC-Date: 2009-03-65T08:43:19-0800\n\
         WARC-Target-URI: http://example.org/\nContent-Length: {}\n\n{block}\n\n",
        block.len()
    );
    assert_eq!(read_file("a.warc", record.repeat(2).as_bytes()).texts(), ["old", "old"]);
}

#[test]
fn a_wrong_length_loses_no_record() {
    let block = http(200, HTML, b"<p>second page</p>");
    for length in [0, 20, block.len() - 6, block.len() + 9, block.len() + 70, 5000, usize::MAX] {
        let wrong = response_at(b"http://example.org/", &block, length);
        let read = read_file("a.warc", &[page("one"), wrong, page("three"), page("four")].concat());
        assert_eq!(read.texts(), ["one", "second page", "three", "four"], "{length}");
        assert_eq!(read.skipped, "");
    }
}

#[test]
fn a_page_about_warc_is_not_cut_at_its_example() {
    let body = b"<pre>WARC/1.0\r\nWARC-Type: response\r\n</pre>end";
    let read = read_file("a.warc", &[response("", 200, HTML, body), page("next")].concat());
    assert_eq!(read.texts(), ["WARC/1.0\nWARC-Type: response\nend", "next"]);
}

#[test]
fn addresses_lose_their_brackets_and_keep_their_bad_bytes_escaped() {
    let block = http(200, HTML, b"<p>x</p>");
    let at = |url: &[u8]| response_at(url, &block, block.len());
    let read = read_file(
        "a.warc",
        &[at(b"<http://example.org/a>"), at(b"http://example.org/\xe9\x01t")].concat(),
    );
    let urls: Vec<_> = read.pages.iter().map(|found| found.page.url.as_deref().unwrap()).collect();
    assert_eq!(urls, ["http://example.org/a", "http://example.org/%E9%01t"]);
}

#[test]
fn gzip_by_record_and_gzip_whole_read_alike() {
    let records = [page("one"), page("two")];
    let by_record: Vec<u8> = records.iter().flat_map(|record| gzip(record)).collect();
    for file in [by_record, gzip(&records.concat())] {
        assert_eq!(read_file("a.warc.gz", &file).texts(), ["one", "two"]);
    }
}

#[test]
fn only_html_with_status_200_is_a_page() {
    let resource = b"WARC-Type: resource\r\nContent-Type: text/html\r\n";
    let latin2 = "Content-Type: TEXT/HTML; Charset=\"iso-8859-2\"\r\n";
    let file = [
        record_with("1.0", b"WARC-Type: request\r\n", b"GET / HTTP/1.1\r\n\r\n", 18),
        response("gone", 404, HTML, b"<p>gone</p>"),
        response("a.png", 200, "Content-Type: image/png\r\n", PNG),
        response("b.html", 200, HTML, PNG),
        record_with("1.0", resource, b"<p>resource</p>", 15),
        response("pl", 200, latin2, b"<meta charset=koi8-r><p>\xb3\xf3d\xbc</p>"),
        response("untyped", 200, "", b"<html>untyped"),
    ];
    let read = read_file("a.warc", &file.concat());
    assert_eq!(read.texts(), ["resource", "łódź", "untyped"]);
    read.assert_skipped("b.html", "PNG");
    read_file("a.warc", &file[2]).assert_skipped("a.warc", "no HTML page");
}

#[test]
fn a_file_that_ends_inside_a_page_keeps_the_part_that_is_there() {
    let file = [page("one"), response("", 200, HTML, b"<p>kept part, lost part</p>")].concat();
    let read = read_file("a.warc", &file[..file.len() - 19]);
    assert_eq!(read.texts(), ["one", "kept part"]);
    assert_eq!([read.pages[0].is_cut, read.pages[1].is_cut], [false, true]);
}

#[test]
fn a_body_past_the_limit_is_refused_and_the_next_page_is_read() {
    let large = vec![b'a'; 33 << 20];
    let bomb = response("bomb", 200, HTML, &zstd::encode_all(&large[..], 1).unwrap());
    let read =
        read_file("a.warc", &[bomb, response("large", 200, HTML, &large), page("next")].concat());
    assert_eq!(read.texts(), ["next"]);
    read.assert_skipped("/bomb", "32 MB");
    read.assert_skipped("/large", "32 MB");
}

#[test]
fn a_page_gets_the_resources_that_it_uses_from_anywhere_in_the_file() {
    let (css, png) = ("Content-Type: text/css\r\n", "Content-Type: image/png\r\n");
    let file = [
        response("css/b.css", 200, css, b"p { background: url(../back.png) }"),
        response(
            "",
            200,
            HTML,
            b"<link rel=stylesheet href=css/a.css><p>x<img src=old.png><img src=lost.png>",
        ),
        response(
            "css/a.css",
            200,
            &format!("{css}Content-Encoding: gzip\r\n"),
            &gzip(b"@import 'b.css';"),
        ),
        response("old.png", 301, "Location: /new.png\r\n", b""),
        response("new.png", 200, png, PNG),
        response("back.png", 200, png, PNG),
        response("unused.png", 200, png, PNG),
    ];
    let read = read_file("a.warc", &file.concat());
    let expected = ["back.png", "css/a.css", "css/b.css", "old.png"]
        .map(|path| format!("http://example.org/{path}"));
    assert_eq!(read.pages[0].resource_keys(), expected);
}

#[test]
fn damage_to_one_record_spares_those_after_it() {
    let mut random = fastrand::Rng::with_seed(4);
    let headers = format!("{HTML}Transfer-Encoding: chunked\r\n");
    for _ in 0..300 {
        let mut damaged =
            response("", 200, &headers, &chunked(b"<p>some words in several chunks</p>"));
        for _ in 0..random.usize(1..4) {
            let at = random.usize(..damaged.len() - 4);
            match random.bool() {
                true => damaged[at] = random.u8(..),
                false => drop(damaged.remove(at)),
            }
        }
        let read = read_file("a.warc", &[page("first"), damaged.clone(), page("last")].concat());
        let texts = read.texts();
        assert_eq!(texts.last(), Some(&"last"), "{}", String::from_utf8_lossy(&damaged));
    }
}

#[test]
fn a_length_that_ends_in_a_pages_indentation_loses_none_of_it() {
    let warc = format!(
        "WARC/1.0\r\nWARC-Type: resource\r\nContent-Type: text/html\r\nContent-Length: 8\r\n\r\n\
         <p>Night{}ferry\r\n\r\n",
        " ".repeat(100)
    );
    assert_eq!(read_file("a.warc", warc.as_bytes()).texts(), ["Night ferry"]);
    read_file("a.warc", warc.replace('\n', "").as_bytes())
        .assert_skipped("a.warc", "ends of its lines");
}
