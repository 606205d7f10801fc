use super::reader::{Error, Tokens};
use std::io::{self, BufWriter, ErrorKind, Stdout, Write};
use std::process;

pub type Output = BufWriter<Stdout>;

/// Runs a solution on standard input and output. Bad input gets one line on
/// stderr and exit code 1; text beyond a complete input gets only a warning.
pub fn run(solution: fn(&mut Tokens, &mut Output) -> Result<(), Error>) {
    let mut tokens = Tokens::default();
    let mut out = Output::with_capacity(64 << 10, io::stdout());
    let result = solution(&mut tokens, &mut out).and(out.flush().map_err(Error::from));
    let message = match tokens.check().and(result) {
        Ok(()) => return tokens.warn_of_leftovers(),
        Err(Error::Output(error)) if error.kind() == ErrorKind::BrokenPipe => return,
        Err(Error::Output(error)) => format!("cannot write the answer: {}", error),
        Err(Error::Input(what, mut found)) => {
            if found.is_empty() {
                found += "the end of input";
            }
            let line = tokens.line.max(1);
            format!("line {}: expected {}, found {}", line, what, found)
        }
    };
    let _ = writeln!(io::stderr(), "{}", message);
    process::exit(1);
}
