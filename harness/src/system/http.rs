//! As much of HTTP as it takes to receive one POST from a browser's extension, and from nothing on the web.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

const MOST_HEAD_BYTES: u64 = 32 << 10;
const MOST_HEADERS: usize = 100;
/// Samples are a few lines each.
const MOST_BODY_BYTES: u64 = 4 << 20;
const PATIENCE: Duration = Duration::from_secs(10);
const EXTENSIONS: [&str; 3] = ["chrome-extension://", "moz-extension://", "safari-web-extension://"];
const LOCAL_HOSTS: [&str; 2] = ["localhost", "127.0.0.1"];

pub struct Response {
    pub status: &'static str,
    pub text: String,
}

impl Response {
    pub fn new(status: &'static str, text: impl ToString) -> Response {
        Response { status, text: text.to_string() }
    }

    pub fn bad_request(why: impl ToString) -> Response {
        Response::new("400 Bad Request", why)
    }

    pub fn send(&self, mut stream: &TcpStream) -> io::Result<()> {
        let Response { status, text } = self;
        let head =
            format!("Content-Type: text/plain; charset=utf-8\r\nContent-Length: {}\r\nConnection: close", text.len());
        stream.write_all(format!("HTTP/1.1 {status}\r\n{head}\r\n\r\n{text}").as_bytes())?;
        stream.shutdown(std::net::Shutdown::Write)
    }
}

/// Gives the body, or the refusal to send back. Gives `None` if nothing came: browsers open connections in advance.
pub fn receive_json(stream: &TcpStream) -> Option<Result<Vec<u8>, Response>> {
    stream.set_read_timeout(Some(PATIENCE)).ok()?;
    let mut reader = BufReader::new(stream);
    let mut head = Vec::new();
    let mut limited = reader.by_ref().take(MOST_HEAD_BYTES);
    while !head.ends_with(b"\n\r\n") && limited.read_until(b'\n', &mut head).is_ok_and(|bytes| bytes > 0) {}
    let read_body = |length| {
        let mut body = vec![0; length];
        reader.read_exact(&mut body).map(|()| body).map_err(|_| Response::bad_request("its body is cut short"))
    };
    (!head.is_empty()).then(|| body_length(&head).and_then(read_body))
}

/// Closing a socket with unread bytes in it would destroy the response on its way.
pub fn discard_rest(stream: &TcpStream) {
    let _ = io::copy(&mut stream.take(16 * MOST_BODY_BYTES), &mut io::sink());
}

fn body_length(head: &[u8]) -> Result<usize, Response> {
    let mut headers = [httparse::EMPTY_HEADER; MOST_HEADERS];
    let mut request = httparse::Request::new(&mut headers);
    if !request.parse(head).is_ok_and(|status| status.is_complete()) {
        return Err(Response::bad_request("it is not HTTP, or its headers are too long"));
    }
    let header = |name: &str| {
        let header = request.headers.iter().find(|header| header.name.eq_ignore_ascii_case(name))?;
        Some(String::from_utf8_lossy(header.value).trim().to_ascii_lowercase())
    };
    // A page always names its origin in a POST, and one that has pointed its own domain here names that as the host.
    let is_from_a_page = header("origin")
        .is_some_and(|origin| !EXTENSIONS.iter().any(|scheme| origin.starts_with(scheme)))
        || header("host").is_some_and(|host| !LOCAL_HOSTS.contains(&host.split(':').next().unwrap_or_default()));
    if is_from_a_page {
        return Err(Response::new("403 Forbidden", "it comes from a web page"));
    }
    if request.method != Some("POST") {
        return Err(Response::new("405 Method Not Allowed", "it is no POST"));
    }
    // A page cannot send this type without asking first.
    if !header("content-type").is_some_and(|kind| kind.starts_with("application/json")) {
        return Err(Response::new("415 Unsupported Media Type", "its Content-Type is not application/json"));
    }
    match header("content-length").and_then(|length| length.parse::<u64>().ok()) {
        None => Err(Response::new("411 Length Required", "it has no Content-Length")),
        Some(length) if length > MOST_BODY_BYTES => Err(Response::new(
            "413 Content Too Large",
            format!("it is over the limit of {} MiB", MOST_BODY_BYTES >> 20),
        )),
        Some(length) => Ok(length as usize),
    }
}
