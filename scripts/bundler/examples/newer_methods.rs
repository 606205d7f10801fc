//! Calls every method of the stand-in for the newer parts of std, on seeded values and at the ends
//! of each range. The tests build it with today's std and as a bundle, and compare the output.

use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, VecDeque};
use std::fmt::Debug;
use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};

struct Random(u64);

impl Random {
    fn next(&mut self) -> u64 {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        self.0
    }

    fn below(&mut self, bound: u64) -> u64 {
        self.next() % bound
    }
}

/// Prints `None` for a panic.
fn show<T: Debug>(value: impl FnOnce() -> T) {
    print!("{:?} ", panic::catch_unwind(AssertUnwindSafe(value)).ok());
}

/// Bit patterns: beside each power of 2 and of 10, beside squares, and of every length.
fn patterns(random: &mut Random) -> Vec<u128> {
    let mut centres: Vec<u128> = (0..128).map(|power| 1 << power).collect();
    centres.extend((0..39).map(|power| 10u128.pow(power)));
    for shift in (0..64).cycle().take(256) {
        let root = u128::from(random.next() >> shift);
        centres.push(root * root);
        centres.push(u128::from(random.next()) << shift);
    }
    let beside = |&centre: &u128| vec![centre.wrapping_sub(1), centre, centre + 1, !centre];
    centres.iter().flat_map(beside).collect()
}

macro_rules! integers {
    ($random:ident: $($unsigned:ident $signed:ident),*) => {$(
        let values = patterns($random);
        let ends = [0, 1, 2, !0, !0 >> 1, !(!0 >> 1)];
        let mut pairs: Vec<($unsigned, $unsigned)> = Vec::new();
        for &a in &ends {
            pairs.extend(ends.iter().map(|&b| (a, b)));
        }
        for &a in &values {
            pairs.push((a as _, values[$random.below(values.len() as u64) as usize] as _));
        }
        for (a, b) in pairs {
            let (c, d) = (a as $signed, b as $signed);
            show(|| (a.abs_diff(b), c.abs_diff(d), c.unsigned_abs(), a.isqrt()));
            show(|| (a.midpoint(b), c.midpoint(d), a.is_multiple_of(b)));
            show(|| (a.wrapping_add_signed(d), a.checked_add_signed(d), a.saturating_add_signed(d)));
            show(|| a.div_ceil(b));
            show(|| a.next_multiple_of(b));
            show(|| c.isqrt());
            show(|| (a.ilog2(), <$unsigned>::ilog10(a)));
            show(|| $signed::ilog2(c));
            show(|| c.ilog10());
            show(|| (a / 2).clamp(a.min(3), b));
            println!();
        }
    )*};
}

fn numbers(random: &mut Random) {
    integers!(random: u8 i8, u16 i16, u32 i32, u64 i64, u128 i128, usize isize);
    let mut floats = vec![
        0.0,
        1.5,
        5e-324,
        1e-45,
        3e38,
        1e300,
        1.7e308,
        1.0 / 0.0,
        f64::from_bits(!0 >> 1),
    ];
    floats.extend(floats.clone().iter().map(|float| -float));
    for &a in &floats {
        for &b in &floats {
            show(|| {
                (
                    a.total_cmp(&b),
                    f32::total_cmp(&f32::from_bits((a.to_bits() >> 32) as u32), &1.5),
                )
            });
            let middles = [a.midpoint(b), (a as f32).midpoint(b as f32).into()];
            show(|| middles.map(|middle| (!middle.is_nan()).then(|| middle.to_bits())));
            floats.iter().for_each(|x| show(|| x.clamp(a, b).to_bits()));
        }
    }
    show(|| {
        (
            char::from_u32(0xd800),
            char::from_u32(97),
            char::from_digit(11, 16),
        )
    });
    show(|| "b".to_string().clamp("c".to_string(), "d".to_string()));
}

macro_rules! with_pattern {
    ($text:ident, $($pattern:expr),*) => {$(
        show(|| ($text.split_once($pattern), $text.rsplit_once($pattern)));
        show(|| ($text.strip_prefix($pattern), $text.strip_suffix($pattern)));
    )*};
}

fn texts(random: &mut Random) {
    let mut word = |most| -> String {
        let length = random.below(most);
        (0..length)
            .map(|_| ['a', 'b', '马'][random.below(3) as usize])
            .collect()
    };
    for _ in 0..300 {
        let (text, part) = (word(7), word(3));
        with_pattern!(
            text,
            'a',
            '马',
            &part,
            part.as_str(),
            &['b', '马'][..],
            |c: char| c > 'a',
            char::is_lowercase
        );
        println!();
    }
}

fn lists(random: &mut Random) {
    for length in (0..12).cycle().take(200) {
        let mut list: Vec<u64> = (0..length).map(|_| random.below(6)).collect();
        show(|| {
            (
                list.is_sorted(),
                list.iter().copied().reduce(|a, b| 3 * a + b),
            )
        });
        let mut smaller = list.iter().map_while(|x| x.checked_sub(1));
        show(|| {
            (0..4)
                .map(|_| (smaller.size_hint(), smaller.next()))
                .collect::<Vec<_>>()
        });
        let mut items = list.iter().peekable();
        show(|| {
            (0..4)
                .map(|_| items.next_if(|&&x| x < 4))
                .collect::<Vec<_>>()
        });
        show(|| {
            (
                list.iter().is_sorted(),
                list.strip_prefix(&[1]),
                list.strip_suffix(&[1]),
            )
        });
        show(|| std::iter::zip(&list, std::iter::repeat_n(vec![1], 3).rev()).collect::<Vec<_>>());
        list.sort();
        let mut queue: VecDeque<u64> = list.iter().copied().collect();
        queue.push_front(0);
        show(|| queue.partition_point(|&x| x < 3));
        show(|| {
            (0..7)
                .map(|bound| list.partition_point(|&x| x < bound))
                .collect::<Vec<_>>()
        });
        list[length / 2..].fill(2);
        println!("{list:?} {}", list.is_sorted());
    }
    show(|| [1.0, f64::from_bits(!0)].is_sorted());
    let mut count = 0;
    let numbered = ["a".to_string(), "b".to_string()].map(|word| {
        count += 1;
        (word, count)
    });
    let cubes: [usize; 64] = std::array::from_fn(|index| index.pow(3));
    show(|| {
        (
            cubes.into_iter().rev().collect::<Vec<_>>(),
            u8::BITS,
            i128::BITS,
            usize::BITS,
        )
    });
    show(|| (numbered, [1; 32].map(|x| x * 2)));
    for &(a, b) in &[(None, Some(1)), (Some(0), None), (Some(1), Some(2))] {
        show(|| (a.zip(b), a.is_some_and(|x| x > 0), a.is_none_or(|x| x > 0)));
        show(|| {
            (
                a.ok_or(()).is_ok_and(|x| x > 0),
                (a < b).then(|| vec![b]),
                (a < b).then_some(1),
            )
        });
    }
}

/// It is not `Copy`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Key(Box<u64>);

fn collections(random: &mut Random) {
    let (mut set, mut map) = (BTreeSet::new(), BTreeMap::new());
    for step in 0..40_000 {
        // They grow to some thousands, and then run empty.
        let (choice, key) = (
            random.below(if step < 20_000 { 6 } else { 3 }),
            random.below(1 << 20),
        );
        match choice {
            0 => show(|| (set.pop_first(), map.pop_first())),
            1 => show(|| (set.pop_last(), map.pop_last())),
            _ => show(|| {
                (
                    set.insert(Key(Box::new(key))),
                    map.insert(Key(Box::new(key)), step),
                )
            }),
        }
        show(|| {
            (
                set.first(),
                set.last(),
                map.first_key_value(),
                map.last_key_value(),
                map.len(),
            )
        });
        println!();
    }
    let names = || BTreeMap::from([(2, "b"), (1, "a"), (2, "c")]);
    show(|| {
        (
            names().into_keys().rev().collect::<Vec<_>>(),
            names().into_values().len(),
        )
    });
    let ages = || HashMap::from([('a', 1), ('b', 2), ('a', 4)]);
    show(|| (ages().into_keys().max(), ages().into_values().sum::<u8>()));
    show(|| {
        (
            VecDeque::from([1, 2]),
            VecDeque::from(vec![3]),
            VecDeque::<u8>::from([]),
        )
    });
    show(|| {
        (
            BinaryHeap::from([2, 7, 1]).into_sorted_vec(),
            BTreeSet::from([3, 1, 3]),
        )
    });
    show(|| HashSet::from([0; 64]));
}

fn main() {
    panic::set_hook(Box::new(|_| {}));
    let random = &mut Random(38);
    numbers(random);
    texts(random);
    lists(random);
    collections(random);
    let first = io::stdin().lines().next().unwrap().unwrap();
    let rest = io::read_to_string(io::stdin()).unwrap();
    let (mut out, _errors) = (io::stdout().lock(), io::stderr().lock());
    write!(out, "{first:?} {rest:?}").unwrap();
}
