//! Finds the code that a judge on Windows would not compile, though the local compiler does.

use crate::plan::Plan;
use crate::resolve::{Program, Res};
use crate::syntax::conditions;
use anyhow::{Result, bail};
use std::collections::BTreeMap;

/// The modules of `std::os` that Windows has.
const ON_WINDOWS: [&str; 2] = ["raw", "windows"];

pub fn refuse_other_systems_code(plan: &Plan, program: &Program) -> Result<()> {
    let Some(judge) = plan.judge.name.as_ref().filter(|_| plan.judge.windows) else {
        return Ok(());
    };
    let value = |option: &str| match option.split_once('=') {
        Some(("target_family" | "target_os", system)) => Some(system == "\"windows\""),
        None if option == "windows" || plan.judge.cfg.iter().any(|cfg| cfg == option) => Some(true),
        None => Some(false),
        Some(_) => None,
    };
    // By module, its first use.
    let mut uses = BTreeMap::new();
    for (expansion, path) in program.paths().filter(|(_, path)| path.has_root()) {
        if let Some(Res::Std(found)) = program.resolve_type(expansion, path).certain()
            && let [os, system, ..] = found.segments()
            && os == "os"
            && !ON_WINDOWS.contains(&system.as_str())
            && conditions::all_hold(&path.place.conditions, &value) != Some(false)
        {
            uses.entry(system.clone()).or_insert(path.head);
        }
    }
    if uses.is_empty() {
        return Ok(());
    }
    let lines = uses.into_iter().map(|(system, place)| {
        let message = format!("{judge} runs Windows, which has no `std::os::{system}`");
        program.error(place, message).to_string()
    });
    bail!(
        "{}\n  help: read and write through `io::stdin()` and `io::stdout()`, or put this code \
         under `#[cfg(unix)]` and give Windows its own",
        Vec::from_iter(lines).join("\n")
    )
}
