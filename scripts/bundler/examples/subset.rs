//! Uses everything that the stand-ins cover. The tests build it against the real crates
//! and as a bundle, run both on `subset.in`, and compare the output.

use itertools::{Itertools, iproduct};
use proconio::marker::{Bytes, Chars, Isize1, Usize1};
use proconio::source::{
    Readable, RuntimeReadable, Source, auto::AutoSource, line::LineSource, once::OnceSource,
};
use proconio::{input, input_interactive, read_value};
use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::RefCell;
use std::io::BufRead;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

fn standard_input() {
    input! {
        n: usize,
        mut total: i64,
        values: [i64; n],
        (rows, cols): (usize, usize),
        table: [[u8; cols]; rows],
        edges: [(Usize1, Usize1, i32); n - 1],
        nested: (char, (f64, [String; 2])),
        none: [u32; 0],
        word: Chars,
        mut lines: [Bytes; 2],
        _: String,
        by_path: [(proconio::marker::Usize1, std::string::String); 1],
        huge: u128
    }
    total += values.iter().sum::<i64>();
    lines.reverse();
    println!("{:?}", (total, table, edges, nested, none));
    println!("{:?}", (word, lines, by_path, huge));
    // Later calls go on from where the last one stopped, even within a line.
    for _ in 0..2 {
        input!(length: usize, items: [i8; length],);
        println!("{:?}", items);
    }
    input! { list: [u8], jagged: [[Usize1]], pairs: [[(char, u8)]; 2], by_path: [std::string::String] }
    println!("{:?}", (list, jagged, pairs, by_path));
    input_interactive! { low: Isize1, mut pair: with Words(2), }
    pair.reverse();
    println!(
        "{:?}",
        (
            low,
            pair,
            read_value!([(Isize1, u8)]),
            read_value!(with Words(1))
        )
    );
    let mut source = OnceSource::from("1 2 3");
    let first = read_value!(from &mut source, [u8; 2]);
    println!("{:?}", (first, read_value!(from source, with Words(1))));
    while !proconio::is_stdin_empty() {
        input!(rest: i8);
        println!("{}", rest);
    }
}

/// Reads this many words.
struct Words(usize);

impl RuntimeReadable for Words {
    type Output = Vec<String>;
    fn read<R: BufRead, S: Source<R>>(self, source: &mut S) -> Vec<String> {
        (0..self.0).map(|_| String::read(source)).collect()
    }
}

/// Reads two numbers as their sum.
enum Sum {}

impl Readable for Sum {
    type Output = u32;
    fn read<R: BufRead, S: Source<R>>(source: &mut S) -> u32 {
        u32::read(source) + source.next_token_unwrap().parse::<u32>().unwrap()
    }
}

fn read_from<R: BufRead, S: Source<R>>(mut source: S) {
    input! { from &mut source, from: usize, sums: [Sum; from] }
    let empty = source.is_empty();
    println!("{:?}", (sums, empty, source.next_token()));
    input! { from &mut source, mut last: char }
    last.make_ascii_uppercase();
    let empty = source.is_empty();
    println!("{:?}", (last, empty, source.next_token()));
}

fn sources() {
    let text = "2\r\n1 2\n\n 3\t4 马\u{3000}z \n\n";
    read_from(LineSource::from(text));
    read_from(OnceSource::from(text));
    read_from(AutoSource::from(text));
    read_from(LineSource::new(text.as_bytes()));
    read_from(OnceSource::new(text.as_bytes()));
    input! { from AutoSource::from("7"), owned: u8 }
    println!("{}", owned);
}

fn iterators() {
    let names = vec!["b".to_string(), "a".to_string()];
    println!("{:?}", iproduct!(0..2).collect_vec());
    println!("{:?}", iproduct!(0..2, &names).collect_vec());
    println!("{:?}", iproduct!(0..2, 0..0, 0..2).collect_vec());
    println!("{:?}", iproduct!(0.., "xy".chars()).nth(5));
    let wide = iproduct!(names.clone(), 1..=2, "xy".chars(), &[true, false],);
    println!("{:?}", wide.clone().collect_vec());
    println!("{:?}", wide.sorted().next_back());
    for &taken in &[0, 1, 4, 5, 24, 25] {
        let mut rest = iproduct!(0..2, 0..3, 0..4);
        let before = rest.by_ref().take(taken).last();
        let hint = rest.size_hint();
        let digits = rest.fold(String::new(), |s, (a, b, c)| {
            format!("{}{}{}{} ", s, a, b, c)
        });
        println!("{:?}", (before, hint, digits));
    }
    println!("{:?}", iproduct!(0..3, 0..4).size_hint());
    println!("{:?}", iproduct!(0u8.., 0..0).size_hint());
    println!("{:?}", iproduct!(0..!0usize, 0..2).size_hint());
    println!("{:?}", iproduct!(0..3, "xy".chars()).size_hint());
    println!("{}", names.iter().sorted().join(", "));
    println!("[{}] [{}]", (0..0).join("-"), (0..1).join("-"));
    println!("{}", itertools::join(itertools::sorted(&names), "<"));
    // A slice's own `join` still wins.
    println!("{}", names.join("+"));
}

fn lengths_come_before_their_lists() {
    let widths = RefCell::new(vec![1, 2]);
    input! {
        from OnceSource::from("1 2 3"),
        rows: [[u8; widths.borrow_mut().pop().unwrap()]; widths.borrow().len()],
    }
    println!("{:?}", rows);
}

/// Counts down, and prints each thing that is done to it. After its `None` it starts again.
struct Loud {
    name: char,
    left: u8,
}

impl Clone for Loud {
    fn clone(&self) -> Loud {
        print!("clone-{} ", self.name);
        Loud { ..*self }
    }
}

impl Iterator for Loud {
    type Item = u8;
    fn next(&mut self) -> Option<u8> {
        print!("next-{} ", self.name);
        let item = self.left.checked_sub(1);
        self.left = item.unwrap_or(1);
        item
    }
}

fn order_of_evaluation() {
    let loud = |name, left| {
        print!("make-{} ", name);
        Loud { name, left }
    };
    for &(outer, inner) in &[(2, 2), (0, 2), (2, 0), (1, 1)] {
        for &taken in &[0, 1, 2, 8] {
            let mut pairs = iproduct!(loud('a', outer), loud('b', inner));
            let mut triples = iproduct!(loud('c', outer), loud('d', inner), loud('e', 1));
            for _ in 0..taken {
                print!("{:?} {:?} ", pairs.next(), triples.next());
            }
            println!("{} {}", pairs.count(), triples.count());
        }
        println!("{}", loud('f', outer).join("-"));
        println!("{:?}", loud('g', outer).sorted());
    }
}

struct Metered;

static IN_USE: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);

// SAFETY: the system's allocator does the work.
#[allow(unused_unsafe)] // Needed from 2024 on.
unsafe impl GlobalAlloc for Metered {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let in_use = IN_USE.fetch_add(layout.size(), SeqCst) + layout.size();
        PEAK.store(PEAK.load(SeqCst).max(in_use), SeqCst);
        unsafe { System.alloc(layout) }
    }
    unsafe fn dealloc(&self, at: *mut u8, layout: Layout) {
        IN_USE.fetch_sub(layout.size(), SeqCst);
        unsafe { System.dealloc(at, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Metered = Metered;

/// Prints how many copies of a long word are held: at most, and in the end.
fn memory() {
    const LENGTH: usize = 1 << 20;
    let text = "x".repeat(LENGTH) + "\n1\n";
    let before = IN_USE.load(SeqCst);
    let copies = |bytes: &AtomicUsize| (bytes.load(SeqCst) - before + LENGTH / 2) / LENGTH;

    let mut once = OnceSource::new(text.as_bytes());
    println!("{} {}", once.next_token_unwrap().len(), copies(&IN_USE));
    // How a buffer grows while it is filled depends on the version of std, so that is not counted.
    let filled = OnceSource::new(text.as_bytes());
    PEAK.store(before, SeqCst);
    input! { from filled, word: Bytes }
    println!("{} {}", word.len(), copies(&PEAK));

    let mut lines = LineSource::new(text.as_bytes());
    lines.next_token();
    input! { from &mut lines, one: u8 }
    println!("{} {}", one, copies(&IN_USE));
}

fn main() {
    standard_input();
    sources();
    iterators();
    lengths_come_before_their_lists();
    order_of_evaluation();
    memory();
}
