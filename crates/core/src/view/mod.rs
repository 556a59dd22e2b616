//! The safe view: a page as the window shows it, with each piece of text in an `x-t` wrapper.
//!
//! A [`View`] is captured with the source text and stored, so wrappers and pieces always agree. It
//! is trusted no more than the page: [`View::render`] passes it through the allow-list each time.

mod capture;
mod parts;
mod render;
mod style;

pub(crate) use capture::Capture;
pub use parts::parts;
pub use render::{Frame, Mode};
use serde::{Deserialize, Serialize};
pub use style::localise_style;

/// What a reference to a style sheet, font or image becomes, followed by the encoded reference.
/// It is relative, so the request goes to whoever served the view.
pub const RESOURCE: &str = "resource?u=";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Doctype {
    #[default]
    Standard,
    Transitional,
    Quirks,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct View {
    doctype: Doctype,
    /// The attributes of `html` and of `body`, which the allow-list would drop with their elements.
    html_attributes: String,
    body_attributes: String,
    head: String,
    body: String,
    /// The style sheets that the page links to.
    sheets: Vec<String>,
}

fn local_reference(reference: &str) -> String {
    let reference = reference.trim();
    if reference.starts_with('#')
        || reference.get(..5).is_some_and(|s| s.eq_ignore_ascii_case("data:"))
    {
        return reference.to_owned();
    }
    RESOURCE.to_owned()
        + &url::form_urlencoded::byte_serialize(reference.as_bytes()).collect::<String>()
}

/// The reference that the query of a request for [`RESOURCE`] stands for.
pub fn requested_reference(query: &str) -> Option<String> {
    url::form_urlencoded::parse(query.as_bytes())
        .find(|(key, _)| key == "u")
        .map(|(_, u)| u.into_owned())
}

/// The references in captured markup, or in a style sheet that [`localise_style`] has rewritten.
pub fn references(localised: &str) -> impl Iterator<Item = String> {
    localised
        .split(RESOURCE)
        .skip(1)
        .filter_map(|rest| requested_reference(&format!("u={}", rest.split(['"', '&']).next()?)))
}
