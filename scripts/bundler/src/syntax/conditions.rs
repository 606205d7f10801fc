//! Evaluates a `cfg` condition, as far as its options are known.

use super::tokens::string_literal;
use syn::punctuated::Punctuated;
use syn::{Attribute, Meta, Token};

pub type Terms = Punctuated<Meta, Token![,]>;

/// The value of one `name` or `name="value"`, if that is known.
pub type Options<'a> = &'a dyn Fn(&str) -> Option<bool>;

/// The value of the condition in a `#[cfg]` or a `#[cfg_attr]`.
pub fn holds_in(attribute: &Attribute, options: Options) -> Option<bool> {
    let terms = attribute.parse_args_with(Terms::parse_terminated).ok()?;
    holds(terms.first()?, options)
}

/// The value of a list of conditions, such as a `Place` has.
pub fn all_hold(conditions: &str, options: Options) -> Option<bool> {
    holds(
        &syn::parse_str(&format!("all({conditions})")).ok()?,
        options,
    )
}

/// An option as `Options` is asked for it, however its blanks and its string are written.
pub fn spelling(option: &Meta) -> Option<String> {
    let name = option.path().get_ident()?.to_string();
    match option {
        Meta::Path(_) => Some(name),
        Meta::NameValue(pair) => Some(format!("{name}={:?}", string_literal(&pair.value)?.value())),
        Meta::List(_) => None,
    }
}

fn holds(condition: &Meta, options: Options) -> Option<bool> {
    match condition {
        Meta::Path(_) | Meta::NameValue(_) => options(&spelling(condition)?),
        Meta::List(list) => {
            let terms = list.parse_args_with(Terms::parse_terminated).ok()?;
            let values: Vec<_> = terms.iter().map(|inner| holds(inner, options)).collect();
            let decisive = match list.path.get_ident()?.to_string().as_str() {
                "not" => return Some(!(*values.first()?)?),
                "all" => false,
                "any" => true,
                _ => return None,
            };
            if values.contains(&Some(decisive)) {
                Some(decisive)
            } else {
                (!values.contains(&None)).then_some(!decisive)
            }
        }
    }
}
