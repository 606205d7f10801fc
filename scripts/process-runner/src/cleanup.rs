//! Child processes and temporary folders that outlive neither their owner nor a signal.

use anyhow::{Result, anyhow};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// What a signal has to clear away.
struct Leftovers {
    groups: Vec<u32>,
    folders: Vec<PathBuf>,
}

fn leftovers() -> MutexGuard<'static, Leftovers> {
    static LEFTOVERS: Mutex<Leftovers> = Mutex::new(Leftovers {
        groups: Vec::new(),
        folders: Vec::new(),
    });
    #[cfg(unix)]
    unix::watch_signals();
    LEFTOVERS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A temporary folder.
pub struct Scratch(PathBuf);

impl Scratch {
    pub fn new() -> Result<Scratch> {
        let parent = std::env::temp_dir();
        Scratch::inside(&parent).map_err(|error| {
            let (parent, cause) = (parent.display(), error.kind());
            anyhow!("cannot make a temporary folder in {parent}: {cause}; check TMPDIR")
        })
    }

    pub fn inside(parent: &Path) -> io::Result<Scratch> {
        let mut leftovers = leftovers();
        let folder = tempfile::tempdir_in(parent)?.keep();
        leftovers.folders.push(folder.clone());
        Ok(Scratch(folder))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        let mut leftovers = leftovers();
        leftovers.folders.retain(|folder| *folder != self.0);
        let _ = std::fs::remove_dir_all(&self.0);
    }
}

/// A process, and on Unix whatever it starts. Dropping this stops them all.
pub struct ProcessGroup {
    pub leader: Child,
}

impl ProcessGroup {
    pub fn start(command: &mut Command) -> io::Result<ProcessGroup> {
        let mut leftovers = leftovers();
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(command, 0);
        let child = command.spawn()?;
        leftovers.groups.push(child.id());
        Ok(ProcessGroup { leader: child })
    }
}

impl Drop for ProcessGroup {
    fn drop(&mut self) {
        leftovers().groups.retain(|&group| {
            #[cfg(unix)]
            if group == self.leader.id() {
                unix::kill(group);
            }
            group != self.leader.id()
        });
        let _ = self.leader.kill();
        let _ = self.leader.wait();
    }
}

#[cfg(unix)]
mod unix {
    use signal_hook::iterator::Signals;
    use std::sync::Once;
    use std::{fs, ptr, thread};

    pub fn kill(group: u32) {
        // SAFETY: the call takes no pointer, and the group is one that we made.
        unsafe { libc::killpg(group as libc::pid_t, libc::SIGKILL) };
    }

    pub fn watch_signals() {
        static START: Once = Once::new();
        START.call_once(|| {
            let signals = Signals::new(crate::interrupts::ending_signals());
            let mut signals = signals.expect("these signals can be caught");
            thread::spawn(move || signals.forever().for_each(clear_and_die));
        });
    }

    fn clear_and_die(signal: i32) {
        // The lock is held to the end, so no other thread starts or reports anything more.
        let leftovers = super::leftovers();
        for &group in &leftovers.groups {
            kill(group);
            // SAFETY: a null status is allowed. A process that is gone writes no more files.
            unsafe { libc::waitpid(group as libc::pid_t, ptr::null_mut(), 0) };
        }
        for folder in &leftovers.folders {
            // A dying grandchild may add one last file.
            let _ = fs::remove_dir_all(folder).or_else(|_| fs::remove_dir_all(folder));
        }
        let _ = signal_hook::low_level::emulate_default_handler(signal);
    }
}
