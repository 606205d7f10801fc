//! Finds the newer forms in a bundle and in what its macros expand to, with what decides whether
//! each has an exact old form.

use super::let_else::binds_by_ref;
use super::nesting::{Jump, Loop, is_chain};
use crate::releases::respell::change::{Spelling, Subject};
use crate::releases::rows::is_destructured;
use crate::resolve::{EntersMacros, Trees};
use crate::syntax::scan::ScanMode;
use crate::syntax::text::range;
use std::collections::BTreeMap;
use std::ops::Range;
use syn::visit::{self, Visit};
use syn::{Block, Expr, Stmt, UnOp};

/// What holds for one form in every call of the macro that it may be in.
pub struct Form {
    pub spelling: Spelling,
    pub can_be_followed: bool,
    /// Whether a `let … else` matches a place, and so has no temporaries.
    pub is_of_place: bool,
    /// The code whose temporaries the old form would drop at another time.
    pub dropped_otherwise: Vec<Range<usize>>,
    /// Each `break` and `continue` without a label that leaves an `if` with a chain and an `else`.
    pub jumps: Vec<Jump>,
}

/// By the offset of its first token.
pub fn forms(subject: Subject) -> BTreeMap<usize, Form> {
    let mut finder = Finder {
        subject,
        trees: Trees::new(subject.whole),
        around: Vec::new(),
        forms: BTreeMap::new(),
    };
    finder.visit_file(&subject.whole.units[0].code.file);
    finder.forms
}

struct Finder<'a> {
    subject: Subject<'a>,
    trees: Trees<'a>,
    /// What a jump would leave, the outermost first.
    around: Vec<Around>,
    forms: BTreeMap<usize, Form>,
}

enum Around {
    Loop(Loop),
    /// An `if` that becomes a loop, by its offset.
    Chain(usize),
}

impl Finder<'_> {
    fn form(&mut self, spelling: Spelling, at: usize) -> &mut Form {
        self.forms.entry(at).or_insert(Form {
            spelling,
            can_be_followed: true,
            is_of_place: true,
            dropped_otherwise: Vec::new(),
            jumps: Vec::new(),
        })
    }

    /// The text that an expression comes from. In a macro, that is the whole call.
    fn source_of(&self, expression: &impl syn::spanned::Spanned) -> Range<usize> {
        let Some(start) = self.trees.outermost_call() else {
            return range(expression);
        };
        let mut paths = Vec::from_iter(self.subject.whole.paths().map(|(_, path)| path));
        paths.retain(|path| path.range().start == start);
        let ends = paths
            .iter()
            .filter_map(|path| Some(range(path.call.as_ref()?).end));
        start..ends.max().unwrap_or(start + 1)
    }

    fn note_let_else(&mut self, local: &syn::Local, value: &Expr) {
        let is_extended =
            may_extend_a_temporary(value) || binds_by_ref(&local.pat) && !is_place(value);
        let source = self.source_of(value);
        let form = self.form(Spelling::LetElse, range(&local.let_token).start);
        form.can_be_followed &= local.attrs.is_empty();
        form.is_of_place &= is_place(value);
        form.dropped_otherwise.extend(is_extended.then_some(source));
    }

    fn note_labelled_block(&mut self, found: &syn::ExprBlock) {
        let at = range(&found.label).start;
        // Before 2024, the temporaries of a last expression outlive its block.
        let outlives = self.subject.bundle.section_at(at).edition < 2024;
        let last = found.block.stmts.last().filter(|last| match last {
            Stmt::Expr(value, None) => outlives || may_extend_a_temporary(value),
            Stmt::Macro(call) => outlives && call.semi_token.is_none(),
            _ => false,
        });
        let source = last.map(|last| self.source_of(last));
        let form = self.form(Spelling::LabelledBlock, at);
        form.dropped_otherwise.extend(source);
    }

    fn note_chain_with_else(&mut self, whole: &Expr, at: usize) {
        // A macro that cannot be followed may hide a jump.
        let source = self.source_of(whole);
        let mut expansions = self.subject.whole.expansions.iter();
        let may_hide_a_jump = expansions.any(|one| {
            one.mode == ScanMode::Unexpanded
                && one.call_site.is_some_and(|call| source.contains(&call))
        });
        let form = self.form(Spelling::LetChain, at);
        form.can_be_followed &= !may_hide_a_jump;
        form.dropped_otherwise
            .extend(may_extend_a_temporary(whole).then_some(source));
    }

    fn note_jump(&mut self, keyword: Range<usize>) {
        let mut left = Vec::new();
        for around in self.around.iter().rev() {
            match around {
                Around::Chain(at) => left.push(*at),
                Around::Loop(target) => {
                    for (_, chain) in self.forms.iter_mut().filter(|(at, _)| left.contains(at)) {
                        chain.jumps.push(Jump {
                            keyword: keyword.clone(),
                            target: target.clone(),
                        });
                    }
                    return;
                }
            }
        }
    }

    /// Notes what an expression is, and returns what it is to the jumps in it.
    fn note(&mut self, expression: &Expr) -> Option<Around> {
        let a_loop = |label: &Option<syn::Label>, keyword, body: &Block| {
            let label = label.as_ref().map(|label| range(&label.name));
            Some(Around::Loop(Loop {
                label,
                keyword,
                end: body.brace_token.span.close().byte_range().end,
            }))
        };
        match expression {
            Expr::Assign(found) if is_destructured(&found.left) => {
                self.form(Spelling::Assignment, range(&found.left).start);
            }
            Expr::Block(found) if found.label.is_some() => self.note_labelled_block(found),
            Expr::Break(jump) if jump.label.is_none() => self.note_jump(range(&jump.break_token)),
            Expr::Continue(jump) if jump.label.is_none() => {
                self.note_jump(range(&jump.continue_token))
            }
            Expr::ForLoop(found) => {
                return a_loop(&found.label, range(&found.for_token), &found.body);
            }
            Expr::Loop(found) => {
                return a_loop(&found.label, range(&found.loop_token), &found.body);
            }
            Expr::While(found) => {
                if is_chain(&found.cond) {
                    self.form(Spelling::LetChain, range(&found.while_token).start);
                }
                return a_loop(&found.label, range(&found.while_token), &found.body);
            }
            Expr::If(found) if is_chain(&found.cond) => {
                let at = range(&found.if_token).start;
                self.form(Spelling::LetChain, at);
                if found.else_branch.is_some() {
                    self.note_chain_with_else(expression, at);
                    return Some(Around::Chain(at));
                }
            }
            _ => {}
        }
        None
    }
}

impl<'a> EntersMacros<'a> for Finder<'a> {
    fn trees(&mut self) -> &mut Trees<'a> {
        &mut self.trees
    }
}

impl Visit<'_> for Finder<'_> {
    fn visit_macro(&mut self, call: &syn::Macro) {
        self.visit_expansions(call);
    }

    fn visit_local(&mut self, local: &syn::Local) {
        if let Some(init) = local.init.as_ref().filter(|init| init.diverge.is_some()) {
            self.note_let_else(local, &init.expr);
        }
        visit::visit_local(self, local);
    }

    fn visit_expr(&mut self, expression: &Expr) {
        let depth = self.around.len();
        // What a `for` runs over is outside the loop.
        if let Expr::ForLoop(found) = expression {
            self.visit_expr(&found.expr);
        }
        let around = self.note(expression);
        self.around.extend(around);
        match expression {
            Expr::ForLoop(found) => self.visit_block(&found.body),
            _ => visit::visit_expr(self, expression),
        }
        self.around.truncate(depth);
    }
}

/// Whether it is a variable, a part of one or a borrow of that, and makes no value on the way.
fn is_place(expression: &Expr) -> bool {
    let is_index = |index: &Expr| matches!(index, Expr::Lit(_)) || is_place(index);
    match expression {
        Expr::Path(_) => true,
        Expr::Field(field) => is_place(&field.base),
        Expr::Group(inner) => is_place(&inner.expr),
        Expr::Paren(inner) => is_place(&inner.expr),
        Expr::Reference(borrow) => is_place(&borrow.expr),
        Expr::Unary(inner) => matches!(inner.op, UnOp::Deref(_)) && is_place(&inner.expr),
        Expr::Index(item) => {
            is_place(&item.expr)
                && match &*item.index {
                    Expr::Range(ends) => {
                        ends.start.iter().chain(&ends.end).all(|end| is_index(end))
                    }
                    index => is_index(index),
                }
        }
        _ => false,
    }
}

/// Whether, as the value of a `let`, it may keep a temporary alive to the end of the block.
fn may_extend_a_temporary(value: &Expr) -> bool {
    let in_block = |block: &Block| matches!(block.stmts.last(), Some(Stmt::Expr(last, None)) if may_extend_a_temporary(last));
    match value {
        Expr::Reference(borrow) => !is_place(&borrow.expr),
        Expr::Macro(_) => true,
        Expr::Array(array) => array.elems.iter().any(may_extend_a_temporary),
        Expr::Call(call) => call.args.iter().any(may_extend_a_temporary),
        Expr::Tuple(tuple) => tuple.elems.iter().any(may_extend_a_temporary),
        Expr::Cast(inner) => may_extend_a_temporary(&inner.expr),
        Expr::Group(inner) => may_extend_a_temporary(&inner.expr),
        Expr::Paren(inner) => may_extend_a_temporary(&inner.expr),
        Expr::Struct(made) => made
            .fields
            .iter()
            .any(|field| may_extend_a_temporary(&field.expr)),
        Expr::Block(syn::ExprBlock { block, .. }) | Expr::Unsafe(syn::ExprUnsafe { block, .. }) => {
            in_block(block)
        }
        Expr::Match(choice) => choice
            .arms
            .iter()
            .any(|arm| may_extend_a_temporary(&arm.body)),
        Expr::If(choice) => {
            in_block(&choice.then_branch)
                || (choice.else_branch.iter()).any(|(_, other)| may_extend_a_temporary(other))
        }
        _ => false,
    }
}
