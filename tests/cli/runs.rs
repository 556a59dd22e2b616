//! `run` and `runs`, through the real binary.

mod harness;
mod runs {
    #[cfg(unix)]
    mod adapters;
    #[cfg(unix)]
    mod batch;
    mod builtins;
    #[cfg(unix)]
    mod commands;
    mod files;
    #[cfg(unix)]
    mod interruption;
    mod learning;
    #[cfg(unix)]
    mod versions;
}

use harness::{Ran, Scratch};

const PROJECT: &str = "p.goldsieve";

/// A project with a page for each id. The page's text, and its gold, is `Text of ID`.
fn project(ids: &[&str]) -> Scratch {
    let scratch = Scratch::new();
    for id in ids {
        scratch.write(&format!("html/{id}.html"), format!("<p>Text of {id}"));
        scratch.write(&format!("gold/{id}.txt"), format!("<p>Text of {id}"));
    }
    scratch.ok(&["import", PROJECT, "html", "--gold", "gold"]);
    scratch
}

/// The arguments that run a command as `mine`.
fn mine<'a>(command: &'a str, more: &[&'a str]) -> Vec<&'a str> {
    [&["run", PROJECT, "mine", "--command", command], more].concat()
}

impl Scratch {
    #[track_caller]
    fn output(&self, run: &str, page: &str) -> String {
        self.ok(&["show", PROJECT, page, "--run", run]).out.trim().to_owned()
    }

    #[track_caller]
    fn details(&self, run: &str) -> serde_json::Value {
        self.json(&["runs", PROJECT, run, "--json"])
    }

    /// Each failed page of `mine` as `ID: CAUSE`.
    #[track_caller]
    fn failures(&self) -> Vec<String> {
        let details = self.details("mine");
        let text = |value: &serde_json::Value| value.as_str().unwrap().to_owned();
        let failures = details["failures"].as_array().unwrap().iter();
        failures.map(|failed| text(&failed["page"]) + ": " + &text(&failed["cause"])).collect()
    }

    #[track_caller]
    fn has_no_runs(&self) -> bool {
        self.json(&["runs", PROJECT, "--json"]) == serde_json::json!([])
    }
}

impl Ran {
    #[track_caller]
    fn notes(&self, message: &str) -> &Self {
        assert!(self.err.contains(message), "no {message:?} in {:?}", self.err);
        self
    }
}
