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
    // Declares a variable that a value reads, and goes on with the rest.
    (@declare $source:ident ($($name:tt)*) with $reader:expr $(, $($rest:tt)*)?) => {
        let $($name)* = $crate::source::RuntimeReadable::read($reader, &mut $source);
        $crate::input!(@next $source $(, $($rest)*)?);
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
        let mut __stdin = $crate::words::stdin();
        $crate::input!(from &mut *__stdin, $($rest)*);
        drop(__stdin);
    };
}

/// `input!` already waits for no more than it needs.
#[macro_export]
macro_rules! input_interactive {
    ($($rest:tt)*) => { $crate::input! { $($rest)* } };
}

/// `read_value!(u8)` reads as `input!` does, and gives the value.
#[macro_export]
macro_rules! read_value {
    (from $source:expr, $($kind:tt)*) => {{
        $crate::input! { from $source, __value: $($kind)* }
        __value
    }};
    ($($kind:tt)*) => {{
        $crate::input! { __value: $($kind)* }
        __value
    }};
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

    /// A value that may follow `with` in `input!`.
    pub trait RuntimeReadable {
        type Output;
        fn read<R: BufRead, S: Source<R>>(self, source: &mut S) -> Self::Output;
    }

    /// Whatever can be parsed from a string is read from one token.
    impl<T: FromStr<Err = Why>, Why: Debug> Readable for T {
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
        use crate::words::Words;
        use std::io::{BufRead, BufReader};

        pub struct LineSource<R>(Words<R>);

        impl<R: BufRead> LineSource<R> {
            pub fn new(reader: R) -> Self {
                LineSource(Words::new(reader, R::read_line))
            }
        }

        impl<'a> From<&'a str> for LineSource<BufReader<&'a [u8]>> {
            fn from(text: &'a str) -> Self {
                Self::new(BufReader::new(text.as_bytes()))
            }
        }

        impl<R: BufRead> Source<R> for LineSource<R> {
            fn next_token(&mut self) -> Option<&str> {
                self.0.next_token()
            }
            fn is_empty(&mut self) -> bool {
                self.0.is_empty()
            }
        }
    }

    pub mod once {
        use super::Source;
        use crate::words::Words;
        use std::io::{self, BufRead, BufReader};
        use std::marker::PhantomData;

        /// Reads all of its input when it is made.
        pub struct OnceSource<R> {
            whole: Words<io::Empty>,
            reader_type: PhantomData<R>,
        }

        impl<R: BufRead> OnceSource<R> {
            pub fn new(mut reader: R) -> Self {
                let (mut whole, reader_type) = (Words::new(io::empty(), |_, _| Ok(0)), PhantomData);
                reader.read_to_string(&mut whole.text).expect("bad input");
                whole.text.shrink_to_fit();
                OnceSource { whole, reader_type }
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
    source::Source::is_empty(&mut *words::stdin())
}

pub mod words {
    use std::io::{self, BufRead, BufReader, Read};
    use std::sync::{Mutex, MutexGuard, Once};

    /// The memory of a longer text is given back once it has been read.
    const LONG_TEXT_BYTES: usize = 512 * 1024;

    /// Adds to a text, and tells how many bytes that was.
    type Refill<R> = fn(&mut R, &mut String) -> io::Result<usize>;

    pub struct Words<R> {
        reader: R,
        refill: Refill<R>,
        pub text: String,
        /// How many bytes of `text` have been read.
        used: usize,
    }

    impl<R> Words<R> {
        pub fn new(reader: R, refill: Refill<R>) -> Self {
            Words {
                reader,
                refill,
                text: String::new(),
                used: 0,
            }
        }

        fn read_more(&mut self) -> bool {
            self.text.drain(..self.used);
            if self.used > LONG_TEXT_BYTES {
                self.text.shrink_to_fit();
            }
            self.used = 0;
            (self.refill)(&mut self.reader, &mut self.text).expect("bad input") > 0
        }
    }

    impl<R: BufRead> crate::source::Source<R> for Words<R> {
        #[inline]
        fn next_token(&mut self) -> Option<&str> {
            if self.is_empty() {
                return None;
            }
            let mut length = up_to_blank(&self.text[self.used..]);
            while self.used + length == self.text.len() && self.read_more() {
                length += up_to_blank(&self.text[length..]);
            }
            self.used += length;
            Some(&self.text[self.used - length..self.used])
        }

        #[inline]
        fn is_empty(&mut self) -> bool {
            loop {
                match self.text[self.used..].chars().next() {
                    Some(' ') | Some('\n') => self.used += 1,
                    Some(blank) if blank.is_whitespace() => self.used += blank.len_utf8(),
                    None if self.read_more() => {}
                    next => return next.is_none(),
                }
            }
        }
    }

    /// The length of the token that `text` starts with.
    #[inline]
    fn up_to_blank(text: &str) -> usize {
        // Plain ASCII needs no decoding.
        let plain = text.bytes().take_while(u8::is_ascii_graphic).count();
        if let Some(b' ') | Some(b'\n') = text.as_bytes().get(plain) {
            return plain;
        }
        let rest = &text[plain..];
        plain + rest.find(char::is_whitespace).unwrap_or(rest.len())
    }

    type Input = BufReader<io::Stdin>;

    /// What every `input!` without `from` shares.
    pub fn stdin() -> MutexGuard<'static, Words<Input>> {
        static START: Once = Once::new();
        static mut SHARED: Option<&Mutex<Words<Input>>> = None;
        START.call_once(|| {
            let input = Input::with_capacity(64 * 1024, io::stdin());
            let words = Mutex::new(Words::new(input, read_arrived));
            // SAFETY: `START` puts this one write before every read.
            unsafe { SHARED = Some(Box::leak(Box::new(words))) }
        });
        // SAFETY: nothing writes to it any more.
        unsafe { SHARED }.unwrap().lock().unwrap()
    }

    /// Takes the whole characters that have arrived, and waits for at most one.
    fn read_arrived(input: &mut Input, text: &mut String) -> io::Result<usize> {
        let arrived = input.fill_buf()?;
        let count = match std::str::from_utf8(arrived).map_err(|cut| cut.valid_up_to()) {
            Ok(_) => arrived.len(),
            // The leading ones of a first byte tell its character's length.
            Err(0) => (!arrived[0]).leading_zeros() as usize,
            Err(whole) => whole,
        };
        input.take(count as u64).read_to_string(text)
    }
}

pub mod marker {
    use crate::source::{Readable, Source};
    use std::io::BufRead;

    pub enum Chars {}

    impl Readable for Chars {
        type Output = Vec<char>;
        fn read<R: BufRead, S: Source<R>>(source: &mut S) -> Vec<char> {
            match source.next_token_unwrap() {
                ascii if ascii.is_ascii() => ascii.bytes().map(char::from).collect(),
                other => other.chars().collect(),
            }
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

    /// The same, for an index that may be negative.
    pub enum Isize1 {}

    impl Readable for Isize1 {
        type Output = isize;
        fn read<R: BufRead, S: Source<R>>(source: &mut S) -> isize {
            let number = isize::read(source);
            number
                .checked_sub(1)
                .expect("cannot read the least isize as Isize1")
        }
    }
}
