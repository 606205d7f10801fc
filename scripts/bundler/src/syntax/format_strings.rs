//! Finds the names that a format string takes from the code around it, as in `"{x}"`.

use super::tokens::string_literal;
use proc_macro2::TokenStream;
use syn::Expr;
use syn::ext::IdentExt;
use syn::parse::Parser;
use syn::punctuated::Punctuated;

/// The minor number of the first release in which a format string takes names.
pub const SINCE: u64 = 58;

/// The format string of one call.
#[derive(Clone, PartialEq)]
pub struct FormatString {
    pub offset: usize,
    /// The names in it that no argument has.
    pub captures: Vec<String>,
}

/// `edition` is the one in which the call is read.
pub fn format_string(
    std_macro: &str,
    arguments: &TokenStream,
    edition: u16,
) -> Option<FormatString> {
    // Before 2021, some macros take a string that nothing follows for plain text.
    let (arguments_before, lone_string_was_text) = match std_macro {
        "eprint" | "eprintln" | "format" | "format_args" | "print" | "println" => (0, false),
        "todo" | "unimplemented" => (0, false),
        "write" | "writeln" => (1, false),
        "assert_eq" | "assert_ne" | "debug_assert_eq" | "debug_assert_ne" => (2, false),
        "panic" | "unreachable" => (0, true),
        "assert" | "debug_assert" => (1, true),
        _ => return None,
    };
    // Only in a macro that was not expanded are they no expressions.
    let parser = Punctuated::<Expr, syn::Token![,]>::parse_terminated;
    let arguments = parser.parse2(arguments.clone()).ok()?;
    let mut arguments = arguments.iter().skip(arguments_before);
    let literal = string_literal(ungrouped(arguments.next()?))?;
    if lone_string_was_text && edition < 2021 && arguments.len() == 0 {
        return None;
    }
    let named = Vec::from_iter(arguments.filter_map(argument_name));
    let mut captures = Vec::new();
    for name in names_in(&literal.value()) {
        if !named.contains(&name) && !captures.contains(&name) {
            captures.push(name);
        }
    }
    let offset = literal.span().byte_range().start;
    Some(FormatString { offset, captures })
}

/// An expression without the invisible brackets that a macro puts around it.
fn ungrouped(expression: &Expr) -> &Expr {
    match expression {
        Expr::Group(group) => ungrouped(&group.expr),
        other => other,
    }
}

/// The `name` of `name = value`. One that a macro has taken as an `expr` is an assignment.
fn argument_name(argument: &Expr) -> Option<String> {
    let Expr::Assign(assignment) = argument else {
        return None;
    };
    let Expr::Path(name) = ungrouped(&assignment.left) else {
        return None;
    };
    Some(name.path.get_ident()?.unraw().to_string())
}

/// For `{value:>width$.digits$}`, the three names.
pub fn names_in(format: &str) -> Vec<String> {
    let is_letter = |c: char| !c.is_whitespace() && (c == '_' || !c.is_ascii_punctuation());
    let mut words = Vec::new();
    let mut rest = format;
    while let Some((_, field)) = rest.split_once('{') {
        if let Some(after_escape) = field.strip_prefix('{') {
            rest = after_escape;
            continue;
        }
        let (value, tail) = field.split_at(field.find([':', '}']).unwrap_or(field.len()));
        let tail = tail.strip_prefix(':').map_or(tail, without_fill);
        let (style, after) = tail.split_once('}').unwrap_or((tail, ""));
        let counts = style
            .split_inclusive('$')
            .filter_map(|piece| piece.strip_suffix('$'));
        words.push(value.trim());
        words.extend(counts.filter_map(|count| count.rsplit(|c| !is_letter(c)).next()));
        rest = after;
    }
    // Digits are a position, or the zero flag before a width.
    let names = (words.iter()).map(|word| word.trim_start_matches(|c: char| c.is_ascii_digit()));
    names
        .filter(|name| !name.is_empty())
        .map(String::from)
        .collect()
}

/// The character that fills may be any, a brace too.
fn without_fill(style: &str) -> &str {
    let mut characters = style.chars();
    characters.next();
    match characters.as_str().starts_with(['<', '^', '>']) {
        true => characters.as_str(),
        false => style,
    }
}
