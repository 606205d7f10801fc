//! A small stand-in for the proconio crate.

#[macro_export]
macro_rules! input {
    (@let $s:ident $(,)?) => {};
    (@let $s:ident, mut $name:tt: $($rest:tt)*) => { $crate::input!(@bind $s (mut $name) $($rest)*); };
    (@let $s:ident, $name:tt: $($rest:tt)*) => { $crate::input!(@bind $s ($name) $($rest)*); };
    (@bind $s:ident ($($name:tt)*) $kind:tt $(, $($rest:tt)*)?) => {
        let $($name)* = $crate::input!(@read $s $kind);
        $crate::input!(@let $s $(, $($rest)*)?);
    };
    // This comes second, since a `tt` can still be taken apart and a `ty` cannot.
    (@bind $s:ident $name:tt $kind:ty $(, $($rest:tt)*)?) => {
        $crate::input!(@bind $s $name $kind $(, $($rest)*)?);
    };
    (@read $s:ident [$kind:tt; $n:expr]) => {
        (0..$n).map(|_| $crate::input!(@read $s $kind)).collect::<Vec<_>>()
    };
    (@read $s:ident [$kind:ty; $n:expr]) => { $crate::input!(@read $s [$kind; $n]) };
    (@read $s:ident [$kind:tt]) => { $crate::input!(@read $s [$kind; $crate::input!(@read $s usize)]) };
    (@read $s:ident [$kind:ty]) => { $crate::input!(@read $s [$kind]) };
    (@read $s:ident ($($kinds:tt)*)) => { $crate::input!(@tuple $s (), $($kinds)*) };
    (@read $s:ident $kind:ty) => { <$kind as $crate::source::Readable>::read(&mut $s) };
    (@tuple $s:ident ($($done:tt)*) $(,)?) => { ($($crate::input!(@read $s $done),)*) };
    (@tuple $s:ident ($($done:tt)*), $kind:tt $(, $($rest:tt)*)?) => {
        $crate::input!(@tuple $s ($($done)* $kind) $(, $($rest)*)?)
    };
    (@tuple $s:ident $done:tt, $kind:ty $(, $($rest:tt)*)?) => {
        $crate::input!(@tuple $s $done, $kind $(, $($rest)*)?)
    };
    (@$($other:tt)*) => { compile_error!("this form of `input!` is not supported") };
    (from $source:expr, $($rest:tt)*) => {
        let mut __source = $source;
        $crate::input!(@let __source, $($rest)*);
    };
    ($($rest:tt)*) => {
        let mut __stdin = $crate::shared_stdin::lock();
        $crate::input!(from &mut *__stdin, $($rest)*);
        drop(__stdin);
    };
}

pub mod source {
    use std::{any::type_name, fmt::Debug, io::BufRead, str::FromStr};

    pub trait Source<R: BufRead> {
        fn next_token(&mut self) -> Option<&str>;
        fn is_empty(&mut self) -> bool;
        fn next_token_unwrap(&mut self) -> &str {
            self.next_token().expect("input ended early")
        }
    }

    impl<R: BufRead, S: Source<R>> Source<R> for &mut S {
        fn next_token(&mut self) -> Option<&str> {
            S::next_token(self)
        }
        fn is_empty(&mut self) -> bool {
            S::is_empty(self)
        }
    }

    pub trait Readable {
        type Output;
        fn read<R: BufRead, S: Source<R>>(source: &mut S) -> Self::Output;
    }

    impl<T: FromStr> Readable for T
    where
        T::Err: Debug,
    {
        type Output = T;
        fn read<R: BufRead, S: Source<R>>(source: &mut S) -> T {
            let (token, kind) = (source.next_token_unwrap(), type_name::<T>());
            let fail = |why| panic!("cannot read `{}` as {}: {:?}", token, kind, why);
            token.parse().unwrap_or_else(fail)
        }
    }

    pub mod line {
        use super::Source;
        use std::io::{BufRead, BufReader};

        pub struct LineSource<R> {
            reader: R,
            line: String,
            used: usize,
        }

        impl<R: BufRead> LineSource<R> {
            pub fn new(reader: R) -> Self {
                let (line, used) = (String::new(), 0);
                LineSource { reader, line, used }
            }
        }

        impl<'a> From<&'a str> for LineSource<BufReader<&'a [u8]>> {
            fn from(text: &'a str) -> Self {
                Self::new(BufReader::new(text.as_bytes()))
            }
        }

        impl<R: BufRead> Source<R> for LineSource<R> {
            fn next_token(&mut self) -> Option<&str> {
                if self.is_empty() {
                    return None;
                }
                let token = self.line[self.used..].split_whitespace().next()?;
                self.used += token.len();
                Some(token)
            }

            fn is_empty(&mut self) -> bool {
                loop {
                    self.used = self.line.len() - self.line[self.used..].trim_start().len();
                    if self.used < self.line.len() {
                        return false;
                    }
                    self.line.clear();
                    self.used = 0;
                    if self.reader.read_line(&mut self.line).expect("bad input") == 0 {
                        return true;
                    }
                }
            }
        }
    }

    pub mod once {
        use super::{Source, line::LineSource};
        use std::io::{BufRead, BufReader, Cursor};
        use std::marker::PhantomData;

        /// Reads all of its input when it is made.
        pub struct OnceSource<R>(LineSource<Cursor<String>>, PhantomData<R>);

        impl<R: BufRead> OnceSource<R> {
            pub fn new(mut reader: R) -> Self {
                let mut text = String::new();
                reader.read_to_string(&mut text).expect("bad input");
                OnceSource(LineSource::new(Cursor::new(text)), PhantomData)
            }
        }

        impl<'a> From<&'a str> for OnceSource<BufReader<&'a [u8]>> {
            fn from(text: &'a str) -> Self {
                Self::new(BufReader::new(text.as_bytes()))
            }
        }

        impl<R: BufRead> Source<R> for OnceSource<R> {
            fn next_token(&mut self) -> Option<&str> {
                self.0.next_token()
            }
            fn is_empty(&mut self) -> bool {
                self.0.is_empty()
            }
        }
    }

    pub mod auto {
        /// What the real crate chooses in an optimised build.
        pub use super::once::OnceSource as AutoSource;
    }
}

pub fn is_stdin_empty() -> bool {
    source::Source::is_empty(&mut *shared_stdin::lock())
}

pub mod shared_stdin {
    use crate::source::line::LineSource;
    use std::io::{self, BufReader, Stdin};
    use std::sync::{Mutex, MutexGuard, Once};

    type Lines = LineSource<BufReader<Stdin>>;

    /// The one source that every `input!` without `from` shares.
    pub fn lock() -> MutexGuard<'static, Lines> {
        static START: Once = Once::new();
        static mut SHARED: Option<&Mutex<Lines>> = None;
        START.call_once(|| {
            let lines = LineSource::new(BufReader::new(io::stdin()));
            // SAFETY: this is the only write, and `START` puts it before every read.
            unsafe { SHARED = Some(Box::leak(Box::new(Mutex::new(lines)))) }
        });
        unsafe { SHARED }.unwrap().lock().unwrap()
    }
}

pub mod marker {
    use crate::source::{Readable, Source};
    use std::io::BufRead;

    pub enum Chars {}

    impl Readable for Chars {
        type Output = Vec<char>;
        fn read<R: BufRead, S: Source<R>>(source: &mut S) -> Vec<char> {
            String::read(source).chars().collect()
        }
    }

    pub enum Bytes {}

    impl Readable for Bytes {
        type Output = Vec<u8>;
        fn read<R: BufRead, S: Source<R>>(source: &mut S) -> Vec<u8> {
            String::read(source).into_bytes()
        }
    }

    /// An index that the input counts from 1.
    pub enum Usize1 {}

    impl Readable for Usize1 {
        type Output = usize;
        fn read<R: BufRead, S: Source<R>>(source: &mut S) -> usize {
            let number = usize::read(source);
            assert!(number > 0, "cannot read `0` as Usize1, which starts at 1");
            number - 1
        }
    }
}
