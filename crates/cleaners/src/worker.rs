//! A worker is this very program, started again to serve one cleaner as a batch command.

use std::ffi::OsStr;
use std::io::{self, BufRead, Write};
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use goldsieve_core::CleanText;

use crate::batch::Batch;
use crate::builtin::{Cleaned, by_model};
use crate::process::Patience;
use crate::protocol::{self, Reply};
use crate::sieve::Model;
use crate::{Builtin, Cause, Failure, Request};

const FLAG: &str = "--goldsieve-worker";
const MODEL_FLAG: &str = "--goldsieve-model-worker";
/// On Linux this stays the same program when an upgrade replaces its file.
const RUNNING_PROGRAM: &str = "/proc/self/exe";
/// The cleaners recurse on a page's depth. Stack that they don't touch costs nothing.
const STACK_BYTES: usize = 256 << 20;

/// If this process was started as a worker, serves until the input ends, and exits. Every program
/// that runs built-in cleaners calls this before anything else.
pub fn serve_if_worker() {
    let arguments = Vec::from_iter(std::env::args_os().skip(1));
    let served = match &arguments[..] {
        [flag, name] if flag == FLAG => {
            let Some(builtin) = name.to_str().and_then(Builtin::named) else { return };
            let thread =
                std::thread::Builder::new().stack_size(STACK_BYTES).spawn(|| serve(builtin.clean));
            thread.is_ok_and(|thread| matches!(thread.join(), Ok(Ok(()))))
        }
        [flag, file] if flag == MODEL_FLAG => {
            let model = Model::read(file.as_ref()).inspect_err(|error| eprintln!("{error}"));
            model.is_ok_and(|model| serve(|page| by_model(&model, page)).is_ok())
        }
        _ => return,
    };
    std::process::exit(if served { 0 } else { 1 });
}

fn serve(clean: impl Fn(&Request) -> Cleaned) -> io::Result<()> {
    for line in io::BufReader::with_capacity(1 << 16, io::stdin()).lines() {
        let request: Request = serde_json::from_str(&line?)?;
        let started = Instant::now();
        let cleaned = clean(&request);
        let seconds = Some(started.elapsed().as_secs_f64());
        let reply = Reply { id: request.id, seconds, ..Reply::default() };
        io::stdout().write_all(&protocol::line(&match cleaned {
            Ok(CleanText { text, form }) => Reply { text: Some(text), form, ..reply },
            Err(error) => Reply { error: Some(error.to_string()), ..reply },
        }))?;
    }
    Ok(())
}

pub(crate) fn start(builtin: &Builtin) -> Result<Batch, Cause> {
    start_with(FLAG, builtin.name.as_ref())
}

pub(crate) fn start_model(file: &Path) -> Result<Batch, Cause> {
    start_with(MODEL_FLAG, file.as_os_str())
}

fn start_with(flag: &str, value: &OsStr) -> Result<Batch, Cause> {
    let mut command = Command::new(match Path::new(RUNNING_PROGRAM) {
        running if running.exists() => running.into(),
        _ => std::env::current_exe().map_err(Cause::Start)?,
    });
    command.arg(flag).arg(value);
    Batch::start(command)
}

/// Cleans pages one at a time, and keeps its worker alive between them.
#[derive(Default)]
pub struct Standby(Option<(&'static str, Batch)>);

impl Standby {
    pub fn clean(
        &mut self,
        builtin: &'static Builtin,
        request: &Request,
        time_out: Duration,
    ) -> Result<CleanText, Failure> {
        let mut batch = match self.0.take() {
            Some((name, batch)) if name == builtin.name => batch,
            _ => start(builtin)?,
        };
        let text = batch.ask(request, false, Patience { time_out, is_stopped: &|| false }).text?;
        self.0 = Some((builtin.name, batch));
        Ok(text)
    }
}
