//! Which crates rustc links. It links one as soon as any code names it, live or not.

use super::ids::Location;
use super::program::{Program, Root};
use crate::workspace::graph::{CrateId, SOLUTION};

#[derive(Clone, Copy, Debug)]
pub struct Link {
    pub krate: CrateId,
    pub named_at: Location,
    /// Whether a `cfg` that is left to the judge decides if it is linked.
    pub is_conditional: bool,
}

impl Program<'_> {
    /// The libraries that are linked. Those that only an unread crate names are not known.
    pub fn links(&self) -> Vec<Link> {
        let mut links: Vec<Link> = Vec::new();
        // Each crate comes after all those that can name it.
        for user in self.crates.below(SOLUTION) {
            let user_is_conditional = match links.iter().find(|link| link.krate == user) {
                Some(link) => link.is_conditional,
                None if user == SOLUTION => false,
                None => continue,
            };
            for expansion in self.expansions.iter().filter(|e| e.owner == user) {
                for path in &expansion.scan.paths {
                    let krate = match self.root(expansion, path) {
                        Some(Root::Crate(krate)) if krate != user => krate,
                        _ => continue,
                    };
                    let is_conditional = user_is_conditional || !path.place.conditions.is_empty();
                    match links.iter_mut().find(|link| link.krate == krate) {
                        Some(link) => link.is_conditional &= is_conditional,
                        None => links.push(Link {
                            krate,
                            named_at: expansion.location(path.head),
                            is_conditional,
                        }),
                    }
                }
            }
        }
        links
    }
}
