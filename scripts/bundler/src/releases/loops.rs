//! A generic function that is never called has no instance, and an old compiler still checks it.
//! For the commonest case, a loop over an array, the type checker is asked instead.

use super::find::Find;
use super::impls::ARRAY_BY_VALUE;
use crate::rustc::examiner::Examiner;
use crate::rustc::instances::Instances;
use crate::syntax::text::insert;
use anyhow::Result;
use std::collections::BTreeSet;
use std::ops::Range;

pub const SINCE: u64 = 53;

/// `for pattern in array`, if it is an array.
pub struct Loop {
    /// That of `array`.
    pub range: Range<usize>,
}

/// An array takes the inherent method, which is deprecated, and any other type the trait's.
const PROBE: &str = "
pub struct LoopOver<T>(pub T);
impl<T, const N: usize> LoopOver<[T; N]> {
    #[deprecated] pub fn loop_items(self) -> [T; N] { self.0 }
}
pub trait AnyLoop<T> { fn loop_items(self) -> T; }
impl<T> AnyLoop<T> for LoopOver<T> { fn loop_items(self) -> T { self.0 } }
";

pub fn find(examiner: Examiner, instances: &Instances, loops: &[Loop]) -> Result<Vec<Find>> {
    let mut seen = BTreeSet::from_iter(instances.uses().filter_map(|found| found.offset));
    // A macro may have put the expression together from two places.
    let is_written_out = |found: &&Loop| {
        let code = examiner.text.code().get(found.range.clone());
        code.is_some_and(|code| syn::parse_str::<syn::Expr>(code).is_ok())
    };
    let unseen = loops.iter().filter(|found| seen.insert(found.range.start));
    let unseen = Vec::from_iter(unseen.filter(is_written_out));
    if unseen.is_empty() {
        return Ok(Vec::new());
    }
    let wrap = |found: &&Loop| {
        [
            insert(
                found.range.start,
                "{ use crate::AnyLoop as _; crate::LoopOver(",
            ),
            insert(found.range.end, ").loop_items() }"),
        ]
    };
    let mut probe = examiner.text.splice(unseen.iter().flat_map(wrap).collect());
    probe.push_str(PROBE);
    let flags = [
        "--emit=metadata",
        "--cap-lints=allow",
        "--force-warn=deprecated",
    ];
    let text = &probe;
    let said = Examiner { text, ..examiner }
        .start(&flags)?
        .finish()?
        .diagnostics;
    let mut arrays = said.lints(&["deprecated"]);
    arrays.retain(|lint| lint.quote == "loop_items");
    let is_array = |found: &&Loop| {
        let last_line = examiner.text.origin(found.range.end - 1);
        last_line.is_some()
            && arrays
                .iter()
                .any(|lint| probe.origin(lint.offset - ").".len() - 1) == last_line)
    };
    let find = |found: &Loop| Find {
        offset: found.range.start,
        what: ARRAY_BY_VALUE.to_string(),
        since: SINCE,
    };
    Ok(unseen.into_iter().filter(is_array).map(find).collect())
}
