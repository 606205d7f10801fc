use std::io::{self, BufRead};

fn main() {
    for line in io::stdin().lock().lines().skip(1) {
        let line = line.unwrap();
        let words = line.split_whitespace();
        let pair: Vec<i64> = words.map(|word| word.parse().unwrap()).collect();
        println!("{}", pair[0] + pair[1]);
    }
}
