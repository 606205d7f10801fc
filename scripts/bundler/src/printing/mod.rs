//! Has a bundle print what Cargo's build does, and faster where that is certain to be safe.

mod ending;
mod repeats;
mod unseen;

use crate::additions::{Added, Addition};
use crate::link::Bundle;
use crate::resolve::{PRINTS, Program};
use crate::rustc::compilation::Compilation;
use crate::syntax::text::replace;
use crate::workspace::graph::Graph;
use crate::workspace::release::Release;
use anyhow::Result;

const BUFFERED_OUTPUT: &str = include_str!("../../stand-ins/buffered_output.rs");
const LAST_LINE: &str = include_str!("../../stand-ins/last_line.rs");

/// From here on, std writes an unfinished last line whatever handles are alive. Older ones may not.
const KEEPS_LAST_LINE: Release = Release::new(1, 61);

/// What has become of `print!` and `println!`.
pub enum Buffering {
    /// They run only a few times.
    NotNeeded,
    Buffered,
    /// With what the bundler cannot see through.
    Unsafe(String),
    /// The buffer would take the file over its judge's limit.
    NoRoom,
}

/// The bundle as `release` needs it. `has_room` is whether it may grow by a buffer.
pub fn rewrite(
    compilation: Compilation,
    crates: &Graph,
    bundle: &Bundle,
    release: Option<Release>,
    has_room: bool,
) -> Result<(Added, Buffering)> {
    let units = bundle.as_one_crate()?;
    let whole = &Program::new(crates, &units);
    let buffering = if !repeats::may_print_often(whole) {
        Buffering::NotNeeded
    } else if let Some(unseen) = unseen::first(bundle, whole) {
        Buffering::Unsafe(unseen)
    } else if !has_room {
        Buffering::NoRoom
    } else {
        match buffer(compilation, bundle, whole)? {
            Ok(added) => return Ok((added, Buffering::Buffered)),
            Err(unseen) => Buffering::Unsafe(unseen),
        }
    };
    let uses = |item| whole.uses_of_std(item).next().is_some();
    // `print!` holds a handle too, while it calls `fmt`.
    let may_hold_a_handle = || uses("io::stdout") || uses("process::exit") && whole.defines("fmt");
    let mut module = Addition::new(bundle, whole, "last_line", LAST_LINE);
    if release.is_some_and(|release| release < KEEPS_LAST_LINE) && may_hold_a_handle() {
        ending::add_flushes(whole, &mut module);
    }
    Ok((module.finish()?, buffering))
}

/// Each module that prints imports the stand-in's macros, which hide std's.
fn buffer(
    compilation: Compilation,
    bundle: &Bundle,
    whole: &Program,
) -> Result<Result<Added, String>> {
    let mut module = Addition::new(bundle, whole, "buffered_output", BUFFERED_OUTPUT);
    if let Some(offset) = ending::add_flushes(whole, &mut module) {
        let what = "the program may end in a way that cannot be followed";
        return Ok(Err(unseen::at(bundle, offset, what)));
    }
    for stdin in whole.uses_of_std("io::stdin") {
        let tied = module.keep("tied_stdin");
        module.edits.push(replace(stdin.range(), &tied));
    }
    for (expansion, call) in whole.calls_of_std(&PRINTS) {
        let name = call.last();
        module.import(expansion, call, name);
        module.keep(&format!("{name}!(\"\")"));
        module.keep(&format!("{name}!()"));
    }
    let added = module.finish()?;
    let said = compilation.on(&added.bundle.text).type_check(&[])?;
    Ok(match said.errors().is_empty() {
        true => Ok(added),
        false => Err("the file would not compile with other macros for printing".to_string()),
    })
}
