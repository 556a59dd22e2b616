//! Our side of the batch protocol.

use std::collections::HashMap;
use std::process::Command;
use std::time::Instant;

use goldsieve_core::CleanText;

use crate::outcome::{OUTPUT_BYTES, accept};
use crate::process::{Patience, Process, Step};
use crate::protocol::{self, Reply};
use crate::{Cause, Outcome, Request, Work};

/// A process that answers requests.
pub(crate) struct Batch {
    process: Process,
    unread: Vec<u8>,
    /// No line ends in this much of `unread`.
    searched: usize,
}

enum Heard {
    Taken,
    Reply(Reply),
}

impl Batch {
    pub fn start(command: Command) -> Result<Batch, Cause> {
        Ok(Batch { process: Process::spawn(command)?, unread: Vec::new(), searched: 0 })
    }

    /// Cleans one page. After a failure the process is of no more use.
    pub fn ask(&mut self, request: &Request, is_last: bool, patience: Patience) -> Outcome {
        let started = Instant::now();
        self.process.send(protocol::line(request));
        if is_last {
            self.process.close_input();
        }
        loop {
            match self.listen(started, patience) {
                Ok(Heard::Reply(reply)) if reply.id == request.id => {
                    return self.outcome(reply, started);
                }
                Ok(Heard::Reply(reply)) => self.note_stray(&reply),
                Ok(Heard::Taken) => {}
                Err(cause) => {
                    let seconds = started.elapsed().as_secs_f64();
                    return Outcome { text: Err(self.process.failure(cause)), seconds };
                }
            }
        }
    }

    /// Cleans pages until they run out or the process breaks, and returns those that it took but
    /// didn't answer. Pages are sent as fast as it reads them, so it may buffer or reorder replies.
    pub fn stream(
        mut self,
        pages: &mut impl Iterator<Item = usize>,
        work: &impl Work,
        patience: Patience,
    ) -> Vec<usize> {
        let mut waiting = HashMap::new();
        let (mut answered, mut active) = (Instant::now(), Instant::now());
        let mut heard = Ok(Heard::Taken);
        while let Ok(news) = heard {
            match news {
                Heard::Taken => {
                    match pages.find_map(|index| Some((index, work.page(index)?))) {
                        Some((index, request)) => {
                            self.process.send(protocol::line(&request));
                            waiting.insert(request.id, index);
                        }
                        None => self.process.close_input(),
                    }
                    active = Instant::now();
                }
                // A reply about no waiting page is no sign of life: those could go on for ever.
                Heard::Reply(reply) => {
                    if let Some(index) = waiting.remove(&reply.id) {
                        work.deliver(index, self.outcome(reply, answered));
                        (answered, active) = (Instant::now(), Instant::now());
                    }
                }
            }
            heard = self.listen(active, patience);
        }
        let mut unanswered = Vec::from_iter(waiting.into_values());
        unanswered.sort_unstable();
        unanswered
    }

    fn listen(&mut self, since: Instant, patience: Patience) -> Result<Heard, Cause> {
        loop {
            while let Some(at) = memchr::memchr(b'\n', &self.unread[self.searched..]) {
                let line = Vec::from_iter(self.unread.drain(..=self.searched + at));
                self.searched = 0;
                match serde_json::from_slice(
                    line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&line),
                ) {
                    Ok(reply) => return Ok(Heard::Reply(reply)),
                    // Libraries print notices, and a malformed reply explains a missing one.
                    Err(_) => self.process.note(&line),
                }
            }
            self.searched = self.unread.len();
            if self.unread.len() > OUTPUT_BYTES {
                return Err(Cause::TooLarge);
            }
            match self.process.next(since, patience)? {
                Step::Taken => return Ok(Heard::Taken),
                Step::Output(bytes) => self.unread.extend(bytes),
                Step::Finished if self.unread.is_empty() => return Err(Cause::NoAnswer),
                Step::Finished => self.unread.push(b'\n'),
            }
        }
    }

    fn note_stray(&mut self, reply: &Reply) {
        self.process.note(format!("It answered for the id {:?}.\n", reply.id).as_bytes());
    }

    fn outcome(&mut self, reply: Reply, started: Instant) -> Outcome {
        let seconds = reply.seconds.filter(|seconds| *seconds >= 0.0);
        let text = match (reply.error, reply.text) {
            (Some(error), _) => {
                self.process.note(error.as_bytes());
                Err(Cause::Reported)
            }
            (None, Some(text)) => accept(CleanText { text, form: reply.form }),
            (None, None) => Err(Cause::NoAnswer),
        };
        Outcome {
            text: text.map_err(|cause| self.process.failure(cause)),
            seconds: seconds.unwrap_or_else(|| started.elapsed().as_secs_f64()),
        }
    }
}
