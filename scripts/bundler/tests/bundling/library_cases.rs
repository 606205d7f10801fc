//! The library cases, through the command and against Cargo.

use crate::fixture::{library_cases, with_extra};

#[test]
#[ignore = "slow; .ci/run runs it"]
fn each_prints_what_cargos_build_does() {
    let fixture = with_extra();
    for case in library_cases::all() {
        fixture.add("--- common/src/lib.rs\n--- extra/src/lib.rs\n--- input");
        fixture.add(case.files);
        let run = fixture.bundler("demo --no-verify -o -");
        assert!(!run.stderr.contains("kept more"), "{}", run.stderr);
        let bundle = match run.code {
            Some(0) => Ok(run.stdout),
            _ => Err(run.stderr),
        };
        assert_eq!(
            fixture.cargo_output(),
            fixture.read("output"),
            "{}",
            case.title
        );
        case.check(&fixture, bundle);
    }
}
