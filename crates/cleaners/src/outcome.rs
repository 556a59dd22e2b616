//! What a cleaner made of one page.

use std::io;
use std::process::ExitStatus;
use std::time::Duration;

use goldsieve_core::{CleanText, Form, limits};

/// No page's text is longer than the largest page.
pub(crate) const OUTPUT_BYTES: usize = limits::PAGE_BYTES;
/// Text with more than one control character in this many is binary data.
const CHARACTERS_PER_CONTROL: usize = 25;

#[derive(Debug)]
pub struct Outcome {
    pub text: Result<CleanText, Failure>,
    pub seconds: f64,
}

#[derive(Debug, thiserror::Error)]
#[error("{cause}")]
pub struct Failure {
    pub cause: Cause,
    /// The end of what the cleaner wrote to standard error.
    pub error_output: String,
}

#[derive(Debug, thiserror::Error)]
pub enum Cause {
    #[error("it could not be started: {0}")]
    Start(io::Error),
    #[error("it ended with {0}")]
    Exit(ExitStatus),
    #[error("it timed out after {} s", .0.as_secs_f64())]
    TimeOut(Duration),
    #[error("its output is larger than the limit of {} MB", OUTPUT_BYTES >> 20)]
    TooLarge,
    #[error("its output is binary data, not text")]
    Binary,
    #[error(r#"it gave no line of JSON with this page's "id" and a "text""#)]
    NoAnswer,
    #[error("it reported an error")]
    Reported,
    #[error("it was stopped")]
    Stopped,
}

impl Cause {
    /// Whether there is no program to run. A shell says so with 126 or 127, and `cmd` with 9009.
    pub fn is_missing_program(&self) -> bool {
        match self {
            Cause::Start(_) => true,
            Cause::Exit(status) => matches!(status.code(), Some(126 | 127 | 9009)),
            _ => false,
        }
    }
}

impl From<Cause> for Failure {
    fn from(cause: Cause) -> Self {
        Self { cause, error_output: String::new() }
    }
}

/// Takes what a cleaner printed as its output, if that is text.
pub(crate) fn accept(output: CleanText) -> Result<CleanText, Cause> {
    let is_control = |byte: &u8| matches!(byte, 0..=8 | 14..=31);
    let controls = output.text.bytes().filter(is_control).count();
    if controls > 0 && controls * CHARACTERS_PER_CONTROL > output.text.chars().count() {
        return Err(Cause::Binary);
    }
    Ok(without_boilerplate(&output).unwrap_or(output))
}

/// The output less the paragraphs that jusText marks with `<b>`, or `None` if it has none.
pub fn without_boilerplate(output: &CleanText) -> Option<CleanText> {
    // jusText escapes the page's own `<`, so a closing tag means bold type.
    if output.form == Form::Literal || !output.text.contains("<b>") || output.text.contains("</b>")
    {
        return None;
    }
    let is_marked = |line: &str| matches!(line.as_bytes(), [b'<', _, b'>', ..]);
    let text = output.text.trim_start_matches('\u{feff}');
    // Where every paragraph has a marker, a line without one continues the paragraph before it.
    let continues = output.has_markers() || is_marked(text);
    let mut is_boilerplate = false;
    let kept = String::from_iter(text.split_inclusive(['\n', '\r']).filter(|line| {
        if is_marked(line) || !continues {
            is_boilerplate = line.starts_with("<b>");
        }
        !is_boilerplate
    }));
    (kept.len() < text.len()).then(|| CleanText::marked(kept))
}
