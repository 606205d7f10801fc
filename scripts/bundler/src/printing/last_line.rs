//! Flushes at the end for an old std, which loses an unfinished last line if some handle of stdout
//! is still alive then.

use super::{ending, unseen::starts_threads};
use crate::additions::Addition;
use crate::link::Bundle;
use crate::resolve::{PRINTS, Program};
use crate::syntax::scan::PathKind;
use crate::syntax::tokens::{each_position, is_punct};
use crate::workspace::release::Release;
use anyhow::Result;
use proc_macro2::{TokenStream, TokenTree};
use std::collections::BTreeSet;
use syn::Expr;

const CODE: &str = include_str!("../../stand-ins/last_line.rs");

/// From here on, std writes that line whatever handles are alive.
const KEPT_SINCE: Release = Release::new(1, 61);

/// `whole` is the bundle as one crate.
pub fn keep_last_line(
    bundle: &Bundle,
    whole: &Program,
    release: Option<Release>,
) -> Result<Bundle> {
    if release.is_none_or(|release| release >= KEPT_SINCE) || !may_end_with_a_handle(whole) {
        return Ok(bundle.clone());
    }
    let mut module = Addition::new(bundle, whole, "last_line", CODE);
    let guard = match ending::call_of_main(whole) {
        None => ending::guard(bundle, &mut module),
        Some(_) => module.keep("flush_as_this_thread_ends()") + ";",
    };
    ending::open_main_with(&guard, whole, &mut module);
    let exits = ending::exits(whole);
    // `exit` drops the calling thread's own variables, and a buffer among them writes then.
    let may_print_in_exit =
        !exits.is_empty() && whole.calls_of_std(&["thread_local"]).next().is_some();
    let unflushed_exit = ending::pass_through("flushed", exits, bundle, whole, &mut module)?;
    if starts_threads(whole) {
        module.features.push("threads");
        let mut every_thread_flushes = false;
        if (may_print_in_exit || unflushed_exit.is_some()) && !whole.defines("spawn") {
            let spawns = mentions(whole, "spawn");
            let missed =
                ending::pass_through("with_last_flush", spawns, bundle, whole, &mut module)?;
            every_thread_flushes = missed.is_none();
        }
        // A flush that is not told the exit code cannot give up on a lock that another thread keeps.
        let may_wait_for_good = !mentions(whole, "lock").is_empty();
        if let Some(exit) = unflushed_exit
            && (may_wait_for_good || !every_thread_flushes)
        {
            let message = format!(
                "before Rust {KEPT_SINCE}, this `exit` beside threads could lose the last line of \
                 output; write a plain call, such as `exit(0)`, that no macro quotes"
            );
            return Err(bundle.text.error(exit, message));
        }
    }
    Ok(module.finish()?.bundle)
}

/// Where the program uses a function or a method of this name, whoever's it is.
fn mentions(whole: &Program, name: &str) -> BTreeSet<usize> {
    let paths = whole.paths().map(|(_, path)| path);
    let uses = paths.filter(|path| path.kind != PathKind::Use && path.last() == name);
    uses.map(|path| path.offset).collect()
}

fn may_end_with_a_handle(whole: &Program) -> bool {
    let mut handles = BTreeSet::from_iter(whole.uses_of_std("io::stdout").map(|path| path.offset));
    each_position(whole.units[0].code.tokens.clone(), &mut |_, tokens| {
        let at = tokens[0].span().byte_range().start;
        if handles.contains(&at) && is_used_up_at_once(tokens) {
            handles.remove(&at);
        }
    });
    // `print!` holds a handle too, while it calls `fmt`.
    let may_exit_in_print = || {
        whole.defines("fmt")
            && !ending::exits(whole).is_empty()
            && whole.calls_of_std(&PRINTS).next().is_some()
    };
    !handles.is_empty() || may_exit_in_print()
}

/// Whether `tokens` end a statement such as `stdout().write_all(bytes)?;`, in which none of the
/// program's code runs while the handle lives.
fn is_used_up_at_once(tokens: &[TokenTree]) -> bool {
    let Some(end) = tokens.iter().position(|token| is_punct(token, ';')) else {
        return false;
    };
    let Ok(mut rest) = syn::parse2(TokenStream::from_iter(tokens[..end].iter().cloned())) else {
        return false;
    };
    let is_plain = |argument: &Expr| matches!(argument, Expr::Lit(_) | Expr::Path(_));
    loop {
        rest = match rest {
            // The call of `stdout` itself, which alone would be kept.
            Expr::Call(_) => return end > 2,
            Expr::Try(tried) => *tried.expr,
            Expr::MethodCall(call)
                if ["flush", "write_all", "expect", "ok", "unwrap"]
                    .iter()
                    .any(|name| call.method == name)
                    && call.args.iter().all(is_plain) =>
            {
                *call.receiver
            }
            _ => return false,
        };
    }
}
