//! Tests that call the bundler's stages in this process: `cargo test -p bundler stages`.

pub mod case;
mod itertools_sweep;
mod library_cases;
mod link;
mod load;
mod macro_rules;
mod ordinary_rust;
pub mod refusals;
mod scan;
mod shake;
mod shaking;
mod too_new;
