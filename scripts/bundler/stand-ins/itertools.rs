//! A small stand-in for the itertools crate.

use std::fmt::Display;

pub mod product {
    /// Every tuple with one item from each argument; the last varies fastest.
    #[macro_export]
    macro_rules! iproduct {
        // Each step widens the tuples. Hygiene keeps each `__x` apart.
        (@[$all:expr] $($x:ident)*) => { $all };
        (@[$all:expr, $next:expr $(, $rest:expr)*] $($x:ident)*) => {
            $crate::iproduct!(@[
                $crate::product::pairs($all, IntoIterator::into_iter($next))
                    .map(|(($($x,)*), __x)| ($($x,)* __x,)) $(, $rest)*
            ] $($x)* __x)
        };
        () => { std::iter::once(()) };
        ($first:expr $(, $rest:expr)* $(,)?) => {
            $crate::iproduct!(@[IntoIterator::into_iter($first).map(|__x| (__x,)) $(, $rest)*] __x)
        };
    }

    #[derive(Clone)]
    pub struct Pairs<A, B, T> {
        outer: A,
        inner: B,
        round: Option<(T, B)>,
    }

    pub fn pairs<A: Iterator, B>(outer: A, inner: B) -> Pairs<A, B, A::Item> {
        let round = None;
        Pairs {
            outer,
            inner,
            round,
        }
    }

    impl<A: Iterator<Item = T>, B: Iterator + Clone, T: Clone> Iterator for Pairs<A, B, T> {
        type Item = (T, B::Item);
        fn next(&mut self) -> Option<Self::Item> {
            if let Some((left, rights)) = &mut self.round {
                if let Some(right) = rights.next() {
                    return Some((left.clone(), right));
                }
            }
            let mut rights = self.inner.clone();
            let right = rights.next()?;
            let left = self.outer.next()?;
            self.round = Some((left.clone(), rights));
            Some((left, right))
        }

        fn size_hint(&self) -> (usize, Option<usize>) {
            let (a, b) = (self.outer.size_hint(), self.inner.size_hint());
            let c = self.round.as_ref().map(|round| round.1.size_hint());
            let c = c.unwrap_or((0, Some(0)));
            let most = || match (a.1, b.1) {
                (Some(0), _) | (_, Some(0)) => c.1,
                _ => a.1?.checked_mul(b.1?)?.checked_add(c.1?),
            };
            (a.0.saturating_mul(b.0).saturating_add(c.0), most())
        }

        // Nested loops make `sum` fast.
        fn fold<S, F: FnMut(S, Self::Item) -> S>(self, start: S, mut step: F) -> S {
            let inner = self.inner;
            let rounds = self.outer.map(|left| (left, inner.clone()));
            (self.round.into_iter().chain(rounds)).fold(start, |sum, (left, rights)| {
                rights.fold(sum, |sum, right| step(sum, (left.clone(), right)))
            })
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
        let mut text = String::new();
        for (index, item) in self.enumerate() {
            text += if index > 0 { separator } else { "" };
            text += &item.to_string();
        }
        text
    }

    /// A stable sort.
    fn sorted(self) -> std::vec::IntoIter<Self::Item>
    where
        Self: Sized,
        Self::Item: Ord,
    {
        let mut items = self.collect_vec();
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
