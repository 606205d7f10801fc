//! The `bundler` program.

use anyhow::{Result, anyhow};
use bundler::options::Options;
use bundler::{STACK_BYTES, run};
use clap::Parser;
use std::io::{self, Write};
use std::process::ExitCode;
use std::thread;

fn main() -> ExitCode {
    let options = Options::parse();
    let mut code = ExitCode::SUCCESS;
    let mut report = |result: Result<String>| {
        let line = result.unwrap_or_else(|error| {
            code = ExitCode::FAILURE;
            format!("error: {error:#}")
        });
        let _ = writeln!(io::stderr(), "{line}");
    };
    let outcome = thread::scope(|scope| {
        let builder = thread::Builder::new().stack_size(STACK_BYTES);
        let worker = builder.spawn_scoped(scope, || run(&options, &mut report))?;
        worker
            .join()
            .map_err(|_| anyhow!("the bundler has a bug"))?
    });
    if let Err(error) = outcome {
        report(Err(error));
    }
    code
}
