//! Asks the type checker what each loop runs over, and what each `lock` is called on.
//!
//! A copy of the bundle drops a marker beside each, whose type has the site's offset and the type
//! in question. rustc's lint against dropping a `Copy` value then prints that type. The lint runs
//! once all types are known, so the markers do not steer inference.

use super::sites::Sites;
use crate::rustc::compilation::Compilation;
use crate::rustc::diagnostics::in_full;
use crate::syntax::text::insert;
use anyhow::Result;
use std::collections::{BTreeSet, HashMap};

const LINT: &str = "dropping_copy_types";

/// `TypeAt` is always `Copy`, and `CopyAt` only if its type is.
const MARKERS: &str = "
pub struct TypeAt<const AT: usize, T>(::std::marker::PhantomData<T>);
impl<const AT: usize, T> ::std::clone::Clone for TypeAt<AT, T> { fn clone(&self) -> Self { *self } }
impl<const AT: usize, T> ::std::marker::Copy for TypeAt<AT, T> {}
impl<const AT: usize, T> TypeAt<AT, T> { pub fn of(_: &T) -> Self { loop {} } }
#[derive(Clone, Copy)] pub struct CopyAt<const AT: usize, T>(::std::marker::PhantomData<T>);
impl<const AT: usize, T> CopyAt<AT, T> { pub fn of(_: &T) -> Self { loop {} } }
";

pub const STREAMS: [&str; 3] = ["stdin", "stdout", "stderr"];

/// By site, its type in each call of the macro that it is in. Code that is switched off has none.
#[derive(Default)]
pub struct Types {
    all: HashMap<usize, BTreeSet<String>>,
    copy: HashMap<usize, BTreeSet<String>>,
    /// The sites from here on are not in the bundle: an array, and then the `STREAMS`.
    known: usize,
}

/// What the types at a site are.
pub enum Agreement<T> {
    None,
    /// They are not all of one kind.
    Some,
    All(T),
}

impl Types {
    /// The inner error says why rustc did not tell.
    pub fn ask(compilation: Compilation, sites: &Sites) -> Result<Result<Types, String>> {
        let known = compilation.text.code().len();
        let mut types = Types {
            known,
            ..Types::default()
        };
        if sites.loops.is_empty() && sites.locks.is_empty() {
            return Ok(Ok(types));
        }
        let mut edits = Vec::new();
        for found in sites.loops.values() {
            edits.push(insert(found.items.start, " match "));
        }
        for (&at, lock) in &sites.locks {
            // The receiver stays as it is, since the method may want to change it.
            let receiver = &compilation.text.code()[lock.receiver.clone()];
            let markers = markers(at, &format!("&({receiver})"));
            edits.push(insert(
                lock.receiver.start,
                &format!("(if false {{ {markers} loop {{}} }}, "),
            ));
            edits.push(insert(lock.end, ").1"));
        }
        for (&at, found) in &sites.loops {
            let arm = format!(
                " {{ __items => {{ {} __items }} }} ",
                markers(at, "__items")
            );
            edits.push(insert(found.items.end, &arm));
        }
        let mut probe = compilation.text.splice(edits);
        let handles = STREAMS.map(|stream| format!("::std::io::{stream}()"));
        let values = ["[0u8]"]
            .into_iter()
            .chain(handles.iter().map(String::as_str));
        let of_known =
            String::from_iter((known..).zip(values).map(|(at, value)| markers(at, value)));
        probe.push_str(&format!("{MARKERS}fn __known_types() {{ {of_known} }}"));

        let flags = ["--diagnostic-width=100000", "--force-warn", LINT];
        let said = compilation
            .on(&probe)
            .type_check_where_it_compiles(&flags)?;
        if let Some(error) = said.errors().first() {
            return Ok(Err(format!(
                "the types of its loops and locks cannot be had: {error}"
            )));
        }
        for line in in_full(&said.lints(&[LINT])).lines() {
            for (marker, table) in [("TypeAt<", &mut types.all), ("CopyAt<", &mut types.copy)] {
                if let Some((at, name)) = marked_type(line, marker) {
                    table.entry(at).or_default().insert(name.to_string());
                }
            }
        }
        let sees_known = matches!(types.copy_arrays(known), Agreement::All(()))
            && (1..=STREAMS.len()).all(|index| types.all.contains_key(&(known + index)));
        Ok(match sees_known {
            true => Ok(types),
            false => Err(format!("its lint `{LINT}` does not show types as expected")),
        })
    }

    /// `All` for arrays whose items are `Copy`, and `Some` for any other array.
    pub fn copy_arrays(&self, at: usize) -> Agreement<()> {
        let is_array = |name: &&String| name.starts_with('[');
        let types = self.all.get(&at).into_iter().flatten();
        match types.clone().filter(is_array).count() {
            0 => Agreement::None,
            count if count == types.count() && self.copy.get(&at) == self.all.get(&at) => {
                Agreement::All(())
            }
            _ => Agreement::Some,
        }
    }

    /// Which of the `STREAMS` it is a handle of, behind any references.
    pub fn stream(&self, at: usize) -> Agreement<&'static str> {
        // rustc names std's types in full if the program has namesakes.
        let stream_of = |name: &String| {
            let bare = name.replace("&mut ", "").replace('&', "");
            let mut known = (self.known + 1..).zip(STREAMS);
            let (_, stream) = known.find(|(at, _)| self.all[at].contains(&bare))?;
            Some(stream)
        };
        let streams = BTreeSet::from_iter(self.all.get(&at).into_iter().flatten().map(stream_of));
        match Vec::from_iter(streams)[..] {
            [] | [None] => Agreement::None,
            [Some(stream)] => Agreement::All(stream),
            _ => Agreement::Some,
        }
    }
}

fn markers(at: usize, value: &str) -> String {
    let marker = |name| format!("::std::mem::drop(crate::{name}::<{at}, _>::of(&{value}));");
    marker("TypeAt") + &marker("CopyAt")
}

/// The site and the type in a line that ends with `` `TypeAt<12, [i32; 2]>` ``.
fn marked_type<'a>(message: &'a str, marker: &str) -> Option<(usize, &'a str)> {
    let (_, arguments) = message.split_once(marker)?;
    let (at, name) = arguments.rsplit_once(">`")?.0.split_once(", ")?;
    Some((at.parse().ok()?, name))
}
