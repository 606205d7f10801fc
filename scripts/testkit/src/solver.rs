//! Runs one or more builds of a problem side by side, and requires them to agree.

use crate::child::Child;
use crate::outcome::Outcome;
use process_runner::process;
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::thread;
use std::time::Duration;

/// How long a solver may take before a test calls it stuck.
const PATIENCE: Duration = Duration::from_secs(30);

pub struct Solver {
    builds: Vec<PathBuf>,
}

impl Solver {
    /// The variable `BUNDLE` may name one more executable.
    pub fn of(mut builds: Vec<PathBuf>) -> Solver {
        builds.extend(std::env::var_os("BUNDLE").map(PathBuf::from));
        Solver { builds }
    }

    fn each<T: PartialEq + std::fmt::Debug>(&self, run: impl Fn(&Path) -> T) -> T {
        let first = run(&self.builds[0]);
        for other in &self.builds[1..] {
            assert_eq!(first, run(other), "the builds disagree");
        }
        first
    }

    /// Standard input is a file.
    pub fn run(&self, input: impl AsRef<[u8]>) -> Outcome {
        self.each(|build| run_alone(build, input.as_ref()))
    }

    /// As `run`, but the builds need agree only up to where a message shows the input. Each release
    /// of std has its own way to escape an odd character.
    pub fn run_with_any_escapes(&self, input: impl AsRef<[u8]>) -> Outcome {
        self.each(|build| {
            let mut outcome = run_alone(build, input.as_ref());
            if let Some((expected, found)) = outcome.stderr.split_once("found \"") {
                let line_breaks = String::from_iter(found.matches('\n'));
                outcome.stderr = format!("{expected}found text{line_breaks}");
            }
            outcome
        })
    }

    /// As `run`, with 256 MiB of address space.
    pub fn run_capped(&self, input: impl AsRef<[u8]>) -> Outcome {
        self.each(|build| {
            let mut shell = Command::new("sh");
            shell.args(["-c", "ulimit -v 262144 && exec \"$0\""]);
            let output = process::run(shell.arg(build), input.as_ref());
            output.unwrap().into()
        })
    }

    /// Standard input is a pipe that is never closed, written a piece at a time.
    pub fn run_typed(&self, pieces: &[&[u8]]) -> Outcome {
        self.each(|build| {
            let mut child = start(build, Stdio::piped());
            let mut keyboard = child.stdin.take().unwrap();
            for piece in pieces {
                // A solver that refuses its input need not read all of it.
                let _ = keyboard.write_all(piece);
                // Lets each piece arrive alone. No outcome may depend on whether it does.
                thread::sleep(Duration::from_millis(2));
            }
            child.finish().into()
        })
    }

    /// The first line of output, while standard input is still open.
    pub fn first_reply(&self, input: &str) -> String {
        self.each(|build| {
            let mut child = start(build, Stdio::piped());
            let mut keyboard = child.stdin.take().unwrap();
            keyboard.write_all(input.as_bytes()).unwrap();
            let screen = BufReader::new(child.stdout.take().unwrap());
            screen.lines().next().expect("a reply").unwrap()
        })
    }

    /// Standard output is a pipe that nobody reads.
    pub fn run_unheard(&self, input: &str) -> Outcome {
        self.each(|build| {
            let (_, unread) = io::pipe().unwrap();
            let mut child = start(build, unread.into());
            let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
            child.finish().into()
        })
    }

    #[track_caller]
    pub fn answers(&self, input: &str, output: &str) {
        assert_eq!(self.run(input), Outcome::new(0, output, ""), "{input:?}");
    }

    #[track_caller]
    pub fn refuses(&self, input: &str, message: &str) {
        let refusal = Outcome::new(1, "", &format!("{message}\n"));
        assert_eq!(self.run(input), refusal, "{input:?}");
    }
}

pub fn run_alone(executable: &Path, input: &[u8]) -> Outcome {
    let mut command = Command::new(process::locate(executable, Path::new(".")).unwrap());
    process::run(&mut command, input).unwrap().into()
}

fn start(executable: &Path, stdout: Stdio) -> Child {
    let mut command = Command::new(executable);
    command.stdin(Stdio::piped()).stderr(Stdio::piped());
    Child::start(command.stdout(stdout), PATIENCE)
}
