//! Shows a job's progress on a terminal, and cancels it on Ctrl-C.

use std::io::IsTerminal;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use goldsieve_project::Job;
use indicatif::{ProgressBar, ProgressStyle};

const REDRAW: Duration = Duration::from_millis(100);
/// What a shell reports for a program that Ctrl-C ended.
const INTERRUPTED: i32 = 130;

/// Runs `work` under a progress bar. The first Ctrl-C lets it stop cleanly; a second ends at once.
pub fn with_job<T>(work: impl FnOnce(&Job) -> T) -> T {
    static JOB: std::sync::LazyLock<Job> = std::sync::LazyLock::new(|| {
        // Without the handler Ctrl-C ends the program at once, which a project survives too.
        let _ = ctrlc::set_handler(|| {
            if JOB.is_cancelled() {
                std::process::exit(INTERRUPTED);
            }
            JOB.cancel();
        });
        Job::default()
    });
    if !std::io::stderr().is_terminal() {
        return work(&JOB);
    }
    let (_running, finished) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            let bar = ProgressBar::no_length();
            while finished.recv_timeout(REDRAW) == Err(RecvTimeoutError::Timeout) {
                let progress = JOB.progress();
                let template = match progress.total {
                    Some(_) => "{msg} {wide_bar} {human_pos}/{human_len}, {eta} left",
                    None => "{msg} {spinner} {human_pos}",
                };
                bar.set_style(ProgressStyle::with_template(template).expect("a valid template"));
                bar.set_length(progress.total.unwrap_or(0));
                bar.set_position(progress.done);
                bar.set_message(crate::terminal::inert(&progress.stage).into_owned());
            }
            bar.finish_and_clear();
        });
        let _running = _running;
        work(&JOB)
    })
}
