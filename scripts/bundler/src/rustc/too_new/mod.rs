//! Finds what an old compiler would refuse, without that compiler: common syntax by its
//! tokens, and items of std by asking clippy.

mod format_arguments;
#[cfg(test)]
mod tests;

use super::compiler::Compiler;
use super::diagnostics::Diagnostic;
use crate::resolve::Program;
use crate::syntax::text::Text;
use crate::syntax::tokens::{
    Tokens, each_position, ends_item, is_group, is_joint, is_punct, is_word,
};
use crate::workspace::release::Release;
use anyhow::Result;
use format_arguments::{Capture, first_capture};
use proc_macro2::{Delimiter, Span};
use samples::cleanup::Scratch;

struct Syntax {
    name: &'static str,
    since: Release,
    /// Whether it starts at the first of `tokens`.
    starts_at: fn(before: Tokens, tokens: Tokens) -> bool,
}

const SYNTAX: [Syntax; 4] = [
    Syntax {
        name: "a const generic",
        since: Release::new(1, 51),
        starts_at: is_const_generic,
    },
    Syntax {
        name: "a loop over an array by value",
        since: Release::new(1, 53),
        starts_at: is_array_loop,
    },
    Syntax {
        name: "`let … else`",
        since: Release::new(1, 65),
        starts_at: is_let_else,
    },
    Syntax {
        name: "a let chain",
        since: Release::new(1, 88),
        starts_at: is_let_chain,
    },
];

const INLINE_ARGUMENTS: Release = Release::new(1, 58);

/// The syntax that this release lacks, of the few kinds that people write without thinking.
pub fn syntax(program: &Program, release: Release) -> Vec<Diagnostic> {
    let mut found = Vec::new();
    let mut report = |span: Span, what: &str, since: Release| {
        found.push(Diagnostic {
            origin: program.origin(span).cloned(),
            message: format!("{what} needs Rust {since}"),
            ..Diagnostic::default()
        });
    };
    for syntax in SYNTAX.iter().filter(|syntax| syntax.since > release) {
        for unit in program.units {
            each_position(unit.code.tokens.clone(), &mut |before, tokens| {
                if (syntax.starts_at)(before, tokens) {
                    report(tokens[0].span(), syntax.name, syntax.since);
                }
            });
        }
    }
    if INLINE_ARGUMENTS > release {
        for (expansion, path) in program.paths() {
            // Code under a `cfg` may never be expanded on the judge.
            if let Some(arguments) = &path.call
                && path.place.conditions.is_empty()
                && let Some(Capture { name, span }) = (program.std_macros(expansion, path).iter())
                    .find_map(|std_macro| first_capture(std_macro, arguments))
            {
                let what = format!("the inline format argument `{{{name}}}`");
                report(span, &what, INLINE_ARGUMENTS);
            }
        }
    }
    found
}

fn is_const_generic(before: Tokens, tokens: Tokens) -> bool {
    let count = |c| before.iter().filter(|token| is_punct(token, c)).count();
    is_word(&tokens[0], "const")
        && (before.last()).is_some_and(|t| is_punct(t, '<') || is_punct(t, ',') && count('<') > 0)
}

fn is_array_loop(_: Tokens, tokens: Tokens) -> bool {
    matches!(tokens, [word, array, body, ..] if is_word(word, "in")
        && is_group(array, Delimiter::Bracket)
        && is_group(body, Delimiter::Brace))
}

/// An `else` that does not follow a block can only be this.
fn is_let_else(before: Tokens, tokens: Tokens) -> bool {
    let mut statement = before
        .iter()
        .rev()
        .take_while(|token| !is_punct(token, ';'));
    is_word(&tokens[0], "else")
        && (before.last()).is_some_and(|t| !is_group(t, Delimiter::Brace))
        && !matches!(before, [.., dollar, _] | [.., dollar, _, _] if is_punct(dollar, '$'))
        && statement.any(|token| is_word(token, "let"))
}

/// `&& let`, or `&&` after the value of an `if let` or a `while let`.
fn is_let_chain(before: Tokens, tokens: Tokens) -> bool {
    let is_and = |pair: Tokens| is_joint(&pair[0], '&') && is_punct(&pair[1], '&');
    let value = tokens
        .iter()
        .skip_while(|token| !is_punct(token, '='))
        .skip(2);
    let value = || Vec::from_iter(value.take_while(|token| !ends_item(token)).cloned());
    is_word(&tokens[0], "let")
        && match before {
            [.., word] if is_word(word, "if") || is_word(word, "while") => {
                value().windows(2).any(is_and)
            }
            [.., _, _] => is_and(&before[before.len() - 2..]),
            _ => false,
        }
}

/// The items of std in a bundle that this release lacks. `None` if there is no working clippy,
/// which the report then says.
pub fn std_items(
    Compiler { rustc, judge }: Compiler,
    bundle: &Text,
    edition: u16,
    flags: &[String],
    release: Release,
) -> Result<Option<Vec<Diagnostic>>> {
    const LINT: &str = "clippy::incompatible_msrv";
    let scratch = Scratch::new()?;
    let settings = format!("msrv = \"{release}\"");
    std::fs::write(scratch.path().join("clippy.toml"), settings)?;
    let more = ["--emit=metadata", "--cap-lints=allow", "--force-warn", LINT];
    let flags = [flags, &more.map(String::from)].concat();
    let clippy = Compiler {
        rustc: &rustc.clippy(),
        judge,
    };
    let found = match clippy.run(bundle, "main.rs", edition, &flags, scratch.path()) {
        Ok(found) if found.errors().is_empty() => found,
        _ => return Ok(None),
    };
    let reword = |lint: Diagnostic| {
        // Clippy's message ends with "this item is stable since `1.60.0`".
        let since = lint.message.rsplit('`').nth(1).and_then(Release::parse);
        let since = since.map_or("a newer Rust".to_string(), |since| format!("Rust {since}"));
        Diagnostic {
            origin: lint.origin,
            message: format!("`{}` needs {since}", lint.quote),
            ..Diagnostic::default()
        }
    };
    Ok(Some(found.lints(&[LINT]).into_iter().map(reword).collect()))
}
