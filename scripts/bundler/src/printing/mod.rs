//! Has a bundle print what Cargo's build does, and faster where that is certain to be safe.

mod ending;
mod last_line;
mod repeats;
mod unseen;

pub use last_line::keep_last_line;

use crate::additions::Addition;
use crate::link::Bundle;
use crate::resolve::{PRINTS, Program};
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

/// The bundle with a buffer, or why it gets none. `has_room` is whether it may grow by one. Each
/// module that prints imports the stand-in's macros, which hide std's.
pub fn buffer(
    bundle: &Bundle,
    whole: &Program,
    has_room: bool,
) -> Result<Result<Bundle, Buffering>> {
    if !repeats::may_print_often(whole) {
        return Ok(Err(Buffering::NotNeeded));
    } else if let Some(unseen) = unseen::first(bundle, whole) {
        return Ok(Err(Buffering::Unsafe(unseen)));
    } else if !has_room {
        return Ok(Err(Buffering::NoRoom));
    }
    let unsafe_at = |offset, what| Ok(Err(Buffering::Unsafe(unseen::at(bundle, offset, what))));
    let mut module = Addition::new(bundle, whole, "buffered_output", BUFFERED_OUTPUT);
    module
        .features
        .extend(unseen::starts_threads(whole).then_some("threads"));
    let guard = ending::guard(bundle, &mut module);
    let unflushed = [
        ending::call_of_main(whole),
        ending::open_main_with(&guard, whole, &mut module),
        ending::pass_through("flushed", ending::exits(whole), bundle, whole, &mut module)?,
    ];
    if let Some(offset) = unflushed.into_iter().flatten().next() {
        return unsafe_at(
            offset,
            "the program may end in a way that cannot be followed",
        );
    }
    if let Err(offset) = module.redirect(&["io::stdin", "io::Stdin", "io::StdinLock"])? {
        return unsafe_at(
            offset,
            "the program may read in a way that cannot be followed",
        );
    }
    for (expansion, call) in whole.calls_of_std(&PRINTS) {
        let name = call.last();
        module.import(expansion, call, name);
        module.keep(&format!("{name}!(\"\")"));
        module.keep(&format!("{name}!()"));
    }
    Ok(Ok(module.finish()?.bundle))
}
