//! Connects a solution to standard input and output.

use super::error::Error;
use super::reader::Tokens;
use std::io::{self, BufWriter, ErrorKind, Stdout, Write};
use std::process;

pub type Output = BufWriter<Stdout>;

const OUTPUT_BUFFER_BYTES: usize = 64 * 1024;

/// Runs a solution. Bad input gets one line on stderr and exit code 1; text beyond a
/// complete input gets only a warning.
pub fn run(solution: fn(&mut Tokens, &mut Output) -> Result<(), Error>) {
    let mut tokens = Tokens::default();
    let mut out = Output::with_capacity(OUTPUT_BUFFER_BYTES, io::stdout());
    let solved = solution(&mut tokens, &mut out);
    let flushed = out.flush().map_err(Error::Output);

    // Of several errors, the earliest is the cause of the others.
    match tokens.check().and(solved).and(flushed) {
        Ok(()) => warn_of_leftovers(&tokens),
        // Nobody reads the output any more, as after `| head`.
        Err(Error::Output(cause)) if cause.kind() == ErrorKind::BrokenPipe => {}
        Err(error) => {
            match error {
                Error::Input(..) => report(&format!("line {}: {}", tokens.line_number(), error)),
                Error::Output(_) => report(&error.to_string()),
            }
            process::exit(1);
        }
    }
}

fn warn_of_leftovers(tokens: &Tokens) {
    if let Some(line) = tokens.leftover_line_number() {
        let warning = "ignored text after the complete input";
        report(&format!("line {}: warning: {}", line, warning));
    }
}

/// Unlike `eprintln!`, this does not panic if stderr is closed.
fn report(message: &str) {
    let _ = writeln!(io::stderr(), "{}", message);
}
