//! Runs the real `goldsieve` binary in a scratch folder.

// Each test binary uses its own part of this.
#![allow(dead_code)]

use std::path::{Path, PathBuf};
use std::process::Command;

pub struct Scratch {
    folder: tempfile::TempDir,
    /// What the shell does before each command.
    limits: Option<&'static str>,
}

pub struct Ran {
    pub code: Option<i32>,
    pub out: String,
    pub err: String,
}

impl Scratch {
    pub fn new() -> Self {
        Self { folder: tempfile::tempdir().unwrap(), limits: None }
    }

    /// On Linux, its commands run after `limits`, such as `ulimit -t 60`.
    pub fn limited(limits: &'static str) -> Self {
        Self { limits: cfg!(target_os = "linux").then_some(limits), ..Self::new() }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let program = env!("CARGO_BIN_EXE_goldsieve");
        let mut command = Command::new(self.limits.map_or(program, |_| "sh"));
        if let Some(limits) = self.limits {
            command.args(["-c", &format!(r#"{limits} && exec "$0" "$@""#), program]);
        }
        command.args(arguments).current_dir(self.folder.path());
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Ran {
        let output = self.command(arguments).output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Ran { code: output.status.code(), out: text(&output.stdout), err: text(&output.stderr) }
    }

    /// Runs a command that must succeed.
    #[track_caller]
    pub fn ok(&self, arguments: &[&str]) -> Ran {
        let ran = self.run(arguments);
        assert_eq!(ran.code, Some(0), "{arguments:?}\n{}{}", ran.out, ran.err);
        ran
    }

    #[track_caller]
    pub fn json(&self, arguments: &[&str]) -> serde_json::Value {
        serde_json::from_str(&self.ok(arguments).out).unwrap()
    }

    /// Runs a command that must end with `code` and say `message`.
    #[track_caller]
    pub fn fails(&self, code: i32, arguments: &[&str], message: &str) {
        let ran = self.run(arguments);
        assert_eq!(ran.code, Some(code), "{arguments:?}\n{}{}", ran.out, ran.err);
        assert!(ran.err.contains(message), "no {message:?} in {:?}", ran.err);
    }
}

/// The absolute path of something in the unpacked corpora.
pub fn corpus(path: &str) -> String {
    format!("{}/{path}", std::env::var("GOLDSIEVE_CORPORA").expect("GOLDSIEVE_CORPORA is set"))
}

/// The absolute path of something in the repository.
pub fn repository(path: &str) -> String {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path).display().to_string()
}
