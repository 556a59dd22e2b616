//! A web of hosts on loopback addresses, and `collect` run against it.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::process::Command;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use serde_json::Value;
use url::Url;

use crate::harness::{Ran, Scratch};

pub const PNG: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01";

#[derive(Clone)]
pub struct Request {
    /// As the request line has it.
    pub target: String,
    pub url: Url,
    pub head: String,
    pub time: Instant,
    /// How often this target was asked for before.
    pub repeats: usize,
}

pub struct Reply {
    status: u16,
    headers: String,
    body: Vec<u8>,
    /// Writes the body in place of `body`.
    stream: Option<fn(&mut TcpStream) -> std::io::Result<()>>,
}

pub struct Host {
    pub base: String,
    requests: Arc<Mutex<Vec<Request>>>,
}

impl Request {
    pub fn path(&self) -> &str {
        self.url.path()
    }

    pub fn values(&self, name: &str) -> Vec<String> {
        self.url
            .query_pairs()
            .filter(|(key, _)| key == name)
            .map(|(_, value)| value.into())
            .collect()
    }

    /// Empty if it is missing.
    pub fn value(&self, name: &str) -> String {
        self.values(name).concat()
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        let mut lines = self.head.lines().filter_map(|line| line.split_once(": "));
        lines.find(|(key, _)| key.eq_ignore_ascii_case(name)).map(|(_, value)| value)
    }
}

impl Reply {
    /// 0 hangs up without an answer.
    pub fn status(status: u16) -> Self {
        Self { status, headers: String::new(), body: Vec::new(), stream: None }
    }

    pub fn of(content_type: &str, body: impl Into<Vec<u8>>) -> Self {
        Self { body: body.into(), ..Self::status(200) }.with("Content-Type", content_type)
    }

    pub fn html(body: impl Into<Vec<u8>>) -> Self {
        Self::of("text/html", body)
    }

    /// A page with a text of its own, and these links.
    pub fn page(request: &Request, links: &[&str]) -> Self {
        let links =
            String::from_iter(links.iter().map(|link| format!("<a href=\"{link}\">more</a> ")));
        Self::html(format!("<!doctype html><title>T</title><p>This is {}.</p>{links}", request.url))
    }

    pub fn json(value: Value) -> Self {
        Self::of("application/json", value.to_string())
    }

    pub fn redirect(to: &str) -> Self {
        Self::status(302).with("Location", to)
    }

    pub fn streamed(stream: fn(&mut TcpStream) -> std::io::Result<()>) -> Self {
        Self { stream: Some(stream), ..Self::html("") }
    }

    pub fn with(mut self, name: &str, value: &str) -> Self {
        self.headers += &format!("{name}: {value}\r\n");
        self
    }

    pub fn coded(self, status: u16) -> Self {
        Self { status, ..self }
    }

    fn send(self, stream: &mut TcpStream) -> std::io::Result<()> {
        if self.status == 0 {
            return Ok(());
        }
        let is_framed = self.stream.is_some()
            || self.headers.contains("Content-Length")
            || self.headers.contains("chunked");
        let length = if is_framed {
            String::new()
        } else {
            format!("Content-Length: {}\r\n", self.body.len())
        };
        let head = format!(
            "HTTP/1.1 {} X\r\n{}{length}Connection: close\r\n\r\n",
            self.status, self.headers
        );
        stream.write_all(&[head.as_bytes(), &self.body].concat())?;
        self.stream.map_or(Ok(()), |write| write(stream))
    }
}

impl Host {
    /// Serves on `127.0.0.NUMBER`, without a robots.txt or a sitemap.
    pub fn start(number: u8, answer: impl Fn(&Request) -> Reply + Send + Sync + 'static) -> Self {
        Self::raw(number, move |request| match request.path() {
            "/robots.txt" | "/sitemap.xml" => Reply::status(404),
            _ => answer(request),
        })
    }

    /// Every path is a page without links.
    pub fn plain(number: u8) -> Self {
        Self::start(number, |request| Reply::page(request, &[]))
    }

    pub fn raw(number: u8, answer: impl Fn(&Request) -> Reply + Send + Sync + 'static) -> Self {
        let listener = TcpListener::bind(format!("127.0.0.{number}:0")).unwrap();
        let base = format!("http://{}", listener.local_addr().unwrap());
        let host = Self { base: base.clone(), requests: Arc::default() };
        let (requests, answer) = (host.requests.clone(), Arc::new(answer));
        std::thread::spawn(move || {
            for mut stream in listener.incoming().flatten() {
                let (requests, answer, base) = (requests.clone(), answer.clone(), base.clone());
                std::thread::spawn(move || {
                    let lines = BufReader::new(&stream).lines().map_while(Result::ok);
                    let head = Vec::from_iter(lines.take_while(|line| !line.is_empty())).join("\n");
                    let target = head.split(' ').nth(1)?.to_owned();
                    let url = Url::parse(&base).ok()?.join(&target).ok()?;
                    let mut requests = requests.lock().unwrap();
                    let repeats = requests.iter().filter(|old| old.target == target).count();
                    let request = Request { target, url, head, time: Instant::now(), repeats };
                    requests.push(request.clone());
                    drop(requests);
                    answer(&request).send(&mut stream).ok()
                });
            }
        });
        host
    }

    pub fn url(&self, path: &str) -> String {
        format!("{}{path}", self.base)
    }

    pub fn requests(&self) -> Vec<Request> {
        self.requests.lock().unwrap().clone()
    }

    /// What was asked for, in order, less robots.txt and the usual sitemap.
    pub fn targets(&self) -> Vec<String> {
        let targets = self.requests().into_iter().map(|request| request.target);
        targets.filter(|target| target != "/robots.txt" && target != "/sitemap.xml").collect()
    }
}

pub fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes.as_ref()).unwrap();
    encoder.finish().unwrap()
}

pub const PROJECT: &str = "p.goldsieve";

impl Scratch {
    /// `collect` with these words, free of the machine's proxy and key, and without a delay unless
    /// the words give one.
    pub fn collect_command(&self, words: &str) -> Command {
        let mut command = self.command(&["collect"]);
        command.args(words.split_whitespace());
        if !words.contains("--delay") && !words.contains("--resume") {
            command.args(["--delay", "0"]);
        }
        for name in ["http_proxy", "https_proxy", "all_proxy", "no_proxy", "brave_api_key"] {
            command.env_remove(name).env_remove(name.to_uppercase());
        }
        command
    }

    /// Collects into [`PROJECT`], and expects this exit code.
    #[track_caller]
    pub fn collect(&self, code: i32, words: &str) -> Ran {
        finish(code, &mut self.collect_command(&format!("{PROJECT} {words}")))
    }

    /// Collects these paths of a host, as a list.
    #[track_caller]
    pub fn collect_paths(&self, code: i32, host: &Host, paths: &str, words: &str) -> Ran {
        self.write(
            "urls.txt",
            String::from_iter(paths.split_whitespace().map(|path| host.url(path) + "\n")),
        );
        self.collect(code, &format!("--urls urls.txt {words}"))
    }

    pub fn pages(&self) -> Vec<Value> {
        serde_json::from_value(self.json(&["pages", PROJECT, "--json"])).unwrap()
    }

    /// The path and query of each page's address, sorted.
    pub fn paths(&self) -> Vec<String> {
        let url = |page: &Value| Url::parse(page["url"].as_str().unwrap()).unwrap();
        let mut paths = Vec::from_iter(
            self.pages().iter().map(|page| url(page)[url::Position::BeforePath..].to_owned()),
        );
        paths.sort();
        paths
    }

    pub fn log(&self) -> Log {
        Log(serde_json::from_value(self.json(&["collect", PROJECT, "--log", "--json"])).unwrap())
    }
}

#[track_caller]
pub fn finish(code: i32, command: &mut Command) -> Ran {
    let output = command.output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!(output.status.code(), Some(code), "{out}{err}");
    Ran { code: Some(code), out, err }
}

pub struct Log(pub Vec<Value>);

impl Log {
    /// Checks the newest round's line for the address that ends so.
    #[track_caller]
    pub fn says(&self, end: &str, outcome: &str, reason: &str) -> &Value {
        let line = self.0.iter().find(|line| line["url"].as_str().unwrap().ends_with(end));
        let line = line.unwrap_or_else(|| panic!("no {end} in {:#?}", self.0));
        assert!(
            line["outcome"] == outcome && line["reason"].as_str().unwrap().contains(reason),
            "{line:#}"
        );
        line
    }
}
