//! Awkward and bad input. With `BUNDLE` set to an executable, that must behave alike.

use testkit::outcome::Outcome;

testkit::input_tests![
    solver: testkit::solver::Solver::of(vec![testkit::executable!().into()]);
    ("3 5\n4 7 . 4 8\n4 7 4 4 .\n7 . . . .\n", "17\n"),
    ("3 5\n47.48\n4744.\n7....\n", "17\n"),
    ("2 3\n10 . .\n. . 0\n", "1\n"),
    ("3 1\n12\n.\n.\n", "0\n"),
    ("1 2\n1 1\n", "0\n"),
];

#[test]
fn limits_of_several_digits_bind() {
    // From one corner of this strip to the other is 10 jumps.
    let board = |limit: &str| {
        let gap = ". ".repeat(20);
        format!("2 21\n0 {}\n{gap}.\n", ". ".repeat(19) + limit)
    };
    SOLVER.answers(&board("9"), "0\n");
    SOLVER.answers(&board("10"), "10\n");
    SOLVER.answers(&board("4294967295"), "10\n");
}

#[test]
fn bad_sides() {
    for bad in ["0", "251", "-3", "2.5", "4294967297", "."] {
        let message = format!("line 1: expected a side from 1 to 250, found \"{bad}\"");
        SOLVER.refuses(&format!("{bad} 1\n.\n"), &message);
        SOLVER.refuses(&format!("1 {bad}\n.\n"), &message);
    }
    SOLVER.refuses("1 1 1\n.\n", "line 1: expected a line break, found \"1\"");
}

#[test]
fn bad_cells() {
    let message =
        |bad| format!("line 3: expected \".\" or a jump limit below 2^32, found \"{bad}\"");
    for bad in ["x", "马", "-1", "1.5", "..", "4294967296"] {
        SOLVER.refuses(&format!("2 2\n. .\n1 {bad}\n"), &message(bad));
    }
    for bad in ["x", "马", "-", "+"] {
        SOLVER.refuses(&format!("2 2\n..\n1{bad}\n"), &message(bad));
    }
}

#[test]
fn ragged_rows_even_when_the_total_is_right() {
    for (rows, form, found) in [
        ("1 .\n. . . 1", "spaced", "\"1 .\""),
        ("1 . . .\n. 1", "spaced", "\"1 . . .\""),
        ("1.\n...1", "packed", "\"1.\""),
        ("1...\n.1", "packed", "\"1...\""),
    ] {
        let message = format!("line 2: expected a {form} row of 3 cells, found {found}");
        SOLVER.refuses(&format!("2 3\n{rows}\n"), &message);
    }
}

#[test]
fn a_last_row_with_a_cell_too_many_is_no_leftover() {
    let message = "line 3: expected a spaced row of 2 cells, found \". . 1\"";
    SOLVER.refuses("2 2\n1 .\n. . 1\n", message);
}

#[test]
fn a_short_spaced_row_does_not_pass_as_packed() {
    let message = "line 3: expected a spaced row of 2 cells, found \"10\"";
    SOLVER.refuses("2 2\n1 .\n10\n", message);
}

#[test]
fn a_missing_row() {
    let message = "line 2: expected a packed row of 2 cells, found the end of input";
    SOLVER.refuses("2 2\n1.\n", message);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs `ulimit -v`")]
fn sizes_under_a_memory_cap() {
    let message = "line 1: expected a side from 1 to 250, found \"100000\"\n";
    let huge = SOLVER.run_capped("100000 100000\n");
    assert_eq!(huge, Outcome::new(1, "", message));
    for cell in ["1", "1 "] {
        let row = cell.repeat((64 << 20) / cell.len());
        assert!(SOLVER.run_capped(format!("1 2\n{row}\n")).is_refusal());
    }
}
