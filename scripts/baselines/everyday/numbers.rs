use common::reader::Tokens;

fn main() {
    let mut tokens = Tokens::from_stdin();
    tokens.next_line();
    let mut numbers = Vec::new();
    while let Some(row) = tokens.numbers::<i64>() {
        numbers.extend(row);
    }
    println!("{}", numbers.iter().sum::<i64>());
}
