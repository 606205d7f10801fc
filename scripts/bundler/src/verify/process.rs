//! Runs a solution on one input, and stops it if it hangs or floods.

use anyhow::{Context, Result, bail};
use std::fs::{self, File};
use std::process::{Command, Output};
use std::thread;
use std::time::{Duration, Instant};

const TIME_LIMIT_SECONDS: u64 = 10;
const OUTPUT_LIMIT_MIB: u64 = 64;

/// All three streams are files, as on most judges, so no pipe can fill and block.
pub fn run(command: &mut Command, input: &[u8]) -> Result<Output> {
    let folder = tempfile::tempdir()?;
    let [stdin, stdout, stderr] = ["in", "out", "err"].map(|name| folder.path().join(name));
    fs::write(&stdin, input)?;
    let mut child = command
        .env("RUST_BACKTRACE", "0")
        .stdin(File::open(&stdin)?)
        .stdout(File::create(&stdout)?)
        .stderr(File::create(&stderr)?)
        .spawn()
        .context("cannot start the solution")?;

    let start = Instant::now();
    let overrun = loop {
        let status = child.try_wait()?;
        let written = fs::metadata(&stdout)?.len() + fs::metadata(&stderr)?.len();
        if written > OUTPUT_LIMIT_MIB << 20 {
            break format!("the output limit of {OUTPUT_LIMIT_MIB} MiB");
        }
        if let Some(status) = status {
            let (stdout, stderr) = (fs::read(stdout)?, fs::read(stderr)?);
            return Ok(Output {
                status,
                stdout,
                stderr,
            });
        }
        if start.elapsed() > Duration::from_secs(TIME_LIMIT_SECONDS) {
            break format!("the time limit of {TIME_LIMIT_SECONDS} seconds");
        }
        thread::sleep((start.elapsed() / 4).min(Duration::from_millis(10)));
    };
    child.kill()?;
    child.wait()?;
    bail!("stopped at {overrun}")
}
