//! The recurrence against inclusion–exclusion, which counts with binomials instead.

#![allow(clippy::incompatible_msrv, reason = "tests are never submitted")]

#[allow(dead_code)]
#[path = "../src/main.rs"]
mod solution;

use common::point::Point;
use num_bigint::BigInt;

struct Oracle {
    factorials: Vec<BigInt>,
}

impl Oracle {
    fn new() -> Oracle {
        let mut factorials = vec![BigInt::from(1)];
        for n in 1..=2000 {
            factorials.push(&factorials[n - 1] * n);
        }
        Oracle { factorials }
    }

    /// Paths with no knight in the way.
    fn free(&self, from: (i32, i32), to: (i32, i32)) -> BigInt {
        let (down, across) = (to.0 - from.0, to.1 - from.1);
        if down < 0 || across < 0 {
            return BigInt::from(0);
        }
        let factorial = |n: i32| &self.factorials[n as usize];
        factorial(down + across) / (factorial(down) * factorial(across))
    }

    /// Sums the paths through each set of controlled points, negated for an odd set.
    fn safe(&self, [n, m, x, y]: [i32; 4]) -> BigInt {
        let mut stops = Vec::new();
        for i in (x - 2).max(0)..=n.min(x + 2) {
            for j in (y - 2).max(0)..=m.min(y + 2) {
                if let 0 | 5 = (i - x).pow(2) + (j - y).pow(2) {
                    stops.push((i, j));
                }
            }
        }
        stops.push((n, m));
        // For each stop, the signed sum over the sets that a path meets before it.
        let mut sums: Vec<BigInt> = Vec::new();
        for &stop in &stops {
            let earlier = stops.iter().zip(&sums);
            let blocked: BigInt = earlier.map(|(&at, sum)| sum * self.free(at, stop)).sum();
            sums.push(self.free((0, 0), stop) - blocked);
        }
        sums.pop().unwrap()
    }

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
