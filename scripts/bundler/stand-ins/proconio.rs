//! A small stand-in for the proconio crate.

/// `input! { a: i32, b: i32 }` declares each variable, and reads its value.
///
/// The macro calls itself for one step at a time. A word after `@` names the step, and
/// `$source` is the variable that holds the source of tokens.
#[macro_export]
macro_rules! input {
    // No variable is left.
    (@next $source:ident $(,)?) => {};
    // Splits off the name of the next variable, with its `mut`.
    (@next $source:ident, mut $name:tt: $($rest:tt)*) => {
        $crate::input!(@declare $source (mut $name) $($rest)*);
    };
    // Splits off the name of the next variable.
    (@next $source:ident, $name:tt: $($rest:tt)*) => {
        $crate::input!(@declare $source ($name) $($rest)*);
    };
    // Declares one variable, and goes on with the rest.
    (@declare $source:ident ($($name:tt)*) $kind:tt $(, $($rest:tt)*)?) => {
        let $($name)* = $crate::input!(@read $source $kind);
        $crate::input!(@next $source $(, $($rest)*)?);
    };
    // Packs a type of several tokens, such as `a::B`, into one. This rule comes second,
    // since a `tt` can still be taken apart and a `ty` cannot.
    (@declare $source:ident $name:tt $kind:ty $(, $($rest:tt)*)?) => {
        $crate::input!(@declare $source $name $kind $(, $($rest)*)?);
    };
    // Reads a list. What its length borrows is given back before any item is read.
    (@read $source:ident [$kind:tt; $length:expr]) => {{
        let __length = $length;
        (0..__length).map(|_| $crate::input!(@read $source $kind)).collect::<Vec<_>>()
    }};
    // Packs the type of a list's items into one token.
    (@read $source:ident [$kind:ty; $length:expr]) => {
        $crate::input!(@read $source [$kind; $length])
    };
    // Reads a length, and then a list of that length.
    (@read $source:ident [$kind:tt]) => {
        $crate::input!(@read $source [$kind; $crate::input!(@read $source usize)])
    };
    // Packs the type of such a list's items into one token.
    (@read $source:ident [$kind:ty]) => {
        $crate::input!(@read $source [$kind])
    };
    // Starts on a tuple, with none of its types collected yet.
    (@read $source:ident ($($kinds:tt)*)) => {
        $crate::input!(@tuple $source (), $($kinds)*)
    };
    // Reads one value.
    (@read $source:ident $kind:ty) => {
        <$kind as $crate::source::Readable>::read(&mut $source)
    };
    // Reads a tuple whose types have all been collected.
    (@tuple $source:ident ($($collected:tt)*) $(,)?) => {
        ($($crate::input!(@read $source $collected),)*)
    };
    // Collects the next type of a tuple.
    (@tuple $source:ident ($($collected:tt)*), $kind:tt $(, $($rest:tt)*)?) => {
        $crate::input!(@tuple $source ($($collected)* $kind) $(, $($rest)*)?)
    };
    // Packs the next type of a tuple into one token.
    (@tuple $source:ident $collected:tt, $kind:ty $(, $($rest:tt)*)?) => {
        $crate::input!(@tuple $source $collected, $kind $(, $($rest)*)?)
    };
    (@$($other:tt)*) => {
        compile_error!("this form of `input!` is not supported")
    };
    // A call with `from` starts here. The underscores avoid the caller's own names.
    (from $source:expr, $($rest:tt)*) => {
        let mut __source = $source;
        $crate::input!(@next __source, $($rest)*);
    };
    // A call without `from` starts here, and reads standard input.
    ($($rest:tt)*) => {
        let mut __stdin = $crate::shared_stdin::lock();
        $crate::input!(from &mut *__stdin, $($rest)*);
        drop(__stdin);
    };
}

pub mod source {
    use std::{any::type_name, fmt::Debug, io::BufRead, str::FromStr};

    /// Hands out the input a token at a time. `R` is the type of reader behind it.
    pub trait Source<R: BufRead> {
        fn next_token(&mut self) -> Option<&str>;
        fn is_empty(&mut self) -> bool;
        fn next_token_unwrap(&mut self) -> &str {
            self.next_token().expect("input ended early")
        }
    }

    /// A borrowed source is a source too.
    impl<R: BufRead, S: Source<R>> Source<R> for &mut S {
        fn next_token(&mut self) -> Option<&str> {
            S::next_token(self)
        }
        fn is_empty(&mut self) -> bool {
            S::is_empty(self)
        }
    }

    /// A type that may follow a colon in `input!`. The variable gets the type `Output`.
    pub trait Readable {
        type Output;
        fn read<R: BufRead, S: Source<R>>(source: &mut S) -> Self::Output;
    }

    /// Whatever can be parsed from a string is read from one token.
    impl<T: FromStr> Readable for T
    where
        T::Err: Debug,
    {
        type Output = T;
        fn read<R: BufRead, S: Source<R>>(source: &mut S) -> T {
            let token = source.next_token_unwrap();
            match token.parse() {
                Ok(value) => value,
                Err(why) => panic!("cannot read `{}` as {}: {:?}", token, type_name::<T>(), why),
            }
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

            /// A source that has `line` to hand out before it reads anything.
            pub(super) fn starting_with(line: String, reader: R) -> Self {
                let used = 0;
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
                    // A new string frees the memory of a long line.
                    self.line = String::new();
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
        use std::io::{self, BufRead, BufReader};
        use std::marker::PhantomData;

        /// Reads all of its input when it is made, and treats that as one line.
        pub struct OnceSource<R> {
            whole: LineSource<io::Empty>,
            reader_type: PhantomData<R>,
        }

        impl<R: BufRead> OnceSource<R> {
            pub fn new(mut reader: R) -> Self {
                let mut text = String::new();
                reader.read_to_string(&mut text).expect("bad input");
                text.shrink_to_fit();
                OnceSource {
                    whole: LineSource::starting_with(text, io::empty()),
                    reader_type: PhantomData,
                }
            }
        }

        impl<'a> From<&'a str> for OnceSource<BufReader<&'a [u8]>> {
            fn from(text: &'a str) -> Self {
                Self::new(BufReader::new(text.as_bytes()))
            }
        }

        impl<R: BufRead> Source<R> for OnceSource<R> {
            fn next_token(&mut self) -> Option<&str> {
                self.whole.next_token()
            }
            fn is_empty(&mut self) -> bool {
                self.whole.is_empty()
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
            source.next_token_unwrap().chars().collect()
        }
    }

    pub enum Bytes {}

    impl Readable for Bytes {
        type Output = Vec<u8>;
        fn read<R: BufRead, S: Source<R>>(source: &mut S) -> Vec<u8> {
            source.next_token_unwrap().as_bytes().to_vec()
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
