//! Several crates seen together, as rustc sees them: every macro call is expanded, and a name
//! can be looked up. The shaker and the linker both ask here what a path or a call means.
//!
//! Each file uses only those before it: `ids`, `candidates`, `expansion`, `scopes`, `program`,
//! `resolver`, `queries`, `links`, `collect`, `trees`.

mod candidates;
mod collect;
mod expansion;
mod ids;
mod links;
mod program;
mod queries;
mod resolver;
mod scopes;
#[cfg(test)]
mod tests;
mod trees;

pub use candidates::{MacroCandidate, MacroScope, Res};
pub use expansion::Expansion;
pub use ids::{Location, ScopeId};
pub use links::Link;
pub use program::{EditionDependentCall, Excerpt, Program, Root};
pub use trees::{EntersMacros, PRINTS, Trees};
