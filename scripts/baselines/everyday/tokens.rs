use common::reader::Tokens;
use proconio::input;

fn main() {
    let mut tokens = Tokens::from_stdin();
    input! { from &mut tokens, count: usize }
    for _ in 0..count {
        input! { from &mut tokens, a: i64, b: i64 }
        println!("{}", a + b);
    }
}
