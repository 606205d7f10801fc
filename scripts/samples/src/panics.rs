//! Leads from a panic in a library to the solution's own line.

use crate::solution::{Position, Solution};
use process_runner::process::{self, Files, Limits};

/// The exit code of a Rust program that panics.
pub const EXIT_CODE: i32 = 101;

/// Reads `FILE:LINE:COLUMN`.
fn position(text: &str) -> Option<Position<'_>> {
    let (rest, column) = text.trim_end_matches(':').rsplit_once(':')?;
    let (file, line) = rest.rsplit_once(':')?;
    Some(Position {
        file,
        line: line.parse().ok()?,
        column: column.parse().ok()?,
    })
}

/// If a line tells of a panic, its words and the position that ends it.
fn panic_on(line: &str) -> Option<(&str, Position<'_>)> {
    let (_, rest) = line.split_once("panicked at ")?;
    // An old compiler puts the quoted message first.
    let place = rest.rsplit("', ").next()?;
    Some((&line[..line.len() - place.len()], position(place)?))
}

/// The solution's line that led to the panic on `stderr`, unless the panic names it already.
/// The solution runs a second time for that, with a backtrace.
pub fn calling_line(
    solution: &dyn Solution,
    input: &[u8],
    files: &Files,
    stderr: &str,
) -> Option<String> {
    let first_line = stderr.lines().find(|line| line.contains("panicked at "))?;
    if panic_on(first_line).is_some_and(|(_, place)| solution.own_line(&place).is_some()) {
        return None;
    }
    let mut command = solution.with_debug_info()?;
    command.env("RUST_BACKTRACE", "1");
    let run = process::run_on_files(&mut command, input, files, Limits::DEFAULT).ok()?;
    let backtrace = String::from_utf8_lossy(&run.output.stderr);
    let mut frames =
        (backtrace.lines()).filter_map(|line| position(line.trim().strip_prefix("at ")?));
    frames.find_map(|frame| solution.own_line(&frame))
}

/// A failed run's `stderr`, with each panic at the place where its code was written.
pub fn restate(solution: &dyn Solution, stderr: &str) -> String {
    let relocate = |line: &str| {
        let (words, place) = panic_on(line)?;
        Some(words.to_string() + &solution.written_at(&place)?)
    };
    // Setting that variable would change nothing, since samples run without it.
    let is_advice = |line: &str| line.starts_with("note: run with `RUST_BACKTRACE=1`");
    let lines = stderr.lines().filter(|line| !is_advice(line));
    String::from_iter(lines.map(|line| relocate(line).unwrap_or(line.to_string()) + "\n"))
}
