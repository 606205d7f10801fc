//! Has a bundle print what Cargo's build does, and faster where that is certain to be safe.

mod ending;
mod last_line;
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
    Ok((last_line::keep(bundle, whole, release)?, buffering))
}

/// Each module that prints imports the stand-in's macros, which hide std's.
fn buffer(
    compilation: Compilation,
    bundle: &Bundle,
    whole: &Program,
) -> Result<Result<Added, String>> {
    let mut module = Addition::new(bundle, whole, "buffered_output", BUFFERED_OUTPUT);
    let guard = ending::guard(bundle, &mut module);
    let unflushed = [
        ending::call_of_main(whole),
        ending::open_main_with(&guard, whole, &mut module),
        ending::pass_through("flushed", ending::exits(whole), bundle, whole, &mut module)?,
    ];
    if let Some(offset) = unflushed.into_iter().flatten().next() {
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
