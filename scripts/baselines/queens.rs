//! Needs the real itertools, which makes it slow to bundle.

use itertools::Itertools;

fn main() {
    proconio::input! { n: usize }
    let is_safe = |cols: &Vec<usize>| {
        let mut pairs = (0..n).tuple_combinations();
        pairs.all(|(a, b)| cols[a].abs_diff(cols[b]) != b - a)
    };
    println!("{}", (0..n).permutations(n).filter(is_safe).count());
}
