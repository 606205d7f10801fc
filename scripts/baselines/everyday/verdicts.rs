use proconio::input;

fn main() {
    input! { count: usize }
    for n in 0..count {
        println!("{}", if n % 3 == 0 { "Yes" } else { "No" });
    }
}
