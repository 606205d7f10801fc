//! Runs the bundler on a fixture.

use crate::fixture::{BUNDLE, Fixture, marked_place};
use testkit::outcome::{Outcome, run};

impl Fixture {
    pub fn bundler(&self, arguments: &str) -> Outcome {
        run(&mut self.command(env!("CARGO_BIN_EXE_bundler"), arguments))
    }

    /// Requires the bundle to print just what the Cargo build does. Returns the bundle.
    #[track_caller]
    pub fn bundles_faithfully(&self) -> String {
        let expected = self.cargo_output();
        assert_ne!(expected, "", "a silent program proves nothing");
        let report = self.bundler("--no-verify").ends(0, &[]).stderr;
        assert!(!report.contains("kept more"), "{report}");
        assert_eq!(self.bundle_output("rustc", "2021"), expected);
        self.read(BUNDLE)
    }
}

#[track_caller]
pub fn bundles_faithfully(files: &str) -> String {
    Fixture::new(files).bundles_faithfully()
}

/// Requires a failure that opens with the marked place.
#[track_caller]
pub fn is_refused(files: &str, phrase: &str) -> Outcome {
    let place = format!("error: demo: {}", marked_place(files));
    let fixture = Fixture::new(files);
    let run = fixture.bundler("").ends(1, &[&place, phrase]);
    assert!(!fixture.path(BUNDLE).exists());
    run
}
