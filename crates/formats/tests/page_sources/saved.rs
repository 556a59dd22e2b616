use std::path::Path;

use goldsieve_core::decode::encoding;

use super::{PNG, folder, read, read_file};

const RUSSIAN: &str = "Паром отходит от причала в девять часов утра и возвращается вечером.";
const FRENCH: &str = "Le bac quitte l’île à neuf heures, après le café, et revient très tôt.";

fn encoded(label: &str, text: &str) -> Vec<u8> {
    let units = || "\u{feff}".encode_utf16().chain(text.encode_utf16());
    match label {
        "utf-16le" => units().flat_map(u16::to_le_bytes).collect(),
        "utf-16be" => units().flat_map(u16::to_be_bytes).collect(),
        _ => encoding(label).unwrap().encode(text).0.into_owned(),
    }
}

#[test]
fn a_page_reads_the_same_in_any_encoding_and_under_any_label() {
    let far_down = format!("<script>{}</script><meta charset=koi8-r>", "var a;\r\n".repeat(2000));
    let cases = [
        ("utf-8", "\u{feff}<meta charset=koi8-r>", RUSSIAN),
        ("utf-16le", "<meta charset=utf-8>", RUSSIAN),
        ("utf-16be", "", RUSSIAN),
        ("utf-8", "<meta charset=iso-8859-1>", FRENCH),
        ("utf-8", "<meta charset=utf-16>", FRENCH),
        ("windows-1252", "<meta charset=iso-8859-1>", FRENCH),
        ("windows-1252", "<meta charset=utf-8>", FRENCH),
        ("windows-1252", "", FRENCH),
        (
            "koi8-r",
            "<META HTTP-EQUIV=content-type CONTENT=\"text/html; charset='KOI8-R'\">",
            RUSSIAN,
        ),
        ("koi8-r", "<meta charset=koi-8r>", RUSSIAN),
        ("koi8-r", &far_down, "Да"),
        ("gb2312", "<meta charset=gb2312>", "渡轮九点出发，四点返回。"),
        ("shift_jis", "<meta charset=Shift-JIS>", "フェリーは九時に出発します。"),
    ];
    for (label, head, text) in cases {
        let html = format!("{head}\r\n<p>{}</p>\r\n", text.replace(' ', "\r\n"));
        let read = read_file("a.html", &encoded(label, &html));
        assert_eq!(read.texts(), [text], "{label} {head:.60}");
        let again = read_file("a.html", read.pages[0].page.html.as_bytes());
        assert_eq!(again.pages[0].page.html, read.pages[0].page.html);
    }
}

#[test]
fn the_cleaneval_wrapper_gives_the_address_and_the_label_and_is_not_text() {
    let cases = [
        (
            "koi8-r",
            "<text id=\"http://a.org/?x=1&y\" title=\"A > \"B\" <i>\" encoding=\"koi8-r\">\n",
            "Да",
        ),
        (
            "utf-8",
            "\r\n\r\n<text id=\"http://a.org/?x=1&y\" encoding=\"unset\"> \r\n\u{feff}",
            RUSSIAN,
        ),
        ("utf-8", "\u{feff}<text id=\"http://a.org/?x=1&y\" encoding=\"unknown- \">", RUSSIAN),
        ("utf-16le", "<text id=\"http://a.org/?x=1&y\" encoding=\"iso-8859-1\">\n", RUSSIAN),
    ];
    for (label, wrapper, text) in cases {
        let read = read_file(
            "1.html",
            &encoded(label, &format!("{wrapper}<b title=\"t\">{text}\0</b>\n</text>\n")),
        );
        let page = &read.pages[0].page;
        assert_eq!(read.texts(), [text], "{wrapper}");
        assert_eq!(page.url.as_deref(), Some("http://a.org/?x=1&y"));
        assert!(!page.html.contains("text"), "{}", page.html);
    }
}

#[test]
fn chromiums_mhtml_and_its_folder_give_the_same_page() {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../fixtures/formats");
    let (whole, mhtml) =
        (read(&fixtures.join("tide-tables.html")), read(&fixtures.join("tide-tables.mhtml")));
    assert_eq!(whole.texts(), mhtml.texts());
    assert!(mhtml.texts()[0].contains("café"));
    assert_eq!(
        whole.pages[0].page.url.as_deref(),
        Some("https://harbour.example.org/tide-tables.html")
    );
    assert_eq!(
        mhtml.pages[0].page.url.as_deref(),
        Some("http://harbour.example.org/tide-tables.html")
    );

    let names = |keys: Vec<&str>| -> Vec<String> {
        keys.iter().filter_map(|key| Some(key.split_once("_files/")?.1.to_owned())).collect()
    };
    let mut all = vec!["css/layout.css", "css/site.css", "fonts/buoys.woff2"];
    all.extend(["img/flag.svg", "img/tide curve.png", "img/waves.png"]);
    assert_eq!(names(whole.pages[0].resource_keys()), all);
    all.remove(2);
    assert_eq!(names(mhtml.pages[0].resource_keys()), all);
    assert!(mhtml.pages[0].resource_keys()[0].starts_with("cid:"), "the page's own style element");
    let curve =
        mhtml.pages[0].resources.found.iter().find(|found| found.key.ends_with("curve.png"));
    let original = std::fs::read(fixtures.join("tide-tables_files/img/tide curve.png")).unwrap();
    assert_eq!(curve.unwrap().bytes, original);
}

#[test]
fn singlefile_gives_its_address() {
    let html = "<!DOCTYPE html> <html><!--\n Page saved with SingleFile \n url: https://a.org/x \n saved date: today\n--><p>x";
    assert_eq!(
        read_file("a.html", html.as_bytes()).pages[0].page.url.as_deref(),
        Some("https://a.org/x")
    );
}

#[test]
fn a_saved_page_gets_nothing_from_outside_its_folder() {
    let outside = folder(&[("secret.png", PNG)]);
    let secret = outside.path().join("secret.png");
    let html = format!(
        "<p>x<img src='My%20page-Dateien/a%20(1).png?v=2'><img src='My page-Dateien/../beside.png'>\
         <img src='My page-Dateien/%2e%2e/beside.png'><img src='My page-Dateien/link.png'>\
         <img src='../up.png'><img src='file://{0}'><img src='{0}'>",
        secret.display()
    );
    let saved = folder(&[
        ("up.png", PNG),
        ("in/beside.png", PNG),
        ("in/My page.html", html.as_bytes()),
        ("in/My page-Dateien/a (1).png", PNG),
        ("in/My page-Dateien/frame.html", b"<p>an advertisement</p>"),
    ]);
    #[cfg(unix)]
    std::os::unix::fs::symlink(&secret, saved.path().join("in/My page-Dateien/link.png")).unwrap();
    for source in ["in", "in/My page.html"] {
        let read = read(&saved.path().join(source));
        assert_eq!(read.ids(), ["My page"]);
        assert_eq!(read.pages[0].resource_keys(), ["file:///saved/My page-Dateien/a (1).png"]);
        let refused = &read.pages[0].resources.refused;
        assert!(
            refused
                .iter()
                .any(|(reference, cause)| reference == "../up.png" && cause.contains("leads out"))
        );
    }
}

#[cfg(unix)]
#[test]
fn a_saved_pages_folder_may_not_be_a_link() {
    let saved = folder(&[("private/a.png", PNG), ("x.html", b"<p>x<img src=x_files/a.png>")]);
    std::os::unix::fs::symlink("private", saved.path().join("x_files")).unwrap();
    let read = read(&saved.path().join("x.html"));
    assert!(read.pages[0].resources.found.is_empty());
    assert_eq!(read.pages[0].resources.refused.len(), 1);
}

#[test]
fn mhtml_of_one_part_is_read_and_one_that_was_altered_says_how() {
    let file = "From: <Saved by a browser>\r\nContent-Type: text/html\r\n\
                Content-Transfer-Encoding: quoted-printable\r\n\r\n<p>caf=C3=A9\r\n";
    assert_eq!(read_file("a.mht", file.as_bytes()).texts(), ["café"]);
    read_file("a.mht", file.replace('\n', "").as_bytes()).assert_skipped("a.mht", "CR alone");
    read_file("a.mht", file.replace("<p>", "<p id=x>").as_bytes())
        .assert_skipped("a.mht", "damaged");
    read_file("a.mht", b"").assert_skipped("a.mht", "it is empty");
}
