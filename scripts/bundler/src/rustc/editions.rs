//! Which of rustc's migration lints to ask for, when a crate is built in another edition.

use crate::workspace::graph::Supplier;

/// Each edition, with a lint for code that means something else from that edition on.
const CHANGES: [(u16, &str); 10] = [
    (2021, "array_into_iter"),
    (2021, "non_fmt_panics"),
    (2021, "rust_2021_incompatible_closure_captures"),
    (2021, "rust_2021_incompatible_or_patterns"),
    (2021, "rust_2021_prelude_collisions"),
    (2024, "boxed_slice_into_iter"),
    (2024, "edition_2024_expr_fragment_specifier"),
    (2024, "if_let_rescope"),
    (2024, "impl_trait_overcaptures"),
    (2024, "tail_expr_drop_order"),
];

/// In 2015 an import starts from the root of its crate. In a bundle, that is the solution.
const OLD_PATHS: &str = "absolute_paths_not_starting_with_crate";

/// The lints whose fixes make a third party's code mean the same in every edition.
const FIXED: [&str; 13] = [
    OLD_PATHS,
    "anonymous_parameters",
    "array_into_iter",
    "bare_trait_objects",
    "boxed_slice_into_iter",
    "ellipsis_inclusive_range_patterns",
    "if_let_rescope",
    "keyword_idents",
    "non_fmt_panics",
    "rust_2021_incompatible_closure_captures",
    "rust_2021_incompatible_or_patterns",
    "rust_2021_prelude_collisions",
    "rust_2024_incompatible_pat",
];

/// Their fixes need a compiler that knows 2024, so they are made for that edition alone.
const FIXED_FOR_2024: [&str; 4] = [
    "deprecated_safe_2024",
    "impl_trait_overcaptures",
    "missing_unsafe_on_extern",
    "unsafe_attr_outside_unsafe",
];

/// The lints whose fixes are applied to a library, for a bundle in this edition.
pub fn lints_to_fix(supplier: Supplier, edition: u16) -> Vec<&'static str> {
    match supplier {
        Supplier::User => vec![OLD_PATHS],
        Supplier::ThirdParty if edition >= 2024 => [&FIXED[..], &FIXED_FOR_2024].concat(),
        Supplier::ThirdParty => FIXED.to_vec(),
        Supplier::StandIn | Supplier::Judge => Vec::new(),
    }
}

/// The lints for code that means one thing in the first edition and another in the second.
pub fn lints_for_changes(first: u16, second: u16) -> Vec<&'static str> {
    let between = (CHANGES.iter()).filter(|(from, _)| (first < *from) != (second < *from));
    between.map(|(_, lint)| *lint).collect()
}
