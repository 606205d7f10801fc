//! One walk through a bundle and its macro calls. It notes where a temporary lives for different
//! times in two editions, and shows `raised_macros` each expression that a call leads to.

use super::moved::{Change, Moves};
use super::raised_macros;
use crate::resolve::{EntersMacros, Program, Trees};
use crate::rustc::instances::Instances;
use crate::syntax::text::range;
use std::collections::HashMap;
use syn::visit::{self, Visit};
use syn::{Block, Expr, Stmt};

/// What runs between the moments at which the two editions drop a temporary.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    Nothing,
    DropsOfVariables,
    RestOfExpression,
    ElseBranch,
}

/// Why the temporaries of an expression live for different times in the two editions.
#[derive(Clone, Copy)]
pub struct Held {
    pub gap: Gap,
    /// The `if let`, or the last expression.
    pub offset: usize,
}

pub struct Walker<'a> {
    moves: &'a Moves<'a>,
    instances: &'a Instances,
    trees: Trees<'a>,
    /// For the expression that is being visited.
    held: Option<Held>,
    /// By each offset at which a temporary may be made.
    pub places: HashMap<usize, Held>,
    pub in_raised_macros: Vec<Change<'a>>,
}

impl<'a> Walker<'a> {
    pub fn walk(moves: &'a Moves, whole: &'a Program, instances: &'a Instances) -> Self {
        let mut walker = Walker {
            moves,
            instances,
            trees: Trees::new(whole),
            held: None,
            places: HashMap::new(),
            in_raised_macros: Vec::new(),
        };
        walker.visit_file(&whole.units[0].code.file);
        walker
    }

    fn note(&mut self, offset: usize) {
        let Some(held) = self.held else {
            return;
        };
        for offset in self.trees.outermost_call().into_iter().chain([offset]) {
            let known = self.places.entry(offset).or_insert(held);
            if known.gap < held.gap {
                *known = held;
            }
        }
    }

    fn holding(&mut self, held: Option<Held>, visit: impl FnOnce(&mut Self)) {
        let outer = std::mem::replace(&mut self.held, held);
        visit(self);
        self.held = outer;
    }

    /// `keyword` is the token whose edition decides.
    fn held_for(&self, gap: Gap, keyword: usize, offset: impl FnOnce() -> usize) -> Option<Held> {
        let differs = gap > Gap::Nothing && self.moves.across(2024, keyword).is_some();
        differs.then(|| Held {
            gap,
            offset: offset(),
        })
    }

    /// An expression at whose end every edition drops its temporaries.
    fn scope(&mut self, expression: &Expr) {
        self.holding(None, |walker| walker.expression(expression, Gap::Nothing));
    }

    /// `after` is what runs between the end of the expression and that of its scope.
    fn expression(&mut self, expression: &Expr, after: Gap) {
        if let Some(call) = self.trees.outermost_call() {
            let change = raised_macros::change(self.moves, self.instances, call, expression);
            self.in_raised_macros.extend(change);
        }
        match expression {
            Expr::Block(inner) => self.block(&inner.block, after),
            Expr::Unsafe(inner) => self.block(&inner.block, after),
            Expr::Group(inner) => self.expression(&inner.expr, after),
            Expr::Paren(inner) => self.expression(&inner.expr, after),
            Expr::Macro(call) => self.call(&call.mac, after),
            Expr::If(choice) => self.choice(choice, after),
            Expr::Closure(closure) => self.scope(&closure.body),
            Expr::ForLoop(_) | Expr::While(_) => {
                self.holding(None, |walker| visit::visit_expr(walker, expression))
            }
            Expr::Break(syn::ExprBreak {
                expr: Some(value), ..
            })
            | Expr::Return(syn::ExprReturn {
                expr: Some(value), ..
            }) => self.expression(value, after),
            _ => {
                match expression {
                    Expr::Tuple(tuple) => {
                        self.note(tuple.paren_token.span.open().byte_range().start)
                    }
                    Expr::Array(array) => {
                        self.note(array.bracket_token.span.open().byte_range().start)
                    }
                    _ => {}
                }
                visit::visit_expr(self, expression);
            }
        }
    }

    fn choice(&mut self, choice: &syn::ExprIf, after: Gap) {
        let other = choice.else_branch.as_ref().map(|(_, other)| &**other);
        if let Expr::Let(test) = &*choice.cond {
            let gap = if other.is_some_and(does_something) {
                Gap::ElseBranch
            } else {
                after
            };
            let keyword = range(&choice.if_token).start;
            let held = self.held_for(gap, keyword, || keyword).or(self.held);
            self.holding(held, |walker| walker.visit_expr(&test.expr));
        } else {
            self.scope(&choice.cond);
        }
        self.visit_block(&choice.then_branch);
        other.into_iter().for_each(|other| self.scope(other));
    }

    fn block(&mut self, block: &Block, after: Gap) {
        let brace = block.brace_token.span.open().byte_range().start;
        let declares = |statement: &Stmt| matches!(statement, Stmt::Local(_) | Stmt::Macro(_));
        let gap = match block.stmts.iter().any(declares) {
            true => after.max(Gap::DropsOfVariables),
            false => after,
        };
        let held = self.held_for(gap, brace, || {
            block.stmts.last().map_or(brace, |last| range(last).start)
        });
        self.holding(held.or(self.held), |walker| {
            walker.statements(&block.stmts, gap)
        });
    }

    /// The last may be an expression, and `after` runs after that.
    fn statements(&mut self, statements: &[Stmt], after: Gap) {
        for (index, statement) in statements.iter().enumerate() {
            let is_last = index + 1 == statements.len();
            match statement {
                Stmt::Expr(last, None) if is_last => self.expression(last, after),
                Stmt::Macro(last) if is_last && last.semi_token.is_none() => {
                    self.call(&last.mac, after)
                }
                Stmt::Expr(expression, _) => self.scope(expression),
                _ => self.holding(None, |walker| walker.visit_stmt(statement)),
            }
        }
    }

    fn call(&mut self, call: &syn::Macro, after: Gap) {
        let has_own_scope = self.trees.std_macro(call).is_some_and(|name| {
            name.contains("print") || name.contains("assert") || name == "format"
        });
        let held = self.held.filter(|_| !has_own_scope);
        self.enter(call, |walker, statements| {
            walker.holding(held, |walker| walker.statements(statements, after));
        });
    }
}

impl<'a> EntersMacros<'a> for Walker<'a> {
    fn trees(&mut self) -> &mut Trees<'a> {
        &mut self.trees
    }
}

impl Visit<'_> for Walker<'_> {
    fn visit_ident(&mut self, word: &syn::Ident) {
        self.note(word.span().byte_range().start);
    }

    fn visit_expr(&mut self, expression: &Expr) {
        self.expression(expression, Gap::RestOfExpression);
    }

    /// The body of a function, a loop or a branch.
    fn visit_block(&mut self, block: &Block) {
        self.holding(None, |walker| walker.block(block, Gap::Nothing));
    }

    fn visit_local_init(&mut self, init: &syn::LocalInit) {
        self.scope(&init.expr);
        init.diverge.iter().for_each(|(_, other)| self.scope(other));
    }

    fn visit_arm(&mut self, arm: &syn::Arm) {
        arm.guard.iter().for_each(|(_, guard)| self.scope(guard));
        self.scope(&arm.body);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.call(call, Gap::Nothing);
    }
}

/// Whether an `else` branch is more than a literal, a variable or a jump.
fn does_something(branch: &Expr) -> bool {
    match branch {
        Expr::Block(inner) => match &inner.block.stmts[..] {
            [] => false,
            [Stmt::Expr(only, _)] => does_something(only),
            _ => true,
        },
        Expr::Unary(syn::ExprUnary { expr: value, .. }) => !matches!(**value, Expr::Lit(_)),
        Expr::Return(syn::ExprReturn { expr: value, .. })
        | Expr::Break(syn::ExprBreak { expr: value, .. }) => {
            value.as_deref().is_some_and(does_something)
        }
        other => !matches!(other, Expr::Lit(_) | Expr::Path(_) | Expr::Continue(_)),
    }
}
