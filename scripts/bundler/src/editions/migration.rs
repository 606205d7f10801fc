//! Which of rustc's migration lints carry a crate to a newer edition, as `cargo fix` would.

use crate::workspace::graph::{CrateId, SOLUTION, Supplier};

pub const ARRAYS: &str = "array_into_iter";
pub const BOXES: &str = "boxed_slice_into_iter";
pub const CAPTURES: &str = "rust_2021_incompatible_closure_captures";
pub const PANICS: &str = "non_fmt_panics";

/// In 2015 an import starts from the root of its crate. In a bundle, that is the solution.
const OLD_PATHS: &str = "absolute_paths_not_starting_with_crate";

/// Each edition, with a lint for code that it refuses or that means something else in it. The
/// fixes of these can be read by an old compiler, in any edition.
const FIXED: [(u16, &str); 17] = [
    (2018, OLD_PATHS),
    (2018, "anonymous_parameters"),
    (2018, "keyword_idents_2018"),
    (2021, ARRAYS),
    (2021, "bare_trait_objects"),
    (2021, "ellipsis_inclusive_range_patterns"),
    (2021, PANICS),
    (2021, CAPTURES),
    (2021, "rust_2021_incompatible_or_patterns"),
    (2021, "rust_2021_prefixes_incompatible_syntax"),
    (2021, "rust_2021_prelude_collisions"),
    (2024, BOXES),
    (2024, "if_let_rescope"),
    (2024, "keyword_idents_2024"),
    (2024, "rust_2024_guarded_string_incompatible_syntax"),
    (2024, "rust_2024_incompatible_pat"),
    (2024, "rust_2024_prelude_collisions"),
];

/// Their fixes need a compiler that knows 2024, so they are made for that edition alone.
const FIXED_FOR_2024: [&str; 5] = [
    "dependency_on_unit_never_type_fallback",
    "deprecated_safe_2024",
    "impl_trait_overcaptures",
    "missing_unsafe_on_extern",
    "unsafe_attr_outside_unsafe",
];

/// 2024 denies this, though the code means what it did.
pub const STATIC_MUT_REFS: &str = "static_mut_refs";

/// The lints whose fixes are applied to a crate of the edition `own`, in a bundle of the edition
/// `target`. The user's code gets only those that it needs there; a third party's gets all.
pub fn lints_to_fix(id: CrateId, supplier: Supplier, own: u16, target: u16) -> Vec<&'static str> {
    let is_needed = |edition: u16, lint: &str| match supplier {
        Supplier::User => {
            own < edition && (edition <= target || lint == OLD_PATHS && id != SOLUTION)
        }
        Supplier::ThirdParty => own < edition,
        Supplier::StandIn | Supplier::Judge => false,
    };
    let for_2024 = FIXED_FOR_2024.iter().filter(|_| target >= 2024);
    let all = FIXED.into_iter().chain(for_2024.map(|&lint| (2024, lint)));
    let needed = all.filter(|&(edition, lint)| is_needed(edition, lint));
    needed.map(|(_, lint)| lint).collect()
}

/// The fixes of these go by the type of a receiver, so in a macro's body they may be wrong for the
/// next call. The user can say what is meant, and `raised_macros` asks for that.
pub fn unfixed_in_macros(supplier: Supplier) -> &'static [&'static str] {
    match supplier {
        Supplier::User => &[ARRAYS, BOXES],
        _ => &[],
    }
}
