//! The `new-problem` command: adds a problem to a workspace, whole or not at all.

mod create;
mod names;
mod template;

use crate::judges::{self, Judge};
use crate::workspace::Workspace;
use anyhow::Result;
use clap::Parser;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// Adds a problem to the workspace: a crate with a short main.rs and a test of its samples.
#[derive(Parser)]
#[command(name = "new-problem", version, args_override_self = true)]
struct Options {
    /// The name of the crate and of its folder
    name: String,

    #[arg(long, value_name = "NAME", help = format!("The judge that it is for: {}", judges::names()))]
    judge: Option<String>,

    /// Add it to the workspace that holds DIR [default: the current folder; for scripts/new, its own]
    #[arg(long, value_name = "DIR")]
    workspace: Option<PathBuf>,
}

pub fn new_problem_command() -> ExitCode {
    let options = Options::parse();
    if let Err(error) = add(&options) {
        let _ = writeln!(io::stderr(), "error: {error:#}");
        return ExitCode::FAILURE;
    }
    let _ = writeln!(io::stdout(), "{}", next_steps(&options));
    ExitCode::SUCCESS
}

fn add(options: &Options) -> Result<()> {
    let name = options.name.as_str();
    let judge = options.judge.as_deref().map(Judge::find).transpose()?;
    names::check_form(name)?;
    let mut workspace = Workspace::find(options.workspace.as_deref().unwrap_or(Path::new(".")))?;
    names::check_is_free(&workspace, name)?;
    create::create(
        &mut workspace,
        name,
        &template::files(name, &judge.unwrap_or_default()),
    )
}

fn next_steps(options: &Options) -> String {
    let name = &options.name;
    let judge = match options.judge {
        Some(_) => "",
        None => " --judge JUDGE",
    };
    let bundle = match cfg!(windows) {
        true => "cargo run -q -p bundler --",
        false => "scripts/bundle",
    };
    format!(
        "Created {name}. Next, from the workspace's root:
  1. Put NAME.in and NAME.out pairs in {name}/samples, or: oj download -d {name}/samples URL
  2. Write the solution in {name}/src/main.rs
  3. cargo test -p {name}
  4. {bundle} {name}{judge}
  5. Paste target/submit/{name}/main.rs"
    )
}
