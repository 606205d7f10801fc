use std::io::{self, ErrorKind, Write};
use std::process;

/// Prints `text` at once. If nobody reads the output any more, as after `| head`, the program
/// ends quietly, where `print!` would panic.
pub fn print(text: &str) {
    let mut stdout = io::stdout();
    let written = stdout.write_all(text.as_bytes());
    if let Err(cause) = written.and_then(|()| stdout.flush()) {
        if cause.kind() == ErrorKind::BrokenPipe {
            process::exit(0);
        }
        eprintln!("cannot write the answer: {}", cause);
        process::exit(1);
    }
}
