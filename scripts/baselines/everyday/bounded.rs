use common::reader::Tokens;
use proconio::input;

fn main() {
    let mut tokens = Tokens::from_stdin();
    input! { from tokens.bounded("a count", 0..=1_000_000), count: usize }
    input! { from tokens.bounded("a number", 0..=1_000_000_000), numbers: [i64; 2 * count] }
    println!("{}", numbers.iter().sum::<i64>());
}
