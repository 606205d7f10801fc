//! A small stand-in for the itertools crate.

use std::fmt::Display;
use std::iter::FromIterator;

pub mod product {
    /// Every tuple with one item from each argument; the last varies fastest.
    #[macro_export]
    macro_rules! iproduct {
        // No argument is left to add to the tuples.
        (@widen [$tuples:expr] $($item:ident)*) => { $tuples };
        // Adds the next argument, and flattens `((a, b), c)` to `(a, b, c)`. Each step's
        // `__new` is a variable of its own.
        (@widen [$tuples:expr, $next:expr $(, $rest:expr)*] $($item:ident)*) => {
            $crate::iproduct!(@widen [
                $crate::iproduct!($tuples, $next).map(|(($($item,)*), __new)| ($($item,)* __new,))
                $(, $rest)*
            ] $($item)* __new)
        };
        () => { ::std::iter::once(()) };
        ($only:expr $(,)?) => {
            ::std::iter::Iterator::map(::std::iter::IntoIterator::into_iter($only), |__a| (__a,))
        };
        ($outer:expr, $inner:expr $(,)?) => {
            $crate::product::Pairs::new(
                ::std::iter::IntoIterator::into_iter($outer),
                ::std::iter::IntoIterator::into_iter($inner),
            )
        };
        ($first:expr, $second:expr $(, $rest:expr)+ $(,)?) => {
            $crate::iproduct!(@widen [$crate::iproduct!($first, $second) $(, $rest)+] __a __b)
        };
    }

    /// Two nested loops as one iterator.
    #[derive(Clone)]
    pub struct Pairs<Outer, Inner, Left> {
        outer: Outer,
        /// Whether `outer` has been asked for its first item.
        has_started: bool,
        /// Its current item.
        left: Option<Left>,
        /// What remains of the inner loop's current round.
        rights: Inner,
        /// Each round runs on a copy of this.
        inner: Inner,
    }

    impl<Outer: Iterator, Inner: Clone> Pairs<Outer, Inner, Outer::Item> {
        pub fn new(outer: Outer, inner: Inner) -> Self {
            Pairs {
                outer,
                has_started: false,
                left: None,
                rights: inner.clone(),
                inner,
            }
        }

        fn advance_outer(&mut self) {
            self.left = self.outer.next();
            self.has_started = true;
        }
    }

    impl<Outer, Inner, Left> Iterator for Pairs<Outer, Inner, Left>
    where
        Outer: Iterator<Item = Left>,
        Inner: Iterator + Clone,
        Left: Clone,
    {
        type Item = (Left, Inner::Item);

        fn next(&mut self) -> Option<Self::Item> {
            if let Some(right) = self.rights.next() {
                if !self.has_started {
                    self.advance_outer();
                }
                return Some((self.left.clone()?, right));
            }
            // This round is over, so start the next.
            self.rights = self.inner.clone();
            let right = self.rights.next()?;
            self.advance_outer();
            Some((self.left.clone()?, right))
        }

        /// The least and the most pairs that are left: the rounds to come times their
        /// length, and the rest of this round. `None` is unknown, or too many to count.
        fn size_hint(&self) -> (usize, Option<usize>) {
            let (least_rounds, most_rounds) = self.outer.size_hint();
            let (least_length, most_length) = self.inner.size_hint();
            let (least_rest, most_rest) = match self.left {
                Some(_) => self.rights.size_hint(),
                None => (0, Some(0)),
            };
            let least = least_rounds.saturating_mul(least_length);
            let most = match (most_rounds, most_length, most_rest) {
                (Some(0), _, rest) | (_, Some(0), rest) => rest,
                (Some(rounds), Some(length), Some(rest)) => rounds
                    .checked_mul(length)
                    .and_then(|pairs| pairs.checked_add(rest)),
                _ => None,
            };
            (least.saturating_add(least_rest), most)
        }

        /// `sum` and the like call this. Real nested loops are faster than calls of `next`.
        fn fold<Total, Step>(mut self, mut total: Total, mut step: Step) -> Total
        where
            Step: FnMut(Total, Self::Item) -> Total,
        {
            if !self.has_started {
                self.advance_outer();
            }
            while let Some(left) = &self.left {
                let add_pair = |total, right| step(total, (left.clone(), right));
                total = self.rights.fold(total, add_pair);
                let next_left = match self.outer.next() {
                    Some(item) => item,
                    None => break,
                };
                self.rights = self.inner.clone();
                self.left = Some(next_left);
            }
            total
        }
    }
}

pub trait Itertools: Iterator {
    fn collect_vec(self) -> Vec<Self::Item>
    where
        Self: Sized,
    {
        self.collect()
    }

    fn join(&mut self, separator: &str) -> String
    where
        Self::Item: Display,
    {
        use std::fmt::Write;
        let mut text = String::new();
        for (index, item) in self.enumerate() {
            text += if index > 0 { separator } else { "" };
            write!(text, "{}", item).unwrap();
        }
        text
    }

    /// A stable sort.
    fn sorted(self) -> std::vec::IntoIter<Self::Item>
    where
        Self: Sized,
        Self::Item: Ord,
    {
        let mut items = Vec::from_iter(self);
        items.sort();
        items.into_iter()
    }
}

impl<I: Iterator + ?Sized> Itertools for I {}

pub fn join<I: IntoIterator>(items: I, separator: &str) -> String
where
    I::Item: Display,
{
    items.into_iter().join(separator)
}

pub fn sorted<I: IntoIterator>(items: I) -> std::vec::IntoIter<I::Item>
where
    I::Item: Ord,
{
    items.into_iter().sorted()
}
