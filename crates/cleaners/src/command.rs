//! A user's command line. The shell gets that line and a file's name, and nothing from a page.

use std::io::{self, Write};
use std::process::Command;
use std::time::Instant;

use goldsieve_core::{CleanText, decode};
use tempfile::TempPath;

use crate::outcome::{OUTPUT_BYTES, accept};
use crate::process::{Patience, Process, Step};
use crate::{Cause, Failure};

/// Where a command wants the name of the page's file.
const FILE: &str = "{}";

/// Runs the command once, for one page.
pub(crate) fn clean(line: &str, html: String, patience: Patience) -> Result<CleanText, Failure> {
    let file = line.contains(FILE).then(|| save(&html)).transpose().map_err(Cause::Start)?;
    let mut process = Process::spawn(match &file {
        Some(file) => shell(&line.replace(FILE, &quote(&file.to_string_lossy()))),
        None => shell(line),
    })?;
    if file.is_none() {
        process.send(html.into_bytes());
    }
    process.close_input();
    read(&mut process, patience).map_err(|cause| process.failure(cause))
}

fn save(html: &str) -> io::Result<TempPath> {
    let mut file = tempfile::Builder::new().prefix("goldsieve-").suffix(".html").tempfile()?;
    file.write_all(html.as_bytes())?;
    Ok(file.into_temp_path())
}

fn read(process: &mut Process, patience: Patience) -> Result<CleanText, Cause> {
    let (started, mut output) = (Instant::now(), Vec::new());
    loop {
        match process.next(started, patience)? {
            Step::Taken => {}
            Step::Output(bytes) if output.len() + bytes.len() > OUTPUT_BYTES => {
                return Err(Cause::TooLarge);
            }
            Step::Output(bytes) => output.extend(bytes),
            Step::Finished => {
                let text = decode::decode(&output, decode::encoding("utf-8")).text;
                return accept(CleanText::marked(text));
            }
        }
    }
}

#[cfg(unix)]
pub(crate) fn shell(line: &str) -> Command {
    let mut shell = Command::new("/bin/sh");
    shell.arg("-c").arg(line);
    shell
}

/// An ordinary path stays bare, so that it also works between the user's own quotes.
#[cfg(unix)]
fn quote(path: &str) -> String {
    shlex::try_quote(path).expect("a path holds no NUL").into_owned()
}

#[cfg(windows)]
pub(crate) fn shell(line: &str) -> Command {
    use std::os::windows::process::CommandExt;
    let mut shell = Command::new("cmd");
    shell.args(["/S", "/C"]).raw_arg(format!("\"{line}\""));
    shell
}

#[cfg(windows)]
fn quote(path: &str) -> String {
    format!("\"{path}\"")
}
