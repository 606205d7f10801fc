//! A problem's executable as `cargo test` builds it.

use process_runner::process::Limits;
use samples::{Position, SampleRunner, Solution};
use std::path::Path;
use std::process::Command;

#[derive(Clone, Copy)]
pub struct CargoBuild {
    /// The problem's folder.
    pub problem: &'static Path,
    pub executable: &'static Path,
}

/// The `CargoBuild` of the crate under test.
#[macro_export]
macro_rules! cargo_build {
    () => {
        $crate::cargo_build::CargoBuild {
            problem: std::path::Path::new(env!("CARGO_MANIFEST_DIR")),
            executable: $crate::executable!(),
        }
    };
}

impl CargoBuild {
    pub fn runner(&self) -> anyhow::Result<SampleRunner> {
        let mut runner = SampleRunner::of(self.problem)?;
        // A problem's own time limit is for an optimised build, which this is not.
        let limits = &mut runner.limits;
        limits.time = limits.time.max(Limits::DEFAULT.time);
        Ok(runner)
    }
}

impl Solution for CargoBuild {
    fn command(&self) -> Command {
        Command::new(self.executable)
    }

    fn with_debug_info(&self) -> Option<Command> {
        Some(self.command())
    }

    fn own_line(&self, position: &Position) -> Option<String> {
        // A relative path starts from the workspace's root.
        let mut readings = self
            .problem
            .ancestors()
            .map(|root| root.join(position.file));
        let file = readings.find(|file| file.is_file())?.canonicalize().ok()?;
        let inside = file.strip_prefix(self.problem.canonicalize().ok()?).ok()?;
        let shown = Path::new(self.problem.file_name()?).join(inside);
        Some(format!("{}:{}", shown.display(), position.line))
    }
}
