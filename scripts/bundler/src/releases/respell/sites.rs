//! Finds the places that may need respelling, in a bundle and in what its macros expand to.

use crate::link::Bundle;
use crate::resolve::{EntersMacros, Program, Trees};
use crate::syntax::format_strings::{FormatString, format_string};
use crate::syntax::text::range;
use crate::syntax::tokens::{each_position, is_word, list};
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
    /// The last name of each path that is an expression, and not a pattern or a type.
    pub expression_paths: HashSet<usize>,
    /// The names of the variables and statics that may change, wherever they are declared.
    pub mutable: HashSet<String>,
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
        };
        walker.visit_file(&whole.units[0].code.file);
        for expansion in &whole.expansions {
            each_position(expansion.tokens.clone(), &mut |_, tokens| {
                // An `as` may rename a `static mut`.
                if let [word, TokenTree::Ident(name), ..] = tokens
                    && (is_word(word, "mut") || is_word(word, "as"))
                {
                    walker.sites.mutable.insert(name.to_string());
                }
            });
        }
        walker.sites
    }
}

struct Walker<'a> {
    bundle: &'a Bundle,
    trees: Trees<'a>,
    sites: Sites,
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

    fn visit_expr_for_loop(&mut self, found: &syn::ExprForLoop) {
        self.note_loop(found);
        visit::visit_expr_for_loop(self, found);
    }
}
