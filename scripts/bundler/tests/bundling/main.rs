//! Runs the bundler as a user does, on small workspaces made for each test.

mod command_line;
mod failures;
mod fixture;
mod ordinary_rust;
mod pruning;
mod refusals;
mod stand_ins;
mod this_workspace;
