//! The solution against the oracle.

#![allow(clippy::incompatible_msrv, reason = "tests are never submitted")]

#[allow(dead_code)]
#[path = "../src/main.rs"]
mod solution;

mod oracle;

use common::point::Point;
use oracle::Oracle;

impl Oracle {
    fn check(&self, input @ [n, m, x, y]: [i32; 4]) {
        let actual = solution::solve(Point::new(n, m), Point::new(x, y));
        let expected = self.safe(input).to_string();
        assert_eq!(actual.to_string(), expected, "{n} {m} {x} {y}");
    }
}

#[test]
fn all_194481_official_inputs() {
    let oracle = Oracle::new();
    for code in 0..194_481 {
        oracle.check([0, 1, 2, 3].map(|place| code / 21_i32.pow(place) % 21));
    }
}

#[test]
fn seeded_large_inputs() {
    let oracle = Oracle::new();
    let mut random = fastrand::Rng::with_seed(1002);
    for _ in 0..150 {
        let (n, m) = (random.i32(0..=1000), random.i32(0..=1000));
        // Anywhere, or near an edge, where the knight can shut part of the board.
        let [x, y] = [n, m].map(|side| match random.u8(..4) {
            0 => random.i32(0..=3),
            1 => (side + random.i32(-3..=3)).clamp(0, 1000),
            _ => random.i32(0..=side),
        });
        oracle.check([n, m, x, y]);
    }
}

#[test]
fn extreme_inputs() {
    let oracle = Oracle::new();
    for (n, m) in [(1000, 1000), (1000, 999), (1000, 0), (0, 1000), (1, 1000)] {
        for (x, y) in [(500, 500), (0, 1000), (1000, 1000), (2, 2), (998, 998)] {
            oracle.check([n, m, x, y]);
        }
    }
}
