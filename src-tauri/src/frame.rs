//! Serves what the page frame loads: `/p<id>/view?<mode>&<first piece>&<end>` and the resources beside it.

use std::sync::LazyLock;

use goldsieve_project::PageId;
use goldsieve_project::core::view::{Mode, requested_reference};
use rayon::{ThreadPool, ThreadPoolBuilder};
use tauri::http::{Request, Response, StatusCode, header};
use tauri::{Manager, UriSchemeContext, UriSchemeResponder, Url, Wry};

use crate::app::{App, Failure, Reply};

pub const SCHEME: &str = "page";
/// The only script that runs in the frame. It is built from `ui/src/frame`.
const BRIDGE: &str = include_str!("../../ui/dist/bridge.js");
/// Windows serves a custom scheme under the second address.
const OWN: &str = "page: http://page.localhost data:";

/// A page asks for hundreds of images at once. With a thread for each, the memory of all would stay.
static SERVERS: LazyLock<ThreadPool> = LazyLock::new(|| {
    // Without a handler, a panic in one request would end the program.
    let pool = ThreadPoolBuilder::new().num_threads(3).panic_handler(drop);
    pool.build().expect("the system gives threads")
});

pub fn serve(
    context: UriSchemeContext<Wry>,
    request: Request<Vec<u8>>,
    responder: UriSchemeResponder,
) {
    let handle = context.app_handle().clone();
    SERVERS.spawn(move || {
        let nonce = uuid::Uuid::new_v4().simple().to_string();
        let (status, (kind, body)) = match content(&handle.state(), &request, &nonce) {
            Ok(content) => (StatusCode::OK, content),
            Err(failure) => (StatusCode::NOT_FOUND, ("text/plain".into(), failure.message.into())),
        };
        let policy = format!(
            "default-src 'none'; script-src 'nonce-{nonce}'; style-src 'unsafe-inline' {OWN}; \
             img-src {OWN}; font-src {OWN}; form-action 'none'; base-uri 'none'; sandbox allow-scripts"
        );
        let response = Response::builder()
            .status(status)
            .header(header::CONTENT_TYPE, kind)
            .header(header::CONTENT_SECURITY_POLICY, policy)
            .header(header::CACHE_CONTROL, "no-store")
            .header(header::X_DNS_PREFETCH_CONTROL, "off")
            // The sandboxed frame has no origin, and fonts load only with leave.
            .header(header::ACCESS_CONTROL_ALLOW_ORIGIN, "*");
        responder.respond(response.body(body).unwrap_or_default());
    });
}

/// The window goes nowhere but to its own interface and to views.
pub fn is_own_address(url: &Url) -> bool {
    matches!(url.scheme(), "tauri" | "about" | SCHEME)
        || matches!(url.host_str(), Some("tauri.localhost" | "page.localhost"))
}

fn content(app: &App, request: &Request<Vec<u8>>, nonce: &str) -> Reply<(String, Vec<u8>)> {
    let unknown = || Failure::new("the project holds no such file");
    let path = request.uri().path().strip_prefix("/p").and_then(|rest| rest.split_once('/'));
    let (id, part) = path.ok_or_else(unknown)?;
    let id = PageId(percent_encoding::percent_decode_str(id).decode_utf8_lossy().into_owned());
    let query = request.uri().query().unwrap_or_default();
    if part == "view" {
        let mut words = query.split('&');
        let mode = if words.next() == Some("plain") { Mode::Plain } else { Mode::Styled };
        let mut number = || words.next().and_then(|word| word.parse().ok()).ok_or_else(unknown);
        let pieces = number()?..number()?;
        let head = format!("<script nonce=\"{nonce}\">{BRIDGE}</script>");
        return Ok((
            "text/html; charset=utf-8".into(),
            app.project()?.render(&id, mode, pieces, &head)?.into(),
        ));
    }
    let reference = requested_reference(query).ok_or_else(unknown)?;
    app.project()?.referenced(&id, &reference)?.ok_or_else(unknown)
}
