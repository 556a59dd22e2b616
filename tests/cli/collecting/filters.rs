//! Which pages are kept, and which seeds they suggest.

use crate::collecting::web::{Host, PROJECT, Reply, finish};
use crate::harness::Scratch;

const ENGLISH: &str = "The growers of the valley say that the harvest was late this year, and that the red wine will be \
    the better for it. They have kept the red wine in the cellar, as they have always done, and it is one of the \
    things that they do not want to change, because the harvest is what the whole of the valley has to live on.";
const GERMAN: &str = "Die Winzer des Tals sagen, dass die Ernte in diesem Jahr spät war und dass der Wein dadurch nur besser wird.";

fn library() -> Host {
    Host::start(2, |request| {
        let text = match &request.path()[1..3] {
            "en" => ENGLISH.to_owned(),
            "de" => GERMAN.to_owned(),
            "ca" => "Casino! Poker, and FREE  spins.".to_owned(),
            "po" => "poker ".repeat(10),
            "on" => "A casino opened in Pokerville, free of charge.".to_owned(),
            _ => format!("<ul>{}</ul>", "<li><a href=#>A long menu entry</a>".repeat(30)),
        };
        Reply::html(format!("<p>{text}</p><p><a href=#>{}</a>", request.path()))
    })
}

#[test]
fn languages_have_quotas_and_a_full_set_ends_the_round() {
    let (host, scratch) = (library(), Scratch::new());
    scratch.collect_paths(
        0,
        &host,
        "/en1 /en2 /en3 /de1 /de2",
        "--language en=2,deu=1 --concurrency 1",
    );
    assert_eq!(scratch.paths(), ["/de1", "/en1", "/en2"]);
    scratch.log().says("/en3", "filtered", "the quota of 2 for en is full");
    scratch.log().says("/de2", "queued", "");
    scratch.collect_paths(0, &host, "/en4 /de2", "--language de");
    scratch.log().says("/en4", "filtered", "its language is en");
}

#[test]
fn sizes_count_before_and_after_cleaning() {
    let cases = [
        ("", "/de /en /menu"),
        ("--min-words 30 --max-words 100", "/en"),
        ("--min-bytes 600", "/menu"),
        ("--min-clean-words 30", "/en"),
        ("--min-clean-words 30 --cleaner keep-all", "/en /menu"),
    ];
    let host = library();
    for (words, kept) in cases {
        let scratch = Scratch::new();
        scratch.collect_paths(0, &host, "/en /de /menu", words);
        assert_eq!(scratch.paths().join(" "), kept, "{words}");
    }
}

#[test]
fn allow_and_deny_words_match_whole_words_and_phrases() {
    let (host, scratch) = (library(), Scratch::new());
    scratch.write("deny.txt", "casino\r\npoker, “free spins” roulette");
    scratch.write("allow.txt", "\"red wine\" opened");
    scratch.collect_paths(
        0,
        &host,
        "/casino /poker /once /en /de",
        "--deny-words deny.txt --allow-words allow.txt",
    );
    assert_eq!(scratch.paths(), ["/en", "/once"]);
    let log = scratch.log();
    log.says("/casino", "filtered", "casino (2), poker (1), free spins (1)");
    log.says("/poker", "filtered", "poker (11)");
    log.says("/de", "filtered", "0 of the allow words");
}

#[test]
fn no_address_and_no_content_comes_twice_across_rounds() {
    let host = Host::start(2, |request| Reply::html(format!("<!-- {} --><p>Same", request.path())));
    let scratch = Scratch::new();
    scratch.collect_paths(0, &host, "/a", "");
    scratch.collect_paths(0, &host, "/a/?gclid=1 /b", "");
    assert_eq!(host.targets(), ["/a", "/b"]);
    assert_eq!(scratch.paths(), ["/a"]);
    scratch.log().says("/a/", "duplicate", "the project has it as page 1");
    scratch.log().says("/b", "duplicate", "the same text as page 1");
}

#[test]
fn a_sample_follows_its_seed_and_replaces_its_failures() {
    let host = Host::start(2, |request| match request.path().ends_with(['1', '3', '5']) {
        true => Reply::status(404),
        false => Reply::page(request, &[]),
    });
    let paths = String::from_iter((0..200).map(|number| format!("/{number} ")));
    let draw = |words| {
        let scratch = Scratch::new();
        scratch.collect_paths(0, &host, &paths, words);
        scratch.paths()
    };
    let first = draw("--sample 12 --seed 1");
    assert_eq!(first.len(), 12);
    assert!(host.targets().len() < 60);
    assert_eq!(first, draw("--sample 12 --seed 1 --concurrency 1"));
    assert_ne!(first, draw("--sample 12 --seed 2"));
}

#[test]
fn seeds_are_suggested_from_clean_text_and_used_ones_marked() {
    let (host, scratch) = (library(), Scratch::new());
    let engine = Host::start(3, |_| Reply::json(serde_json::json!({"results": []})));
    let given = finish(0, &mut scratch.collect_command(&format!("--suggest {}/en", host.base))).out;
    assert!(given.starts_with("keyword\t\"red wine\"\t2\tnew\n"), "{given}");
    assert!(
        given.contains("n-gram\t\"of the valley\"\t2\tnew") && !given.contains("keyword\tthe\t"),
        "{given}"
    );

    scratch.write("seeds.txt", "Harvest");
    scratch.collect_paths(0, &host, "/en", &format!("--seeds seeds.txt --searxng {}", engine.base));
    let own = scratch.ok(&["collect", PROJECT, "--suggest"]).out;
    assert_eq!(own, given.replace("harvest\t2\tnew", "harvest\t2\tused"));
    assert_ne!(own, given);
}

#[test]
fn wrong_options_are_named_and_leave_no_project() {
    let scratch = Scratch::new();
    scratch.write("seeds.txt", "a b c");
    let site = format!("--site {}", Host::plain(2).base);
    let cases = [
        (2, String::new(), "give at least one source"),
        (1, "--urls missing.txt".into(), "missing.txt"),
        (2, "--seeds seeds.txt".into(), "SearXNG"),
        (2, "--site ftp://127.0.0.2/".into(), "not an http or https address"),
        (2, "--site http://ann:secret@127.0.0.2/".into(), "holds a login"),
        (2, "--url http://ann:secret@127.0.0.2/".into(), "holds a login"),
        (2, format!("{site} --language klingon"), "not a language code"),
        (2, format!("{site} --delay NaN"), "delay must be"),
        (2, format!("{site} --since 30.06.2019"), "not a date"),
        (2, format!("{site} --min-words 9 --max-words 1"), "min-words is above"),
        (2, format!("{site} --cleaner mop"), "not a built-in cleaner"),
        (1, "--resume".into(), "no project"),
    ];
    for (code, words, message) in cases {
        let err = scratch.collect(code, &words).err;
        assert!(err.contains(message) && !scratch.path(PROJECT).exists(), "{words}: {err}");
    }
}
