//! Inclusion–exclusion, which counts with binomials instead of a recurrence.

use num_bigint::BigInt;

pub struct Oracle {
    factorials: Vec<BigInt>,
}

impl Oracle {
    pub fn new() -> Oracle {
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
    pub fn safe(&self, [n, m, x, y]: [i32; 4]) -> BigInt {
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
}
