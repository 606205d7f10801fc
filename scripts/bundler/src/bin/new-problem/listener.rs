//! Waits on a local port for the pages of one click.

use crate::page::{Batch, Page};
use crate::request::{self, Refusal};
use anyhow::{Context, Result, bail};
use bundler::plain_text::printable;
use std::io::{self, ErrorKind, Write};
use std::net::{Ipv4Addr, Ipv6Addr, TcpListener, TcpStream};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

/// The extension posts to each of these. Other tools may hold some.
pub const PORTS: [u16; 7] = [1327, 4244, 6174, 10042, 10043, 10045, 27121];

/// How long the next problem of a contest may take to arrive.
const PATIENCE: Duration = Duration::from_secs(10);

pub struct Listener {
    pub port: u16,
    sockets: Vec<TcpListener>,
}

pub struct Click {
    pub pages: Vec<Page>,
    /// How many the extension had to send.
    pub expected: usize,
}

/// What the connections share.
struct Inbox {
    /// That of the first page, if it named one.
    batch: Option<Batch>,
    count: usize,
    pages: Sender<Page>,
}

impl Listener {
    /// Takes the first of the `ports` that is free. 0 stands for any.
    pub fn open(ports: &[u16]) -> Result<Listener> {
        for &port in ports {
            let Ok(socket) = TcpListener::bind((Ipv4Addr::LOCALHOST, port)) else {
                continue;
            };
            let port = socket.local_addr()?.port();
            // A browser may try either address of `localhost`, where the machine has both.
            let sockets = match TcpListener::bind((Ipv6Addr::LOCALHOST, port)) {
                Ok(other) => vec![socket, other],
                Err(error) if error.kind() == ErrorKind::AddrInUse => continue,
                Err(_) => vec![socket],
            };
            return Ok(Listener { port, sockets });
        }
        bail!(
            "no port of {ports:?} is free; add another in Competitive Companion's options, and name it with --port"
        )
    }

    pub fn wait_for_click(self) -> Result<Click> {
        let (sender, arriving) = mpsc::channel();
        let inbox = Arc::new(Mutex::new(Inbox {
            batch: None,
            count: 0,
            pages: sender,
        }));
        for socket in self.sockets {
            let inbox = inbox.clone();
            thread::spawn(move || accept(&socket, &inbox));
        }
        let first = arriving.recv().context("the listener has stopped")?;
        let expected = size(first.batch.as_ref());
        let mut pages = vec![first];
        while pages.len() < expected
            && let Ok(page) = arriving.recv_timeout(PATIENCE)
        {
            pages.push(page);
        }
        Ok(Click { pages, expected })
    }
}

fn size(batch: Option<&Batch>) -> usize {
    batch.map_or(1, |batch| batch.size.get())
}

/// Each connection has a thread, so that a silent one blocks no other.
fn accept(socket: &TcpListener, inbox: &Arc<Mutex<Inbox>>) {
    for stream in socket.incoming() {
        let inbox = inbox.clone();
        let served =
            stream.and_then(|stream| thread::Builder::new().spawn(move || serve(&stream, &inbox)));
        if served.is_err() {
            // There are too many connections, and some will time out.
            thread::sleep(Duration::from_millis(100));
        }
    }
}

fn serve(stream: &TcpStream, inbox: &Mutex<Inbox>) {
    const SHOWN_CHARACTERS: usize = 200;
    let outcome = request::read(stream).and_then(|page| match page {
        Some(page) => inbox
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .take(page, stream),
        None => Ok(()),
    });
    if let Err(Refusal { status, reason }) = outcome {
        let reason = String::from_iter(printable(&reason).chars().take(SHOWN_CHARACTERS));
        let _ = writeln!(io::stderr(), "refused a request: {reason}");
        request::answer(stream, status);
        request::drain(stream);
    }
}

impl Inbox {
    /// It answers before it passes the page on, since the program may end soon after.
    fn take(&mut self, page: Page, stream: &TcpStream) -> Result<(), Refusal> {
        if self.count == 0 {
            self.batch = page.batch.clone();
        }
        if page.batch != self.batch || self.count == size(self.batch.as_ref()) {
            let reason = format!("it is from a second click, on {}", page.title);
            return request::refuse("409 Conflict", reason);
        }
        self.count += 1;
        request::answer(stream, "200 OK");
        let _ = self.pages.send(page);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::{Listener, TcpListener};

    #[test]
    fn a_port_that_is_taken_is_passed_over() {
        let held = TcpListener::bind(("127.0.0.1", 0)).unwrap();
        let taken = held.local_addr().unwrap().port();
        assert_ne!(Listener::open(&[taken, 0]).unwrap().port, taken);
        assert!(Listener::open(&[taken]).is_err());
    }
}
