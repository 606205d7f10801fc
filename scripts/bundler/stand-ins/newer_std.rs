//! What std has gained since this judge's Rust. Each method's name has a closing `_`, so that any
//! compiler runs this code.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, VecDeque};
use std::io;
use std::iter::{self, Map, Peekable, Scan};

/// From Rust 1.53.
pub trait Bits {
    const BITS_: u32;
}
macro_rules! bits {
    ($($number:ty)*) => {$(
        impl Bits for $number {
            const BITS_: u32 = 8 * std::mem::size_of::<$number>() as u32;
        }
    )*};
}
bits!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

/// From Rust 1.60.
pub trait AbsDiff {
    type Unsigned;
    fn abs_diff_(self, other: Self) -> Self::Unsigned;
}
macro_rules! abs_diff {
    ($($number:ty: $unsigned:ty),*) => {$(
        impl AbsDiff for $number {
            type Unsigned = $unsigned;
            fn abs_diff_(self, other: Self) -> $unsigned {
                self.max(other).wrapping_sub(self.min(other)) as $unsigned
            }
        }
    )*};
}
abs_diff!(u8: u8, u16: u16, u32: u32, u64: u64, u128: u128, usize: usize);
abs_diff!(i8: u8, i16: u16, i32: u32, i64: u64, i128: u128, isize: usize);

/// From Rust 1.51.
pub trait UnsignedAbs {
    type Unsigned;
    fn unsigned_abs_(self) -> Self::Unsigned;
}
macro_rules! unsigned_abs {
    ($($number:ty: $unsigned:ty),*) => {$(
        impl UnsignedAbs for $number {
            type Unsigned = $unsigned;
            fn unsigned_abs_(self) -> $unsigned {
                self.wrapping_abs() as $unsigned
            }
        }
    )*};
}
unsigned_abs!(i8: u8, i16: u16, i32: u32, i64: u64, i128: u128, isize: usize);

/// From Rust 1.73.
pub trait DivCeil {
    fn div_ceil_(self, divisor: Self) -> Self;
}
macro_rules! div_ceil {
    ($($number:ty)*) => {$(
        impl DivCeil for $number {
            fn div_ceil_(self, divisor: Self) -> Self {
                self / divisor + Self::from(self % divisor > 0)
            }
        }
    )*};
}
div_ceil!(u8 u16 u32 u64 u128 usize);

/// From Rust 1.84.
pub trait Isqrt {
    fn isqrt_(self) -> Self;
}
macro_rules! isqrt {
    ($($number:ty)*) => {$(
        impl Isqrt for $number {
            fn isqrt_(self) -> Self {
                let rough = (self as f64).sqrt();
                std::assert!(rough >= 0.0, "a negative number has no square root");
                let mut root = rough as Self;
                if rough > 1e15 {
                    // A float has too few digits, and one step of Newton's method gives the rest.
                    root = (root + self / root) / 2;
                }
                // It is never too low.
                while root.checked_mul(root).map_or(true, |square| square > self) {
                    root -= 1;
                }
                root
            }
        }
    )*};
}
isqrt!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

/// From Rust 1.67.
pub trait Ilog2 {
    fn ilog2_(self) -> u32;
}
macro_rules! ilog2 {
    ($($number:ty)*) => {$(
        impl Ilog2 for $number {
            fn ilog2_(self) -> u32 {
                std::assert!(self > 0, "only a positive number has a logarithm");
                Self::leading_zeros(1) - self.leading_zeros()
            }
        }
    )*};
}
ilog2!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

/// From Rust 1.67.
pub trait Ilog10 {
    fn ilog10_(self) -> u32;
}
macro_rules! ilog10 {
    ($($number:ty)*) => {$(
        impl Ilog10 for $number {
            fn ilog10_(self) -> u32 {
                std::assert!(self > 0, "only a positive number has a logarithm");
                let (mut rest, mut power) = (self, 0);
                while rest >= 10 {
                    rest /= 10;
                    power += 1;
                }
                power
            }
        }
    )*};
}
ilog10!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

/// From Rust 1.85. It rounds down.
pub trait Midpoint {
    fn midpoint_(self, other: Self) -> Self;
}
macro_rules! midpoint {
    ($($number:ty)*) => {$(
        impl Midpoint for $number {
            fn midpoint_(self, other: Self) -> Self {
                // The bits that both have count in full, and the others by half.
                (self & other) + ((self ^ other) >> 1)
            }
        }
    )*};
}
midpoint!(u8 u16 u32 u64 u128 usize);

/// From Rust 1.87. It rounds towards zero.
pub trait SignedMidpoint {
    fn midpoint_(self, other: Self) -> Self;
}
macro_rules! signed_midpoint {
    ($($number:ty)*) => {$(
        impl SignedMidpoint for $number {
            fn midpoint_(self, other: Self) -> Self {
                // The bits that both have count in full, and the others by half.
                let floor = (self & other) + ((self ^ other) >> 1);
                floor + if floor < 0 { (self ^ other) & 1 } else { 0 }
            }
        }
    )*};
}
signed_midpoint!(i8 i16 i32 i64 i128 isize);

/// From Rust 1.85.
pub trait FloatMidpoint {
    fn midpoint_(self, other: Self) -> Self;
}
macro_rules! float_midpoint {
    ($($number:ty)*) => {$(
        impl FloatMidpoint for $number {
            fn midpoint_(self, other: Self) -> Self {
                // A huge sum overflows, and half of a tiny number loses a digit.
                let sum = self + other;
                if sum.is_finite() { sum / 2.0 } else { self / 2.0 + other / 2.0 }
            }
        }
    )*};
}
float_midpoint!(f32 f64);

/// From Rust 1.87.
pub trait IsMultipleOf {
    fn is_multiple_of_(self, divisor: Self) -> bool;
}
macro_rules! is_multiple_of {
    ($($number:ty)*) => {$(
        impl IsMultipleOf for $number {
            fn is_multiple_of_(self, divisor: Self) -> bool {
                self.checked_rem(divisor).unwrap_or(self) == 0
            }
        }
    )*};
}
is_multiple_of!(u8 u16 u32 u64 u128 usize);

/// From Rust 1.73.
pub trait NextMultipleOf {
    fn next_multiple_of_(self, divisor: Self) -> Self;
}
macro_rules! next_multiple_of {
    ($($number:ty)*) => {$(
        impl NextMultipleOf for $number {
            fn next_multiple_of_(self, divisor: Self) -> Self {
                self + (divisor - self % divisor) % divisor
            }
        }
    )*};
}
next_multiple_of!(u8 u16 u32 u64 u128 usize);

/// From Rust 1.66.
pub trait WrappingAddSigned: Sized {
    type Signed;
    fn wrapping_add_signed_(self, step: Self::Signed) -> Self;
}
macro_rules! wrapping_add_signed {
    ($($number:ty: $signed:ty),*) => {$(
        impl WrappingAddSigned for $number {
            type Signed = $signed;
            fn wrapping_add_signed_(self, step: $signed) -> Self {
                self.wrapping_add(step as Self)
            }
        }
    )*};
}
wrapping_add_signed!(u8: i8, u16: i16, u32: i32, u64: i64, u128: i128, usize: isize);

/// From Rust 1.66.
pub trait CheckedAddSigned: Sized {
    type Signed;
    fn checked_add_signed_(self, step: Self::Signed) -> Option<Self>;
}
macro_rules! checked_add_signed {
    ($($number:ty: $signed:ty),*) => {$(
        impl CheckedAddSigned for $number {
            type Signed = $signed;
            fn checked_add_signed_(self, step: $signed) -> Option<Self> {
                // A negative step is added as a huge number, so then it is right to wrap.
                let (sum, has_wrapped) = self.overflowing_add(step as Self);
                if has_wrapped == (step < 0) { Some(sum) } else { None }
            }
        }
    )*};
}
checked_add_signed!(u8: i8, u16: i16, u32: i32, u64: i64, u128: i128, usize: isize);

/// From Rust 1.66.
pub trait SaturatingAddSigned: Sized {
    type Signed;
    fn saturating_add_signed_(self, step: Self::Signed) -> Self;
}
macro_rules! saturating_add_signed {
    ($($number:ty: $signed:ty),*) => {$(
        impl SaturatingAddSigned for $number {
            type Signed = $signed;
            fn saturating_add_signed_(self, step: $signed) -> Self {
                if step < 0 {
                    self.saturating_sub(step.wrapping_neg() as Self)
                } else {
                    self.saturating_add(step as Self)
                }
            }
        }
    )*};
}
saturating_add_signed!(u8: i8, u16: i16, u32: i32, u64: i64, u128: i128, usize: isize);

/// From Rust 1.62.
pub trait TotalCmp {
    fn total_cmp_(&self, other: &Self) -> Ordering;
}
macro_rules! total_cmp {
    ($($number:ty)*) => {$(
        impl TotalCmp for $number {
            fn total_cmp_(&self, other: &Self) -> Ordering {
                // Among floats of one sign, the bits are in the order of the magnitudes.
                match (self.is_sign_positive(), other.is_sign_positive()) {
                    (true, true) => self.to_bits().cmp(&other.to_bits()),
                    (false, false) => other.to_bits().cmp(&self.to_bits()),
                    (one, another) => one.cmp(&another),
                }
            }
        }
    )*};
}
total_cmp!(f32 f64);

/// From Rust 1.50. A NaN stays one.
pub trait FloatClamp {
    fn clamp_(self, least: Self, most: Self) -> Self;
}
macro_rules! float_clamp {
    ($($number:ty)*) => {$(
        impl FloatClamp for $number {
            fn clamp_(self, least: Self, most: Self) -> Self {
                std::assert!(least <= most, "the bounds are out of order, or NaN");
                if self < least { least } else if self > most { most } else { self }
            }
        }
    )*};
}
float_clamp!(f32 f64);

/// From Rust 1.50.
pub trait Clamp: Ord + Sized {
    fn clamp_(self, least: Self, most: Self) -> Self {
        std::assert!(least <= most, "the bounds are out of order");
        if self < least {
            least
        } else if self > most {
            most
        } else {
            self
        }
    }
}
impl<T: Ord> Clamp for T {}

/// From Rust 1.52.
pub trait NewChar {
    fn from_u32_(code: u32) -> Option<char> {
        std::char::from_u32(code)
    }
    fn from_digit_(digit: u32, radix: u32) -> Option<char> {
        std::char::from_digit(digit, radix)
    }
}
impl NewChar for char {}

/// Each kind of pattern comes with the length of a match, given that of the character there.
macro_rules! for_each_pattern {
    ($implement:ident) => {
        $implement!([] char, |_, character| character);
        $implement!([] &[char], |_, character| character);
        $implement!([F: FnMut(char) -> bool] F, |_, character| character);
        $implement!([] &str, |text: &&str, _| text.len());
        $implement!([] &String, |text: &&String, _| text.len());
    };
}

/// From Rust 1.52.
pub trait SplitOnce<Pattern> {
    fn split_once_(&self, pattern: Pattern) -> Option<(&str, &str)>;
}
macro_rules! split_once {
    ([$($generic:tt)*] $pattern:ty, $length:expr) => {
        impl<$($generic)*> SplitOnce<$pattern> for str {
            fn split_once_(&self, pattern: $pattern) -> Option<(&str, &str)> {
                let mut parts = self.splitn(2, pattern);
                Some((parts.next()?, parts.next()?))
            }
        }
    };
}
for_each_pattern!(split_once);

/// From Rust 1.52.
pub trait RsplitOnce<Pattern> {
    fn rsplit_once_(&self, pattern: Pattern) -> Option<(&str, &str)>;
}
macro_rules! rsplit_once {
    ([$($generic:tt)*] $pattern:ty, $length:expr) => {
        impl<$($generic)*> RsplitOnce<$pattern> for str {
            fn rsplit_once_(&self, pattern: $pattern) -> Option<(&str, &str)> {
                let mut parts = self.rsplitn(2, pattern);
                let after = parts.next()?;
                Some((parts.next()?, after))
            }
        }
    };
}
for_each_pattern!(rsplit_once);

/// From Rust 1.45.
pub trait StripPrefix<Pattern> {
    fn strip_prefix_(&self, pattern: Pattern) -> Option<&str>;
}
macro_rules! strip_prefix {
    ([$($generic:tt)*] $pattern:ty, $length:expr) => {
        impl<$($generic)*> StripPrefix<$pattern> for str {
            fn strip_prefix_(&self, pattern: $pattern) -> Option<&str> {
                let length = $length(&pattern, self.chars().next().map_or(0, char::len_utf8));
                if self.starts_with(pattern) { Some(&self[length..]) } else { None }
            }
        }
    };
}
for_each_pattern!(strip_prefix);

/// From Rust 1.45.
pub trait StripSuffix<Pattern> {
    fn strip_suffix_(&self, pattern: Pattern) -> Option<&str>;
}
macro_rules! strip_suffix {
    ([$($generic:tt)*] $pattern:ty, $length:expr) => {
        impl<$($generic)*> StripSuffix<$pattern> for str {
            fn strip_suffix_(&self, pattern: $pattern) -> Option<&str> {
                let length = $length(&pattern, self.chars().next_back().map_or(0, char::len_utf8));
                if self.ends_with(pattern) { Some(&self[..self.len() - length]) } else { None }
            }
        }
    };
}
for_each_pattern!(strip_suffix);

/// From Rust 1.52.
pub trait PartitionPoint<T> {
    fn partition_point_<P: FnMut(&T) -> bool>(&self, is_before: P) -> usize;
}
impl<T> PartitionPoint<T> for [T] {
    fn partition_point_<P: FnMut(&T) -> bool>(&self, mut is_before: P) -> usize {
        // A binary search that never finds its item ends between the two parts.
        let order = |item: &T| {
            if is_before(item) {
                Ordering::Less
            } else {
                Ordering::Greater
            }
        };
        self.binary_search_by(order).unwrap_or_else(|point| point)
    }
}

/// From Rust 1.54.
pub trait DequePartitionPoint<T> {
    fn partition_point_<P: FnMut(&T) -> bool>(&self, is_before: P) -> usize;
}
impl<T> DequePartitionPoint<T> for VecDeque<T> {
    fn partition_point_<P: FnMut(&T) -> bool>(&self, mut is_before: P) -> usize {
        let (mut least, mut most) = (0, self.len());
        while least < most {
            let middle = least + (most - least) / 2;
            if is_before(&self[middle]) {
                least = middle + 1;
            } else {
                most = middle;
            }
        }
        least
    }
}

/// From Rust 1.51.
pub trait StripSlice<T> {
    fn strip_prefix_(&self, prefix: &[T]) -> Option<&[T]>;
    fn strip_suffix_(&self, suffix: &[T]) -> Option<&[T]>;
}
impl<T: PartialEq> StripSlice<T> for [T] {
    fn strip_prefix_(&self, prefix: &[T]) -> Option<&[T]> {
        if self.starts_with(prefix) {
            Some(&self[prefix.len()..])
        } else {
            None
        }
    }
    fn strip_suffix_(&self, suffix: &[T]) -> Option<&[T]> {
        if self.ends_with(suffix) {
            Some(&self[..self.len() - suffix.len()])
        } else {
            None
        }
    }
}

/// From Rust 1.50.
pub trait Fill<T> {
    fn fill_(&mut self, value: T);
}
impl<T: Clone> Fill<T> for [T] {
    fn fill_(&mut self, value: T) {
        for item in self {
            item.clone_from(&value);
        }
    }
}

/// From Rust 1.82.
pub trait IsSorted {
    fn is_sorted_(&self) -> bool;
}
impl<T: PartialOrd> IsSorted for [T] {
    fn is_sorted_(&self) -> bool {
        self.windows(2).all(|pair| pair[0] <= pair[1])
    }
}

/// From Rust 1.82.
pub trait IteratorIsSorted: Iterator + Sized {
    fn is_sorted_(mut self) -> bool
    where
        Self::Item: PartialOrd,
    {
        let mut previous = match self.next() {
            Some(first) => first,
            None => return true,
        };
        self.all(|item| {
            let is_in_order = previous <= item;
            previous = item;
            is_in_order
        })
    }
}
impl<I: Iterator> IteratorIsSorted for I {}

/// From Rust 1.55. Only for arrays of up to 32 items.
pub trait ArrayMap<T, U> {
    type Mapped;
    fn map_<F: FnMut(T) -> U>(self, convert: F) -> Self::Mapped;
}
macro_rules! array_map {
    ($length:expr,) => {};
    ($length:expr, $first:ident $($other:ident)*) => {
        impl<T, U> ArrayMap<T, U> for [T; $length] {
            type Mapped = [U; $length];
            fn map_<F: FnMut(T) -> U>(self, mut convert: F) -> [U; $length] {
                let [$first, $($other),*] = self;
                [convert($first), $(convert($other)),*]
            }
        }
        array_map!($length - 1, $($other)*);
    };
}
array_map!(32, a b c d e f g h i j k l m n o p q r s t u v w x y z aa bb cc dd ee ff);

/// From Rust 1.51.
pub trait Reduce: Iterator + Sized {
    fn reduce_<F>(mut self, combine: F) -> Option<Self::Item>
    where
        F: FnMut(Self::Item, Self::Item) -> Self::Item,
    {
        let first = self.next()?;
        Some(self.fold(first, combine))
    }
}
impl<I: Iterator> Reduce for I {}

type Step<F, T, U> = fn(&mut F, T) -> Option<U>;

/// From Rust 1.57.
pub trait MapWhile: Iterator + Sized {
    fn map_while_<U, F>(self, convert: F) -> Scan<Self, F, Step<F, Self::Item, U>>
    where
        F: FnMut(Self::Item) -> Option<U>,
    {
        self.scan(convert, |convert, item| convert(item))
    }
}
impl<I: Iterator> MapWhile for I {}

/// From Rust 1.51.
pub trait NextIf<T> {
    fn next_if_(&mut self, is_wanted: impl FnOnce(&T) -> bool) -> Option<T>;
}
impl<I: Iterator> NextIf<I::Item> for Peekable<I> {
    fn next_if_(&mut self, is_wanted: impl FnOnce(&I::Item) -> bool) -> Option<I::Item> {
        if is_wanted(self.peek()?) {
            self.next()
        } else {
            None
        }
    }
}

/// From Rust 1.50.
pub trait Then {
    fn then_<T, F: FnOnce() -> T>(self, make: F) -> Option<T>;
}
impl Then for bool {
    fn then_<T, F: FnOnce() -> T>(self, make: F) -> Option<T> {
        if self { Some(make()) } else { None }
    }
}

/// From Rust 1.62.
pub trait ThenSome {
    fn then_some_<T>(self, value: T) -> Option<T>;
}
impl ThenSome for bool {
    fn then_some_<T>(self, value: T) -> Option<T> {
        if self { Some(value) } else { None }
    }
}

/// From Rust 1.70.
pub trait IsSomeAnd<T> {
    fn is_some_and_(self, holds: impl FnOnce(T) -> bool) -> bool;
}
impl<T> IsSomeAnd<T> for Option<T> {
    fn is_some_and_(self, holds: impl FnOnce(T) -> bool) -> bool {
        self.map_or(false, holds)
    }
}

/// From Rust 1.70.
pub trait IsOkAnd<T> {
    fn is_ok_and_(self, holds: impl FnOnce(T) -> bool) -> bool;
}
impl<T, E> IsOkAnd<T> for Result<T, E> {
    fn is_ok_and_(self, holds: impl FnOnce(T) -> bool) -> bool {
        self.map_or(false, holds)
    }
}

/// From Rust 1.82.
pub trait IsNoneOr<T> {
    fn is_none_or_(self, holds: impl FnOnce(T) -> bool) -> bool;
}
impl<T> IsNoneOr<T> for Option<T> {
    fn is_none_or_(self, holds: impl FnOnce(T) -> bool) -> bool {
        self.map_or(true, holds)
    }
}

/// From Rust 1.46.
pub trait Zip<T> {
    fn zip_<U>(self, other: Option<U>) -> Option<(T, U)>;
}
impl<T> Zip<T> for Option<T> {
    fn zip_<U>(self, other: Option<U>) -> Option<(T, U)> {
        Some((self?, other?))
    }
}

type Halves<Entries, K, V, Half> = Map<Entries, fn((K, V)) -> Half>;

/// From Rust 1.54.
pub trait IntoHalves<K, V>: IntoIterator<Item = (K, V)> + Sized {
    fn into_keys_(self) -> Halves<Self::IntoIter, K, V, K> {
        self.into_iter().map(|(key, _)| key)
    }
    fn into_values_(self) -> Halves<Self::IntoIter, K, V, V> {
        self.into_iter().map(|(_, value)| value)
    }
}
impl<K, V> IntoHalves<K, V> for BTreeMap<K, V> {}
impl<K, V, S> IntoHalves<K, V> for HashMap<K, V, S> {}

/// From Rust 1.66.
pub trait SetEnds<T> {
    fn first_(&self) -> Option<&T>;
    fn last_(&self) -> Option<&T>;
}
impl<T: Ord> SetEnds<T> for BTreeSet<T> {
    fn first_(&self) -> Option<&T> {
        self.iter().next()
    }
    fn last_(&self) -> Option<&T> {
        self.iter().next_back()
    }
}

/// From Rust 1.66.
pub trait MapEnds<K, V> {
    fn first_key_value_(&self) -> Option<(&K, &V)>;
    fn last_key_value_(&self) -> Option<(&K, &V)>;
}
impl<K: Ord, V> MapEnds<K, V> for BTreeMap<K, V> {
    fn first_key_value_(&self) -> Option<(&K, &V)> {
        self.iter().next()
    }
    fn last_key_value_(&self) -> Option<(&K, &V)> {
        self.iter().next_back()
    }
}

/// An old std can take a key out only by searching for it.
const KEY_NOT_FOUND: &str = "cannot pop a key whose `cmp` does not give `Equal` for its clone";

/// From Rust 1.66. Only for keys that have `Clone`.
pub trait PopFromSet<T> {
    fn pop_first_(&mut self) -> Option<T>;
    fn pop_last_(&mut self) -> Option<T>;
}
impl<T: Ord + Clone> PopFromSet<T> for BTreeSet<T> {
    fn pop_first_(&mut self) -> Option<T> {
        let first = self.iter().next()?.clone();
        Some(self.take(&first).expect(KEY_NOT_FOUND))
    }
    fn pop_last_(&mut self) -> Option<T> {
        let last = self.iter().next_back()?.clone();
        Some(self.take(&last).expect(KEY_NOT_FOUND))
    }
}

/// From Rust 1.66. Only for keys that have `Clone`.
pub trait PopFromMap<K, V> {
    fn pop_first_(&mut self) -> Option<(K, V)>;
    fn pop_last_(&mut self) -> Option<(K, V)>;
}
impl<K: Ord + Clone, V> PopFromMap<K, V> for BTreeMap<K, V> {
    fn pop_first_(&mut self) -> Option<(K, V)> {
        let first = self.keys().next()?.clone();
        let value = self.remove(&first).expect(KEY_NOT_FOUND);
        Some((first, value))
    }
    fn pop_last_(&mut self) -> Option<(K, V)> {
        let last = self.keys().next_back()?.clone();
        let value = self.remove(&last).expect(KEY_NOT_FOUND);
        Some((last, value))
    }
}

/// An array of up to 64 items.
pub trait Array<T> {
    fn into_vec(self) -> Vec<T>;
}
macro_rules! array {
    ($($length:expr)*) => {$(
        impl<T> Array<T> for [T; $length] {
            fn into_vec(self) -> Vec<T> {
                <[T]>::into_vec(Box::new(self))
            }
        }
    )*};
}
array!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32);
array!(33 34 35 36 37 38 39 40 41 42 43 44 45 46 47 48 49 50 51 52 53 54 55 56 57 58 59 60 61 62 63 64);

/// From Rust 1.53. From edition 2021. Only for arrays of up to 64 items.
pub trait ArrayIntoIter<T> {
    fn into_iter_(self) -> std::vec::IntoIter<T>;
}
impl<T, A: Array<T>> ArrayIntoIter<T> for A {
    fn into_iter_(self) -> std::vec::IntoIter<T> {
        self.into_vec().into_iter()
    }
}

/// `array::from_fn`. From Rust 1.63. Only for arrays of up to 64 items.
pub fn from_fn<T, A: FromIndices<T>>(item_at: impl FnMut(usize) -> T) -> A {
    A::from_indices(item_at)
}

pub trait FromIndices<T> {
    fn from_indices(item_at: impl FnMut(usize) -> T) -> Self;
}
/// In brackets are the indices of one array, and after them are the lengths that are still to do.
macro_rules! from_indices {
    ([$($index:tt)*]) => {};
    ([$($index:tt)*] $length:tt $($longer:tt)*) => {
        impl<T> FromIndices<T> for [T; $length] {
            fn from_indices(mut item_at: impl FnMut(usize) -> T) -> Self {
                [$(item_at($index)),*]
            }
        }
        from_indices!([$($index)* $length] $($longer)*);
    };
}
from_indices!([0] 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 30 31 32
    33 34 35 36 37 38 39 40 41 42 43 44 45 46 47 48 49 50 51 52 53 54 55 56 57 58 59 60 61 62 63 64);

/// `iter::zip`. From Rust 1.59.
pub fn zip<A: IntoIterator, B: IntoIterator>(a: A, b: B) -> iter::Zip<A::IntoIter, B::IntoIter> {
    a.into_iter().zip(b)
}

/// `iter::repeat_n`. From Rust 1.82.
pub fn repeat_n<T: Clone>(item: T, count: usize) -> RepeatN<T> {
    let item = if count > 0 { Some(item) } else { None };
    RepeatN { item, count }
}

#[derive(Clone)]
pub struct RepeatN<T> {
    item: Option<T>,
    count: usize,
}
impl<T: Clone> Iterator for RepeatN<T> {
    type Item = T;
    /// The last one is the item itself, and the others are clones.
    fn next(&mut self) -> Option<T> {
        self.count = self.count.checked_sub(1)?;
        if self.count == 0 {
            self.item.take()
        } else {
            self.item.clone()
        }
    }
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.count, Some(self.count))
    }
}
impl<T: Clone> DoubleEndedIterator for RepeatN<T> {
    fn next_back(&mut self) -> Option<T> {
        self.next()
    }
}
impl<T: Clone> ExactSizeIterator for RepeatN<T> {}

/// From Rust 1.56.
pub trait DequeFrom<T> {
    fn from_(items: impl Array<T>) -> Self;
}
impl<T> DequeFrom<T> for VecDeque<T> {
    fn from_(items: impl Array<T>) -> Self {
        items.into_vec().into()
    }
}

/// From Rust 1.56.
pub trait HeapFrom<T> {
    fn from_(items: impl Array<T>) -> Self;
}
impl<T: Ord> HeapFrom<T> for BinaryHeap<T> {
    fn from_(items: impl Array<T>) -> Self {
        items.into_vec().into()
    }
}

/// From Rust 1.56.
pub trait TreeSetFrom<T> {
    fn from_(items: impl Array<T>) -> Self;
}
impl<T: Ord> TreeSetFrom<T> for BTreeSet<T> {
    fn from_(items: impl Array<T>) -> Self {
        items.into_vec().into_iter().collect()
    }
}

/// From Rust 1.56.
pub trait HashSetFrom<T> {
    fn from_(items: impl Array<T>) -> Self;
}
impl<T: Eq + std::hash::Hash> HashSetFrom<T> for HashSet<T> {
    fn from_(items: impl Array<T>) -> Self {
        items.into_vec().into_iter().collect()
    }
}

/// From Rust 1.56.
pub trait TreeMapFrom<T> {
    fn from_(items: impl Array<T>) -> Self;
}
impl<K: Ord, V> TreeMapFrom<(K, V)> for BTreeMap<K, V> {
    fn from_(items: impl Array<(K, V)>) -> Self {
        items.into_vec().into_iter().collect()
    }
}

/// From Rust 1.56.
pub trait HashMapFrom<T> {
    fn from_(items: impl Array<T>) -> Self;
}
impl<K: Eq + std::hash::Hash, V> HashMapFrom<(K, V)> for HashMap<K, V> {
    fn from_(items: impl Array<(K, V)>) -> Self {
        items.into_vec().into_iter().collect()
    }
}

/// From Rust 1.61. An older lock borrows its handle, so this takes one that lives for ever.
pub trait LockStdin {
    fn lock_(&self) -> io::StdinLock<'static>;
}
impl LockStdin for io::Stdin {
    fn lock_(&self) -> io::StdinLock<'static> {
        lasting_stdin().lock()
    }
}

fn lasting_stdin() -> &'static io::Stdin {
    std::thread_local!(static HANDLE: &'static io::Stdin = Box::leak(Box::new(io::stdin())));
    HANDLE.with(|&handle| handle)
}

/// From Rust 1.61. An older lock borrows its handle, so this takes one that lives for ever.
pub trait LockStdout {
    fn lock_(&self) -> io::StdoutLock<'static>;
}
impl LockStdout for io::Stdout {
    fn lock_(&self) -> io::StdoutLock<'static> {
        std::thread_local!(static HANDLE: &'static io::Stdout = Box::leak(Box::new(io::stdout())));
        HANDLE.with(|&handle| handle.lock())
    }
}

/// From Rust 1.61. An older lock borrows its handle, so this takes one that lives for ever.
pub trait LockStderr {
    fn lock_(&self) -> io::StderrLock<'static>;
}
impl LockStderr for io::Stderr {
    fn lock_(&self) -> io::StderrLock<'static> {
        std::thread_local!(static HANDLE: &'static io::Stderr = Box::leak(Box::new(io::stderr())));
        HANDLE.with(|&handle| handle.lock())
    }
}

/// From Rust 1.62.
pub trait Lines {
    fn lines_(self) -> io::Lines<io::StdinLock<'static>>;
}
impl Lines for io::Stdin {
    fn lines_(self) -> io::Lines<io::StdinLock<'static>> {
        io::BufRead::lines(lasting_stdin().lock())
    }
}

/// `io::read_to_string`. From Rust 1.65.
pub fn read_to_string<R: io::Read>(mut reader: R) -> io::Result<String> {
    let mut text = String::new();
    reader.read_to_string(&mut text)?;
    Ok(text)
}
