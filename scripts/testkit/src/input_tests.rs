//! The promises about input that every solver keeps, as tests of a crate's own examples.

use crate::outcome::Outcome;
use crate::solver::Solver;

/// Defines `SOLVER`, and a test for each promise in this module.
///
/// After `solver: EXPRESSION;` come `(input, output)` pairs of clean, valid input. The first
/// must be complete without an end of file, and have one line of output. A problem whose input
/// has letters may also call `capitals`. `lines_stop_at_64_mib` is slow and reaches only the
/// reader that they all share, so one problem calls it.
#[macro_export]
macro_rules! input_tests {
    (solver: $solver:expr; $($example:expr),+ $(,)?) => {
        #[allow(clippy::incompatible_msrv, reason = "tests are never submitted")]
        pub static SOLVER: std::sync::LazyLock<$crate::solver::Solver> =
            std::sync::LazyLock::new(|| $solver);
        pub const EXAMPLES: $crate::input_tests::Examples = &[$($example),+];
        $crate::input_tests! { @each
            clean_input crlf mixed_line_ends byte_order_mark joined_files no_final_newline
            blank_lines tabs_and_padding no_break_spaces ideographic_spaces closing_ctrl_z
            lone_cr one_line_is_never_misread
            typed_input_needs_no_end_of_file text_beyond_the_input_draws_a_warning
            leftovers_are_seen_across_reads empty_input input_that_ends_early
            bytes_that_are_not_utf8 utf16_is_named a_long_token_is_cut_short
            #[cfg_attr(not(target_os = "linux"), ignore = "needs `ulimit -v`")]
            a_line_of_64_mib_fits_in_memory
            an_endless_line_is_refused closed_output_is_quiet mutations_never_panic
        }
    };
    (@each $($(#[$attribute:meta])* $name:ident)*) => {$(
        #[test]
        $(#[$attribute])*
        fn $name() {
            $crate::input_tests::$name(&SOLVER, EXAMPLES);
        }
    )*};
}

pub type Examples = &'static [(&'static str, &'static str)];

/// Each form rewrites a clean input in one or more ways that must not change the answer.
macro_rules! sloppy_forms {
    ($($name:ident: |$input:ident| $forms:expr;)*) => {$(
        pub fn $name(solver: &Solver, examples: Examples) {
            for ($input, output) in examples {
                for form in $forms {
                    solver.answers(&form, output);
                }
            }
        }
    )*};
}

sloppy_forms! {
    clean_input: |input| [input];
    crlf: |input| [input.replace('\n', "\r\n"), input.replace('\n', "\r\r\n")];
    lone_cr: |input| [input.replace('\n', "\r")];
    mixed_line_ends: |input| [input.replacen('\n', "\r\n", 1), input.replace('\n', "\n\r\n")];
    byte_order_mark: |input| ["", " ", "\r\n"].map(|gap| format!("\u{feff}{gap}{input}"));
    joined_files: |input| [input.replace('\n', "\n\u{feff}")];
    no_final_newline: |input| ["", " ", "\r"].map(|end| input.trim_end().to_string() + end);
    blank_lines: |input| [format!("\n \n{}", input.replace('\n', "\n\n \t\n"))];
    tabs_and_padding: |input| [input.replace(' ', "\t"), padded(input, " "), padded(input, " \t ")];
    no_break_spaces: |input| [input.replace(' ', "\u{a0}"), padded(input, "\u{a0}")];
    ideographic_spaces: |input| [input.replace(' ', "\u{3000}"), padded(input, "\u{3000}")];
    closing_ctrl_z: |input| ["\x1a", "\n\x1a", "\r\n\x1a\r\n"].map(|z| input.trim_end().to_string() + z);
    capitals: |input| [input.to_uppercase()];
}

/// Puts `blank` between the words and at both ends of every line.
fn padded(input: &str, blank: &str) -> String {
    let pad = |line: &str| format!("{blank}{}{blank}\n", line.replace(' ', blank));
    input.lines().map(pad).collect()
}

pub fn one_line_is_never_misread(solver: &Solver, examples: Examples) {
    for (input, output) in examples {
        let outcome = solver.run(input.replace('\n', " "));
        let refused = outcome.is_refusal() && output.starts_with(&outcome.stdout);
        let right = outcome == Outcome::new(0, output, "");
        assert!(right || refused, "{input:?}: {outcome:?}");
    }
}

pub fn typed_input_needs_no_end_of_file(solver: &Solver, examples: Examples) {
    let (input, output) = examples[0];
    // A byte at a time, so that characters are split between reads too.
    let wide = format!("\u{feff}{}", padded(input, "\u{3000}"));
    let with_cr = input.replace('\n', "\r");
    for pieces in [
        vec![input.as_bytes()],
        vec![with_cr.as_bytes()],
        wide.as_bytes().chunks(1).collect(),
    ] {
        assert_eq!(solver.run_typed(&pieces), Outcome::new(0, output, ""));
    }
}

/// A right answer, and a warning about text left over on `line`.
pub fn warned(output: &str, line: usize) -> Outcome {
    let warning = format!("line {line}: warning: ignored text after the complete input\n");
    Outcome::new(0, output, &warning)
}

pub fn text_beyond_the_input_draws_a_warning(solver: &Solver, examples: Examples) {
    let (input, output) = examples[0];
    let next = input.lines().count() + 1;
    let leftovers: [(&[u8], usize); 4] = [
        (input.as_bytes(), next),
        (b"\n\nthe end\n", next + 2),
        (b"no line end", next),
        (b"\xb5\xc4\n", next),
    ];
    for (leftover, line) in leftovers {
        let whole = [input.as_bytes(), leftover].concat();
        assert_eq!(solver.run(&whole), warned(output, line));
        assert_eq!(solver.run_typed(&[&whole]), warned(output, line));
    }
}

/// The input ends just before, at and just after each likely size of a read. Text beyond it
/// draws the warning if it came with the same read, and never changes the answer.
pub fn leftovers_are_seen_across_reads(solver: &Solver, examples: Examples) {
    const SURELY_ONE_READ: usize = 64 << 10;
    let (input, output) = examples[0];
    let next = input.lines().count() + 1;
    let silent = Outcome::new(0, output, "");
    let sizes = (12..=18).map(|power| 1 << power);
    for size in sizes.flat_map(|size| size - 1..=size + 1) {
        let whole = " ".repeat(size - input.len()) + input;
        assert_eq!(solver.run(&whole), silent, "{size}");
        let outcome = solver.run(whole + "x\n");
        let may_be_silent = size >= SURELY_ONE_READ;
        assert!(
            outcome == warned(output, next) || may_be_silent && outcome == silent,
            "{size}: {outcome:?}"
        );
    }
    let below = |blank_lines| solver.run(input.to_string() + &"\n".repeat(blank_lines) + "x");
    assert_eq!(below(30_000), warned(output, next + 30_000));
    assert_eq!(below(300_000), silent);
}

#[track_caller]
fn assert_refused(outcome: Outcome, line: usize, found: &str) {
    let named = outcome.stderr.starts_with(&format!("line {line}: "))
        && outcome.stderr.ends_with(&format!("{found}\n"));
    assert!(
        outcome.is_refusal() && outcome.stdout.is_empty() && named,
        "wanted line {line} and {found:?}: {outcome:?}"
    );
}

pub fn empty_input(solver: &Solver, _: Examples) {
    for (input, line) in [("", 1), ("\u{feff}", 1), ("\x1a", 1), (" \r\n\n", 2)] {
        assert_refused(solver.run(input), line, "found the end of input");
    }
}

pub fn input_that_ends_early(solver: &Solver, examples: Examples) {
    let (input, _) = examples[0];
    for (cut, _) in input.trim_end().match_indices([' ', '\n']) {
        let outcome = solver.run(&input[..cut]);
        // A solver that reads by lines finds a last line that is too short.
        let short_line = format!("{:?}", input[..cut].lines().last().unwrap_or_default());
        let found = match input[cut..].starts_with(' ') && outcome.stderr.contains(&short_line) {
            true => &short_line,
            false => "found the end of input",
        };
        assert_refused(outcome, input[..cut].lines().count(), found);
    }
}

pub fn bytes_that_are_not_utf8(solver: &Solver, examples: Examples) {
    let (input, _) = examples[0];
    for (end, _) in input.match_indices([' ', '\n']) {
        let mut bytes = input.as_bytes().to_vec();
        bytes[end - 1] = 0xb5;
        let line = input[..end].lines().count();
        assert_refused(solver.run(bytes), line, "bytes that are not UTF-8");
    }
}

pub fn utf16_is_named(solver: &Solver, examples: Examples) {
    for (input, _) in examples {
        let text = format!("\u{feff}{}", input.replace('\n', "\r\n"));
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let bytes: Vec<u8> = text.encode_utf16().flat_map(order).collect();
            assert_refused(
                solver.run(bytes),
                1,
                "found UTF-16 or other bytes that are not UTF-8",
            );
        }
    }
}

pub fn a_long_token_is_cut_short(solver: &Solver, _: Examples) {
    for letter in ["9", "马"] {
        let found = format!("found \"{}\"...", letter.repeat(20));
        assert_refused(solver.run(letter.repeat(100_000)), 1, &found);
    }
}

const MAX_LINE: usize = 64 << 20;

fn with_first_line_of(length: usize, input: &str) -> String {
    " ".repeat(length - input.find('\n').unwrap()) + input
}

pub fn a_line_of_64_mib_fits_in_memory(solver: &Solver, examples: Examples) {
    let (input, output) = examples[0];
    let longest = solver.run_capped(with_first_line_of(MAX_LINE, input));
    assert_eq!(longest, Outcome::new(0, output, ""));
    assert!(solver.run_capped(vec![b'x'; MAX_LINE]).is_refusal());
}

pub fn lines_stop_at_64_mib(solver: &Solver, examples: Examples) {
    let too_long = "\n".to_string() + &with_first_line_of(MAX_LINE + 1, examples[0].0);
    assert_refused(solver.run_capped(too_long), 2, "found a line over 64 MiB");
    assert_refused(solver.run_capped(vec![0xb5; MAX_LINE]), 1, "not UTF-8");
    // The limit falls inside a character here.
    let wide = "马".repeat(MAX_LINE / 2);
    assert_refused(solver.run_capped(wide), 1, "over 64 MiB");
}

pub fn an_endless_line_is_refused(solver: &Solver, _: Examples) {
    let outcome = solver.run_typed(&[&vec![b'1'; 65 << 20]]);
    assert_refused(outcome, 1, "found a line over 64 MiB");
}

pub fn closed_output_is_quiet(solver: &Solver, examples: Examples) {
    for (input, _) in examples {
        assert_eq!(solver.run_unheard(input), Outcome::new(0, "", ""));
    }
}

pub fn mutations_never_panic(solver: &Solver, examples: Examples) {
    let pieces = "0|1|9|-|+|.|a|H|i| |\t|\n|\r|\r\n|\0|\x0b|\x1a|\u{85}|\u{a0}|\u{3000}|\u{feff}|马|\
                  250|1001|2147483647|4294967295|4294967296|18446744073709551615|1e9";
    let pieces: Vec<_> = pieces.split('|').collect();
    let mut random = fastrand::Rng::with_seed(1657);
    let (mut answered, mut refused) = (0, 0);
    for (input, _) in examples.iter().cycle().take(600) {
        let mut bytes = input.as_bytes().to_vec();
        for _ in 0..random.usize(1..=3) {
            let start = random.usize(..=bytes.len());
            let end = bytes.len().min(start + random.usize(..3));
            let new = match random.u8(..6) {
                0 => Vec::new(),
                1 => vec![random.u8(..)],
                2 => bytes[random.usize(..=start)..start].to_vec(),
                _ => random.choice(&pieces).unwrap().as_bytes().to_vec(),
            };
            bytes.splice(start..end, new);
        }
        let outcome = solver.run_with_any_escapes(&bytes);
        let warning = outcome.stderr.lines().count() == 1 && outcome.stderr.contains(": warning: ");
        if outcome.code == Some(0) && (outcome.stderr.is_empty() || warning) {
            answered += 1;
        } else {
            let input = bytes.escape_ascii();
            assert!(outcome.is_refusal(), "\"{input}\": {outcome:?}");
            refused += 1;
        }
    }
    assert!(answered > 20 && refused > 20, "{answered} and {refused}");
}
