//! Plain searches that know nothing of tables, corners or boxes.

use fastrand::Rng;

/// Squares are numbered row by row.
#[derive(Debug)]
pub struct Board {
    pub rows: usize,
    pub cols: usize,
    /// Each knight's square and limit.
    pub knights: Vec<(usize, u32)>,
}

/// The jumps from `start` to each square.
pub fn search(rows: usize, cols: usize, start: usize) -> Vec<Option<u32>> {
    let mut jumps = vec![None; rows * cols];
    let (mut wave, mut count) = (vec![start], 0);
    while !wave.is_empty() {
        for square in std::mem::take(&mut wave) {
            if jumps[square].is_some() {
                continue;
            }
            jumps[square] = Some(count);
            let (row, col) = (square / cols, square % cols);
            for r in row.saturating_sub(2)..rows.min(row + 3) {
                for c in col.saturating_sub(2)..cols.min(col + 3) {
                    if r.abs_diff(row) * c.abs_diff(col) == 2 {
                        wave.push(r * cols + c);
                    }
                }
            }
        }
        count += 1;
    }
    jumps
}

impl Board {
    /// Often narrow, with knights in corners, and with limits at or just under what is needed.
    pub fn random(random: &mut Rng, longest: usize) -> Board {
        let short = [4, 6, longest][random.usize(..3)];
        let mut sides = [random.usize(1..=short), random.usize(1..=longest)];
        random.shuffle(&mut sides);
        let [rows, cols] = sides;
        let needs = search(rows, cols, random.usize(..rows * cols));
        let crowd = [2, 4, 12][random.usize(..3)];
        let mut knights = Vec::new();
        for _ in 0..random.usize(1..=crowd) {
            let cornered = random.bool();
            let [row, col] = sides.map(|side| match random.usize(..side.min(2)) {
                _ if !cornered => random.usize(..side),
                inset if random.bool() => inset,
                inset => side - 1 - inset,
            });
            let square = row * cols + col;
            let limit = match (random.u8(..8), needs[square]) {
                (0, _) => u32::MAX,
                (1, _) | (_, None) => random.u32(..=9),
                (2, Some(need)) => need.saturating_sub(1),
                (_, Some(need)) => need,
            };
            if knights.iter().all(|&(taken, _)| taken != square) {
                knights.push((square, limit));
            }
        }
        Board {
            rows,
            cols,
            knights,
        }
    }

    pub fn expected(&self) -> Option<i32> {
        let mut totals = vec![Some(0); self.rows * self.cols];
        for &(start, limit) in &self.knights {
            for (total, need) in totals.iter_mut().zip(search(self.rows, self.cols, start)) {
                let need = need.filter(|&need| need <= limit);
                *total = total.zip(need).map(|(total, need)| total + need as i32);
            }
        }
        totals.into_iter().flatten().min()
    }

    /// Packed wherever every limit is one digit.
    pub fn input(&self) -> String {
        let mut cells = vec![".".to_string(); self.rows * self.cols];
        for &(square, limit) in &self.knights {
            cells[square] = limit.to_string();
        }
        let packed = cells.iter().all(|cell| cell.len() == 1);
        let gap = if packed { "" } else { " " };
        let rows: Vec<_> = cells.chunks(self.cols).map(|row| row.join(gap)).collect();
        format!("{} {}\n{}\n", self.rows, self.cols, rows.join("\n"))
    }
}
