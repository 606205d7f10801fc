//! The library cases, in the smallest draft.

use super::case::Case;
use super::fixture::library_cases;

#[test]
fn each_prints_what_its_crates_do() {
    for library_case in library_cases::all() {
        let case = Case::new(library_case.files);
        let bundle = case.bundle(2021).map_err(|error| error.to_string());
        library_case.check(&case, bundle, &case.unbundled_output());
    }
}
