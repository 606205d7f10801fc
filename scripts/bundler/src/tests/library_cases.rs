//! The library cases, in the smallest draft.

use super::case::Case;
use super::fixture::library_cases;

fn check_half(half: usize) {
    for library_case in library_cases::all().skip(half).step_by(2) {
        let case = Case::new(library_case.files);
        let bundle = case.bundle(2021).map_err(|error| error.to_string());
        library_case.check(&case, bundle);
    }
}

#[test]
fn the_even_ones_print_what_their_crates_do() {
    check_half(0);
}

#[test]
fn so_do_the_odd_ones() {
    check_half(1);
}
