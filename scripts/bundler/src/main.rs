//! The `bundler` program.

fn main() -> std::process::ExitCode {
    bundler::command::bundle_command()
}
