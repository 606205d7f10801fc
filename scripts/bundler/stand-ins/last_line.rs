//! An old std loses a last line that has no line break, if some handle of stdout is still alive
//! when the program ends. This writes that line out first.

use std::cell::Cell;
use std::io::{self, Stdout, Write};
use std::thread;

/// `main` holds one to its end.
pub struct FlushAtEnd;

impl FlushAtEnd {
    pub fn start() -> FlushAtEnd {
        flush_as_this_thread_ends();
        FlushAtEnd
    }
}

impl Drop for FlushAtEnd {
    fn drop(&mut self) {
        flushed(if thread::panicking() { 101 } else { 0 });
    }
}

/// Flushes, and gives the code back for `process::exit`.
pub fn flushed(exit_code: i32) -> i32 {
    #[cfg(feature = "threads")]
    exit_if_stdout_stays_locked(exit_code);
    flush_as_this_thread_ends();
    let _ = io::stdout().flush();
    exit_code
}

/// A thread drops its `thread_local!`s as it ends, the oldest last, and they may print then.
struct LastFlush {
    stdout: Stdout,
    is_due: Cell<bool>,
}

std::thread_local!(static LAST_FLUSH: LastFlush = LastFlush {
    stdout: io::stdout(),
    is_due: Cell::new(false),
});

impl Drop for LastFlush {
    fn drop(&mut self) {
        if self.is_due.get() {
            let _ = self.stdout.flush();
        }
    }
}

pub fn flush_as_this_thread_ends() {
    let _ = LAST_FLUSH.try_with(|last| last.is_due.set(true));
}

/// The `work` of a thread, which flushes if `process::exit` cuts it short.
pub fn with_last_flush<T>(work: impl FnOnce() -> T) -> impl FnOnce() -> T {
    // After a return or a panic the program goes on, and another thread may have the lock.
    struct CancelFlush;
    impl Drop for CancelFlush {
        fn drop(&mut self) {
            LAST_FLUSH.with(|last| last.is_due.set(false));
        }
    }
    || {
        flush_as_this_thread_ends();
        let _cancel = CancelFlush;
        work()
    }
}

/// Another thread may keep the lock for good. Today's std then ends without the last line too.
#[cfg(feature = "threads")]
fn exit_if_stdout_stays_locked(exit_code: i32) {
    use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
    static HAS_GOT_LOCK: AtomicBool = AtomicBool::new(false);
    thread::spawn(move || {
        // In short steps, so that a pause of the whole process does not count.
        for _ in 0..50 {
            thread::sleep(std::time::Duration::from_millis(1));
        }
        if !HAS_GOT_LOCK.load(SeqCst) {
            std::process::exit(exit_code);
        }
    });
    drop(io::stdout().lock());
    HAS_GOT_LOCK.store(true, SeqCst);
}
