//! Estimates whether a program may print often. It goes by name, and only speed depends on it.

use crate::resolve::{EntersMacros, PRINTS, Program, Trees};
use crate::syntax::text::{has_word, range};
use std::collections::HashMap;
use std::mem;
use syn::visit::{self, Visit};
use syn::{Expr, Stmt};

/// Counts stop here. Anything in a loop reaches it.
const OFTEN: usize = 50;
/// What a call of one of the `PRINTS` counts as.
const PRINT: &str = "print!";

/// `whole` is the bundle as one crate.
pub fn may_print_often(whole: &Program) -> bool {
    let code = &whole.units[0].code;
    let mut walker = Walker {
        trees: Trees::new(whole),
        code: code.text.code(),
        place: Place::start_of("main"),
        calls: HashMap::new(),
    };
    walker.visit_file(&code.file);
    let mut runs = HashMap::new();
    let mut pending = vec![("main", 1)];
    while let Some((function, more)) = pending.pop() {
        let count = runs.entry(function).or_insert(0);
        if *count < OFTEN {
            *count += more;
            let calls = walker.calls.get(function).into_iter().flatten();
            pending.extend(calls.map(|(callee, times)| (&callee[..], OFTEN.min(more * times))));
        }
    }
    runs.get(PRINT) >= Some(&OFTEN)
}

#[derive(Clone)]
struct Place {
    function: String,
    /// How many loops of that function may come back here.
    loops: usize,
}

impl Place {
    fn start_of(function: impl ToString) -> Place {
        let function = function.to_string();
        Place { function, loops: 0 }
    }
}

struct Walker<'a> {
    trees: Trees<'a>,
    code: &'a str,
    place: Place,
    /// By function, what one run of it calls, and how many times.
    calls: HashMap<String, Vec<(String, usize)>>,
}

impl Walker<'_> {
    fn call(&mut self, callee: impl ToString, times: usize) {
        let times = if self.place.loops > 0 { OFTEN } else { times };
        let calls = self.calls.entry(self.place.function.clone()).or_default();
        calls.push((callee.to_string(), times));
    }

    fn at(&mut self, place: Place, visit: impl FnOnce(&mut Self)) {
        let outer = mem::replace(&mut self.place, place);
        visit(self);
        self.place = outer;
    }

    /// A function that is passed on may be called any number of times, but `spawn` calls it once.
    fn visit_call<'e>(&mut self, name: &syn::Ident, arguments: impl IntoIterator<Item = &'e Expr>) {
        self.call(name, 1);
        for argument in arguments {
            match (argument, name_in(argument)) {
                (Expr::Closure(closure), _) if name == "spawn" => self.visit_expr(&closure.body),
                (_, Some(function)) if name == "spawn" => self.call(function, 1),
                _ => self.visit_expr(argument),
            }
        }
    }
}

fn name_in(expression: &Expr) -> Option<&syn::Ident> {
    match expression {
        Expr::Path(name) => Some(&name.path.segments.last()?.ident),
        _ => None,
    }
}

impl<'a> EntersMacros<'a> for Walker<'a> {
    fn trees(&mut self) -> &mut Trees<'a> {
        &mut self.trees
    }
}

impl Visit<'_> for Walker<'_> {
    /// What follows is its body, up to the next signature or the end of the item.
    fn visit_signature(&mut self, signature: &syn::Signature) {
        self.place = Place::start_of(&signature.ident);
    }

    fn visit_item(&mut self, item: &syn::Item) {
        // A trait's method, such as `drop`, may be called without being named.
        if let syn::Item::Impl(block) = item
            && block.trait_.is_some()
        {
            for member in &block.items {
                if let syn::ImplItem::Fn(method) = member {
                    self.call(&method.sig.ident, OFTEN);
                }
            }
        }
        self.at(self.place.clone(), |walker| visit::visit_item(walker, item));
    }

    /// A block that ends by leaving is not repeated by what it leaves.
    fn visit_block(&mut self, block: &syn::Block) {
        let mut place = self.place.clone();
        let goes_on = || {
            self.code
                .get(range(block))
                .is_none_or(|code| has_word(code, "continue"))
        };
        if let Some(Stmt::Expr(last, _)) = block.stmts.last() {
            match last {
                Expr::Break(_) if !goes_on() => place.loops = place.loops.saturating_sub(1),
                Expr::Return(_) if !goes_on() => place.loops = 0,
                Expr::Call(call)
                    if name_in(&call.func).is_some_and(|name| name == "exit") && !goes_on() =>
                {
                    place = Place::start_of("main");
                }
                _ => {}
            }
        }
        self.at(place, |walker| visit::visit_block(walker, block));
    }

    fn visit_expr(&mut self, expression: &Expr) {
        match expression {
            Expr::ForLoop(_) | Expr::Loop(_) | Expr::While(_) => {
                self.place.loops += 1;
                visit::visit_expr(self, expression);
                self.place.loops -= 1;
            }
            Expr::Closure(closure) => {
                let name = format!("a closure in {}", self.place.function);
                self.call(&name, OFTEN);
                self.at(Place::start_of(name), |walker| {
                    walker.visit_expr(&closure.body)
                });
            }
            Expr::Call(call) => match name_in(&call.func) {
                Some(name) => self.visit_call(name, &call.args),
                None => visit::visit_expr_call(self, call),
            },
            Expr::MethodCall(call) => {
                self.visit_expr(&call.receiver);
                self.visit_call(&call.method, &call.args);
            }
            _ => match name_in(expression) {
                Some(name) => self.call(name, OFTEN),
                None => visit::visit_expr(self, expression),
            },
        }
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        if (self.trees.std_macro(call)).is_some_and(|name| PRINTS.contains(&&name[..])) {
            self.call(PRINT, 1);
        }
        self.visit_expansions(call);
    }
}
