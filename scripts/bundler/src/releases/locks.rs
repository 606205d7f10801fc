//! Before 1.61, the lock of a standard stream borrowed its handle, so `let input =
//! stdin().lock();` did not compile. The borrow checker is asked which locks depend on that.

use super::find::Find;
use crate::rustc::diagnostics::Diagnostic;
use crate::rustc::examiner::Examiner;
use crate::rustc::instances::Instances;
use crate::syntax::text::{insert, replace};
use anyhow::Result;
use std::ops::Range;

pub const SINCE: u64 = 61;
const STREAMS: [&str; 3] = ["Stdin", "Stdout", "Stderr"];

/// A call of any method named `lock`.
pub struct Lock {
    pub whole: Range<usize>,
    pub receiver_end: usize,
    pub method: usize,
}

pub fn find(examiner: Examiner, instances: &Instances, locks: &[Lock]) -> Result<Vec<Find>> {
    let mut edits = Vec::new();
    for lock in locks {
        let calls = |stream: &&&str| instances.calls_at(lock.method, &format!("<{stream}>::lock"));
        if let Some(stream) = STREAMS.iter().find(calls) {
            edits.push(insert(
                lock.whole.start,
                &format!("crate::old_lock_of_{stream}(&"),
            ));
            edits.push(replace(lock.receiver_end..lock.whole.end, ")"));
        }
    }
    if edits.is_empty() {
        return Ok(Vec::new());
    }
    let mut probe = examiner.text.splice(edits);
    for stream in STREAMS {
        probe.push_str(&format!(
            "fn old_lock_of_{stream}(handle: &::std::io::{stream}) -> ::std::io::{stream}Lock<'_> \
             {{ handle.lock() }}\n"
        ));
    }
    let text = &probe;
    let job = Examiner { text, ..examiner }.start(&["--emit=metadata", "--cap-lints=allow"])?;
    let errors = job.finish()?.diagnostics.errors();
    let find = |error: &Diagnostic| {
        Some(Find {
            offset: examiner.text.start_of(error.origin.as_ref()?)?,
            what: "a lock that outlives its `stdin()` or `stdout()`".to_string(),
            since: SINCE,
        })
    };
    Ok(errors.iter().filter_map(find).collect())
}
