//! A small stand-in for the itertools crate.

pub use self::functions::{join, sorted};
pub use self::methods::Itertools;

pub mod product {
    /// Every tuple with one item from each argument; the last argument varies fastest.
    #[macro_export]
    macro_rules! iproduct {
        // Each step widens the tuples by one. Hygiene makes every `x` a new name.
        (@[$tuples:expr] $($names:ident)*) => { $tuples };
        (@[$tuples:expr, $next:expr $(, $rest:expr)*] $($names:ident)*) => {
            $crate::iproduct!(@[
                $crate::product::pairs($tuples, $next).map(|(($($names,)*), x)| ($($names,)* x,))
                $(, $rest)*
            ] $($names)* x)
        };
        () => { std::iter::once(()) };
        ($first:expr $(, $rest:expr)* $(,)?) => {
            $crate::iproduct!(@[IntoIterator::into_iter($first).map(|x| (x,)) $(, $rest)*] x)
        };
    }

    #[derive(Clone)]
    pub struct Pairs<A, B, T> {
        outer: A,
        inner: B,
        round: Option<(T, B)>,
    }

    pub fn pairs<A: Iterator, B: IntoIterator>(
        outer: A,
        inner: B,
    ) -> Pairs<A, B::IntoIter, A::Item> {
        Pairs {
            outer,
            inner: inner.into_iter(),
            round: None,
        }
    }

    impl<A: Iterator<Item = T>, B: Iterator + Clone, T: Clone> Iterator for Pairs<A, B, T> {
        type Item = (T, B::Item);
        fn next(&mut self) -> Option<Self::Item> {
            if let Some((left, rights)) = &mut self.round {
                let pair = rights.next().map(|right| (left.clone(), right));
                if pair.is_some() {
                    return pair;
                }
            }
            let mut rights = self.inner.clone();
            let right = rights.next()?;
            let left = self.outer.next()?;
            self.round = Some((left.clone(), rights));
            Some((left, right))
        }
    }
}

pub mod methods {
    use std::fmt::Display;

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
}

pub mod functions {
    use crate::Itertools;

    pub fn join<I: IntoIterator>(items: I, separator: &str) -> String
    where
        I::Item: std::fmt::Display,
    {
        items.into_iter().join(separator)
    }

    pub fn sorted<I: IntoIterator>(items: I) -> std::vec::IntoIter<I::Item>
    where
        I::Item: Ord,
    {
        items.into_iter().sorted()
    }
}
