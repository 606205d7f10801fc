//! A search that moves the pieces.

use std::path::Path;
use testkit::solver::run_alone;

type Square = (i32, i32);

const STRAIGHT: [Square; 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
const DIAGONAL: [Square; 4] = [(1, 1), (1, -1), (-1, 1), (-1, -1)];

fn fewest_moves(start: Square, goal: Square, directions: &[Square], range: i32) -> String {
    let mut reached = vec![(start, 0)];
    let mut next = 0;
    while let Some(&(here, moves)) = reached.get(next) {
        if here == goal {
            return moves.to_string();
        }
        for (across, up) in directions {
            for length in 1..=range {
                let to = (here.0 + across * length, here.1 + up * length);
                let on_board = (0..8).contains(&to.0) && (0..8).contains(&to.1);
                if on_board && reached.iter().all(|&(seen, _)| seen != to) {
                    reached.push((to, moves + 1));
                }
            }
        }
        next += 1;
    }
    "Inf".to_string()
}

/// Requires a build of the solution to agree with the search on all 4,096 pairs of squares.
pub fn check_every_pair(executable: &Path) {
    let name = |(file, rank): Square| format!("{}{}", (b'a' + file as u8) as char, rank + 1);
    let any = [STRAIGHT, DIAGONAL].concat();
    let pieces = [(&any[..], 1), (&any, 7), (&STRAIGHT, 7), (&DIAGONAL, 7)];
    let (mut pairs, mut expected) = (Vec::new(), Vec::new());
    for n in 0..4096 {
        let (start, goal) = ((n / 512, n / 64 % 8), (n / 8 % 8, n % 8));
        pairs.push(format!("{} {}", name(start), name(goal)));
        let moves = pieces.map(|(lines, range)| fewest_moves(start, goal, lines, range));
        expected.push(moves.join(" "));
    }
    for count in ["4096\n", ""] {
        let input = count.to_string() + &pairs.join("\n");
        let output = run_alone(executable, input.as_bytes()).stdout;
        assert_eq!(output.lines().count(), 4096);
        for ((pair, expected), actual) in pairs.iter().zip(&expected).zip(output.lines()) {
            assert_eq!(actual, expected, "{pair}");
        }
    }
}
