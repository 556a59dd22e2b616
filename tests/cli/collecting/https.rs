//! Fetching over TLS.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::Arc;

use rustls::pki_types::PrivateKeyDer;
use rustls::{ServerConfig, ServerConnection, StreamOwned};

use super::web::{PROJECT, finish};
use crate::harness::Scratch;

/// Serves one page on 127.0.0.1 under a new certificate for `name`. Gives its address and that.
#[allow(deprecated, reason = "it takes the provider that the client is built with")]
fn serve(name: &str) -> (String, String) {
    let own = rcgen::generate_simple_self_signed([name.to_owned()]).unwrap();
    let key = PrivateKeyDer::Pkcs8(own.signing_key.serialize_der().into());
    let config = ServerConfig::builder().with_no_client_auth();
    let config = Arc::new(config.with_single_cert(vec![own.cert.der().clone()], key).unwrap());
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("https://{}/ferry", listener.local_addr().unwrap());
    std::thread::spawn(move || {
        for socket in listener.incoming().flatten() {
            let mut stream =
                StreamOwned::new(ServerConnection::new(config.clone()).unwrap(), socket);
            let lines = BufReader::new(&mut stream).lines().map_while(Result::ok);
            let head = String::from_iter(lines.take_while(|line| !line.is_empty()));
            let status = if head.starts_with("GET /ferry") { 200 } else { 404 };
            // A client that refuses the certificate has hung up.
            let _ = write!(
                stream,
                "HTTP/1.1 {status} X\r\nContent-Type: text/html\r\nContent-Length: 8\r\n\
                 Connection: close\r\n\r\n<p>Ferry"
            );
        }
    });
    (url, own.cert.pem())
}

fn collect(code: i32, url: &str, trusted: &str) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("trusted.pem", trusted);
    let mut command = scratch.collect_command(&format!("{PROJECT} --url {url}"));
    finish(code, command.env("SSL_CERT_FILE", "trusted.pem").env_remove("SSL_CERT_DIR"));
    scratch
}

#[test]
fn a_page_comes_only_under_a_trusted_certificate_for_its_host() {
    let ((url, certificate), (other_url, other)) = (serve("127.0.0.1"), serve("ferry.example"));
    let scratch = collect(0, &url, &certificate);
    assert_eq!(scratch.ok(&["show", PROJECT, "1", "--source"]).out.trim(), "Ferry");
    for url in [url, other_url] {
        collect(1, &url, &other).log().says("/ferry", "failed", "invalid peer certificate");
    }
}
