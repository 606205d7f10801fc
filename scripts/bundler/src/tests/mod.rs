//! Whole programs, put through load, shake and link in this process. The tables of a single
//! stage are in its own `tests.rs`, and share `case` with these.

pub mod case;
#[path = "../../tests/fixture/mod.rs"]
pub mod fixture;
mod itertools_sweep;
mod library_cases;
mod ordinary_rust;
mod refusals;
mod shaken_programs;
