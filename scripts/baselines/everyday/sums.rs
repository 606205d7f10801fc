use proconio::input;

fn solve() {
    input! { a: i64, b: i64 }
    println!("{}", a + b);
}

fn main() {
    input! { count: usize }
    for _ in 0..count {
        solve();
    }
}
