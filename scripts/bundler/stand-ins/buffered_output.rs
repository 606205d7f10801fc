//! `print!` and `println!` that save their text up, since a system call for each line is slow.
//! The text goes out when there is plenty, before a wait for input, and when the program ends.

use std::fmt;
use std::io::{self, Read, Write};
use std::panic;

#[macro_export]
macro_rules! print {
    ($($words:tt)*) => {{ $crate::write(::std::format_args!($($words)*), ""); }};
}

#[macro_export]
macro_rules! println {
    () => { $crate::write(::std::format_args!(""), "\n") };
    ($($words:tt)*) => {{ $crate::write(::std::format_args!($($words)*), "\n"); }};
}

const BUFFER_BYTES: usize = 1 << 16;

struct Output {
    buffer: Vec<u8>,
    /// No text is saved up while a thread waits for input, or once `main` has ended.
    saves_up: bool,
}

/// The caller must have its turn, and must be done with this before any other code prints.
#[allow(unknown_lints, static_mut_refs)]
fn output() -> &'static mut Output {
    static mut OUTPUT: Output = Output {
        buffer: Vec::new(),
        saves_up: true,
    };
    unsafe { &mut OUTPUT }
}

/// Threads take turns by std's lock, which a thread may take again while it has it.
#[cfg(feature = "spawn")]
fn take_turn() -> io::StdoutLock<'static> {
    thread_local!(static STDOUT: &'static io::Stdout = Box::leak(Box::new(io::stdout())));
    STDOUT.with(|&stdout| stdout.lock())
}

/// It takes a text piece by piece, since formatting a value may print or end the program.
struct Pieces;

impl fmt::Write for Pieces {
    #[inline(always)]
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        let buffer = &mut output().buffer;
        if buffer.len() + piece.len() > BUFFER_BYTES {
            return flush_with(piece);
        }
        buffer.extend_from_slice(piece.as_bytes());
        Ok(())
    }
}

#[inline(always)]
pub fn write(text: fmt::Arguments, end: &str) {
    #[cfg(feature = "spawn")]
    let _turn = take_turn();
    let written =
        fmt::write(&mut Pieces, text).and_then(|()| fmt::Write::write_str(&mut Pieces, end));
    written.expect("cannot print");
    if !output().saves_up {
        flush();
    }
}

/// Writes out the buffer, and then `more`.
#[cold]
fn flush_with(more: &str) -> fmt::Result {
    let (buffer, mut stdout) = (&mut output().buffer, io::stdout());
    let written = stdout
        .write_all(buffer)
        .and(stdout.write_all(more.as_bytes()));
    buffer.clear();
    written.and(stdout.flush()).map_err(|_| fmt::Error)
}

fn flush() {
    #[cfg(feature = "spawn")]
    let _turn = take_turn();
    let _ = flush_with("");
}

fn set_saves_up(saves_up: bool) {
    #[cfg(feature = "spawn")]
    let _turn = take_turn();
    flush();
    output().saves_up = saves_up;
}

/// `main` holds one to its end.
pub struct FlushAtEnd;

impl FlushAtEnd {
    pub fn start() -> FlushAtEnd {
        // A panic's message comes after what was printed before it.
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            flush();
            report(panic);
        }));
        FlushAtEnd
    }
}

impl Drop for FlushAtEnd {
    fn drop(&mut self) {
        set_saves_up(false);
    }
}

/// Flushes, and gives the code back for `process::exit`.
pub fn flushed(exit_code: i32) -> i32 {
    set_saves_up(false);
    exit_code
}

/// What `input!` reads from. Whoever gives the input sees all the output first.
pub fn tied_stdin() -> impl Read + Send {
    struct Tied;
    impl Read for Tied {
        fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
            set_saves_up(false);
            let count = io::stdin().read(bytes);
            set_saves_up(true);
            count
        }
    }
    Tied
}
