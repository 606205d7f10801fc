//! Walks a bundle's syntax tree, and into its macro calls, and shows each node to the `ROWS`.

use super::const_types::ConstTypes;
use super::new_feature::NewFeature;
use super::rows::{
    Context, FLOATS_IN_CONST_FN, NEW_IN_PRELUDE, Node, ROWS, Row, Stage, has_bounds,
};
use super::turbofish::Functions;
use crate::resolve::{EntersMacros, Program, Trees};
use crate::rustc::instances::Instances;
use crate::syntax::conditions::{self, Options};
use crate::syntax::format_strings::{self, format_string};
use crate::syntax::text::{has_word, range};
use std::collections::HashSet;
use std::ops::Range;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Expr, Pat};

#[derive(Default)]
pub struct Read {
    pub features: Vec<NewFeature>,
    /// The offset and the name of each call that only a newer std can have given a meaning.
    pub unknown_macros: Vec<(usize, String)>,
    const_fns: Vec<ConstFn>,
}

struct ConstFn {
    name: String,
    name_at: usize,
    range: Range<usize>,
    /// The outermost macro call that makes it.
    call: Option<usize>,
}

impl Read {
    /// Only the types tell whether an operator is for floats.
    pub fn floats_in_const_fns(&self, instances: &Instances) -> Vec<NewFeature> {
        let has_floats = |declared: &&ConstFn| {
            let is_there = |at| declared.range.contains(&at) || declared.call == Some(at);
            instances.functions.iter().any(|function| {
                function.computes_floats
                    && function.offset.is_some_and(is_there)
                    && has_word(&function.name, &declared.name)
            })
        };
        let found = self.const_fns.iter().filter(has_floats);
        let Row { what, since, .. } = FLOATS_IN_CONST_FN;
        Vec::from_iter(found.map(|it| NewFeature::new(it.name_at, what, since)))
    }
}

/// `cfgs` are all the conditions that hold on the judge.
pub fn read(whole: &Program, cfgs: Options, more_rows: &'static [Row]) -> Read {
    let code = &whole.units[0].code;
    let mut walker = Walker {
        trees: Trees::new(whole),
        cfgs,
        more_rows,
        context: Context::default(),
        is_off: false,
        variables: HashSet::new(),
        functions: Functions::of(&code.file),
        const_types: ConstTypes::of(&code.file),
        read: Read::default(),
    };
    walker.visit_file(&code.file);
    walker.read
}

struct Walker<'a> {
    trees: Trees<'a>,
    cfgs: Options<'a>,
    more_rows: &'static [Row],
    context: Context,
    /// Whether a `cfg` has switched off the node that is being visited.
    is_off: bool,
    /// The names that patterns have bound so far.
    variables: HashSet<String>,
    functions: Functions,
    const_types: ConstTypes,
    read: Read,
}

impl<'a> Walker<'a> {
    /// Visits what is `inside` a node, which has its attributes, and then dates the node.
    fn node(&mut self, node: Node, whole: &impl Spanned, inside: impl FnOnce(&mut Self)) {
        let (context, is_off) = (self.context, self.is_off);
        inside(self);
        self.context = context;
        for row in ROWS
            .iter()
            .chain(self.more_rows)
            .filter(|row| !self.is_off || row.stage == Stage::Parsing)
        {
            if (row.matches)(node, context) {
                let feature = NewFeature::new(range(whole).start, row.what, row.since);
                self.read.features.push(feature);
            }
        }
        // An attribute is about the node around it.
        if !matches!(node, Node::Attribute(_)) {
            self.is_off = is_off;
        }
    }

    fn enter_function(&mut self, item: &impl Spanned, signature: &syn::Signature) {
        self.context.in_const = signature.constness.is_some();
        self.context.in_const_fn = signature.constness.is_some();
        if self.context.in_const_fn {
            self.read.const_fns.push(ConstFn {
                name: signature.ident.to_string(),
                name_at: range(&signature.ident).start,
                range: range(item),
                call: self.trees.outermost_call(),
            });
        }
    }

    fn enter_constant(&mut self) {
        self.context.in_const = true;
        self.context.in_const_fn = false;
    }

    /// Alternatives were always allowed at the top of these patterns.
    fn visit_top_pattern(&mut self, pattern: &Pat) {
        match pattern {
            Pat::Or(alternatives) => alternatives
                .cases
                .iter()
                .for_each(|case| self.visit_pat(case)),
            _ => self.visit_pat(pattern),
        }
    }

    /// Some expressions are new only by what their names mean.
    fn date_by_names(&mut self, expression: &Expr) {
        if self.functions.is_given_types_beside_impl_trait(expression) {
            self.node(Node::TurbofishBesideImplTrait, expression, |_| {});
        }
        if let Expr::Path(word) = expression
            && let [only] = Vec::from_iter(&word.path.segments)[..]
            && let name = only.ident.to_string()
            && word.qself.is_none()
            && NEW_IN_PRELUDE.contains(&&name[..])
            && !self.variables.contains(&name)
            && !self.trees.may_be_bound(&word.path)
        {
            self.node(Node::PreludeFunction, word, |_| {});
        }
    }
}

/// A visit that only shows the node to the rows.
macro_rules! plain_visits {
    ($($method:ident: $type:ident => $as_node:expr,)*) => {$(
        fn $method(&mut self, node: &syn::$type) {
            self.node($as_node(node), node, |walker| visit::$method(walker, node));
        }
    )*};
}

impl<'a> EntersMacros<'a> for Walker<'a> {
    fn trees(&mut self) -> &mut Trees<'a> {
        &mut self.trees
    }
}

impl Visit<'_> for Walker<'_> {
    plain_visits! {
        visit_generic_argument: GenericArgument => Node::GenericArgument,
        visit_generic_param: GenericParam => Node::GenericParam,
        visit_ident: Ident => Node::Ident,
        visit_lit: Lit => Node::Lit,
        visit_local: Local => Node::Local,
        visit_signature: Signature => Node::Signature,
        visit_type: Type => Node::Type,
        visit_type_param_bound: TypeParamBound => Node::Bound,
        // These are in no row, but may have a `cfg` of their own.
        visit_field: Field => |_| Node::Other,
        visit_field_value: FieldValue => |_| Node::Other,
        visit_stmt_macro: StmtMacro => |_| Node::Other,
    }

    fn visit_attribute(&mut self, attribute: &syn::Attribute) {
        self.node(Node::Attribute(attribute), attribute, |_| {});
        if attribute.path().is_ident("cfg")
            && conditions::holds_in(attribute, self.cfgs) == Some(false)
        {
            self.is_off = true;
        }
    }

    fn visit_item(&mut self, item: &syn::Item) {
        self.node(Node::Item(item), item, |walker| {
            walker.context = Context {
                in_thread_local: walker.context.in_thread_local,
                has_type_with_const_parameter: walker.const_types.are_in_header_of(item),
                ..Context::default()
            };
            match item {
                syn::Item::Const(_) => walker.enter_constant(),
                syn::Item::Static(_) if !walker.context.in_thread_local => walker.enter_constant(),
                syn::Item::Fn(function) => walker.enter_function(function, &function.sig),
                syn::Item::Trait(_) => walker.context.in_trait = true,
                syn::Item::Impl(block) => {
                    walker.context.in_trait = block.trait_.is_some();
                    walker.context.has_outer_bounds = has_bounds(&block.generics);
                }
                _ => {}
            }
            visit::visit_item(walker, item);
        });
    }

    fn visit_impl_item(&mut self, item: &syn::ImplItem) {
        self.node(Node::ImplItem(item), item, |walker| {
            match item {
                syn::ImplItem::Const(_) => walker.enter_constant(),
                syn::ImplItem::Fn(function) => walker.enter_function(function, &function.sig),
                _ => {}
            }
            visit::visit_impl_item(walker, item);
        });
    }

    fn visit_trait_item(&mut self, item: &syn::TraitItem) {
        self.node(Node::TraitItem(item), item, |walker| {
            if let syn::TraitItem::Const(_) = item {
                walker.enter_constant();
            }
            visit::visit_trait_item(walker, item);
        });
    }

    fn visit_variant(&mut self, variant: &syn::Variant) {
        self.node(Node::Other, variant, |walker| {
            walker.enter_constant();
            visit::visit_variant(walker, variant);
        });
    }

    fn visit_arm(&mut self, arm: &syn::Arm) {
        self.node(Node::Arm(arm), &arm.pat, |walker| {
            arm.attrs
                .iter()
                .for_each(|attribute| walker.visit_attribute(attribute));
            walker.visit_top_pattern(&arm.pat);
            arm.guard
                .iter()
                .for_each(|(_, guard)| walker.visit_expr(guard));
            walker.visit_expr(&arm.body);
        });
    }

    fn visit_pat(&mut self, pattern: &Pat) {
        if let Pat::Ident(variable) = pattern {
            self.variables.insert(variable.ident.to_string());
        }
        self.node(Node::Pat(pattern), pattern, |walker| {
            visit::visit_pat(walker, pattern)
        });
    }

    fn visit_expr(&mut self, expression: &Expr) {
        self.node(Node::Expr(expression), expression, |walker| {
            match expression {
                Expr::Closure(_) => {
                    (walker.context.in_const, walker.context.in_const_fn) = (false, false)
                }
                Expr::Const(_) => walker.enter_constant(),
                _ => {}
            }
            visit::visit_expr(walker, expression);
            walker.date_by_names(expression);
        });
    }

    fn visit_expr_let(&mut self, test: &syn::ExprLet) {
        self.visit_top_pattern(&test.pat);
        self.visit_expr(&test.expr);
    }

    /// What a macro that is switched off would expand to is never parsed.
    fn visit_macro(&mut self, call: &syn::Macro) {
        if self.is_off {
            return;
        }
        if let Some(name) = self.trees.unknown_macro(call) {
            let offset = range(&call.path).start;
            self.read.unknown_macros.push((offset, name.to_string()));
        }
        let std_macro = self.trees.std_macro(call).unwrap_or_default();
        // A release without captures has no edition in which a lone `panic!` string is a format.
        if let Some(format) = format_string(&std_macro, &call.tokens, 2018)
            && let Some(name) = format.captures.first()
        {
            let what = format!("the inline format argument `{{{name}}}`");
            (self.read.features).push(NewFeature::new(format.offset, what, format_strings::SINCE));
        }
        self.node(Node::StdMacro(&std_macro), call, |walker| {
            walker.context.in_thread_local = std_macro == "thread_local";
            walker.visit_expansions(call);
        });
    }
}
