//! The `new-problem` command: adds a problem to a workspace, by name or from the browser.

mod create;
mod from_page;
mod identity;
mod listener;
mod names;
mod page;
mod request;
mod template;
mod wording;

use anyhow::{Context, Result, anyhow};
use bundler::judges::{self, Judge};
use bundler::workspace::{Workspace, cargo::Cargo};
use clap::Parser;
use listener::Listener;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// Adds a problem to the workspace: a crate with a short main.rs and a test of its samples.
#[derive(Parser)]
#[command(name = "new-problem", version, args_override_self = true)]
struct Options {
    /// The name of the crate and of its folder [default with --listen: made from the page's link]
    #[arg(required_unless_present = "listen")]
    name: Option<String>,

    /// Wait for one click on the browser extension Competitive Companion, and make that problem or
    /// contest, with its samples, limits and judge
    #[arg(long)]
    listen: bool,

    /// Listen on this port, which you have added in the extension's options [default: the first of
    /// the extension's own that is free]
    #[arg(long, requires = "listen")]
    port: Option<u16>,

    #[arg(long, value_name = "NAME", help = format!("The judge that it is for: {}", judges::names()))]
    judge: Option<String>,

    /// Add it to the workspace that holds DIR [default: the current folder; for scripts/new, its own]
    #[arg(long, value_name = "DIR")]
    workspace: Option<PathBuf>,
}

fn main() -> ExitCode {
    let mut code = ExitCode::SUCCESS;
    let mut report = |result: Result<String>| {
        let _ = match result {
            Ok(text) => writeln!(io::stdout(), "{text}"),
            Err(error) => {
                code = ExitCode::FAILURE;
                writeln!(io::stderr(), "error: {error:#}")
            }
        };
    };
    if let Err(error) = run(&Options::parse(), &mut report) {
        report(Err(error));
    }
    code
}

fn run(options: &Options, report: &mut dyn FnMut(Result<String>)) -> Result<()> {
    let judge = options.judge.as_deref().map(Judge::find).transpose()?;
    let name = options.name.as_deref();
    name.map(names::check_form).transpose()?;
    let folder = options.workspace.as_deref().unwrap_or(Path::new("."));
    let Some(name) = name.filter(|_| !options.listen) else {
        return listen(options, &Workspace::find(folder)?, report);
    };
    let root = Cargo::find(folder)?.members(folder)?.workspace_root;
    create::with_lock(root.as_std_path(), |workspace| {
        names::check_is_free(workspace, name)?;
        create::create(
            workspace,
            name,
            &template::files(name, &judge.unwrap_or_default(), None),
        )
    })?;
    report(Ok(wording::next_steps(name, options.judge.is_some())));
    Ok(())
}

/// A problem that fails does not stop the rest of its contest.
fn listen(
    options: &Options,
    workspace: &Workspace,
    report: &mut dyn FnMut(Result<String>),
) -> Result<()> {
    let mut name = options.name.as_deref();
    if let Some(name) = name.filter(|name| !names::is_problem(workspace, name)) {
        names::check_is_free(workspace, name)?;
    }
    let ports = options
        .port
        .map_or(listener::PORTS.to_vec(), |port| vec![port]);
    let listener = Listener::open(&ports)?;
    report(Ok(wording::invitation(listener.port)));
    let click = listener.wait_for_click()?;
    if let Some(unused) = name.take_if(|_| click.expected > 1) {
        report(Ok(wording::unused_name(unused)));
    }

    let mut new_names = Vec::new();
    create::with_lock(&workspace.root, |workspace| {
        for page in &click.pages {
            let judge = options.judge.as_deref();
            let said = from_page::make(workspace, page, name, judge, &mut new_names);
            report(said.with_context(|| page.title.clone()));
        }
        Ok(())
    })?;
    if let Some(steps) = wording::steps_after_click(&new_names) {
        report(Ok(steps));
    }
    wording::missing(&click).map_or(Ok(()), |missing| Err(anyhow!(missing)))
}
