//! Signals, for the processes that a test has started.

use std::os::unix::process::CommandExt;
use std::process::Command;

/// A process inherits an ignored signal, as from a shell that runs the tests in the background.
pub fn set(command: &mut Command, signal: i32, disposition: libc::sighandler_t) {
    // SAFETY: the closure makes one system call, and neither allocates nor locks.
    unsafe {
        command.pre_exec(move || {
            libc::signal(signal, disposition);
            Ok(())
        })
    };
}

/// A negative id is that of a process group.
pub fn send(process: i32, signal: i32) {
    // SAFETY: the call takes no pointer.
    assert_eq!(unsafe { libc::kill(process, signal) }, 0);
}
