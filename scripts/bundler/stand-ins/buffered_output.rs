//! `print!` and `println!` that save their text up, since a system call for each line is slow.
//! The text goes out when there is plenty, before a wait for input, and when the program ends.

use std::cell::{Cell, RefCell};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::sync::{Mutex, MutexGuard, Once, PoisonError};
use std::{fmt, panic, thread};

#[macro_export]
macro_rules! print {
    ($($words:tt)*) => {{ $crate::write(::std::format_args!($($words)*), ""); }};
}

#[macro_export]
macro_rules! println {
    () => { $crate::write(::std::format_args!(""), "\n") };
    ($($words:tt)*) => {{ $crate::write(::std::format_args!($($words)*), "\n"); }};
}

const BUFFER_BYTES: usize = 64 * 1024;

struct Output {
    saved: RefCell<Vec<u8>>,
    /// Nothing is saved up while a thread waits for input, nor once `main` has ended.
    is_input_awaited: Cell<bool>,
    has_main_ended: Cell<bool>,
}

// SAFETY: the one `Output` is reached only through a `Turn`, which holds a lock.
unsafe impl Sync for Output {}

/// A thread's turn at the output. It is std's lock, which a thread may take again while it has it,
/// as when formatting a value prints something too.
struct Turn {
    stdout: io::StdoutLock<'static>,
    output: &'static Output,
}

impl Turn {
    fn take() -> Turn {
        static OUTPUT: Output = Output {
            saved: RefCell::new(Vec::new()),
            is_input_awaited: Cell::new(false),
            has_main_ended: Cell::new(false),
        };
        // An old std's lock borrows its handle, so this one lives for ever.
        std::thread_local!(static STDOUT: &'static io::Stdout = Box::leak(Box::new(io::stdout())));
        Turn {
            stdout: STDOUT.with(|&stdout| stdout.lock()),
            output: &OUTPUT,
        }
    }

    /// Hands what is saved to std, and then `more`. std keeps back only an unfinished line.
    #[cold]
    fn hand_over(&mut self, more: &[u8]) -> io::Result<()> {
        let mut saved = self.output.saved.borrow_mut();
        let written = self.stdout.write_all(&saved);
        saved.clear();
        written.and_then(|()| self.stdout.write_all(more))
    }

    /// As std's `print!` does, it panics if a whole line cannot be written.
    fn flush(&mut self) {
        let written = self.hand_over(b"");
        let _ = self.stdout.flush();
        if !thread::panicking() {
            written.expect("cannot print");
        }
    }
}

impl fmt::Write for Turn {
    #[inline]
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        if self.output.saved.borrow().len() + piece.len() > BUFFER_BYTES {
            self.hand_over(piece.as_bytes()).expect("cannot print");
        } else {
            self.output
                .saved
                .borrow_mut()
                .extend_from_slice(piece.as_bytes());
        }
        Ok(())
    }
}

/// It is not inlined, so that it adds nothing to the stack of a recursion that prints.
#[inline(never)]
pub fn write(text: fmt::Arguments, end: &str) {
    let mut turn = Turn::take();
    fmt::write(&mut turn, text).expect("cannot format a value");
    fmt::Write::write_str(&mut turn, end).expect("cannot print");
    if turn.output.has_main_ended.get() {
        turn.flush();
    } else if turn.output.is_input_awaited.get() {
        turn.hand_over(b"").expect("cannot print");
    }
}

/// `main` holds one to its end.
pub struct FlushAtEnd {
    /// With no other thread to wait for it, `main` keeps its turn, and printing takes no new lock.
    #[cfg(not(feature = "threads"))]
    _turn: Turn,
}

impl FlushAtEnd {
    pub fn start() -> FlushAtEnd {
        // A panic's message comes after what was printed before it.
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            Turn::take().flush();
            report(panic);
        }));
        FlushAtEnd {
            #[cfg(not(feature = "threads"))]
            _turn: Turn::take(),
        }
    }
}

impl Drop for FlushAtEnd {
    fn drop(&mut self) {
        stop_saving_up();
    }
}

/// Flushes, and gives the code back for `process::exit`.
pub fn flushed(exit_code: i32) -> i32 {
    stop_saving_up();
    exit_code
}

fn stop_saving_up() {
    let mut turn = Turn::take();
    turn.output.has_main_ended.set(true);
    turn.flush();
}

/// Standard input, tied to the output: whoever gives the input sees all the output first.
#[derive(Debug)]
struct TiedInput;

impl Read for TiedInput {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        await_input(|| io::stdin().read(bytes))
    }
}

/// The turn is given up during the wait, so that other threads can print.
fn await_input(read: impl FnOnce() -> io::Result<usize>) -> io::Result<usize> {
    let mut turn = Turn::take();
    turn.flush();
    turn.output.is_input_awaited.set(true);
    drop(turn);
    let count = read();
    Turn::take().output.is_input_awaited.set(false);
    count
}

/// In place of `io::stdin`. As there, all the handles share one buffer behind a lock.
pub fn stdin() -> Stdin {
    static START: Once = Once::new();
    static mut SHARED: Option<&Mutex<BufReader<TiedInput>>> = None;
    START.call_once(|| {
        let input = Mutex::new(BufReader::new(TiedInput));
        // SAFETY: `START` puts this one write before every read.
        unsafe { SHARED = Some(Box::leak(Box::new(input))) }
    });
    // SAFETY: nothing writes to it any more.
    Stdin(unsafe { SHARED }.unwrap())
}

#[derive(Debug)]
pub struct Stdin(&'static Mutex<BufReader<TiedInput>>);

impl Stdin {
    pub fn lock(&self) -> StdinLock<'static> {
        StdinLock(self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub fn read_line(&self, line: &mut String) -> io::Result<usize> {
        self.lock().read_line(line)
    }

    pub fn lines(self) -> io::Lines<StdinLock<'static>> {
        self.lock().lines()
    }
}

impl Read for Stdin {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.lock().read(bytes)
    }

    fn read_to_end(&mut self, bytes: &mut Vec<u8>) -> io::Result<usize> {
        self.lock().read_to_end(bytes)
    }

    fn read_to_string(&mut self, text: &mut String) -> io::Result<usize> {
        self.lock().read_to_string(text)
    }
}

impl Read for &Stdin {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.lock().read(bytes)
    }
}

#[derive(Debug)]
pub struct StdinLock<'a>(MutexGuard<'a, BufReader<TiedInput>>);

impl StdinLock<'_> {
    #[cold]
    fn read_many(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.0.read(bytes)
    }
}

impl Read for StdinLock<'_> {
    #[inline]
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        // `bytes()` asks for one at a time, and nearly always that one has arrived.
        if let ([only], Some(&next)) = (&mut *bytes, self.0.buffer().first()) {
            *only = next;
            self.0.consume(1);
            return Ok(1);
        }
        self.read_many(bytes)
    }

    fn read_to_end(&mut self, bytes: &mut Vec<u8>) -> io::Result<usize> {
        let arrived = self.0.buffer().len();
        bytes.extend_from_slice(self.0.buffer());
        self.0.consume(arrived);
        Ok(arrived + await_input(|| io::stdin().read_to_end(bytes))?)
    }

    fn read_to_string(&mut self, text: &mut String) -> io::Result<usize> {
        let mut bytes = Vec::new();
        let count = self.read_to_end(&mut bytes)?;
        match String::from_utf8(bytes) {
            Ok(rest) if text.is_empty() => *text = rest,
            Ok(rest) => text.push_str(&rest),
            // This fails too, with std's own error.
            Err(not_text) => return not_text.as_bytes().read_to_string(text),
        }
        Ok(count)
    }
}

impl BufRead for StdinLock<'_> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        self.0.fill_buf()
    }

    fn consume(&mut self, count: usize) {
        self.0.consume(count)
    }
}
