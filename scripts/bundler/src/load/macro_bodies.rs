//! Settles two things in the rules of a macro, so that no later stage need know of them.

use crate::syntax::Parsed;
use crate::syntax::text::{Edit, insert, range};
use crate::syntax::tokens::{
    arguments, attribute, each_position, ends_item, is_punct, is_word, list,
};
use proc_macro2::{Group, TokenTree};
use syn::visit::Visit;

pub fn simplify(parsed: &Parsed) -> Vec<Edit> {
    let edits = Vec::new();
    let mut finder = Finder { parsed, edits };
    finder.visit_file(&parsed.file);
    finder.edits
}

struct Finder<'a> {
    parsed: &'a Parsed,
    edits: Vec<Edit>,
}

impl Visit<'_> for Finder<'_> {
    fn visit_item_macro(&mut self, item: &syn::ItemMacro) {
        let code = self.parsed.text.code();
        let has_local_macros = (item.attrs.iter()).any(|attribute| {
            attribute.path().is_ident("macro_export")
                && code[range(attribute)].contains("local_inner_macros")
        });
        let tokens = list(item.mac.tokens.clone());
        let rules = tokens.split(|token| is_punct(token, ';'));
        for rule in rules.filter(|_| item.ident.is_some()) {
            if let [.., TokenTree::Group(body)] = rule {
                self.remove_tests(body);
                if has_local_macros {
                    self.qualify_calls(body);
                }
            }
        }
    }
}

impl Finder<'_> {
    /// Takes out each `#[cfg(test)] mod` and `#[test] fn` that stands directly in the body.
    fn remove_tests(&mut self, body: &Group) {
        for item in list(body.stream()).split_inclusive(ends_item) {
            let (mut rest, mut is_test) = (item, false);
            while let Some((inside, after)) = attribute(rest) {
                let inside = inside.stream().to_string().replace(' ', "");
                is_test |= inside == "test" || inside == "cfg(test)";
                rest = after;
            }
            if let [keyword, .., last] = rest
                && is_test
                && (is_word(keyword, "mod") || is_word(keyword, "fn"))
            {
                let whole = range(&item[0]).start..range(last).end;
                self.edits.push(self.parsed.text.removal(whole));
            }
        }
    }

    /// Under `local_inner_macros`, a bare `name!` stands for `$crate::name!`.
    fn qualify_calls(&mut self, body: &Group) {
        each_position(body.stream(), &mut |before, tokens| {
            let is_bare = match before {
                [.., a, b] if is_punct(a, ':') && is_punct(b, ':') => false,
                _ => !before.last().is_some_and(|dollar| is_punct(dollar, '$')),
            };
            if is_bare && arguments(tokens).is_some() {
                self.edits.push(insert(range(&tokens[0]).start, "$crate::"));
            }
        });
    }
}
