//! `stages` calls the bundler's parts in this process. The other modules run the program as a
//! user does, on small workspaces, for what only Cargo and a compiler can show.

mod command_line;
mod failures;
mod fixture;
mod generated;
mod judges;
mod messages;
mod new_problem;
mod popular_crates;
mod real_crates;
mod samples;
mod stages;
mod stand_ins;
mod this_workspace;
mod true_to_cargo;
