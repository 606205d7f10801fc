//! Runs the programs as a user does, on small workspaces, for what only Cargo and a compiler
//! can show. The tests of each stage are beside its code.

mod bundler;
mod command_line;
#[cfg(unix)]
mod compilers;
mod failures;
#[path = "../fixture/mod.rs"]
mod fixture;
mod forms;
mod generated;
#[cfg(unix)]
mod installing;
mod judges;
mod library_cases;
mod listening;
mod messages;
mod new_problem;
mod newer_std;
mod old_judges;
#[cfg(unix)]
mod other_machines;
mod popular_crates;
mod printing;
mod real_crates;
mod same_meaning;
mod samples;
#[cfg(target_os = "linux")]
mod signals;
mod stand_ins;
mod this_workspace;
mod true_to_cargo;
