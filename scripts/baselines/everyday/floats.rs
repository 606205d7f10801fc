use proconio::input;

fn main() {
    input! { count: usize }
    for _ in 0..count {
        input! { a: f64, b: f64 }
        println!("{:.6}", a + b);
    }
}
