//! Dates the `impl`s of std that a bundle reaches. Clippy does not, since an `impl` has no path.

use super::new_feature::NewFeature;
use super::respell::Spelling;
use crate::rustc::instances::{Function, FunctionId, Instances, Use, balanced_ends, fits};
use crate::syntax::text::Text;
use std::collections::HashSet;

/// Any of the `traits` for any of the `types`. Each is a list of patterns for `fits`.
pub struct Row {
    pub since: u64,
    pub what: &'static str,
    types: &'static str,
    traits: &'static str,
}

const fn row(since: u64, what: &'static str, (traits, types): (&'static str, &'static str)) -> Row {
    Row {
        since,
        what,
        types,
        traits,
    }
}

const fn respelt(spelling: Spelling, traits_and_types: (&'static str, &'static str)) -> Row {
    let (since, what) = spelling.row();
    row(since, what, traits_and_types)
}

/// From "Libraries" and "Stabilized APIs" in the release notes.
#[rustfmt::skip]
pub const ROWS: &[Row] = &[
    row(45, "a range of `char`s", ("Step", "char")),
    row(45, "a boxed slice from an array", ("From<[*; *]>", "Box<[*]>")),
    row(46, "a `String` from a `char`", ("From<char>", "String")),
    row(46, "comparing a borrowed slice with a `Vec`", ("PartialEq<Vec<*>>", "&[*] | &mut [*]")),
    row(47, "comparing an array of over 32 items", ("Ord | PartialOrd | PartialEq | PartialEq<*>", "[*; #]")),
    row(47, "this use of an array of over 32 items", ("Debug | Hash | TryFrom<&*> | AsRef<*> | AsMut<*> | Borrow<[*]>", "[*; #]")),
    row(47, "a loop over an array of over 32 items", ("IntoIterator | TryFrom<&*>", "&[*; #] | &mut [*; #]")),
    row(47, "an array of over 32 items as an argument", ("PartialEq<[*; #]> | PartialEq<&[*; #]> | From<[*; #]>", "*")),
    row(48, "an array from a `Vec`", ("TryFrom<Vec<*>>", "[*; *]")),
    row(48, "writing to a borrowed `Stdout`", ("Write", "&Stdout | &Stderr | &Sink")),
    row(49, "comparing a slice with a `Vec`", ("PartialEq<Vec<*>>", "[*]")),
    row(49, "comparing a `Vec` with a slice", ("PartialEq<[*]>", "Vec<*>")),
    row(51, "a `u64` or a `u128` from a `char`", ("From<char>", "u64 | u128")),
    respelt(Spelling::Loop, ("IntoIterator", "[*; *]")),
    row(53, "a slice between two `Bound`s", ("SliceIndex<[*]>", "(Bound<usize>, Bound<usize>)")),
    row(56, "a collection from an array", ("From<[*; *]>", "VecDeque<*> | LinkedList<*> | BinaryHeap<*> | BTreeSet<*> | BTreeMap<*> | HashSet<*> | HashMap<*>")),
    row(56, "extending a pair of collections", ("Extend<(*)>", "(*, *)")),
    respelt(Spelling::CharPattern, ("Pattern", "[char; *] | &[char; *]")),
    row(59, "a `u8` from a `char`", ("TryFrom<char>", "u8")),
    row(59, "reversing a change of case", ("DoubleEndedIterator", "ToLowercase | ToUppercase")),
    row(60, "a plain number as the operand of a `Wrapping`", ("*Assign<i*> | *Assign<u8> | *Assign<u16> | *Assign<u32> | *Assign<u64> | *Assign<u128> | AddAssign<usize> | SubAssign<usize> | MulAssign<usize> | Bit*Assign<usize>", "Wrapping<*>")),
    row(63, "a `VecDeque` as a stream", ("Read | Write", "VecDeque<*>")),
    row(66, "a boxed array from a `Vec`", ("TryFrom<Vec<*>>", "Box<[*; *]>")),
    row(68, "a float from a `bool`", ("From<bool>", "f32 | f64")),
    row(71, "an array from a tuple", ("From<(*)>", "[*; *]")),
    row(71, "a tuple from an array", ("From<[*; *]>", "(*)")),
    row(73, "a `str` between two `Bound`s", ("SliceIndex<str>", "(Bound<usize>, Bound<usize>)")),
    row(74, "a `Vec` from a borrowed array", ("From<&[*; *]> | From<&mut [*; *]>", "Vec<*>")),
    row(74, "a shared slice from an array", ("From<[*; *]>", "Rc<[*]> | Arc<[*]>")),
    row(74, "a `u16` from a `char`", ("TryFrom<char>", "u16")),
    row(78, "reading from a borrowed `Stdin`", ("Read", "&Stdin")),
    row(79, "collecting into a pair", ("FromIterator<(*)>", "(*, *)")),
    row(80, "iterating over a boxed slice", ("IntoIterator", "Box<[*]> | &Box<[*]> | &mut Box<[*]>")),
    row(80, "collecting into a `Box<str>`", ("FromIterator<*>", "Box<str>")),
    row(82, "the length or the back of `repeat(…).take(n)`", ("DoubleEndedIterator | ExactSizeIterator", "Take<Repeat<*>> | Take<RepeatWith<*>>")),
    row(85, "collecting into a longer tuple", ("FromIterator<(*)> | Extend<(*)>", "(*, *, *)")),
    row(87, "a `String` from bytes by `try_from`", ("TryFrom<Vec<u8>>", "String")),
    row(94, "a `usize` from a `char`", ("TryFrom<char>", "usize")),
    row(95, "a `bool` from a number", ("TryFrom<i*> | TryFrom<u*>", "bool")),
];

/// The `Type` and the `Trait` of a function that is named `<Type as Trait>::name`.
struct Impl<'a> {
    of_type: &'a str,
    of_trait: &'a str,
}

impl Impl<'_> {
    fn of(function: &str) -> Option<Impl<'_>> {
        let header = function.strip_prefix('<')?;
        let header = &header[..balanced_ends(header).last()?];
        let end = balanced_ends(header).find(|&end| header[end..].starts_with(" as "))?;
        Some(Impl {
            of_type: &header[..end],
            of_trait: &header[end + " as ".len()..],
        })
    }

    fn is_in(&self, row: &Row) -> bool {
        let any_fits =
            |patterns: &str, text| patterns.split(" | ").any(|pattern| fits(pattern, text));
        any_fits(row.traits, self.of_trait) && any_fits(row.types, self.of_type)
    }

    /// Whether a function is in the older `impl` for `T`, which may call this one for `&T`.
    fn serves(&self, function: &str) -> bool {
        let owned = self.of_type.strip_prefix('&');
        Impl::of(function)
            .is_some_and(|other| (other.of_trait, Some(other.of_type)) == (self.of_trait, owned))
    }

    /// Today's std also uses its newer `impl`s for ends of its own. One is the caller's choice
    /// only if its types are among those that the caller's own call has.
    fn is_asked_for_by(&self, called: &str) -> bool {
        // The argument of these follows from the others, and the call need not name it.
        const IMPLIED: [&str; 3] = ["Extend", "FromIterator", "SliceIndex"];
        let generic = self.of_trait.split_once('<');
        let argument = (generic.filter(|(name, _)| !IMPLIED.contains(name)))
            .and_then(|(_, rest)| rest.strip_suffix('>'));
        let mut types = argument.into_iter().chain([self.of_type]);
        types.all(|name| called.contains(name.trim_start_matches("&mut ").trim_start_matches('&')))
    }
}

pub fn find(instances: &Instances, bundle: &Text) -> Vec<NewFeature> {
    let users = instances.users();
    let mut features = Vec::new();
    for (id, function) in instances.functions.iter().enumerate() {
        let Some(found) = Impl::of(&function.name).filter(|_| function.offset.is_none()) else {
            continue;
        };
        let Some(row) = ROWS.iter().rfind(|row| found.is_in(row)) else {
            continue;
        };
        let mut calls = written_calls(id, &found, instances, &users, bundle);
        calls.retain(|&(_, called)| found.is_asked_for_by(&instances.functions[called].name));
        // A third party's generic function only does what the user's argument asks of it.
        if calls.iter().any(|&(offset, _)| is_own(bundle, offset)) {
            calls.retain(|&(offset, _)| is_own(bundle, offset));
        }
        features.extend(
            calls
                .iter()
                .map(|&(offset, _)| NewFeature::new(offset, row.what, row.since)),
        );
    }
    features
}

fn is_own(bundle: &Text, offset: usize) -> bool {
    bundle.origin(offset).is_some_and(|line| line.own)
}

/// The calls in someone's source that lead to a function of an `impl`: the offset of each, and
/// what it calls. The way ends in the user's code, unless that is a generic function which was
/// given the type. Making a trait object counts as calling its methods.
fn written_calls(
    function: FunctionId,
    found: &Impl,
    instances: &Instances,
    users: &[Vec<(FunctionId, &Use)>],
    bundle: &Text,
) -> Vec<(usize, FunctionId)> {
    let mut calls = Vec::new();
    // What leads to the function, each with the last function on the way from there.
    let mut pending = vec![(function, function)];
    let mut seen = HashSet::from([function]);
    while let Some((mentioned, called)) = pending.pop() {
        for &(user, mention) in &users[mentioned] {
            let Function { name, offset, .. } = &instances.functions[user];
            let written = (mention.offset.or(*offset)).filter(|&at| bundle.origin(at).is_some());
            let arguments = name
                .split_once("::<")
                .map_or("", |(_, arguments)| arguments);
            let only_passes_on = found.is_asked_for_by(arguments);
            calls.extend(
                written
                    .filter(|_| !only_passes_on)
                    .map(|offset| (offset, called)),
            );
            let is_end = written.is_some_and(|offset| is_own(bundle, offset)) && !only_passes_on;
            if !is_end && !found.serves(name) && seen.insert(user) {
                let is_vtable = name.is_empty();
                pending.push((user, if is_vtable { called } else { user }));
            }
        }
    }
    calls
}
