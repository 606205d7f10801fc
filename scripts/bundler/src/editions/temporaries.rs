//! Edition 2024 drops two kinds of temporary sooner: those of an `if let` before its `else`, and
//! those of a block's last expression before the block's variables. rustc's lints miss cases in
//! which that shows. So the syntax says what runs between the two moments, and the instances say
//! what the drop does.

use super::Change;
use super::moved::Moves;
use crate::resolve::{EntersMacros, Program, Trees};
use crate::rustc::instances::{Function, FunctionId, Instances, fits};
use crate::syntax::text::range;
use crate::workspace::graph::Supplier;
use std::collections::{HashMap, HashSet};
use syn::visit::{self, Visit};
use syn::{Block, Expr, Stmt};

/// A bundle with none of these has no drop that shows.
pub const WORDS: [&str; 7] = [
    "Drop",
    "RefCell",
    "Mutex",
    "RwLock",
    "lock",
    "BufWriter",
    "LineWriter",
];

/// What a `RefCell` or a lock hands out.
const GUARDS: [&str; 4] = [
    "BorrowRef",
    "BorrowRefMut",
    "MutexGuard<*>",
    "RwLock*Guard<*>",
];
/// They print as they are dropped.
const WRITERS: [&str; 1] = ["BufWriter<*>"];
/// Only by these can a program that runs to its end notice that a guard went sooner.
const PROBES: [&str; 5] = [
    "try_borrow",
    "try_borrow_mut",
    "try_lock",
    "try_read",
    "try_write",
];

/// What runs between the moments at which the two editions drop a temporary.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Gap {
    #[default]
    Nothing,
    DropsOfVariables,
    RestOfExpression,
    ElseBranch,
}

pub(super) fn changes<'a>(
    moves: &Moves<'a>,
    whole: &Program,
    instances: &Instances,
) -> Vec<Change<'a>> {
    let mut walker = Walker {
        moves,
        trees: Trees::new(whole),
        held: None,
        places: HashMap::new(),
    };
    walker.visit_file(&whole.units[0].code.file);
    let drops = Drops::new(moves, instances);
    let is_lowered = moves.bundle.edition < 2024;
    let guards_show = is_lowered || moves.has_any(&PROBES);

    let mut changes = Vec::new();
    for function in &instances.functions {
        let variables = || {
            function
                .drops
                .iter()
                .filter(|dropped| dropped.temporary_at.is_none())
        };
        let has_variable_in =
            |kind: &HashSet<_>| variables().any(|dropped| kind.contains(&dropped.glue));
        for dropped in &function.drops {
            let (acts, is_guard) = (
                drops.acting.contains(&dropped.glue),
                drops.guards.contains(&dropped.glue),
            );
            let shows = |held: &&Held| match held.gap {
                Gap::Nothing => false,
                Gap::DropsOfVariables => {
                    (acts || is_guard) && has_variable_in(&drops.acting)
                        || acts && has_variable_in(&drops.guards)
                }
                Gap::RestOfExpression | Gap::ElseBranch => acts || is_guard && guards_show,
            };
            let mut places = dropped.temporary_at.iter().flatten();
            let held = places.find_map(|offset| walker.places.get(offset).filter(shows));
            if let Some(held) = held
                && let Some(section) = moves.across(2024, held.offset)
                && (is_lowered || section.supplier == Supplier::User)
            {
                let (what, advice) = match held.gap {
                    Gap::ElseBranch => (
                        "this `if let` drops a temporary at another time",
                        "compute its value in a `let` first, such as `let found = cell.borrow().get(key).copied();`",
                    ),
                    _ => (
                        "the last expression of this block drops a temporary at another time",
                        "end the block with `let result = …; result`",
                    ),
                };
                changes.push(Change {
                    offset: held.offset,
                    section,
                    what,
                    advice,
                });
            }
        }
    }
    changes
}

/// The functions that lead to a drop that a program can notice.
struct Drops {
    /// A `Drop` of the user's own, or one that prints.
    acting: HashSet<FunctionId>,
    guards: HashSet<FunctionId>,
}

impl Drops {
    fn new(moves: &Moves, instances: &Instances) -> Drops {
        let drops_any = |function: &Function, types: &[&str]| {
            (types.iter())
                .any(|pattern| fits(&format!("<{pattern} as Drop>::drop"), &function.name))
        };
        let acts =
            |function: &Function| drops_any(function, &WRITERS) || moves.is_users_drop(function);
        let mut acting = instances.leading_to(acts);
        // A trait object may be of any type that has a vtable, whose first entry is its drop.
        let is_acting_vtable = |function: &Function| {
            let first = function.uses.first().filter(|_| function.name.is_empty());
            first.is_some_and(|entry| {
                instances.functions[entry.target].is_drop_glue() && acting.contains(&entry.target)
            })
        };
        if instances.functions.iter().any(is_acting_vtable) {
            acting.extend(
                instances.leading_to(|function| {
                    function.is_drop_glue() && function.name.contains("dyn ")
                }),
            );
        }
        Drops {
            acting,
            guards: instances.leading_to(|function| drops_any(function, &GUARDS)),
        }
    }
}

/// Why the temporaries of an expression live for different times in the two editions.
#[derive(Clone, Copy)]
struct Held {
    gap: Gap,
    /// The `if let`, or the last expression.
    offset: usize,
}

struct Walker<'a> {
    moves: &'a Moves<'a>,
    trees: Trees<'a>,
    /// For the expression that is being visited.
    held: Option<Held>,
    /// By each offset at which a temporary may be made.
    places: HashMap<usize, Held>,
}

impl Walker<'_> {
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
            Expr::Return(syn::ExprReturn {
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
