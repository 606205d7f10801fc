//! Strips a text of its comments and of its spare white space.

use super::text::{Edit, Text, range, replace};
use super::tokens::{arguments, attribute, is_joint, is_punct, is_word, list};
use anyhow::{Result, ensure};
use proc_macro2::{Group, TokenStream, TokenTree};
use std::ops::Range;

/// How much white space a stripped text keeps.
#[derive(Clone, Copy, PartialEq)]
pub enum Spacing {
    /// One space a level.
    Indented,
    Flush,
    /// Only what Rust needs, and a line break now and then.
    Packed,
    /// The same, but not in the arguments of a macro call, where `stringify!` would show it.
    PackedOutsideCalls,
}

/// A packed line ends at the first line break after this much of the text as it was written.
const PACKED_LINE_BYTES: usize = 500;

/// The text without comments, docs and blank lines. Fails if that has any other tokens.
pub fn strip(text: &Text, spacing: Spacing) -> Result<Text> {
    let mut found = Found::default();
    let tokens = text.tokens()?;
    found.add(tokens.clone(), Around::default());
    let stripped = lay_out(text, &found.kept, spacing);
    let before = spellings(tokens, &found.docs);
    let after = stripped.tokens().map(|tokens| spellings(tokens, &[]));
    ensure!(
        after.is_ok_and(|after| after == before),
        "the bundler has a bug: taking out a library's comments and white space changed its code"
    );
    Ok(stripped)
}

/// Each token outside the `left_out` ranges, which are in order. A mark that makes one operator
/// with the next is spelt as both.
fn spellings(stream: TokenStream, left_out: &[Range<usize>]) -> Vec<String> {
    let is_kept = |token: &TokenTree| {
        let start = token.span().byte_range().start;
        let next_gap = left_out.get(left_out.partition_point(|gap| gap.end <= start));
        !next_gap.is_some_and(|gap| gap.contains(&start))
    };
    let tokens = Vec::from_iter(stream.into_iter().filter(is_kept));
    let mut words = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        match (token, tokens.get(index + 1)) {
            (TokenTree::Group(group), _) => {
                words.push(format!("{:?}(", group.delimiter()));
                words.extend(spellings(group.stream(), left_out));
                words.push(")".to_string());
            }
            (TokenTree::Punct(a), Some(TokenTree::Punct(b)))
                if is_joint(token, a.as_char()) && are_joined(a.as_char(), b.as_char()) =>
            {
                words.push(format!("{a}{b}"))
            }
            _ => words.push(token.to_string()),
        }
    }
    words
}

fn lay_out(text: &Text, tokens: &[(Range<usize>, Around)], spacing: Spacing) -> Text {
    let code = text.code();
    let mut edits: Vec<Edit> = Vec::new();
    let mut done = 0;
    let mut line_start = 0;
    let mut follows_line_comment = false;
    for (token, around) in tokens {
        let gap = &code[done..token.start];
        let is_packed = match spacing {
            Spacing::Indented | Spacing::Flush => false,
            Spacing::Packed => true,
            Spacing::PackedOutsideCalls => !around.is_in_call,
        };
        let breaks_line = gap.contains('\n')
            && (!is_packed || follows_line_comment || done - line_start > PACKED_LINE_BYTES);
        let blank = if done == 0 || gap.is_empty() {
            String::new()
        } else if breaks_line {
            line_start = token.start;
            let depth = if spacing == Spacing::Indented {
                depth(gap)
            } else {
                0
            };
            "\n".to_string() + &" ".repeat(depth)
        } else if is_packed && may_touch(&code[..done], &code[token.start..]) {
            String::new()
        } else {
            " ".to_string()
        };
        if gap != blank {
            edits.push(replace(done..token.start, &blank));
        }
        done = token.end;
        follows_line_comment = code[token.start..].starts_with("//");
    }
    edits.push(replace(done..code.len(), "\n"));
    text.splice(edits)
}

/// The levels of indentation at the end of a gap.
fn depth(gap: &str) -> usize {
    let margin = gap.rsplit('\n').next().unwrap_or(gap).replace('\t', "    ");
    (margin.len() - margin.trim_start().len()) / 4
}

/// Whether the tokens at the end of `left` and the start of `right` stay apart without a space.
fn may_touch(left: &str, right: &str) -> bool {
    let is_separator = |c: char| "()[]{},;".contains(c);
    let is_operator = |c: char| "+-*/%^!&|=<>:?".contains(c);
    let is_letter = |c: char| c.is_alphanumeric() || c == '_';
    match (left.chars().next_back(), right.chars().next()) {
        (Some(a), Some(b)) if is_separator(a) || is_separator(b) => true,
        (Some(a), Some(b)) if is_operator(a) && is_operator(b) => !are_joined(a, b),
        (Some(a), Some(b)) if is_operator(a) => is_letter(b) || "'\"$".contains(b),
        (Some(a), Some(b)) => is_letter(a) && is_operator(b),
        _ => false,
    }
}

/// Whether two marks side by side are one token or start a comment.
fn are_joined(a: char, b: char) -> bool {
    const PAIRS: &str = "!= %= && &= *= += -= -> .. .= // /* /= :: <- << <= == => >= >> ^= |= ||";
    PAIRS.split(' ').any(|pair| pair.chars().eq([a, b]))
}

/// What a token stands in.
#[derive(Clone, Copy, Default)]
struct Around {
    is_in_call: bool,
    is_in_matcher: bool,
}

#[derive(Default)]
struct Found {
    /// The tokens and brackets that stay.
    kept: Vec<(Range<usize>, Around)>,
    docs: Vec<Range<usize>>,
}

impl Found {
    /// Documentation stays where a macro may match it: in the arguments of a call, and in the
    /// matcher of a rule.
    fn add(&mut self, stream: TokenStream, around: Around) {
        let keeps_docs = around.is_in_call || around.is_in_matcher;
        let tokens = list(stream);
        let mut rest = &tokens[..];
        while let [token, tail @ ..] = rest {
            let before = &tokens[..tokens.len() - rest.len()];
            match (token, attribute(rest)) {
                (_, Some((inside, after))) if is_doc(inside) && !keeps_docs => {
                    self.docs.push(range(token).start..range(inside).end);
                    rest = after;
                }
                // Every token of a `///` comment has the span of the whole.
                (_, Some((inside, after))) if range(inside).start == range(token).start => {
                    self.kept.push((range(token), around));
                    rest = after;
                }
                (TokenTree::Group(group), _) => {
                    let is_call = arguments(&tokens[before.len().saturating_sub(2)..]).is_some();
                    let is_matcher =
                        matches!(tail, [a, b, ..] if is_joint(a, '=') && is_punct(b, '>'));
                    let inside = Around {
                        is_in_call: around.is_in_call || is_call,
                        is_in_matcher: around.is_in_matcher || is_matcher,
                    };
                    self.kept.push((group.span_open().byte_range(), around));
                    self.add(group.stream(), inside);
                    self.kept.push((group.span_close().byte_range(), inside));
                    rest = tail;
                }
                _ => {
                    self.kept.push((range(token), around));
                    rest = tail;
                }
            }
        }
    }
}

/// Whether an attribute is `doc`, or a `cfg_attr` of nothing else, with no macro variable.
fn is_doc(attribute: &Group) -> bool {
    let is_plain_doc = |tokens: &[TokenTree]| {
        tokens.first().is_none_or(|name| is_word(name, "doc"))
            && !tokens.iter().any(|token| is_punct(token, '$'))
    };
    match &list(attribute.stream())[..] {
        [name, TokenTree::Group(terms)] if is_word(name, "cfg_attr") => {
            let terms = list(terms.stream());
            let mut attributes = terms.split(|token| is_punct(token, ',')).skip(1);
            terms.len() > 2 && attributes.all(is_plain_doc)
        }
        tokens => !tokens.is_empty() && is_plain_doc(tokens),
    }
}

#[cfg(test)]
mod tests {
    use super::{Spacing, Text, spellings, strip};

    #[test]
    fn a_doc_comment_that_stays_keeps_its_line_break() {
        let code = "table! {\n    /// One.\n    1,\n    //! Two.\r\n    2\n}";
        let packed = strip(&Text::generated(code), Spacing::Packed).unwrap();
        assert_eq!(packed.code(), "table!{/// One.\n1,//! Two.\r\n2}\n");
    }

    #[test]
    fn the_proof_tells_apart_what_a_layout_could_confuse() {
        let read = |code: &str| spellings(code.parse().unwrap(), &[]);
        for (one, other) in [
            ("/// a\nb", "/// a b"),
            ("a & & b", "a && b"),
            ("1 . 0", "1.0"),
            ("b 'c'", "b'c'"),
            ("(a b) c", "(a) b c"),
            ("() a", "(a)"),
        ] {
            assert_ne!(read(one), read(other), "{one}");
        }
        assert_eq!(read("f ( a , - 1 )"), read("f(a,-1)"));
    }

    #[test]
    fn packing_joins_no_tokens_and_spares_a_macros_arguments() {
        for (code, expected) in [
            (
                "fn f(a: u8, b: & 'a u8) -> u8 {\n    a + 1\n}",
                "fn f(a:u8,b:&'a u8)->u8{a+1}\n",
            ),
            ("a < -b / *c - -1 .. 2", "a< -b/ *c--1 .. 2\n"),
            ("x = r # \" a \" b 'c'", "x=r # \" a \" b 'c'\n"),
            (
                "y = stringify!( a + f(b, c) ) ;",
                "y=stringify!( a + f(b, c) );\n",
            ),
        ] {
            let packed = strip(&Text::generated(code), Spacing::PackedOutsideCalls).unwrap();
            assert_eq!(packed.code(), expected);
        }
    }

    #[test]
    fn a_third_partys_docs_go_unless_a_macro_may_match_them() {
        for (code, expected) in [
            (
                "//! A.\n/// B.\n#[doc(hidden)] fn f() {} // C.",
                "fn f() {}\n",
            ),
            ("#[cfg_attr(x, doc = env!(\"V\"))] fn f() {}", "fn f() {}\n"),
            (
                "#[cfg_attr(x, doc = \"A.\", inline)] fn f() {}",
                "#[cfg_attr(x, doc = \"A.\", inline)] fn f() {}\n",
            ),
            (
                "def! { #[doc = \"One.\"] one }",
                "def! { #[doc = \"One.\"] one }\n",
            ),
            ("def! { // A.\n/// One.\none }", "def! {\n/// One.\none }\n"),
            (
                "macro_rules! m { (#[doc(x)]) => { #[doc(x)] #[doc = $d] } }",
                "macro_rules! m { (#[doc(x)]) => { #[doc = $d] } }\n",
            ),
        ] {
            assert_eq!(
                strip(&Text::generated(code), Spacing::Indented)
                    .unwrap()
                    .code(),
                expected
            );
        }
    }
}
