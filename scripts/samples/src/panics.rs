//! Leads from a panic in a library to the solution's own line.

use crate::referee::Solution;
use process_runner::process::{self, Limits};

/// The exit code of a Rust program that panics.
pub const EXIT_CODE: i32 = 101;

/// A place in a source file, as a panic or a backtrace gives it.
pub struct Position<'a> {
    pub file: &'a str,
    pub line: usize,
    pub column: usize,
}

impl Position<'_> {
    /// Reads `FILE:LINE:COLUMN`.
    fn parse(text: &str) -> Option<Position<'_>> {
        let (rest, column) = text.trim_end_matches(':').rsplit_once(':')?;
        let (file, line) = rest.rsplit_once(':')?;
        Some(Position {
            file,
            line: line.parse().ok()?,
            column: column.parse().ok()?,
        })
    }
}

/// The solution's line that led to the panic on `stderr`, unless the panic names it already.
/// The solution runs a second time for that, with a backtrace.
pub fn calling_line(solution: &dyn Solution, input: &[u8], stderr: &str) -> Option<String> {
    let (_, message) = stderr.split_once("panicked at ")?;
    let first_line = message.lines().next()?;
    // An old compiler puts the quoted message first.
    let place = Position::parse(first_line.rsplit("', ").next()?);
    if place.is_some_and(|place| solution.own_line(&place).is_some()) {
        return None;
    }
    let mut command = solution.with_debug_info()?;
    command.env("RUST_BACKTRACE", "1");
    let run = process::run(&mut command, input, Limits::DEFAULT).ok()?;
    let backtrace = String::from_utf8_lossy(&run.output.stderr);
    let mut frames =
        (backtrace.lines()).filter_map(|line| Position::parse(line.trim().strip_prefix("at ")?));
    frames.find_map(|frame| solution.own_line(&frame))
}

/// Setting that variable would change nothing, since samples run without it.
pub fn without_backtrace_advice(stderr: &str) -> String {
    let is_advice = |line: &str| line.starts_with("note: run with `RUST_BACKTRACE=1`");
    (stderr.split_inclusive('\n').filter(|line| !is_advice(line))).collect()
}
