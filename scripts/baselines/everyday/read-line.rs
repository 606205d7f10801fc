use std::io;

fn read_numbers() -> Vec<i64> {
    let mut line = String::new();
    io::stdin().read_line(&mut line).unwrap();
    let words = line.split_whitespace();
    words.map(|word| word.parse().unwrap()).collect()
}

fn main() {
    for _ in 0..read_numbers()[0] {
        let pair = read_numbers();
        println!("{}", pair[0] + pair[1]);
    }
}
