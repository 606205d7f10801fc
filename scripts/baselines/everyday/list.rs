use proconio::input;

fn main() {
    input! { count: usize, numbers: [i64; 2 * count] }
    println!("{}", numbers.iter().sum::<i64>());
}
