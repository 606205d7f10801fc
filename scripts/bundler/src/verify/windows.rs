//! Finds the code that a judge on Windows would not compile, though the local compiler does.

use crate::link::Bundle;
use crate::plan::Plan;
use crate::resolve::{Program, Res};
use crate::rustc::compilation::Compilation;
use crate::rustc::diagnostics::Diagnostic;
use crate::syntax::conditions;
use crate::syntax::text::{has_word, replace};
use anyhow::{Result, bail};
use std::collections::BTreeMap;

/// The modules of `std::os` that Windows has.
const OS_MODULES: [&str; 2] = ["raw", "windows"];

/// For an option of a `cfg` that asks about the system, its value on Windows.
fn on_windows(option: &str) -> Option<bool> {
    match option.split_once('=') {
        Some(("target_family" | "target_os", system)) => Some(system == "\"windows\""),
        None if option == "unix" || option == "windows" => Some(option == "windows"),
        _ => None,
    }
}

/// The errors of a bundle once each `cfg` about the system has the value that it has on Windows.
/// There are none to be had for a bundle that names `std::os::windows`, which the local std lacks.
pub fn errors_under_its_cfgs(
    plan: &Plan,
    bundle: &Bundle,
    compilation: Compilation,
) -> Result<Vec<Diagnostic>> {
    let has_any = |words: &[&str]| words.iter().any(|word| has_word(bundle.text.code(), word));
    if !plan.judge.windows || !has_any(&["unix", "windows", "target_family", "target_os"]) {
        return Ok(Vec::new());
    }
    let units = bundle.as_one_crate()?;
    let whole = Program::new(&plan.crates, &units);
    let mut edits = Vec::new();
    for option in whole
        .expansions
        .iter()
        .flat_map(|expansion| &expansion.scan.cfgs)
    {
        if let (Some(holds), Some(span)) = (on_windows(&option.text), option.whole) {
            edits.push(replace(
                span.byte_range(),
                if holds { "all()" } else { "any()" },
            ));
        }
    }
    let names_its_std = (whole.paths()).any(|(_, path)| {
        path.segments
            .windows(2)
            .any(|pair| pair == ["os", "windows"])
    });
    if edits.is_empty() || names_its_std {
        return Ok(Vec::new());
    }
    let probe = bundle.text.splice(edits);
    let mut errors = compilation.on(&probe).type_check(&[])?.errors();
    for error in &mut errors {
        error.advice =
            vec!["note: the judge runs Windows, where `cfg(unix)` code is left out".to_string()];
    }
    Ok(errors)
}

pub fn refuse_other_systems_code(plan: &Plan, program: &Program) -> Result<()> {
    let Some(judge) = plan.judge.name.as_ref().filter(|_| plan.judge.windows) else {
        return Ok(());
    };
    let value = |option: &str| {
        on_windows(option).or_else(|| {
            (!option.contains('=')).then(|| plan.judge.cfg.iter().any(|cfg| cfg == option))
        })
    };
    // By module, its first use.
    let mut uses = BTreeMap::new();
    for (expansion, path) in program.paths().filter(|(_, path)| path.has_root()) {
        if let Some(Res::Std(found)) = program.resolve_type(expansion, path).certain()
            && let [os, system, ..] = found.segments()
            && os == "os"
            && !OS_MODULES.contains(&system.as_str())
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
