//! The lines of JSON that a batch command, or a worker, reads and writes.

use goldsieve_core::Form;
use serde::{Deserialize, Deserializer, Serialize};

/// A page, as a cleaner gets it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Request {
    pub id: String,
    pub url: Option<String>,
    pub language: Option<String>,
    pub html: String,
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Reply {
    pub id: String,
    /// `None` if the key is missing, which is a mistake. `null` is an empty text.
    #[serde(default, deserialize_with = "null_as_empty")]
    pub text: Option<String>,
    #[serde(default)]
    pub form: Form,
    pub error: Option<String>,
    /// The cleaner's own timing, which leaves out its start and the protocol.
    pub seconds: Option<f64>,
}

fn null_as_empty<'de, D: Deserializer<'de>>(json: D) -> Result<Option<String>, D::Error> {
    Ok(Some(Option::deserialize(json)?.unwrap_or_default()))
}

pub(crate) fn line(message: &impl Serialize) -> Vec<u8> {
    let mut line = serde_json::to_string(message).expect("plain data is valid JSON");
    // JSON allows these in a string, but some readers of lines cut there, as Python's `splitlines`.
    for (end, escaped) in [("\u{85}", r"\u0085"), ("\u{2028}", r"\u2028"), ("\u{2029}", r"\u2029")]
    {
        if line.contains(end) {
            line = line.replace(end, escaped);
        }
    }
    (line + "\n").into_bytes()
}
