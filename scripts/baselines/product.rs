//! Times `iproduct!`.

fn main() {
    proconio::input! { n: u64 }
    let terms = itertools::iproduct!(0..n, 0..n, 0..n).map(|(a, b, c)| (a * b) ^ c);
    println!("{}", terms.sum::<u64>());
}
