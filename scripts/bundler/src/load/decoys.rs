//! The names that a real crate has and its stand-in lacks.
//!
//! Code that Cargo gives to one of them may find a namesake in the bundle, and compile. So a copy
//! of the stand-in declares each as a deprecated *decoy*, and rustc says whether any is reached.
//! That copy is never pasted.

#[cfg(test)]
mod tests;

use crate::syntax::text::{Text, insert};
use std::cell::LazyCell;
use syn::Item;

/// What rustc says of a use of a decoy has these words.
pub const NOTE: &str = "only the real crate has this";

pub struct Decoys {
    /// The name of the trait that they belong in, unless they stand at the root.
    inside: Option<&'static str>,
    /// With `NAME` for each of the names. A method needs only its receiver: that decides which
    /// calls it takes, and wrong arguments are an error, which tells as much.
    declaration: &'static str,
    pub(super) names: &'static str,
}

const TRAIT: Option<&str> = Some("Itertools");
const FUNCTION: &str = "pub fn NAME() {}";
const MACRO: &str = "#[macro_export] macro_rules! NAME { () => {} }";
const TYPE: &str = "pub enum NAME {}";

pub const ITERTOOLS: &[Decoys] = &[
    Decoys {
        inside: TRAIT,
        declaration: "fn NAME(self) where Self: Sized {}",
        names: "
            array_combinations at_most_one batching cartesian_product chunk_by chunks
            circular_tuple_windows coalesce collect_array collect_tuple combinations
            combinations_with_replacement concat counts counts_by dedup dedup_by
            dedup_by_with_count dedup_with_count dropping dropping_back duplicates duplicates_by
            exactly_one filter_map_ok filter_ok find_or_first find_or_last flatten_ok fold1 format
            format_with get group_by interleave interleave_shortest intersperse intersperse_with
            into_group_map into_group_map_by into_grouping_map into_grouping_map_by k_largest
            k_largest_by k_largest_by_key k_largest_relaxed k_largest_relaxed_by
            k_largest_relaxed_by_key k_smallest k_smallest_by k_smallest_by_key k_smallest_relaxed
            k_smallest_relaxed_by k_smallest_relaxed_by_key kmerge kmerge_by map_into map_ok
            max_set max_set_by max_set_by_key merge merge_by merge_join_by min_set min_set_by
            min_set_by_key minmax minmax_by minmax_by_key multi_cartesian_product multipeek
            multiunzip pad_using partition_map partition_result permutations position_max
            position_max_by position_max_by_key position_min position_min_by position_min_by_key
            position_minmax position_minmax_by position_minmax_by_key positions powerset
            process_results product1 sorted_by sorted_by_cached_key sorted_by_key sorted_unstable
            sorted_unstable_by sorted_unstable_by_key sum1 tail take_while_inclusive tee
            tree_fold1 tree_reduce try_collect tuple_combinations tuple_windows tuples unique
            unique_by update while_some with_position zip_eq zip_longest",
    },
    Decoys {
        inside: TRAIT,
        declaration: "fn NAME(&mut self) {}",
        names: "
            all_equal all_equal_value all_unique contains find_position fold_ok fold_options
            fold_while next_array next_tuple peeking_take_while set_from take_while_ref",
    },
    Decoys {
        inside: TRAIT,
        declaration: "fn NAME(&self) {}",
        names: "try_len",
    },
    Decoys {
        inside: None,
        declaration: FUNCTION,
        names: "
            all any assert_equal chain cloned concat cons_tuples diff_with enumerate equal fold
            interleave intersperse intersperse_with iterate kmerge kmerge_by max merge
            merge_join_by min multipeek multiunzip multizip partition peek_nth process_results
            put_back put_back_n rciter repeat_n rev sorted_unstable unfold zip zip_eq",
    },
    Decoys {
        inside: None,
        declaration: MACRO,
        names: "chain izip",
    },
    Decoys {
        inside: None,
        declaration: TYPE,
        names: "
            ArrayCombinations Batching Chunk ChunkBy Chunks CircularTupleWindows Coalesce
            Combinations CombinationsWithReplacement ConsTuples Dedup DedupBy DedupByWithCount
            DedupWithCount Diff Duplicates DuplicatesBy Either EitherOrBoth ExactlyOneError
            FilterMapOk FilterOk FlattenOk FoldWhile Format FormatWith Group GroupBy GroupingMap
            GroupingMapBy Groups Interleave InterleaveShortest Intersperse IntersperseWith
            IntoChunks Iterate KMerge KMergeBy MapInto MapOk Merge MergeBy MergeJoinBy
            MinMaxResult MultiPeek MultiProduct PadUsing PeekNth PeekingTakeWhile Permutations
            Position Positions Powerset ProcessResults Product PutBack PutBackN RcIter RepeatN
            TakeWhileInclusive TakeWhileRef Tee TupleBuffer TupleCombinations TupleWindows Tuples
            Unfold Unique UniqueBy Update WhileSome WithPosition Zip ZipEq ZipLongest",
    },
    Decoys {
        inside: None,
        declaration: "pub mod NAME {}",
        names: "free structs traits",
    },
    Decoys {
        inside: None,
        declaration: "pub trait PeekingNext { fn NAME(&mut self) {} } impl<I: Iterator> PeekingNext for I {}",
        names: "peeking_next",
    },
    Decoys {
        inside: None,
        declaration: "pub trait MultiUnzip: Sized { fn NAME(self) {} } impl<I: Iterator> MultiUnzip for I {}",
        names: "multiunzip",
    },
];

pub const PROCONIO: &[Decoys] = &[
    Decoys {
        inside: None,
        declaration: MACRO,
        names: "read_value_interactive",
    },
    Decoys {
        inside: None,
        declaration: TYPE,
        names: "StdinSource",
    },
    Decoys {
        inside: None,
        declaration: "pub static NAME: () = ();",
        names: "STDIN_SOURCE",
    },
];

/// A stand-in's code, with a decoy for each name that it `lacks` and that `is_wanted`. `None` if
/// there is no such name.
pub fn added_to(
    stand_in: &str,
    lacks: &[Decoys],
    is_wanted: &dyn Fn(&str) -> bool,
) -> Option<String> {
    let file = LazyCell::new(|| syn::parse_str::<syn::File>(stand_in).expect("it is Rust"));
    let closing_brace = |name: &str| {
        let braces = file.items.iter().find_map(|item| match item {
            Item::Trait(item) if item.ident == name => Some(item.brace_token),
            _ => None,
        });
        braces.expect("it is there").span.close().byte_range().start
    };
    let mut edits = Vec::new();
    for decoys in lacks {
        for name in (decoys.names.split_whitespace()).filter(|name| is_wanted(name)) {
            let declaration = decoys.declaration.replace("NAME", name);
            let decoy = format!("\n#[deprecated = \"{NOTE}\"] {declaration}\n");
            edits.push(insert(
                decoys.inside.map_or(stand_in.len(), closing_brace),
                &decoy,
            ));
        }
    }
    (!edits.is_empty()).then(|| Text::generated(stand_in).splice(edits).code().to_string())
}
