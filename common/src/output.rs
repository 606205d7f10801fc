use std::io::{self, ErrorKind, Write};
use std::process;

/// Prints `text` at once. If nobody reads the output any more, as after `| head`, the program
/// ends quietly, where `print!` would panic.
pub fn print(text: &str) {
    if let Err(cause) = write_at_once(text.as_bytes()) {
        if cause.kind() == ErrorKind::BrokenPipe {
            process::exit(0);
        }
        eprintln!("cannot write the answer: {}", cause);
        process::exit(1);
    }
}

fn write_at_once(bytes: &[u8]) -> io::Result<()> {
    io::stdout().write_all(bytes)?;
    io::stdout().flush()?;
    Ok(())
}
