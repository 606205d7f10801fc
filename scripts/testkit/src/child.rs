//! A process that a test has started, and that cannot keep the test waiting for ever.

use std::io::Read;
use std::process::{self, ChildStderr, ChildStdin, ChildStdout, Command, Output};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

/// Enough for a cold build of the tools on a busy machine.
pub const TIME_LIMIT: Duration = Duration::from_secs(600);

/// It is killed at its time limit, or when this is dropped.
pub struct Child {
    pub id: u32,
    pub stdin: Option<ChildStdin>,
    pub stdout: Option<ChildStdout>,
    stderr: Option<ChildStderr>,
    process: Arc<Mutex<process::Child>>,
    deadline: Instant,
    /// The thread that kills the process wakes when this is dropped.
    _alarm: Sender<()>,
}

impl Child {
    pub fn start(command: &mut Command, limit: Duration) -> Child {
        let mut process = command.spawn().unwrap();
        let (alarm, woken) = mpsc::channel();
        let child = Child {
            id: process.id(),
            stdin: process.stdin.take(),
            stdout: process.stdout.take(),
            stderr: process.stderr.take(),
            process: Arc::new(Mutex::new(process)),
            deadline: Instant::now() + limit,
            _alarm: alarm,
        };
        let process = child.process.clone();
        thread::spawn(move || {
            let _ = woken.recv_timeout(limit);
            process.lock().unwrap().kill()
        });
        child
    }

    /// Waits for its end, with its standard input still open. Panics if the time limit ended it.
    pub fn finish(mut self) -> Output {
        let (stdout, stderr) = (
            read_aside(self.stdout.take()),
            read_aside(self.stderr.take()),
        );
        // A process that it has started may outlive it, and hold the pipes open.
        let [stdout, stderr] = [stdout, stderr].map(|pipe| {
            let left = self.deadline.saturating_duration_since(Instant::now());
            pipe.recv_timeout(left).unwrap_or_default()
        });
        loop {
            assert!(Instant::now() < self.deadline, "a process ran out of time");
            if let Some(status) = self.process.lock().unwrap().try_wait().unwrap() {
                return Output {
                    status,
                    stdout,
                    stderr,
                };
            }
            thread::sleep(Duration::from_millis(1));
        }
    }
}

fn read_aside(pipe: Option<impl Read + Send + 'static>) -> mpsc::Receiver<Vec<u8>> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let mut bytes = Vec::new();
        pipe.map(|mut pipe| pipe.read_to_end(&mut bytes));
        sender.send(bytes)
    });
    receiver
}
