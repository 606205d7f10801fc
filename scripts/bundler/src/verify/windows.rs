//! Finds the code that a judge on Windows would not compile, though the local compiler does.

use crate::judges::Judge;
use crate::link::Bundle;
use crate::plan::Plan;
use crate::resolve::{Program, Res};
use crate::rustc::compilation::Compilation;
use crate::rustc::diagnostics::Diagnostic;
use crate::syntax::conditions;
use crate::syntax::scan::{Container, Path, Place};
use crate::syntax::text::{Origin, has_word, replace};
use anyhow::Result;
use std::collections::BTreeMap;

/// The modules of `std::os` that Windows has.
const OS_MODULES: [&str; 2] = ["raw", "windows"];

/// The everyday functions that the C libraries of Windows and of Unix both have. With Microsoft's
/// linker, `printf`, `scanf` and their relatives need a library that std does not link, and `time`
/// has another name.
const C_LIBRARY: &str = include_str!("../../windows-c-library.txt");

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

/// Each module of `std::os` and each C function that the `judge` would lack, at its first use.
pub fn other_systems_code(judge: &Judge, program: &Program) -> BTreeMap<String, Option<Origin>> {
    let mut lacking = BTreeMap::new();
    if !judge.windows {
        return lacking;
    }
    let value = |option: &str| {
        on_windows(option)
            .or_else(|| (!option.contains('=')).then(|| judge.cfg.iter().any(|cfg| cfg == option)))
    };
    let is_on = |place: &Place| conditions::all_hold(&place.conditions, &value) != Some(false);
    // Whoever writes code for Windows alone knows what it has.
    let is_also_on_unix = |place: &Place| {
        let on_unix = |option: &str| on_windows(option).map(|holds| !holds);
        is_on(place) && conditions::all_hold(&place.conditions, &on_unix) != Some(false)
    };
    let mut note = |what, path: &Path| {
        lacking
            .entry(what)
            .or_insert(program.origin(path.head).cloned());
    };
    for (expansion, path) in program.paths().filter(|(_, path)| path.has_root()) {
        if let Some(Res::Std(found)) = program.resolve_type(expansion, path).certain()
            && let [os, system, ..] = found.segments()
            && os == "os"
            && !OS_MODULES.contains(&system.as_str())
            && is_on(&path.place)
        {
            note(format!("has no `std::os::{system}`"), path);
        }
    }
    for (path, declared) in program.foreign_uses() {
        let is_own = program.definitions().any(|(_, own)| {
            own.name == declared.name
                && !own.place.is_foreign
                && own.place.container == Container::ModuleOrBlock
        });
        if !is_own
            && !has_word(C_LIBRARY, &declared.name)
            && is_also_on_unix(&path.place)
            && is_also_on_unix(&declared.place)
        {
            note(
                format!("is not known to have the C function `{}`", declared.name),
                path,
            );
        }
    }
    lacking
}
