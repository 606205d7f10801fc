//! Reads one HTTP request, which must be the extension's, and answers it.

use crate::page::Page;
use std::io::{self, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::Duration;

const MAX_HEAD_BYTES: usize = 64 << 10;
const MAX_HEADERS: usize = 100;
const MAX_BODY_MIB: u64 = 16;
/// How long a connection may stay silent.
const PATIENCE: Duration = Duration::from_secs(10);

/// A browser names the page that makes a request, and no page can have one of these origins.
const EXTENSIONS: [&str; 3] = [
    "chrome-extension://",
    "moz-extension://",
    "safari-web-extension://",
];

const BAD_REQUEST: &str = "400 Bad Request";

pub struct Refusal {
    pub status: &'static str,
    pub reason: String,
}

pub fn refuse<T>(status: &'static str, reason: impl ToString) -> Result<T, Refusal> {
    let reason = reason.to_string();
    Err(Refusal { status, reason })
}

/// `None` if nothing at all is sent, as when a browser connects ahead of need.
pub fn read(mut stream: &TcpStream) -> Result<Option<Page>, Refusal> {
    let _ = stream.set_read_timeout(Some(PATIENCE));
    let mut received = Vec::new();
    let (head_length, body_length) = loop {
        let mut chunk = [0; 4096];
        match stream.read(&mut chunk).unwrap_or(0) {
            0 if received.is_empty() => return Ok(None),
            0 => return refuse(BAD_REQUEST, "it stops before its headers end"),
            count => received.extend(&chunk[..count]),
        }
        let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
        let mut head = httparse::Request::new(&mut headers);
        match head.parse(&received) {
            Err(error) => return refuse(BAD_REQUEST, format!("it is not HTTP: {error}")),
            Ok(httparse::Status::Complete(length)) => break (length, admit(&head)?),
            Ok(httparse::Status::Partial) if received.len() > MAX_HEAD_BYTES => {
                return refuse(
                    "431 Request Header Fields Too Large",
                    "its headers are too long",
                );
            }
            Ok(httparse::Status::Partial) => {}
        }
    };
    let mut body = Vec::new();
    let mut rest = received[head_length..].chain(stream).take(body_length);
    if rest.read_to_end(&mut body).is_err() || rest.limit() > 0 {
        return refuse(BAD_REQUEST, "it stops before its end");
    }
    match serde_json::from_slice(&body) {
        Ok(page) => Ok(Some(page)),
        Err(error) => refuse(BAD_REQUEST, format!("it is not a problem: {error}")),
    }
}

/// The length of the body that may follow these headers.
fn admit(head: &httparse::Request) -> Result<u64, Refusal> {
    let values = |name: &'static str| {
        let named = head
            .headers
            .iter()
            .filter(move |header| header.name.eq_ignore_ascii_case(name));
        named.map(|header| String::from_utf8_lossy(header.value).to_lowercase())
    };
    let is_extension = |origin: &String| EXTENSIONS.iter().any(|scheme| origin.starts_with(scheme));
    if let Some(origin) = values("origin").find(|origin| !is_extension(origin)) {
        return refuse("403 Forbidden", format!("it is from a web page, {origin}"));
    }
    if head.method != Some("POST") {
        return refuse("405 Method Not Allowed", "it is not a POST");
    }
    let kind = values("content-type").next().unwrap_or_default();
    if kind.split(';').next().map(str::trim) != Some("application/json") {
        return refuse("415 Unsupported Media Type", "it is not JSON");
    }
    let Some(Ok(length)) = values("content-length")
        .next()
        .map(|length| length.parse::<u64>())
    else {
        return refuse("411 Length Required", "it does not state its length");
    };
    if length > MAX_BODY_MIB << 20 {
        return refuse(
            "413 Content Too Large",
            format!("it is over {MAX_BODY_MIB} MiB"),
        );
    }
    Ok(length)
}

/// The sender may have gone, and that changes nothing.
pub fn answer(mut stream: &TcpStream, status: &str) {
    let head = format!("HTTP/1.1 {status}\r\nContent-Length: 0\r\nConnection: close\r\n\r\n");
    let _ = stream.write_all(head.as_bytes());
    let _ = stream.shutdown(Shutdown::Write);
}

/// Closing a connection with unread bytes resets it, and the sender would not see the answer.
pub fn drain(stream: &TcpStream) {
    let _ = io::copy(&mut stream.take(1 << 30), &mut io::sink());
}
