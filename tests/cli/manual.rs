//! Runs the commands that the README and the manual show, on the sample pages.

#![cfg(unix)]

mod harness;
#[allow(dead_code)]
#[path = "collecting/web.rs"]
mod web;

use std::path::Path;
use std::process::Command;

use harness::{Scratch, repository};
use web::{Host, Reply};

/// What the examples take for granted: a project, a cleaner of the reader's own, and some files.
const COMMON: &str = r#"
    mkdir html bin; cp "$REPOSITORY"/fixtures/sample/html/* html; cp -r "$REPOSITORY"/fixtures/sample/gold gold
    for number in 12 163; do
        sed "s/<title>/<title>$number/" html/recipe-lentil-soup.html > html/$number.html
        cp gold/recipe-lentil-soup.txt gold/$number.txt
    done
    goldsieve import news.goldsieve html --gold gold
    printf '#!/bin/sh\necho Text\n' > bin/lynx
    printf '#!/bin/sh\nsed -u "s/\\"html\\"/\\"text\\"/"\n' > bin/python
    cat > extract <<'END'
#!/bin/sh
# A perfect cleaner: it prints the gold that has the page's address.
address=$(sed -n 's/.*rel="canonical" href="\([^"]*\)".*/\1/p')
cat /dev/null $(grep -lF "$address" "$REPOSITORY"/fixtures/sample/gold/*)
END
    chmod +x bin/* extract
"#;

/// What one page's examples need besides.
fn setting(page: &str) -> &'static str {
    match page {
        "README.md" => {
            r#"rm news.goldsieve; mkdir fixtures; cp -r "$REPOSITORY"/fixtures/sample fixtures"#
        }
        "campaign.md" => "echo Keep captions. > rules.txt; ln -s packets returned; rm -r gold",
        "cleaners.md" => {
            "goldsieve train news.goldsieve --out news.model
             cp -r gold output; for n in 1 2 3 4 5 6 7; do goldsieve run news.goldsieve mine --from gold; done"
        }
        "formats.md" => {
            "printf 'id,genre\n163,recipe\n' > genres.csv; tar -cf benchmark.tar html gold"
        }
        "metrics.md" => {
            "rm news.goldsieve html/arabic* html/blog* html/forum* html/news-clock*
             goldsieve import news.goldsieve html --gold gold
             cp -r gold mine; echo '{\"163\": \"Soup\"}' > theirs.json
             for n in 1 2 3 4 5 6; do goldsieve run news.goldsieve mine --command ./extract; done"
        }
        "collect.md" => "echo ferry harbour night crossing > seeds.txt",
        // The sample's gold stands in for what the two annotate in the window.
        "start.md" => "goldsieve import first.goldsieve html --gold gold",
        "learning.md" => "cp -r html pages; cp news.goldsieve other.goldsieve",
        "clean.md" => {
            r#"cp -r html pages; cp html/163.html page.html; mkdir crawl
               goldsieve train news.goldsieve --out news.model
               printf 'WARC/1.1\r\nWARC-Type: resource\r\nWARC-Target-URI: http://a.example/\r\n' > crawl/a.warc
               printf 'Content-Type: text/html\r\nContent-Length: %d\r\n\r\n' $(wc -c < page.html) >> crawl/a.warc
               cat page.html >> crawl/a.warc; gzip crawl/a.warc"#
        }
        _ => "",
    }
}

/// A site and a search service in one.
fn stand_in() -> Host {
    Host::start(1, |request| match request.path() {
        "/search" => Reply::json(
            serde_json::json!({"results": [{"url": request.url.join("/found").unwrap().as_str()}]}),
        ),
        _ => Reply::html(format!(
            "<p>The night ferry left the harbour, and the night ferry came back with all of the people who had been waiting for it. This is {}.",
            request.path()
        )),
    })
}

/// A `collect` command with the stand-in in place of every host that it names.
fn kept_local(command: &str, host: &Host) -> String {
    let local = |word: &str| match url::Url::parse(word) {
        Ok(url) => host.url(url.path()),
        Err(_) => word.into(),
    };
    let command = Vec::from_iter(command.split(' ').map(local)).join(" ");
    if command.contains("--log") {
        return command;
    }
    let is_local = command.contains(&host.base)
        && !command.contains("--wayback")
        && !command.contains("--common-crawl");
    assert!(is_local, "this would reach a real service: {command}");
    command.replacen("collect", "collect --delay 0", 1)
}

#[track_caller]
fn shell(scratch: &Scratch, script: &str) {
    let programs = Path::new(env!("CARGO_BIN_EXE_goldsieve")).parent().unwrap().display();
    let path =
        format!("{}:{programs}:{}", scratch.path("bin").display(), std::env::var("PATH").unwrap());
    let mut shell = Command::new("sh");
    shell
        .args(["-ec", script])
        .current_dir(scratch.path(""))
        .env("PATH", path)
        .env("no_proxy", "127.0.0.1")
        .env("NO_PROXY", "127.0.0.1")
        .env("REPOSITORY", repository(""));
    let output =
        shell.env("HOME", scratch.path("home")).env_remove("XDG_DATA_HOME").output().unwrap();
    assert!(output.status.success(), "{script}\n{}", String::from_utf8_lossy(&output.stderr));
}

#[test]
fn every_command_that_the_manual_shows_works() {
    let docs = std::fs::read_dir(repository("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs
        .filter(|path| path.extension().unwrap() == "md")
        .chain([repository("README.md").into()]);
    let (host, mut ran) = (stand_in(), 0);
    for page in pages {
        let text = std::fs::read_to_string(&page).unwrap().replace("\\\n", "");
        let blocks = text.split("```sh\n").skip(1).filter_map(|rest| rest.split("```").next());
        let commands: Vec<&str> =
            blocks.flat_map(str::lines).filter(|line| line.starts_with("goldsieve ")).collect();
        if commands.is_empty() {
            continue;
        }
        let scratch = Scratch::new();
        shell(&scratch, COMMON);
        shell(&scratch, setting(page.file_name().unwrap().to_str().unwrap()));
        for command in commands {
            match command.starts_with("goldsieve collect") {
                true => shell(&scratch, &kept_local(command, &host)),
                false => shell(&scratch, command),
            }
            ran += 1;
        }
    }
    assert!(ran > 40, "only {ran} commands were found");
    let asked = host.targets().join(" ");
    assert!(["/news/", "/found", "/wiki/Wine"].iter().all(|path| asked.contains(path)), "{asked}");
}
