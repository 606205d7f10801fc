//! How a process ended, and what it printed.

use crate::child::{Child, TIME_LIMIT};
use std::process::{Command, Output, Stdio};

#[derive(Debug, PartialEq)]
pub struct Outcome {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Outcome {
    pub fn new(code: i32, stdout: &str, stderr: &str) -> Outcome {
        Outcome {
            code: Some(code),
            stdout: stdout.to_string(),
            stderr: stderr.to_string(),
        }
    }

    /// Requires the exit code, and each of `phrases` on stderr.
    #[track_caller]
    pub fn ends(self, code: i32, phrases: &[&str]) -> Outcome {
        let said = phrases.iter().all(|phrase| self.stderr.contains(phrase));
        assert!(
            self.code == Some(code) && said,
            "wanted {code} and {phrases:?}, got {:?}:\n{}",
            self.code,
            self.stderr
        );
        self
    }

    /// Whether this is exit code 1 with one short line of the promised form.
    pub fn is_refusal(&self) -> bool {
        let message = self.stderr.strip_suffix('\n').unwrap_or_default();
        let place = message.split_once(": expected ");
        self.code == Some(1)
            && message.len() <= 300
            && !message.contains(char::is_control)
            && place.is_some_and(|(line, rest)| {
                let number = line.strip_prefix("line ").map(str::parse::<u32>);
                matches!(number, Some(Ok(1..))) && rest.contains(", found ")
            })
    }
}

impl From<Output> for Outcome {
    fn from(output: Output) -> Outcome {
        Outcome {
            code: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        }
    }
}

pub fn run(command: &mut Command) -> Outcome {
    run_on(command, Stdio::null())
}

pub fn run_on(command: &mut Command, stdin: impl Into<Stdio>) -> Outcome {
    command
        .stdin(stdin)
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    Child::start(command, TIME_LIMIT).finish().into()
}
