//! Finds the names that a format string takes from the code around it, as in `"{x}"`.

use crate::syntax::tokens::{format_fields, string_literal};
use proc_macro2::{Span, TokenStream};
use syn::Expr;
use syn::ext::IdentExt;
use syn::parse::Parser;
use syn::punctuated::Punctuated;

pub struct Capture {
    pub name: String,
    /// The format string.
    pub span: Span,
}

/// Where a macro of std has its format string.
struct Signature {
    arguments_before: usize,
    /// Before 2021, a string that nothing follows is only text.
    lone_string_is_text: bool,
}

fn signature(std_macro: &str) -> Option<Signature> {
    let (arguments_before, lone_string_is_text) = match std_macro {
        "eprint" | "eprintln" | "format" | "format_args" | "print" | "println" => (0, false),
        "todo" | "unimplemented" => (0, false),
        "write" | "writeln" => (1, false),
        "assert_eq" | "assert_ne" | "debug_assert_eq" | "debug_assert_ne" => (2, false),
        "panic" | "unreachable" => (0, true),
        "assert" | "debug_assert" => (1, true),
        _ => return None,
    };
    Some(Signature {
        arguments_before,
        lone_string_is_text,
    })
}

/// The first name in a call's format string that no argument has.
pub fn first_capture(std_macro: &str, arguments: &TokenStream) -> Option<Capture> {
    let signature = signature(std_macro)?;
    // Only in a macro that was not expanded are they no expressions.
    let parser = Punctuated::<Expr, syn::Token![,]>::parse_terminated;
    let arguments = parser.parse2(arguments.clone()).ok()?;
    let mut arguments = arguments
        .iter()
        .map(ungrouped)
        .skip(signature.arguments_before);
    let format = string_literal(arguments.next()?)?;
    if signature.lone_string_is_text && arguments.len() == 0 {
        return None;
    }
    let named = Vec::from_iter(arguments.filter_map(argument_name));
    let text = format.value().replace("{{", "");
    let mut names = format_fields(&text).flat_map(names_in_field);
    let name = names.find(|name| !named.iter().any(|given| given == name))?;
    Some(Capture {
        name: name.to_string(),
        span: format.span(),
    })
}

/// An expression without the invisible brackets that a macro puts around it.
fn ungrouped(expression: &Expr) -> &Expr {
    match expression {
        Expr::Group(group) => ungrouped(&group.expr),
        other => other,
    }
}

/// The `name` of `name = value`.
fn argument_name(argument: &Expr) -> Option<String> {
    let Expr::Assign(assignment) = argument else {
        return None;
    };
    let Expr::Path(name) = ungrouped(&assignment.left) else {
        return None;
    };
    Some(name.path.get_ident()?.unraw().to_string())
}

/// For `value:>width$.digits$`, the three names.
fn names_in_field(field: &str) -> impl Iterator<Item = &str> {
    let (value, style) = field.split_once(':').unwrap_or((field, ""));
    let before_dollars = style
        .split_inclusive('$')
        .filter_map(|s| s.strip_suffix('$'));
    let counts = before_dollars.filter_map(|s| s.rsplit(['.', '<', '^', '>', '+', '#']).next());
    // Digits are a position, or the zero flag before a width.
    (counts.chain([value.trim()]))
        .map(|name| name.trim_start_matches(|c: char| c.is_ascii_digit()))
        .filter(|name| !name.is_empty())
}
