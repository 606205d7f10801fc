//! Finds the places that may need respelling, in a bundle and in what its macros expand to.

use crate::link::Bundle;
use crate::resolve::{EntersMacros, Program, Trees};
use crate::syntax::format_strings::{FormatString, format_string};
use crate::syntax::text::range;
use crate::syntax::tokens::{each_position, is_punct, is_word, list};
use proc_macro2::TokenTree;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Range;
use syn::Expr;
use syn::visit::{self, Visit};

/// Each is listed by the offset at which it is written, however many calls of a macro reach it.
#[derive(Default)]
pub struct Sites {
    /// Each time that a string is taken as a format.
    pub formats: BTreeMap<usize, Vec<FormatString>>,
    /// How often a string is taken as anything.
    pub string_uses: HashMap<usize, usize>,
    pub loops: BTreeMap<usize, Loop>,
    pub char_arrays: Vec<CharArray>,
    /// The last name of each path that is an expression, and not a pattern or a type.
    pub expression_paths: HashSet<usize>,
    /// The names of the variables and statics that may change, wherever they are declared.
    pub mutable: HashSet<String>,
}

/// An argument of a method that may be an array of `char`s.
pub struct CharArray {
    pub method: String,
    pub argument: Range<usize>,
    /// The offsets that rustc may give the call.
    pub calls: Vec<usize>,
}

/// A `for` over something that may be an array.
pub struct Loop {
    /// What follows the `in`.
    pub items: Range<usize>,
    pub shape: Shape,
}

pub enum Shape {
    /// A literal or a call, which nothing else can reach.
    Value,
    Name(String),
    Other,
}

impl Sites {
    /// `whole` is the bundle as one crate.
    pub fn find(bundle: &Bundle, whole: &Program) -> Sites {
        let mut walker = Walker {
            bundle,
            trees: Trees::new(whole),
            sites: Sites::default(),
            char_arrays: HashSet::new(),
        };
        for expansion in &whole.expansions {
            each_position(expansion.tokens.clone(), &mut |before, tokens| {
                walker
                    .char_arrays
                    .extend(name_of_char_array(before, tokens));
                // An `as` may rename a `static mut`.
                if let [word, TokenTree::Ident(name), ..] = tokens
                    && (is_word(word, "mut") || is_word(word, "as"))
                {
                    walker.sites.mutable.insert(name.to_string());
                }
            });
        }
        walker.visit_file(&whole.units[0].code.file);
        walker.sites
    }
}

struct Walker<'a> {
    bundle: &'a Bundle,
    trees: Trees<'a>,
    sites: Sites,
    /// The names that are given an array of `char`s, wherever that is.
    char_arrays: HashSet<String>,
}

/// The name that is declared, if `tokens` go on from there as in `= ['a', 'b']`.
fn name_of_char_array(before: &[TokenTree], tokens: &[TokenTree]) -> Option<String> {
    let items = match tokens {
        [equals, TokenTree::Group(items), ..] | [equals, _, TokenTree::Group(items), ..]
            if is_punct(equals, '=') =>
        {
            items
        }
        _ => return None,
    };
    syn::parse2::<syn::LitChar>(items.stream().into_iter().take(1).collect()).ok()?;
    let declares = |word: &TokenTree| {
        ["const", "let", "mut", "static"]
            .iter()
            .any(|keyword| is_word(word, keyword))
    };
    Some(
        before
            .get(before.iter().rposition(declares)? + 1)?
            .to_string(),
    )
}

impl Walker<'_> {
    /// The tokens in a range of the text, less the blanks and comments around them. `None` unless
    /// they are an expression there, which a macro may have put together from several places.
    fn written(&self, within: Range<usize>) -> Option<Range<usize>> {
        let code = self.bundle.text.code().get(within.clone())?;
        syn::parse_str::<Expr>(&code.replace('$', "_")).ok()?;
        let tokens = list(code.parse().ok()?);
        let (start, end) = (range(tokens.first()?).start, range(tokens.last()?).end);
        Some(within.start + start..within.start + end)
    }

    fn note_loop(&mut self, found: &syn::ExprForLoop) -> Option<()> {
        let after_in = range(&found.in_token).end;
        let brace = found.body.brace_token.span.open().byte_range().start;
        let items = (self.written(after_in..brace))
            .or_else(|| self.written(after_in..range(&found.expr).end))?;
        let shape = match &*found.expr {
            Expr::Range(_) | Expr::Reference(_) => return None,
            _ if self.bundle.text.code()[items.clone()].contains('$') => Shape::Other,
            Expr::Array(_) | Expr::Call(_) | Expr::MethodCall(_) | Expr::Repeat(_) => Shape::Value,
            Expr::Path(name) => Shape::Name(name.path.segments.last()?.ident.to_string()),
            _ => Shape::Other,
        };
        let at = range(&found.for_token).start;
        // The stand-ins have no loop that an old release lacks.
        self.bundle.text.origin(at)?;
        self.sites.loops.insert(at, Loop { items, shape });
        Some(())
    }
}

impl<'a> EntersMacros<'a> for Walker<'a> {
    fn trees(&mut self) -> &mut Trees<'a> {
        &mut self.trees
    }
}

impl Visit<'_> for Walker<'_> {
    fn visit_macro(&mut self, call: &syn::Macro) {
        let edition = self.bundle.section_at(range(&call.path).start).edition;
        let std_macro = self.trees.std_macro(call).unwrap_or_default();
        if let Some(format) = format_string(&std_macro, &call.tokens, edition) {
            self.sites
                .formats
                .entry(format.offset)
                .or_default()
                .push(format);
        }
        self.visit_expansions(call);
    }

    fn visit_lit_str(&mut self, string: &syn::LitStr) {
        *self
            .sites
            .string_uses
            .entry(range(string).start)
            .or_default() += 1;
    }

    fn visit_expr(&mut self, expression: &Expr) {
        if let Expr::Path(found) = expression {
            let last = found
                .path
                .segments
                .last()
                .map(|last| range(&last.ident).start);
            self.sites.expression_paths.extend(last);
        }
        visit::visit_expr(self, expression);
    }

    fn visit_expr_method_call(&mut self, call: &syn::ExprMethodCall) {
        for argument in &call.args {
            let value = match argument {
                Expr::Reference(borrow) => &borrow.expr,
                other => other,
            };
            let is_char = |item: &Expr| matches!(item, Expr::Lit(item) if matches!(item.lit, syn::Lit::Char(_)));
            let may_be_chars = match value {
                Expr::Array(array) => array.elems.iter().any(is_char),
                Expr::Path(name) => (name.path.segments.last())
                    .is_some_and(|last| self.char_arrays.contains(&last.ident.to_string())),
                _ => false,
            };
            if may_be_chars && let Some(argument) = self.written(range(argument)) {
                let mut calls = vec![range(call).start, range(&call.method).start];
                calls.extend(self.trees.outermost_call());
                let method = call.method.to_string();
                self.sites.char_arrays.push(CharArray {
                    method,
                    argument,
                    calls,
                });
            }
        }
        visit::visit_expr_method_call(self, call);
    }

    fn visit_expr_for_loop(&mut self, found: &syn::ExprForLoop) {
        self.note_loop(found);
        visit::visit_expr_for_loop(self, found);
    }
}
