use std::io::{Cursor, Write};

use goldsieve_formats::pages::Source;

use super::{PNG, folder, gzip, read, read_file};

fn zip(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn tar(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut tar = tar::Builder::new(Vec::new());
    for (name, bytes) in files {
        let mut header = tar::Header::new_gnu();
        // The library refuses to write the names that these tests need.
        header.as_old_mut().name[..name.len()].copy_from_slice(name.as_bytes());
        header.set_size(bytes.len() as u64);
        if name.starts_with("link") {
            header.set_entry_type(tar::EntryType::Symlink);
        }
        header.set_cksum();
        tar.append(&header, *bytes).unwrap();
    }
    tar.into_inner().unwrap()
}

#[test]
fn every_kind_of_archive_reads_like_its_folder() {
    let zipped = gzip(b"<p>ten</p>");
    let files: [(&str, &[u8]); 7] = [
        ("pages/10.html.gz", &zipped),
        ("pages/2.HTM", b"<p>two</p>"),
        ("pages/deep/er/\u{65b0}\u{95fb} v1.2.xhtml", b"<p>news</p>"),
        ("pages/.DS_Store", b"\0\0\0\x01Bud1"),
        ("pages/._2.HTM", b"\0\x05\x16\x07"),
        ("__MACOSX/pages/2.HTM", b"\0\x05\x16\x07"),
        ("README.md", b"# Pages"),
    ];
    let mut bzip2 = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::fast());
    bzip2.write_all(&tar(&files)).unwrap();
    let outcomes = [
        read(folder(&files).path()),
        read(folder(&[("inner.zip", &zip(&files))]).path()),
        read_file("a.zip", &zip(&files)),
        read_file("a.tar", &tar(&files)),
        read_file("a.tgz", &gzip(&tar(&files))),
        read_file("a.tar.bz2", &bzip2.finish().unwrap()),
        read_file("a.tar.zst", &zstd::encode_all(&tar(&files)[..], 1).unwrap()),
    ];
    for read in outcomes {
        assert_eq!(read.ids(), ["2", "10", "新闻 v1.2"]);
        assert_eq!(read.texts(), ["two", "ten", "news"]);
        assert_eq!(read.skipped, "");
    }
}

#[test]
fn entries_that_lead_out_are_refused() {
    let page: &[u8] = b"<p>x</p>";
    let files = [
        ("../up.html", page),
        ("/root.html", page),
        ("a\\..\\..\\b.html", page),
        ("in.html", page),
    ];
    for read in [read_file("a.zip", &zip(&files)), read_file("a.tar", &tar(&files))] {
        assert_eq!(read.ids(), ["in"]);
        for name in ["up.html", "root.html", "b.html"] {
            read.assert_skipped(name, "leads out of the archive");
        }
    }
    read_file("a.tar", &tar(&[("link.html", b"")])).assert_skipped("link.html", "a link");
}

#[test]
fn bombs_are_refused_by_name() {
    let large = vec![b' '; 33 << 20];
    let read = read_file("a.zip", &zip(&[("large.html", &large), ("small.html", b"<p>x</p>")]));
    assert_eq!(read.ids(), ["small"]);
    read.assert_skipped("large.html", "32 MB");
    read_file("large.html.gz", &gzip(&large)).assert_skipped("large.html.gz", "32 MB");

    let entry = tar(&[("page.html", &large[..30 << 20])]);
    let frame = zstd::encode_all(&entry[..entry.len() - 1024], 1).unwrap();
    let many = folder(&[("a.tar.zst", &frame.repeat(1000))]);
    let error =
        Source::open(&many.path().join("a.tar.zst"), None, &Default::default()).err().unwrap();
    assert!(error.to_string().contains("zip bomb"), "{error}");
}

#[test]
fn a_path_without_end_is_refused() {
    let path = "a/".repeat(20_000) + "deep.html";
    let read = read_file("a.zip", &zip(&[(&path, b"<p>x"), ("near.html", b"<p>x")]));
    assert_eq!(read.ids(), ["near"]);
    read.assert_skipped("a/a/", "limit of 4096 bytes");
}

#[test]
fn an_archive_that_is_cut_off_gives_its_first_pages() {
    let whole = tar(&[("a.html", b"<p>a</p>"), ("b.html", &[b'b'; 4000])]);
    let read = read_file("a.tar", &whole[..2500]);
    assert_eq!(read.ids(), ["a"]);
    read.assert_skipped("a.tar", "damaged");
}

#[test]
fn unpacking_can_be_stopped() {
    let folder = folder(&[("a.tar", &tar(&[("a.html", b"<p>a</p>")]))]);
    let opened =
        Source::open(&folder.path().join("a.tar"), None, &goldsieve_formats::Stop::when(|| true));
    assert!(opened.err().unwrap().to_string().ends_with("cancelled"));
}

#[test]
fn what_is_no_page_is_skipped_by_name() {
    let read = read(
        folder(&[
            ("paper.html", b"%PDF-1.7\n1 0 obj\n<< /Type /Catalog >>"),
            ("photo.html", PNG),
            ("empty.html", b""),
            ("wide.html", b"<\0p\0>\0w\0i\0d\0e\0"),
            ("notes.txt", b"Remember the milk."),
            ("BMW.html", b"BMW dealers <b>near</b> you"),
            ("no.extension", b"<!DOCTYPE html><p>bare</p>"),
        ])
        .path(),
    );
    assert_eq!(read.ids(), ["BMW", "no.extension"]);
    read.assert_skipped("paper.html", "PDF");
    read.assert_skipped("photo.html", "PNG");
    read.assert_skipped("wide.html", "UTF-16");
    read.assert_skipped("empty.html", "empty");
    read.assert_skipped("notes.txt", "no page");
}
