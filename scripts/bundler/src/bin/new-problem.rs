//! The `new-problem` program.

fn main() -> std::process::ExitCode {
    bundler::new_problem_command()
}
