//! Runs a program as a judge does: in an empty folder, with a large stack, within limits.

use crate::cleanup::{ProcessGroup, Scratch};
use anyhow::{Context, Result, bail};
use std::fs::{self, File};
use std::io;
use std::path::{self, Path, PathBuf};
use std::process::{Command, Output};
use std::thread;
use std::time::{Duration, Instant};

pub const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(10);
const OUTPUT_LIMIT_MIB: u64 = 64;
const MEMORY_LIMIT_MIB: u64 = 1024;

/// A program's path that holds in whichever folder it runs. A relative one starts from
/// `folder`, and a bare name is left for PATH to find.
pub fn locate(program: &Path, folder: &Path) -> io::Result<PathBuf> {
    match program.components().count() {
        0 | 1 => Ok(program.to_path_buf()),
        _ => path::absolute(folder.join(program)),
    }
}

/// All three streams are files, as on most judges, so no pipe can fill and block.
/// A command that names its own folder runs there.
pub fn run(command: &mut Command, input: &[u8], time_limit: Duration) -> Result<Output> {
    let scratch = Scratch::new().context("cannot make a temporary folder")?;
    let [stdin, stdout, stderr, empty] =
        ["in", "out", "err", "run"].map(|name| scratch.path().join(name));
    fs::write(&stdin, input)?;
    fs::create_dir(&empty)?;
    if command.get_current_dir().is_none() {
        command.current_dir(&empty);
    }
    command
        .env("RUST_BACKTRACE", "0")
        .stdin(File::open(&stdin)?)
        .stdout(File::create(&stdout)?)
        .stderr(File::create(&stderr)?);
    #[cfg(unix)]
    enlarge_stack(command);
    let mut group = ProcessGroup::start(command)
        .with_context(|| format!("cannot start {}", command.get_program().display()))?;

    let start = Instant::now();
    let status = loop {
        let status = group.leader.try_wait()?;
        if fs::metadata(&stdout)?.len() + fs::metadata(&stderr)?.len() > OUTPUT_LIMIT_MIB << 20 {
            bail!("stopped at the output limit of {OUTPUT_LIMIT_MIB} MiB");
        }
        if start.elapsed() > time_limit {
            let seconds = time_limit.as_secs_f64();
            let plural = if seconds == 1.0 { "" } else { "s" };
            bail!("stopped at the time limit of {seconds} second{plural}");
        }
        if let Some(status) = status {
            break status;
        }
        if peak_memory_kib(group.leader.id()) > Some(MEMORY_LIMIT_MIB << 10) {
            bail!("stopped at the memory limit of {MEMORY_LIMIT_MIB} MiB");
        }
        thread::sleep((start.elapsed() / 4).min(Duration::from_millis(10)));
    };
    drop(group);
    Ok(Output {
        status,
        stdout: fs::read(stdout)?,
        stderr: fs::read(stderr)?,
    })
}

/// Resident memory, which is what judges count: a cap on address space would refuse the
/// usual thread with a huge, barely used stack. `None` where there is no `/proc`.
fn peak_memory_kib(process: u32) -> Option<u64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let (_, rest) = status.split_once("VmHWM:")?;
    rest.split_whitespace().next()?.parse().ok()
}

#[cfg(unix)]
fn enlarge_stack(command: &mut Command) {
    const STACK_MIB: libc::rlim_t = 256;
    let set_limit = || {
        let mut limit = libc::rlimit {
            rlim_cur: 0,
            rlim_max: 0,
        };
        // SAFETY: both calls are given a valid `rlimit`.
        unsafe {
            libc::getrlimit(libc::RLIMIT_STACK, &mut limit);
            limit.rlim_cur = limit.rlim_max.min(STACK_MIB << 20);
            libc::setrlimit(libc::RLIMIT_STACK, &limit);
        }
        Ok(())
    };
    // SAFETY: the closure makes two system calls, and neither allocates nor locks.
    unsafe { std::os::unix::process::CommandExt::pre_exec(command, set_limit) };
}
