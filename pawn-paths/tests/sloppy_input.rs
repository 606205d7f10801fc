//! Awkward and bad input. With `BUNDLE` set to an executable, that must behave alike.

use testkit::input_tests::warned;
use testkit::outcome::Outcome;

testkit::input_tests![
    solver: testkit::solver::Solver::of(vec![testkit::executable!().into()]);
    ("8 6 0 4\n", "1617\n"),
    ("6 6\n3 3\n", "6\n"),
    ("40 40 20 20\n", "34037504616097118789620\n"),
];

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs `ulimit -v`")]
fn lines_stop_at_64_mib() {
    testkit::input_tests::lines_stop_at_64_mib(&SOLVER, EXAMPLES);
}

#[test]
fn bad_numbers_in_each_place() {
    for bad in ["-1", "1001", "2.5", "4294967296", "x", "3,", "８"] {
        for place in 0..4 {
            let mut numbers = ["8", "6", "0", "4"];
            numbers[place] = bad;
            let (line, expected) = (place + 1, "a whole number from 0 to 1000");
            let message = format!("line {line}: expected {expected}, found \"{bad}\"");
            SOLVER.refuses(&numbers.join("\n"), &message);
        }
    }
}

#[test]
fn a_byte_order_mark_within_the_input_however_it_arrives() {
    let pieces = ["8 6\n", "\u{feff}0 4\n"];
    SOLVER.answers(&pieces.concat(), "1617\n");
    let typed = SOLVER.run_typed(&[pieces[0].as_bytes(), pieces[1].as_bytes()]);
    assert_eq!(typed, Outcome::new(0, "1617\n", ""));
}

#[test]
fn a_fifth_number_draws_a_warning() {
    let outcome = SOLVER.run("8 6 0 4 1617\n");
    assert_eq!(outcome, warned("1617\n", 1));
}

#[test]
fn a_bad_size_is_refused_before_more_is_typed() {
    let message = "line 1: expected a whole number from 0 to 1000, found \"1001\"\n";
    assert_eq!(SOLVER.run_typed(&[b"1001\n"]), Outcome::new(1, "", message));
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs `ulimit -v`")]
fn sizes_under_a_memory_cap() {
    let message = "line 1: expected a whole number from 0 to 1000, found \"2000000000\"\n";
    let huge = SOLVER.run_capped("2000000000 2000000000 0 0\n");
    assert_eq!(huge, Outcome::new(1, "", message));
    let largest = SOLVER.run_capped("1000 1000 500 500\n");
    assert_eq!((largest.code, largest.stdout.trim().len()), (Some(0), 601));
}
