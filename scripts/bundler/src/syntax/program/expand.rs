//! Expands the macro calls of a crate, each into the pieces that it leads to.

use super::{Id, Meaning, Piece, Program, Spot};
use crate::syntax::Unit;
use crate::syntax::macro_rules::{self, Rule};
use crate::syntax::scan::{Detail, Path, Place, Reading, Scan};
use proc_macro2::TokenStream;
use std::collections::{HashMap, HashSet};
use std::rc::Rc;

/// The steps of matching and writing that one outermost call may take.
const FUEL: usize = 300_000;
/// Twice the depth that rustc allows by default.
const MAX_DEPTH: usize = 256;

impl Program<'_> {
    /// The crates that it depends on must have been added.
    pub(super) fn add_crate(&mut self, unit: &Unit) {
        let (index, scan) = (self.pieces.len(), unit.code.scan());
        let mut piece = Piece {
            owner: unit.id,
            scan: scan.clone(),
            reading: Reading::Code,
            call: None,
            rule: None,
            names_macros: false,
            scopes: Vec::new(),
            position: Vec::new(),
        };
        self.scopes.add(&mut piece, index, None);
        self.pieces.push(piece);
        self.texts.insert(unit.id, index);

        // A macro that is not known yet may be one that another call defines.
        let is_known = |path: &&Path| {
            let meanings = self.macros(&self.pieces[index], path);
            (meanings.iter()).any(|(meaning, _)| *meaning != Meaning::Unknown)
        };
        let calls = scan.paths.iter().filter(|path| path.call.is_some());
        let (known, others): (Vec<_>, Vec<_>) = calls.partition(is_known);
        let mut expander = Expander {
            program: self,
            rules: HashMap::new(),
            guessed: HashSet::new(),
            fuel: 0,
        };
        for path in known.into_iter().chain(others) {
            expander.guessed.clear();
            expander.fuel = FUEL;
            expander.call(index, path);
        }
        self.scopes.glob_sources.get_mut().clear();
        let made = self.pieces.iter().enumerate().skip(index);
        let mut made = Vec::from_iter(made.filter_map(|(index, piece)| Some((piece.call?, index))));
        made.sort();
        self.expansions.insert(unit.id, made);
    }
}

struct Expander<'a, 'b> {
    program: &'a mut Program<'b>,
    rules: HashMap<Id, Rc<[Rule]>>,
    /// The macros whose every rule has been taken for the current outermost call.
    guessed: HashSet<Id>,
    fuel: usize,
}

impl Expander<'_, '_> {
    /// Follows a call in the piece of this index. Under `cfg`, it may mean several macros.
    fn call(&mut self, piece: usize, path: &Path) {
        let first_new = self.program.pieces.len();
        let meanings = self.program.macros(&self.program.pieces[piece], path);
        let (mut is_std, mut is_followed, mut is_unsure) = (false, false, false);
        for (meaning, _) in meanings {
            match meaning {
                Meaning::Item(id) if self.follow(piece, path, id) => is_followed = true,
                Meaning::Item(_) => is_unsure = true,
                meaning => is_std |= meaning == Meaning::Std,
            }
        }
        let reading = match &path.call {
            Some(_) if is_unsure || !is_std && !is_followed => Reading::Guess,
            Some(_) if is_std && path.last() != "stringify" => Reading::StdArguments,
            _ => return,
        };
        let calls_variable = |path: &Path| path.call.is_some() && path.last().starts_with('$');
        let mut bodies = self.program.pieces[first_new..].iter();
        let names_macros = bodies.any(|body| body.scan.paths.iter().any(calls_variable));
        let arguments = path.call.iter().flat_map(|group| group.stream()).collect();
        self.add(piece, path, arguments, reading, None, names_macros);
    }

    /// Adds the expansion. Where that is uncertain, it adds every rule's body and returns false.
    fn follow(&mut self, piece: usize, path: &Path, id: Id) -> bool {
        let (home, definition) = self.program.definition(id);
        let Detail::Macro(brackets) = &definition.detail else {
            return false;
        };
        let read = || macro_rules::rules(brackets).into();
        let rules = self.rules.entry(id).or_insert_with(read).clone();
        let is_sure = path.place.reading != Reading::Guess
            && self.program.pieces[piece].position.len() < MAX_DEPTH;
        let arguments = path.call.as_ref().filter(|_| is_sure);
        if let Some((rule, tokens)) =
            arguments.and_then(|arguments| macro_rules::expand(&rules, arguments, &mut self.fuel))
        {
            let spot = Some(home.spot(rule.span));
            self.add(piece, path, tokens, Reading::Code, spot, false);
            return true;
        }
        if self.guessed.insert(id) {
            let spots = Vec::from_iter(rules.iter().map(|rule| home.spot(rule.span)));
            for (rule, spot) in rules.iter().zip(spots) {
                self.add(
                    piece,
                    path,
                    rule.body.clone(),
                    Reading::Guess,
                    Some(spot),
                    false,
                );
            }
        }
        false
    }

    /// Puts `tokens` in the place of a call, and follows the calls in them.
    fn add(
        &mut self,
        caller: usize,
        call: &Path,
        tokens: TokenStream,
        reading: Reading,
        rule: Option<Spot>,
        names_macros: bool,
    ) {
        let (index, caller) = (self.program.pieces.len(), &self.program.pieces[caller]);
        let place = Place {
            reading: reading.max(call.place.reading),
            ..call.place.clone()
        };
        let site = caller.scopes[place.scope];
        let mut piece = Piece {
            owner: caller.owner,
            reading: place.reading,
            scan: Rc::new(Scan::new(tokens, place)),
            call: Some(caller.spot(call.end).1),
            rule,
            names_macros,
            scopes: Vec::new(),
            position: caller.position_of(call),
        };
        self.program.scopes.add(&mut piece, index, Some(site));
        self.program.scopes[site].is_opaque |= piece.reading == Reading::Guess;
        let scan = piece.scan.clone();
        self.program.pieces.push(piece);
        for path in &scan.paths {
            if path.call.is_some() || names_macros && path.is_bare() {
                self.call(index, path);
            }
        }
    }
}

impl Piece {
    /// Paths have the odd numbers, and the macros defined between them the even ones.
    pub(super) fn position_of(&self, path: &Path) -> Vec<usize> {
        [&self.position[..], &[2 * path.order + 1]].concat()
    }
}
