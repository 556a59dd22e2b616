//! A child process that can't block its parent: a thread serves each of its pipes.

use std::io::{self, Read, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use crate::group::Group;
use crate::{Cause, Failure};

/// How much of the end of the error output is kept. That is where a traceback names its cause.
const ERROR_BYTES: usize = 4096;
const CHUNK_BYTES: usize = 1 << 16;
/// A process that has printed this many unread chunks has to wait.
const QUEUED_EVENTS: usize = 16;
/// How soon a request to stop is noticed.
const POLL: Duration = Duration::from_millis(50);

/// How long to wait for a cleaner.
#[derive(Clone, Copy)]
pub(crate) struct Patience<'a> {
    pub time_out: Duration,
    pub is_stopped: &'a dyn Fn() -> bool,
}

pub(crate) enum Step {
    /// The process has taken one more of the inputs that it was sent.
    Taken,
    Output(Vec<u8>),
    /// It has ended with success, and all its output has been given.
    Finished,
}

enum Event {
    Step(Step),
    Errors(Vec<u8>),
    Closed,
    Exited(io::Result<ExitStatus>),
}

pub(crate) struct Process {
    group: Option<Group>,
    input: Option<Sender<Vec<u8>>>,
    events: Receiver<Event>,
    open_pipes: usize,
    status: Option<ExitStatus>,
    errors: Vec<u8>,
}

impl Process {
    pub fn spawn(mut command: Command) -> Result<Process, Cause> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (group, mut child) = Group::spawn(&mut command).map_err(Cause::Start)?;
        let (report, events) = mpsc::sync_channel(QUEUED_EVENTS);
        let (input, inputs) = mpsc::channel::<Vec<u8>>();
        let piped = "it was asked for";
        forward(child.stdout.take().expect(piped), &report, |bytes| {
            Event::Step(Step::Output(bytes))
        });
        forward(child.stderr.take().expect(piped), &report, Event::Errors);
        let (mut stdin, taken) = (child.stdin.take().expect(piped), report.clone());
        // A cleaner is free to stop reading, so a broken pipe is no failure.
        thread::spawn(move || {
            inputs.iter().try_for_each(|bytes| {
                stdin.write_all(&bytes).ok()?;
                taken.send(Event::Step(Step::Taken)).ok()
            })
        });
        thread::spawn(move || report.send(Event::Exited(child.wait())).ok());
        let (group, input) = (Some(group), Some(input));
        Ok(Process { group, input, events, open_pipes: 2, status: None, errors: Vec::new() })
    }

    pub fn send(&self, bytes: Vec<u8>) {
        // If the process has gone, `next` says how.
        let _ = self.input.as_ref().map(|input| input.send(bytes));
    }

    /// Ends the input after what has been sent.
    pub fn close_input(&mut self) {
        self.input = None;
    }

    /// Waits for the next step, until the time-out has passed `since` that moment.
    pub fn next(&mut self, since: Instant, patience: Patience) -> Result<Step, Cause> {
        loop {
            if let (Some(status), 0) = (self.status, self.open_pipes) {
                return if status.success() {
                    Ok(Step::Finished)
                } else {
                    Err(Cause::Exit(status))
                };
            }
            if (patience.is_stopped)() {
                return Err(Cause::Stopped);
            }
            let left = patience.time_out.checked_sub(since.elapsed());
            let left = left.ok_or(Cause::TimeOut(patience.time_out))?;
            match self.events.recv_timeout(left.min(POLL)) {
                Ok(Event::Step(step)) => return Ok(step),
                Ok(Event::Errors(bytes)) => self.note(&bytes),
                Ok(Event::Closed) => self.open_pipes -= 1,
                Ok(Event::Exited(status)) => {
                    self.status = Some(status.map_err(Cause::Start)?);
                    // A child left in the background would hold the pipes open.
                    drop(self.group.take());
                }
                Err(_) => {}
            }
        }
    }

    /// Adds to the error output.
    pub fn note(&mut self, bytes: &[u8]) {
        self.errors.extend(&bytes[bytes.len().saturating_sub(ERROR_BYTES)..]);
        self.errors.drain(..self.errors.len().saturating_sub(ERROR_BYTES));
    }

    /// A failure with the error output since the last one.
    pub fn failure(&mut self, cause: Cause) -> Failure {
        let errors = std::mem::take(&mut self.errors);
        Failure { cause, error_output: String::from_utf8_lossy(&errors).trim().to_owned() }
    }
}

fn forward(
    mut pipe: impl Read + Send + 'static,
    report: &SyncSender<Event>,
    event: fn(Vec<u8>) -> Event,
) {
    let report = report.clone();
    thread::spawn(move || {
        let mut chunk = vec![0; CHUNK_BYTES];
        loop {
            match pipe.read(&mut chunk) {
                Ok(length @ 1..) => report.send(event(chunk[..length].to_vec())).ok()?,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                _ => return report.send(Event::Closed).ok(),
            }
        }
    });
}
