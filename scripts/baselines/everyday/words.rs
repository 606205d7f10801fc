use proconio::input;

fn main() {
    input! { count: usize }
    for _ in 0..count {
        input! { word: String }
        println!("{} {}", word.len(), word);
    }
}
