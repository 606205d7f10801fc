//! An old std loses a last line that has no line break, if some handle of stdout is still alive
//! when the program ends. This writes that line out first.

use std::io::{self, Stdout, Write};
use std::thread;

/// `main` holds one to its end.
pub struct FlushAtEnd;

impl FlushAtEnd {
    pub fn start() -> FlushAtEnd {
        // This is dropped even later, after all else that the thread holds.
        thread_local!(static LAST: Flushing = Flushing(io::stdout()));
        LAST.with(|_| FlushAtEnd)
    }
}

impl Drop for FlushAtEnd {
    fn drop(&mut self) {
        flushed(if thread::panicking() { 101 } else { 0 });
    }
}

struct Flushing(Stdout);

impl Drop for Flushing {
    fn drop(&mut self) {
        let _ = self.0.flush();
    }
}

/// Flushes, and gives the code back for `process::exit`.
pub fn flushed(exit_code: i32) -> i32 {
    #[cfg(feature = "spawn")]
    exit_if_stdout_stays_locked(exit_code);
    #[cfg(all(feature = "spawn", feature = "thread_local"))]
    flush_after_thread_locals();
    let _ = io::stdout().flush();
    exit_code
}

/// Another thread may keep the lock for good. Today's std then ends without the last line too.
#[cfg(feature = "spawn")]
fn exit_if_stdout_stays_locked(exit_code: i32) {
    let waiting = std::sync::Arc::new(());
    let watched = std::sync::Arc::downgrade(&waiting);
    thread::spawn(move || {
        (0..50).for_each(|_| thread::sleep(std::time::Duration::from_millis(1)));
        if watched.upgrade().is_some() {
            std::process::exit(exit_code);
        }
    });
    drop(io::stdout().lock());
}

/// `exit` drops the calling thread's own variables, and a buffer among them writes its text then.
#[cfg(all(feature = "spawn", feature = "thread_local"))]
fn flush_after_thread_locals() {
    static mut STDOUT: Option<&Stdout> = None;
    extern "C" fn flush_again() {
        let _ = unsafe { STDOUT }.unwrap().lock().flush();
    }
    extern "C" {
        fn atexit(last_step: extern "C" fn()) -> i32;
    }
    // SAFETY: the thread that ends the program is the only one to come here.
    unsafe {
        STDOUT = Some(Box::leak(Box::new(io::stdout())));
        atexit(flush_again);
    }
}
