//! The syntax that Rust has gained from 1.42 on, from "Language" in its release notes.

use super::respell::Spelling;
use crate::syntax::tokens::{each_position, is_word};
use proc_macro2::TokenStream;
use syn::visit::Visit;
use syn::{
    BinOp, Expr, GenericArgument, GenericParam, Item, Lit, Meta, Pat, RangeLimits, Type,
    TypeParamBound,
};

#[derive(Clone, Copy)]
pub enum Node<'a> {
    Arm(&'a syn::Arm),
    Attribute(&'a syn::Attribute),
    Bound(&'a TypeParamBound),
    Expr(&'a Expr),
    GenericArgument(&'a GenericArgument),
    GenericParam(&'a GenericParam),
    Ident(&'a syn::Ident),
    ImplItem(&'a syn::ImplItem),
    Item(&'a Item),
    Lit(&'a Lit),
    Local(&'a syn::Local),
    Pat(&'a Pat),
    Signature(&'a syn::Signature),
    TraitItem(&'a syn::TraitItem),
    Type(&'a Type),
    /// A call, by std's name for the macro.
    StdMacro(&'a str),
    /// One of `NEW_IN_PRELUDE` that nothing imports or defines.
    PreludeFunction,
    /// A function that takes an `impl Trait`, with `::<>`.
    TurbofishBesideImplTrait,
    Other,
}

pub const NEW_IN_PRELUDE: [&str; 4] = ["align_of", "align_of_val", "size_of", "size_of_val"];

/// What is around a node.
#[derive(Clone, Copy, Default)]
pub struct Context {
    /// In a constant, a static or a `const fn`.
    pub in_const: bool,
    pub in_const_fn: bool,
    /// In a trait, or an `impl` of one.
    pub in_trait: bool,
    /// In an `impl` whose parameters have trait bounds.
    pub has_outer_bounds: bool,
    pub in_thread_local: bool,
    /// In an item that is such a type, or whose header names one.
    pub has_type_with_const_parameter: bool,
}

/// It explains a compiler's errors, and is no reason of its own: it goes when that type's does.
pub const FOR_SUCH_A_TYPE: &str = "a const generic for such a type";

pub fn type_with_const_parameter(item: &Item) -> Option<&syn::Ident> {
    match item {
        Item::Enum(syn::ItemEnum {
            ident, generics, ..
        })
        | Item::Struct(syn::ItemStruct {
            ident, generics, ..
        })
        | Item::Type(syn::ItemType {
            ident, generics, ..
        }) => generics.const_params().next().map(|_| ident),
        _ => None,
    }
}

/// When an old compiler refuses it.
#[derive(Clone, Copy, PartialEq)]
pub enum Stage {
    /// Even where a `cfg` switches it off.
    Parsing,
    Checking,
}

pub struct Row {
    /// The minor number of the first release that has it.
    pub since: u64,
    pub stage: Stage,
    pub what: &'static str,
    pub matches: fn(Node, Context) -> bool,
}

/// `row!(since, stage, what, |context| pattern of a node if guard)`. A form that is respelt
/// has `row!(respelt spelling, stage, …)`, and takes its release and its name from that `Spelling`.
macro_rules! row {
    (respelt $spelling:expr, $stage:ident, $($test:tt)*) => {
        row!($spelling.row().0, $stage, $spelling.row().1, $($test)*)
    };
    ($since:expr, $stage:ident, $what:expr, |$context:pat_param| $node:pat $(if $guard:expr)?) => {
        Row {
            since: $since,
            stage: Stage::$stage,
            what: $what,
            matches: |node, $context| matches!(node, $node $(if $guard)?),
        }
    };
}

/// It matches those that rustc works out at once. The instances show the others.
#[rustfmt::skip]
pub const FLOATS_IN_CONST_FN: Row = row!(82, Checking, "arithmetic on floats in a `const fn`",
    |at| Node::Expr(Expr::Binary(found)) if at.in_const_fn && (is_float(&found.left) || is_float(&found.right)));

#[rustfmt::skip]
pub const ROWS: &[Row] = &[
    row!(42, Checking, "`matches!`",
        |_| Node::StdMacro("matches")),
    row!(46, Checking, "a branch or a loop in a constant",
        |at| Node::Expr(Expr::If(_) | Expr::Match(_) | Expr::Loop(_) | Expr::While(_)) if at.in_const),
    row!(46, Checking, "`&&` or `||` in a `const fn`",
        |at| Node::Expr(Expr::Binary(syn::ExprBinary { op: BinOp::And(_) | BinOp::Or(_), .. })) if at.in_const_fn),
    row!(46, Checking, "`#[track_caller]`",
        |_| Node::Attribute(found) if found.path().is_ident("track_caller")),
    row!(48, Checking, "`#[doc(alias)]`",
        |_| Node::Attribute(found) if has_word(found, "doc", "alias")),
    row!(51, Parsing, "a type with a const parameter",
        |_| Node::Item(item) if type_with_const_parameter(item).is_some()),
    row!(51, Parsing, FOR_SUCH_A_TYPE,
        |at| Node::GenericParam(GenericParam::Const(_)) if at.has_type_with_const_parameter),
    row!(51, Parsing, "a const generic",
        |at| Node::GenericParam(GenericParam::Const(_)) if !at.has_type_with_const_parameter),
    row!(51, Checking, "`addr_of!`",
        |_| Node::StdMacro("addr_of" | "addr_of_mut")),
    row!(53, Parsing, "`|` inside a pattern",
        |_| Node::Pat(Pat::Or(_))),
    row!(53, Parsing, "a name that is not ASCII",
        |_| Node::Ident(name) if !name.to_string().is_ascii()),
    row!(53, Checking, "a `pat_param` fragment",
        |_| Node::Item(Item::Macro(found)) if mentions(&found.mac.tokens, "pat_param")),
    row!(54, Parsing, "a macro as the value of an attribute",
        |_| Node::Attribute(syn::Attribute { meta: Meta::NameValue(syn::MetaNameValue { value: Expr::Macro(_), .. }), .. })),
    row!(55, Parsing, "a range pattern with no end",
        |_| Node::Pat(Pat::Range(syn::PatRange { end: None, .. }))),
    row!(56, Checking, "a binding after `@`",
        |_| Node::Pat(Pat::Ident(syn::PatIdent { subpat: Some((_, inner)), .. })) if binds(inner)),
    row!(57, Checking, "a panic in a constant",
        |at| Node::StdMacro("assert" | "debug_assert" | "panic" | "todo" | "unimplemented" | "unreachable") if at.in_const),
    row!(respelt Spelling::Assignment, Checking,
        |_| Node::Expr(Expr::Assign(found)) if is_destructured(&found.left)),
    row!(59, Parsing, "a default for a const generic",
        |_| Node::GenericParam(GenericParam::Const(syn::ConstParam { default: Some(_), .. }))),
    row!(59, Checking, "`const` in `thread_local!`",
        |at| Node::Expr(Expr::Const(_)) if at.in_thread_local),
    row!(59, Checking, "`asm!`",
        |_| Node::StdMacro("asm")),
    row!(61, Checking, "a `const fn` with a trait bound",
        |at| Node::Signature(found) if at.in_const_fn && (at.has_outer_bounds || has_bounds(&found.generics))),
    row!(61, Checking, "a function or a trait as a type in a `const fn`",
        |at| Node::Type(Type::BareFn(_) | Type::ImplTrait(_) | Type::TraitObject(_)) if at.in_const_fn),
    row!(62, Checking, "`#[default]`",
        |_| Node::Attribute(found) if found.path().is_ident("default")),
    row!(63, Checking, "`::<>` on a function that takes an `impl Trait`",
        |_| Node::TurbofishBesideImplTrait),
    row!(respelt Spelling::LetElse, Parsing,
        |_| Node::Local(syn::Local { init: Some(syn::LocalInit { diverge: Some(_), .. }), .. })),
    row!(respelt Spelling::LabelledBlock, Parsing,
        |_| Node::Expr(Expr::Block(syn::ExprBlock { label: Some(_), .. }))),
    row!(65, Checking, "a generic associated type",
        |_| Node::TraitItem(syn::TraitItem::Type(syn::TraitItemType { generics, .. }))
            | Node::ImplItem(syn::ImplItem::Type(syn::ImplItemType { generics, .. })) if !generics.params.is_empty()),
    row!(66, Parsing, "a range pattern with no start",
        |_| Node::Pat(Pat::Range(syn::PatRange { start: None, .. }))),
    row!(66, Checking, "a discriminant in an enum with fields",
        |_| Node::Item(Item::Enum(syn::ItemEnum { variants, .. }))
            if variants.iter().any(|one| one.discriminant.is_some()) && variants.iter().any(|one| !one.fields.is_empty())),
    row!(68, Checking, "`pin!`",
        |_| Node::StdMacro("pin")),
    row!(74, Checking, "`#[repr(Rust)]`",
        |_| Node::Attribute(found) if has_word(found, "repr", "Rust")),
    row!(75, Checking, "`async` or a returned `impl Trait` in a trait",
        |at| Node::Signature(found) if at.in_trait && (found.asyncness.is_some() || matches!(&found.output, syn::ReturnType::Type(_, output) if has_impl_trait(output)))),
    row!(77, Parsing, "a C string",
        |_| Node::Lit(Lit::CStr(_))),
    row!(77, Checking, "`offset_of!`",
        |_| Node::StdMacro("offset_of")),
    row!(78, Checking, "`#[diagnostic::…]`",
        |_| Node::Attribute(found) if found.path().segments[0].ident == "diagnostic"),
    row!(79, Parsing, "a `const` block",
        |at| Node::Expr(Expr::Const(_)) if !at.in_thread_local),
    row!(79, Parsing, "a bound on an associated type",
        |_| Node::GenericArgument(GenericArgument::Constraint(_))),
    row!(79, Checking, "a borrowed temporary that leaves an `if` or a `match`",
        |_| Node::Local(syn::Local { init: Some(init), .. }) if extends_from_branch(&init.expr, false)),
    row!(80, Checking, "an exclusive range pattern",
        |_| Node::Pat(Pat::Range(syn::PatRange { limits: RangeLimits::HalfOpen(_), end: Some(_), .. }))),
    row!(80, Checking, "`size_of` or `align_of` without an import",
        |_| Node::PreludeFunction),
    row!(81, Checking, "`#[expect]`",
        |_| Node::Attribute(found) if found.path().is_ident("expect")),
    row!(81, Checking, "a lint's `reason`",
        |_| Node::Attribute(found) if ["allow", "warn", "deny", "forbid"].iter().any(|level| has_word(found, level, "reason"))),
    row!(82, Parsing, "`&raw`",
        |_| Node::Expr(Expr::RawAddr(_))),
    row!(82, Parsing, "`unsafe extern`",
        |_| Node::Item(Item::ForeignMod(syn::ItemForeignMod { unsafety: Some(_), .. }))),
    row!(82, Parsing, "`#[unsafe(…)]`",
        |_| Node::Attribute(found) if found.path().is_ident("unsafe")),
    row!(82, Parsing, "`use<…>`",
        |_| Node::Bound(TypeParamBound::PreciseCapture(_))),
    FLOATS_IN_CONST_FN,
    row!(83, Checking, "`&mut` in a `const fn`",
        |at| Node::Expr(Expr::Reference(syn::ExprReference { mutability: Some(_), .. }))
            | Node::Type(Type::Reference(syn::TypeReference { mutability: Some(_), .. })) if at.in_const_fn),
    row!(83, Checking, "an `expr_2021` fragment",
        |_| Node::Item(Item::Macro(found)) if mentions(&found.mac.tokens, "expr_2021")),
    row!(85, Parsing, "an async closure",
        |_| Node::Expr(Expr::Closure(syn::ExprClosure { asyncness: Some(_), .. }))),
    row!(86, Checking, "`#[target_feature]` on a safe function",
        |_| Node::Item(Item::Fn(syn::ItemFn { attrs, sig, .. })) | Node::ImplItem(syn::ImplItem::Fn(syn::ImplItemFn { attrs, sig, .. }))
            if sig.unsafety.is_none() && attrs.iter().any(|found| found.path().is_ident("target_feature"))),
    row!(respelt Spelling::LetChain, Parsing,
        |_| Node::Expr(Expr::Binary(found)) if matches!(*found.left, Expr::Let(_)) || matches!(*found.right, Expr::Let(_))),
    row!(88, Checking, "`cfg(true)` or `cfg(false)`",
        |_| Node::Attribute(found) if has_word(found, "cfg", "true") || has_word(found, "cfg", "false")),
    row!(89, Checking, "`_` as the length of an array",
        |_| Node::Type(Type::Array(syn::TypeArray { len: Expr::Infer(_), .. }))),
    row!(89, Checking, "`_` as the count of a repeated item",
        |_| Node::Expr(Expr::Repeat(found)) if matches!(*found.len, Expr::Infer(_))),
    row!(89, Checking, "`#[repr(u128)]`",
        |_| Node::Attribute(found) if has_word(found, "repr", "u128") || has_word(found, "repr", "i128")),
    row!(95, Parsing, "`if let` as a guard",
        |_| Node::Arm(syn::Arm { guard: Some((_, guard)), .. }) if has_let(guard)),
    row!(95, Checking, "`cfg_select!`",
        |_| Node::StdMacro("cfg_select")),
];

/// The everyday ones among the items that clippy dates only in its newer releases.
#[rustfmt::skip]
pub const WHAT_AN_OLDER_CLIPPY_MISSES: &[Row] = &[
    row!(43, Checking, "an integer type's `MAX` or `MIN`",
        |_| Node::Expr(Expr::Path(found)) if is_of_integer(&found.path, "MAX") || is_of_integer(&found.path, "MIN")),
    row!(50, Checking, "`pow` in a constant",
        |at| Node::Expr(Expr::MethodCall(found)) if at.in_const && found.method == "pow"),
    row!(53, Checking, "an integer type's `BITS`",
        |_| Node::Expr(Expr::Path(found)) if is_of_integer(&found.path, "BITS")),
];

/// Whether this is such as `u32::NAME`.
fn is_of_integer(path: &syn::Path, name: &str) -> bool {
    let [owner, item] = Vec::from_iter(&path.segments)[..] else {
        return false;
    };
    let owner = owner.ident.to_string();
    let width = owner.strip_prefix(['i', 'u']).unwrap_or_default();
    item.ident == name && ["8", "16", "32", "64", "128", "size"].contains(&width)
}

/// Whether this is `#[name(… word …)]`.
fn has_word(attribute: &syn::Attribute, name: &str, word: &str) -> bool {
    matches!(&attribute.meta, Meta::List(list) if list.path.is_ident(name) && mentions(&list.tokens, word))
}

fn mentions(tokens: &TokenStream, word: &str) -> bool {
    let mut is_found = false;
    each_position(tokens.clone(), &mut |_, rest| {
        is_found |= is_word(&rest[0], word)
    });
    is_found
}

/// A word in lower case is taken for a variable, and any other for a constant or a variant.
fn binds(pattern: &Pat) -> bool {
    struct Finder(bool);
    impl Visit<'_> for Finder {
        fn visit_pat_ident(&mut self, word: &syn::PatIdent) {
            self.0 |= !word.ident.to_string().starts_with(char::is_uppercase);
        }
    }
    let mut finder = Finder(false);
    finder.visit_pat(pattern);
    finder.0
}

pub fn has_impl_trait(whole: &Type) -> bool {
    struct Finder(bool);
    impl Visit<'_> for Finder {
        fn visit_type_impl_trait(&mut self, _: &syn::TypeImplTrait) {
            self.0 = true;
        }
    }
    let mut finder = Finder(false);
    finder.visit_type(whole);
    finder.0
}

/// `Sized` does not count.
pub fn has_bounds(generics: &syn::Generics) -> bool {
    struct Finder(bool);
    impl Visit<'_> for Finder {
        fn visit_trait_bound(&mut self, bound: &syn::TraitBound) {
            self.0 |= !bound.path.is_ident("Sized");
        }
    }
    let mut finder = Finder(false);
    finder.visit_generics(generics);
    finder.0
}

pub fn is_destructured(place: &Expr) -> bool {
    match place {
        Expr::Group(inner) => is_destructured(&inner.expr),
        Expr::Paren(inner) => is_destructured(&inner.expr),
        _ => matches!(
            place,
            Expr::Array(_) | Expr::Call(_) | Expr::Infer(_) | Expr::Struct(_) | Expr::Tuple(_)
        ),
    }
}

/// Whether the value of a `let` is `&` of a call's result, in a branch of an `if` or a `match`.
fn extends_from_branch(value: &Expr, is_in_branch: bool) -> bool {
    let in_block = |block: &syn::Block, is_in_branch| match block.stmts.last() {
        Some(syn::Stmt::Expr(last, None)) => extends_from_branch(last, is_in_branch),
        _ => false,
    };
    match value {
        Expr::Block(inner) => in_block(&inner.block, is_in_branch),
        Expr::If(choice) => {
            let other = choice.else_branch.as_ref();
            in_block(&choice.then_branch, true)
                || other.is_some_and(|(_, other)| extends_from_branch(other, true))
        }
        Expr::Match(choice) => choice
            .arms
            .iter()
            .any(|arm| extends_from_branch(&arm.body, true)),
        Expr::Reference(borrow) => match &*borrow.expr {
            Expr::Macro(call) => {
                is_in_branch
                    && ["format", "vec"]
                        .iter()
                        .any(|name| call.mac.path.is_ident(name))
            }
            Expr::MethodCall(call) => {
                is_in_branch
                    && ["clone", "to_string", "to_vec", "to_owned", "collect"]
                        .iter()
                        .any(|name| call.method == name)
            }
            _ => false,
        },
        _ => false,
    }
}

fn is_float(operand: &Expr) -> bool {
    matches!(
        operand,
        Expr::Lit(syn::ExprLit {
            lit: Lit::Float(_),
            ..
        })
    )
}

fn has_let(condition: &Expr) -> bool {
    match condition {
        Expr::Binary(both) => has_let(&both.left) || has_let(&both.right),
        other => matches!(other, Expr::Let(_)),
    }
}
