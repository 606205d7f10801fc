//! Runs the bundler as a user does, on small workspaces made for each test.

mod command_line;
mod failures;
mod fixture;
mod itertools_sweep;
mod judges;
mod messages;
mod new_problem;
mod ordinary_rust;
mod real_crates;
mod refusals;
mod samples;
mod shaking;
mod stand_ins;
mod this_workspace;
mod true_to_cargo;
