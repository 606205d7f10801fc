//! Awkward and bad input. With `BUNDLE` set to an executable, that must behave alike.

use testkit::input_tests::warned;
use testkit::outcome::Outcome;

testkit::input_tests![
    solver: testkit::solver::Solver::of(vec![testkit::executable!().into()]);
    ("1\nb2 h4\n", "6 2 2 2\n"),
    ("2\na1 c3\nf5 f8\n", "2 1 2 1\n3 1 1 Inf\n"),
    ("a1 c3\nf5 f8\n", "2 1 2 1\n3 1 1 Inf\n"),
    ("1\nd4 d4\n", "0 0 0 0\n"),
];

#[test]
fn capitals() {
    testkit::input_tests::capitals(&SOLVER, EXAMPLES);
}

#[test]
fn a_pair_may_stand_a_square_to_a_line() {
    SOLVER.answers("2\na1\nc3\nf5\nf8\n", "2 1 2 1\n3 1 1 Inf\n");
}

#[test]
fn many_pairs_with_and_without_a_count() {
    let pairs = "a1 c3\nf5 f8\n".repeat(50_000);
    let answers = Outcome::new(0, &"2 1 2 1\n3 1 1 Inf\n".repeat(50_000), "");
    assert!(SOLVER.run(&pairs) == answers);
    assert!(SOLVER.run(format!("100000\n{pairs}")) == answers);
    assert_eq!(SOLVER.run_unheard(&pairs), Outcome::new(0, "", ""));
}

#[test]
fn each_typed_pair_is_answered_at_once() {
    assert_eq!(SOLVER.first_reply("a1 c3\n"), "2 1 2 1");
    assert_eq!(SOLVER.first_reply("2\r\na1 c3 \r\n\r\n"), "2 1 2 1");
}

#[test]
fn a_count_that_is_too_low_drops_no_pair_silently() {
    assert_eq!(
        SOLVER.run("2\na1 c3\nf5 f8\nd4 d4\n"),
        warned("2 1 2 1\n3 1 1 Inf\n", 4)
    );
    assert_eq!(SOLVER.run("0 a1 c3\n"), warned("", 1));
}

#[test]
fn bad_squares() {
    for bad in ["i9", "i1", "a0", "a9", "`1", "1a", "a", "a10", "a1c3", "é"] {
        let message = format!("line 2: expected a square from a1 to h8, found \"{bad}\"");
        SOLVER.refuses(&format!("1\n{bad} c3\n"), &message);
        SOLVER.refuses(&format!("1\na1 {bad}\n"), &message);
    }
}

#[test]
fn bad_counts() {
    for bad in ["-1", "1.5", "1e1", "18446744073709551616"] {
        let expected = "a square, or a count from 0 to 18446744073709551615";
        let message = format!("line 1: expected {expected}, found \"{bad}\"");
        SOLVER.refuses(&format!("{bad}\na1 c3\n"), &message);
    }
}

#[test]
fn the_answers_before_bad_input_of_any_kind_are_printed() {
    let endless = vec![b'a'; 65 << 20];
    let endings: [&[u8]; 6] = [
        b"i9 a1\n",
        b"a1 i9\n",
        b"\n\xb5 a1\n",
        b"a1\n\xb5\n",
        b"a1\nb2 c3\n",
        &endless,
    ];
    for ending in endings {
        let outcome = SOLVER.run([b"a1 c3\nd4 d4\n", ending].concat());
        assert!(outcome.is_refusal(), "{:?}", outcome);
        assert_eq!(outcome.stdout, "2 1 2 1\n0 0 0 0\n");
    }
}

#[test]
fn half_a_pair() {
    let message = "line 2: expected a square from a1 to h8, found the end of input\n";
    let outcome = SOLVER.run("a1 c3\nf5\n");
    assert_eq!(outcome, Outcome::new(1, "2 1 2 1\n", message));
    SOLVER.refuses(
        "1\na1\nf5 f8\n",
        "line 3: expected one square to complete the pair above, found \"f5 f8\"",
    );
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs `ulimit -v`")]
fn a_huge_count_allocates_nothing() {
    let message = "line 2: expected a square from a1 to h8, found the end of input\n";
    let outcome = SOLVER.run_capped("18446744073709551615\na1 c3\n");
    assert_eq!(outcome, Outcome::new(1, "2 1 2 1\n", message));
}
