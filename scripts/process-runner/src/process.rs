//! Runs a program as a judge does: in an empty folder, within limits.

use crate::cleanup::{ProcessGroup, Scratch};
use crate::memory::{self, Progress};
use anyhow::{Context, Result, bail};
use std::fs::{self, File};
use std::io;
use std::path::{self, Path, PathBuf};
use std::process::{Command, Output};
use std::thread;
use std::time::{Duration, Instant};

pub const OUTPUT_LIMIT_MIB: u64 = 64;

#[derive(Clone, Copy)]
pub struct Limits {
    pub time: Duration,
    pub memory_mib: u64,
    pub stack_mib: u64,
}

impl Limits {
    pub const DEFAULT: Limits = Limits {
        time: Duration::from_secs(10),
        memory_mib: 1024,
        stack_mib: 256,
    };
}

pub struct Run {
    pub output: Output,
    pub time: Duration,
    /// If it hit a limit, words that say which. The output is then what it had printed by then.
    pub stopped: Option<String>,
}

/// A program's path that holds in whichever folder it runs. A relative one starts from
/// `folder`, and a bare name is left for PATH to find.
pub fn locate(program: &Path, folder: &Path) -> io::Result<PathBuf> {
    match program.components().count() {
        0 | 1 => Ok(program.to_path_buf()),
        _ => path::absolute(folder.join(program)),
    }
}

/// The names of the files in its folder that a program uses in place of its standard streams.
#[derive(Default)]
pub struct Files {
    pub input: Option<String>,
    pub output: Option<String>,
}

/// For a helper, which has the default limits and must keep to them.
pub fn run(command: &mut Command, input: &[u8]) -> Result<Output> {
    let run = run_on_files(command, input, &Files::default(), Limits::DEFAULT)?;
    run.stopped.map_or(Ok(run.output), |limit| bail!(limit))
}

/// All three streams are files, as on most judges, so no pipe can fill and block. An output file
/// counts as stdout, and as empty if it is missing. A command that names its own folder runs there.
pub fn run_on_files(
    command: &mut Command,
    input: &[u8],
    files: &Files,
    limits: Limits,
) -> Result<Run> {
    let scratch = Scratch::new()?;
    let [stdin, stdout, stderr, folder] =
        ["in", "out", "err", "run"].map(|name| scratch.path().join(name));
    let named = |name: &Option<String>| name.as_ref().map(|name| folder.join(name));
    fs::create_dir(&folder)?;
    fs::write(&stdin, "")?;
    fs::write(named(&files.input).as_ref().unwrap_or(&stdin), input)?;
    let answer = named(&files.output);
    if command.get_current_dir().is_none() {
        command.current_dir(&folder);
    }
    if !command.get_envs().any(|(name, _)| name == "RUST_BACKTRACE") {
        command.env("RUST_BACKTRACE", "0");
    }
    command
        .stdin(File::open(&stdin)?)
        .stdout(File::create(&stdout)?)
        .stderr(File::create(&stderr)?);
    #[cfg(unix)]
    set_stack(command, limits.stack_mib);
    let mut group = ProcessGroup::start(command)
        .with_context(|| format!("cannot start {}", command.get_program().display()))?;

    let start = Instant::now();
    let ending = loop {
        let Progress { status, peak_kib } = memory::poll(&mut group.leader)?;
        let written = [&stdout, &stderr]
            .into_iter()
            .chain(&answer)
            .flat_map(fs::metadata);
        if written.map(|file| file.len()).sum::<u64>() > OUTPUT_LIMIT_MIB << 20 {
            break Err(format!("output limit of {OUTPUT_LIMIT_MIB} MiB"));
        }
        if start.elapsed() > limits.time {
            let seconds = limits.time.as_secs_f64();
            let plural = if seconds == 1.0 { "" } else { "s" };
            break Err(format!("time limit of {seconds} second{plural}"));
        }
        if peak_kib > Some(limits.memory_mib << 10) {
            break Err(format!("memory limit of {} MiB", limits.memory_mib));
        }
        if let Some(status) = status {
            break Ok(status);
        }
        thread::sleep((start.elapsed() / 4).min(Duration::from_millis(10)));
    };
    let time = start.elapsed();
    drop(group);
    Ok(Run {
        output: Output {
            status: ending.clone().unwrap_or_default(),
            stdout: fs::read(answer.unwrap_or(stdout)).unwrap_or_default(),
            stderr: fs::read(stderr)?,
        },
        time,
        stopped: ending.err().map(|limit| format!("stopped at the {limit}")),
    })
}

#[cfg(unix)]
fn set_stack(command: &mut Command, mib: u64) {
    let set_limit = move || {
        let mut limit = libc::rlimit {
            rlim_cur: 0,
            rlim_max: 0,
        };
        // SAFETY: both calls are given a valid `rlimit`.
        unsafe {
            libc::getrlimit(libc::RLIMIT_STACK, &mut limit);
            limit.rlim_cur = limit.rlim_max.min((mib << 20) as libc::rlim_t);
            libc::setrlimit(libc::RLIMIT_STACK, &limit);
        }
        Ok(())
    };
    // SAFETY: the closure makes two system calls, and neither allocates nor locks.
    unsafe { std::os::unix::process::CommandExt::pre_exec(command, set_limit) };
}
