//! Lets a walk over a syntax tree go on into what each macro call expands to.

use super::candidates::{MacroCandidate, Res};
use super::ids::ExpansionId;
use super::program::Program;
use crate::syntax::scan::Path;
use crate::syntax::text::range;
use crate::workspace::graph::SOLUTION;
use proc_macro2::{Delimiter, Group, TokenStream, TokenTree};
use std::collections::HashMap;
use syn::parse::{ParseStream, Parser};
use syn::visit::Visit;
use syn::{Block, Expr, Stmt, Token};

/// The macros of std that write to stdout.
pub const PRINTS: [&str; 2] = ["print", "println"];

/// Where a walk is, and the expansions that it has not entered yet.
pub struct Trees<'a> {
    program: &'a Program<'a>,
    /// The expansion that is being walked.
    current: ExpansionId,
    outermost_call: Option<usize>,
    /// By the caller, and the offset of the macro's name.
    unvisited: HashMap<(ExpansionId, usize), Vec<ExpansionId>>,
}

/// A walker that has `Trees`.
pub trait EntersMacros<'a>: Sized {
    fn trees(&mut self) -> &mut Trees<'a>;

    /// Has `visit` walk each expansion of a call, as statements.
    fn enter(&mut self, call: &syn::Macro, mut visit: impl FnMut(&mut Self, &[Stmt])) {
        let trees = self.trees();
        let (caller, outermost_call) = (trees.current, trees.outermost_call);
        let std_macro = trees.std_macro(call);
        if std_macro.is_none() {
            trees.outermost_call.get_or_insert(range(&call.path).start);
        }
        for (expansion, statements) in trees.expand(call, std_macro.as_deref()) {
            self.trees().current = expansion;
            visit(self, &statements);
        }
        let trees = self.trees();
        (trees.current, trees.outermost_call) = (caller, outermost_call);
    }

    /// Visits what a call expands to as if it were written there.
    fn visit_expansions(&mut self, call: &syn::Macro)
    where
        Self: for<'tree> Visit<'tree>,
    {
        self.enter(call, |walker, statements| {
            for statement in statements {
                walker.visit_stmt(statement);
            }
        });
    }
}

impl<'a> Trees<'a> {
    /// For a walk that starts from the text of the solution.
    pub fn new(program: &'a Program) -> Self {
        let mut unvisited: HashMap<_, Vec<_>> = HashMap::new();
        for (index, expansion) in program.expansions.iter().enumerate() {
            if let Some((caller, path)) = expansion.call {
                let name = program.expansion(caller).scan.paths[path].offset;
                (unvisited.entry((caller, name)).or_default()).push(ExpansionId(index));
            }
        }
        Trees {
            program,
            current: program.root_expansions[&SOLUTION],
            outermost_call: None,
            unvisited,
        }
    }

    /// The offset of the outermost call that the walk is in, std's macros aside. rustc gives it to
    /// all that the body of that macro does.
    pub fn outermost_call(&self) -> Option<usize> {
        self.outermost_call
    }

    /// What std calls the macro of a call, if it is std's or the stand-in for one of the `PRINTS`.
    pub fn std_macro(&self, call: &syn::Macro) -> Option<String> {
        let (program, path) = (self.program, self.scanned(&call.path)?);
        let expansion = program.expansion(self.current);
        let is_stand_in = |found: &MacroCandidate| matches!(found.res, Res::Def(id) if program.origin(program.definition(id).1.span).is_none());
        if PRINTS.contains(&path.last())
            && program
                .resolve_macro(expansion, path)
                .iter()
                .any(is_stand_in)
        {
            return Some(path.last().to_string());
        }
        program.std_macros(expansion, path).into_iter().next()
    }

    /// The name of a call's macro, if that is neither the program's nor one that we know of std.
    pub fn unknown_macro(&self, call: &syn::Macro) -> Option<&'a str> {
        let expansion = self.program.expansion(self.current);
        let path = self
            .scanned(&call.path)
            .filter(|path| path.call.is_some())?;
        let is_unknown = self.program.resolve_macro(expansion, path).is_empty()
            && !self.program.may_be_redefined(expansion, path);
        is_unknown.then(|| path.last())
    }

    /// Whether an import or an item may give this word a meaning, so that the prelude does not.
    pub fn may_be_bound(&self, word: &syn::Path) -> bool {
        let expansion = self.program.expansion(self.current);
        (self.scanned(word)).is_none_or(|path| self.program.may_be_bound(expansion, path))
    }

    fn scanned(&self, path: &syn::Path) -> Option<&'a Path> {
        let paths = &self.program.expansion(self.current).scan.paths;
        let offset = name_offset(path);
        paths.iter().find(|path| path.offset == offset)
    }

    /// What a call expands to, as statements. An expansion that is no Rust by itself is left out.
    fn expand(
        &mut self,
        call: &syn::Macro,
        std_macro: Option<&str>,
    ) -> Vec<(ExpansionId, Vec<Stmt>)> {
        let ids = self
            .unvisited
            .remove(&(self.current, name_offset(&call.path)));
        // Its pattern may also read as an expression.
        let takes_pattern = std_macro == Some("matches");
        let parse = |id| {
            let tokens = &self.program.expansion(id).tokens;
            let statements = match takes_pattern {
                true => match_of_arguments.parse2(tokens.clone()).ok(),
                false => statements(tokens),
            };
            Some((id, statements?))
        };
        ids.into_iter().flatten().filter_map(parse).collect()
    }
}

fn name_offset(path: &syn::Path) -> usize {
    let last = path.segments.last().expect("a path has a segment");
    range(&last.ident).start
}

fn statements(tokens: &TokenStream) -> Option<Vec<Stmt>> {
    let code = |text: &str| text.parse::<TokenStream>().expect("it is Rust");
    let list = TokenTree::from(Group::new(Delimiter::Parenthesis, tokens.clone()));
    let readings = [
        tokens.clone(),
        TokenStream::from_iter([tokens.clone(), code(";")]),
        list.into(),
        TokenStream::from_iter([code("let _:"), tokens.clone(), code(";")]),
        TokenStream::from_iter([code("let"), tokens.clone(), code(";")]),
    ];
    let mut parsed = readings
        .into_iter()
        .map(|reading| Block::parse_within.parse2(reading));
    parsed.find_map(Result::ok)
}

/// The arguments of `matches!`, as the `match` that they stand for.
fn match_of_arguments(input: ParseStream) -> syn::Result<Vec<Stmt>> {
    let mut whole: syn::ExprMatch = syn::parse_str("match () { _ => () }")?;
    whole.expr = input.parse()?;
    input.parse::<Token![,]>()?;
    whole.arms[0].pat = syn::Pat::parse_multi_with_leading_vert(input)?;
    if let Some(word) = input.parse()? {
        whole.arms[0].guard = Some((word, input.parse()?));
    }
    input.parse::<Option<Token![,]>>()?;
    Ok(vec![Stmt::Expr(Expr::Match(whole), None)])
}
