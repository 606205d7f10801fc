//! Times `#[fastout]`.

#[proconio::fastout]
fn main() {
    proconio::input! { n: u64 }
    for line in 0..n {
        println!("{}", line * line);
    }
}
