use crate::reader::{Error, Tokens};
use std::io::{self, BufWriter, ErrorKind, Stdout, Write};
use std::process;

pub type Output = BufWriter<Stdout>;

/// Runs a solution on standard input and output. Bad input gets one line on
/// stderr and exit code 1; text beyond a complete input gets only a warning.
pub fn run(solution: fn(&mut Tokens, &mut Output) -> Result<(), Error>) {
    let mut tokens = Tokens::default();
    let mut out = BufWriter::with_capacity(64 << 10, io::stdout());
    let result = solution(&mut tokens, &mut out).and(out.flush().map_err(Error::from));
    let message = match tokens.take_fault().map_or(result, Err) {
        Ok(()) => return warn_of_leftovers(tokens),
        Err(Error::Output(error)) if error.kind() == ErrorKind::BrokenPipe => return,
        Err(Error::Output(error)) => format!("cannot write the answer: {}", error),
        Err(Error::Input(what, mut found)) => {
            if found.is_empty() {
                found += "the end of input";
            }
            format!("line {}: expected {}, found {}", tokens.line(), what, found)
        }
    };
    let _ = writeln!(io::stderr(), "{}", message);
    process::exit(1);
}

fn warn_of_leftovers(mut tokens: Tokens) {
    if tokens.has_leftovers() {
        let warning = "warning: ignored text after the complete input";
        let _ = writeln!(io::stderr(), "line {}: {}", tokens.line(), warning);
    }
}
