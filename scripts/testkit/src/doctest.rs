//! Gives a doctest its standard input.

use process_runner::process;
use std::env;
use std::process::Command;

const IS_RERUN: &str = "TESTKIT_HAS_STDIN";

/// Runs this program again on `input`, and ends as that run does. In that run it returns.
pub fn with_stdin(input: &str) {
    if env::var_os(IS_RERUN).is_some() {
        return;
    }
    let mut again = Command::new(env::current_exe().unwrap());
    again.args(env::args_os().skip(1)).env(IS_RERUN, "1");
    let output = process::run(&mut again, input.as_bytes()).unwrap();
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success(), "{stderr}");
    std::process::exit(0)
}
