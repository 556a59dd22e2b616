//! Fields from a CSV file, and in bulk.

use serde_json::{Value, json};

use super::sample::{PROJECT, import, pages};
use crate::harness::Scratch;

fn two_pages() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("html/007.html", "<link rel=canonical href=http://a.org/><p>one");
    scratch.write("html/b.html", "<p>two");
    import(&scratch, &["html"]);
    scratch
}

fn fields(scratch: &Scratch) -> Value {
    pages(scratch).iter().map(|page| page["fields"].clone()).collect()
}

#[test]
fn a_sheet_reads_the_same_however_it_was_saved() {
    let utf16 =
        "\u{feff}id\tgenre\r\n007\tcafé, bar\r\nb\t\r\n".encode_utf16().flat_map(u16::to_le_bytes);
    let sheets: [&[u8]; 6] = [
        "id,genre\n007,\"café, bar\"\nb,\n".as_bytes(),
        "\u{feff}ID;Genre;\r\n007;café, bar;\r\n;;\r\n".as_bytes(),
        b"sep=;\nGenres of our pages\n\ngenre ; page\ncaf\xe9, bar ; 007\n",
        "url|genre\nhttp://a.org/|café, bar".as_bytes(),
        "id,genre\r007,\"café, bar\"\r".as_bytes(),
        &utf16.collect::<Vec<u8>>(),
    ];
    for sheet in sheets {
        let scratch = two_pages();
        scratch.write("sheet.csv", sheet);
        assert_eq!(scratch.ok(&["fields", PROJECT, "sheet.csv"]).err, "");
        assert_eq!(fields(&scratch), json!([{"genre": "café, bar"}, {}]));
    }
}

#[test]
fn doubtful_rows_are_named_and_the_rest_are_set() {
    let scratch = two_pages();
    scratch.write(
        "sheet.csv",
        "id,genre,language,status\n7,news,,\nb,blog,pl,gold\nb,forum,,\n007,a,,,b\n",
    );
    let said = scratch.ok(&["fields", PROJECT, "sheet.csv"]).err;
    for cause in [
        "line 2: there is no page `7`, but there is `007`",
        "line 4: an earlier row",
        "line 5: it has more cells",
        "column status",
    ] {
        assert!(said.contains(cause), "no {cause} in {said}");
    }
    assert_eq!(fields(&scratch), json!([{}, {"genre": "blog"}]));
    assert_eq!(pages(&scratch)[1]["language"], "pl");
    scratch.write("sheet.csv", "name,genre\nb,news\n");
    scratch.fails(1, &["fields", PROJECT, "sheet.csv"], "a column `id` or `url`");
    scratch.write("sheet.csv", "id,genre\n007,\"news\nb,blog\n");
    scratch.fails(1, &["fields", PROJECT, "sheet.csv"], "line 2: a quotation mark is never closed");
}

#[test]
fn a_field_is_set_and_removed_on_selected_pages() {
    let scratch = two_pages();
    scratch.ok(&["fields", PROJECT, "--set", "genre=news"]);
    scratch.ok(&["fields", PROJECT, "--set", "genre=", "--where", "site=a.org"]);
    assert_eq!(fields(&scratch), json!([{}, {"genre": "news"}]));
}
