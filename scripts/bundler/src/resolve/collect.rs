//! Builds a program. As in rustc, expanding and resolving take turns: a call has to be resolved
//! before it can be expanded, and its expansion may define more names.

use super::candidates::Res;
use super::expansion::Expansion;
use super::ids::{DefId, ExpansionId, ScopeId};
use super::program::{EditionDependentCall, Program};
use super::scopes::Scopes;
use crate::expand::{self, Rule, Unsure};
use crate::syntax::Unit;
use crate::syntax::scan::{Detail, Path, Scan, ScanMode};
use crate::workspace::graph::{Graph, SOLUTION};
use proc_macro2::TokenStream;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

/// The steps of matching and transcribing that one outermost call may take.
const FUEL: usize = 300_000;
/// Twice the depth that rustc allows by default.
const MAX_DEPTH: usize = 256;

impl<'a> Program<'a> {
    pub fn new(crates: &'a Graph, units: &'a [Unit]) -> Program<'a> {
        let first_span = |unit: &'a Unit| {
            let token = unit.code.tokens.clone().into_iter().next()?;
            Some((unit, token.span()))
        };
        let mut collector = Collector {
            program: Program {
                crates,
                units,
                expansions: Vec::new(),
                edition_dependent_calls: Vec::new(),
                scopes: Scopes::default(),
                root_expansions: HashMap::new(),
                macro_expansions: HashMap::new(),
                spans: units.iter().filter_map(first_span).collect(),
            },
            rules: HashMap::new(),
            added_unexpanded: HashSet::new(),
            fuel: 0,
        };
        // Each crate comes after those that it depends on.
        for id in crates.below(SOLUTION).into_iter().rev() {
            if let Some(unit) = collector.program.unit(id) {
                collector.add_crate(unit);
            }
        }
        collector.program
    }
}

struct Collector<'a> {
    program: Program<'a>,
    rules: HashMap<DefId, Rc<[Rule]>>,
    /// The macros whose rules have all been added as they are, for the current outermost call.
    added_unexpanded: HashSet<DefId>,
    fuel: usize,
}

/// A macro call, or a word that may become one.
#[derive(Clone, Copy)]
struct Call<'p> {
    caller: ExpansionId,
    path: &'p Path,
}

/// What is known of a call's arguments, given one macro that it may mean. Where it may mean
/// several, the last of these that applies is the one that counts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Arguments {
    /// They are in an expansion that has been added, or are only text, as for `stringify!`.
    AccountedFor,
    /// A macro of std takes them as code.
    Code,
    /// The macro could not be expanded, and may make anything of them.
    Unexpanded,
}

impl Collector<'_> {
    fn add_crate(&mut self, unit: &Unit) {
        let scan = unit.code.scan();
        let text = Expansion {
            owner: unit.id,
            tokens: unit.code.tokens.clone(),
            scan: scan.clone(),
            ..Expansion::default()
        };
        let root = self.push(text, None);
        self.program.root_expansions.insert(unit.id, root);

        // A macro that is not known yet may be one that another call defines, so it waits.
        let is_known = |path: &&Path| {
            let candidates = (self.program).resolve_macro(self.program.expansion(root), path);
            candidates.iter().any(|found| found.res != Res::Unknown)
        };
        let calls = scan.paths.iter().filter(|path| path.call.is_some());
        let (known, others): (Vec<_>, Vec<_>) = calls.partition(is_known);
        for path in known.into_iter().chain(others) {
            self.added_unexpanded.clear();
            self.fuel = FUEL;
            self.follow(Call { caller: root, path });
        }

        let program = &mut self.program;
        program.scopes.glob_sources.get_mut().clear();
        let mut added = Vec::from_iter((root.0 + 1..program.expansions.len()).map(ExpansionId));
        added.sort_by_key(|&id| program.expansion(id).call_site);
        program.macro_expansions.insert(unit.id, added);
    }

    fn push(&mut self, mut expansion: Expansion, site: Option<ScopeId>) -> ExpansionId {
        let id = ExpansionId(self.program.expansions.len());
        self.program.scopes.add(&mut expansion, id, site);
        self.program.expansions.push(expansion);
        id
    }

    /// Adds what a call expands to. Under `cfg`, it may mean several macros.
    fn follow(&mut self, call: Call) {
        let first_added = self.program.expansions.len();
        let caller = self.program.expansion(call.caller);
        let candidates = self.program.resolve_macro(caller, call.path);
        let known = (candidates.into_iter()).filter_map(|candidate| match candidate.res {
            Res::Def(id) => Some(self.expand(call, id)),
            Res::Std(path) => Some(self.call_std(call, path.name())),
            _ => None,
        });
        let mode = match known.max().unwrap_or(Arguments::Unexpanded) {
            Arguments::AccountedFor => return,
            Arguments::Code => ScanMode::StdMacroArguments,
            Arguments::Unexpanded => ScanMode::Unexpanded,
        };
        let Some(arguments) = &call.path.call else {
            return;
        };
        let calls_variable = |path: &Path| path.call.is_some() && path.last().starts_with('$');
        let mut bodies = self.program.expansions[first_added..].iter();
        let expansion = Expansion {
            may_name_macros: bodies.any(|body| body.scan.paths.iter().any(calls_variable)),
            ..self.in_place_of(call, arguments.stream(), mode)
        };
        self.replace(call, expansion);
    }

    /// Adds the conditions, if this macro of std takes any.
    fn call_std(&mut self, call: Call, name: &str) -> Arguments {
        let (scan_conditions, rest): (fn(TokenStream) -> Scan, _) = match name {
            "cfg" => (Scan::of_cfg, Arguments::AccountedFor),
            // Which of its arms is taken may be the judge's to decide.
            "cfg_select" => (Scan::of_cfg_select, Arguments::Unexpanded),
            "stringify" => return Arguments::AccountedFor,
            _ => return Arguments::Code,
        };
        if let Some(arguments) = &call.path.call {
            let conditions = Expansion {
                scan: Rc::new(scan_conditions(arguments.stream())),
                ..self.in_place_of(call, TokenStream::new(), ScanMode::Code)
            };
            self.replace(call, conditions);
        }
        rest
    }

    /// Adds the expansion by one macro. Where that is uncertain, it adds every rule's body.
    fn expand(&mut self, call: Call, id: DefId) -> Arguments {
        let Detail::Macro(brackets) = &self.program.definition(id).1.detail else {
            return Arguments::Unexpanded;
        };
        let parse = || expand::rules(brackets).into();
        let rules = self.rules.entry(id).or_insert_with(parse).clone();

        let depth = self.program.expansion(call.caller).position.depth();
        if call.path.place.mode != ScanMode::Unexpanded
            && depth < MAX_DEPTH
            && let Some(arguments) = &call.path.call
        {
            match expand::expand(&rules, arguments, &mut self.fuel) {
                Ok((rule, tokens)) => {
                    self.take_rule(call, (id, rule), tokens, ScanMode::Code);
                    return Arguments::AccountedFor;
                }
                Err(Unsure::Edition(fragment)) => {
                    let found = EditionDependentCall {
                        name: call.path.end,
                        definition: id,
                        fragment,
                    };
                    self.program.edition_dependent_calls.push(found);
                }
                Err(Unsure::Other) => {}
            }
        }
        if self.added_unexpanded.insert(id) {
            for rule in rules.iter() {
                self.take_rule(call, (id, rule), rule.body.clone(), ScanMode::Unexpanded);
            }
        }
        Arguments::Unexpanded
    }

    fn take_rule(&mut self, call: Call, rule: (DefId, &Rule), body: TokenStream, mode: ScanMode) {
        let (home, _) = self.program.definition(rule.0);
        let expansion = Expansion {
            rule: Some(home.location(rule.1.span)),
            ..self.in_place_of(call, body, mode)
        };
        self.replace(call, expansion);
    }

    fn in_place_of(&self, call: Call, tokens: TokenStream, mode: ScanMode) -> Expansion {
        let caller = self.program.expansion(call.caller);
        let mut place = call.path.place.clone();
        place.mode = place.mode.max(mode);
        Expansion {
            owner: caller.owner,
            mode: place.mode,
            scan: Rc::new(Scan::new(tokens.clone(), place)),
            tokens,
            call: Some((call.caller, call.path.index)),
            call_site: Some(caller.location(call.path.end).offset),
            position: caller.position.of_path(call.path),
            ..Expansion::default()
        }
    }

    /// Adds an expansion of a call, and follows the calls in that.
    fn replace(&mut self, call: Call, expansion: Expansion) {
        let site = (self.program.expansion(call.caller)).scope_of(&call.path.place);
        let (scan, may_name_macros) = (expansion.scan.clone(), expansion.may_name_macros);
        let id = self.push(expansion, Some(site));
        for path in &scan.paths {
            if path.call.is_some() || may_name_macros && path.is_bare() {
                self.follow(Call { caller: id, path });
            }
        }
    }
}
