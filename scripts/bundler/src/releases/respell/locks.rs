//! `stdin().lock()` becomes `crate::forever::stdin(&stdin()).lock()`, where the lock outlives its
//! handle. The borrow checker says where that is.

use super::change::{Change, Spelling};
use super::sites::Lock;
use super::types::STREAMS;
use crate::rustc::compilation::Compilation;
use crate::syntax::text::{has_word, insert, shifted};
use anyhow::Result;
use std::ops::Range;

pub const SINCE: u64 = 61;

/// A call of `lock` on the handle of a standard stream.
pub struct StreamLock<'a> {
    pub at: usize,
    pub call: &'a Lock,
    pub stream: &'static str,
}

/// The module that gives out the handles.
pub struct Handles {
    name: String,
}

impl Handles {
    pub fn new(bundle: &str) -> Handles {
        let mut name = "forever".to_string();
        while has_word(bundle, &name) {
            name += "_";
        }
        Handles { name }
    }

    /// For those of the `locks` that need it.
    pub fn changes(&self, compilation: Compilation, locks: &[StreamLock]) -> Result<Vec<Change>> {
        if locks.is_empty() {
            return Ok(Vec::new());
        }
        let edits = Vec::from_iter(locks.iter().flat_map(|lock| self.change(lock).insertions));
        let mut probe = compilation.text.splice(edits.clone());
        probe.push_str(&self.borrowing_module());
        let said = compilation.on(&probe).type_check_where_it_compiles(&[])?;
        let touches = |lock: &StreamLock, places: &[Range<usize>]| {
            let receiver = &lock.call.receiver;
            let (start, end) = (
                shifted(receiver.start, &edits),
                shifted(receiver.end, &edits),
            );
            places
                .iter()
                .any(|place| place.start < end && start < place.end)
        };
        // Respelling never harms, so an error that points at no lock is taken to mean them all.
        let errors = said.places_of_errors();
        let is_at_a_lock =
            |error: &Vec<Range<usize>>| locks.iter().any(|lock| touches(lock, error));
        let all_are_needed = !errors.iter().all(is_at_a_lock);
        let is_needed =
            |lock: &&StreamLock| all_are_needed || errors.iter().any(|error| touches(lock, error));
        Ok(locks
            .iter()
            .filter(is_needed)
            .map(|lock| self.change(lock))
            .collect())
    }

    /// The old handle is still made, so that no import or variable falls out of use.
    fn change(&self, lock: &StreamLock) -> Change {
        let Range { start, end } = lock.call.receiver;
        let opening = format!("crate::{}::{}(&", self.name, lock.stream);
        Change {
            spelling: Spelling::Lock,
            at: lock.at,
            insertions: vec![insert(start, &opening), insert(end, ")")],
        }
    }

    /// For the end of a bundle whose locks have been changed, with a function for each of their streams.
    pub fn module(&self, changed: &str) -> String {
        let is_called = |stream: &&str| changed.contains(&format!("{}::{stream}(", self.name));
        let function = |stream: &str| {
            let handle = handle_type(stream);
            format!(
                "
    pub fn {stream}(_: &io::{handle}) -> &'static io::{handle} {{
        thread_local!(static HANDLE: &'static io::{handle} = Box::leak(Box::new(io::{stream}())));
        HANDLE.with(|handle| *handle)
    }}
"
            )
        };
        let functions = String::from_iter(STREAMS.into_iter().filter(is_called).map(function));
        format!(
            "
// Before Rust 1.61 a lock borrows its handle. These handles are made once, and live for ever.
mod {} {{
    use std::io;
{functions}}}
",
            self.name
        )
    }

    /// The same functions, but with locks that borrow as they did before 1.61.
    fn borrowing_module(&self) -> String {
        let function = |stream: &str| {
            let handle = format!("::std::io::{}", handle_type(stream));
            format!(
                "pub fn {stream}(handle: &{handle}) -> Old<'_, {handle}> {{ Old(handle) }}
                impl<'a> Old<'a, {handle}> {{ pub fn lock(self) -> {handle}Lock<'a> {{ self.0.lock() }} }}"
            )
        };
        let functions = STREAMS.map(function).concat();
        format!(
            "mod {} {{ pub struct Old<'a, T>(&'a T); {functions} }}",
            self.name
        )
    }
}

fn handle_type(stream: &str) -> String {
    stream.replacen('s', "S", 1)
}
