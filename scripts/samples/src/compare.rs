//! Compares an answer with the expected one.

#[derive(Clone, Copy)]
pub enum Comparison {
    /// The same lines, blanks at their ends and at the end of the file aside.
    Lines,
    Words,
    /// By words, with numbers this close, absolutely or relatively, counted as equal.
    Within(f64),
}

/// The index of the line at which each side first differs from the other.
#[derive(Default)]
pub struct Difference {
    pub expected: usize,
    pub actual: usize,
}

impl Comparison {
    pub fn difference(self, expected: &[u8], actual: &[u8]) -> Option<Difference> {
        match self {
            Comparison::Lines => first_difference(lines(expected), lines(actual), |a, b| a == b),
            Comparison::Words => first_difference(words(expected), words(actual), |a, b| a == b),
            Comparison::Within(gap) => first_difference(words(expected), words(actual), |a, b| {
                a == b || are_close(a, b, gap)
            }),
        }
    }
}

/// The strictest setting that accepts an answer which is off only in spacing or a little.
pub fn lenient_setting(expected: &[u8], actual: &[u8]) -> Option<String> {
    if Comparison::Words.difference(expected, actual).is_none() {
        return Some("compare = \"words\"".to_string());
    }
    // A whole number that is nearly right is wrong.
    let accepts = |gap: &f64| {
        let same = |a: &[u8], b: &[u8]| {
            a == b || (a.contains(&b'.') || b.contains(&b'.')) && are_close(a, b, *gap)
        };
        first_difference(words(expected), words(actual), same).is_none()
    };
    let gap = [1e-9, 1e-6, 1e-5, 1e-4, 1e-3, 1e-2]
        .into_iter()
        .find(accepts)?;
    Some(format!("tolerance = {gap:e}"))
}

/// A piece of text, and the index of its line.
type Piece<'a> = (usize, &'a [u8]);

fn first_difference<'a>(
    mut expected: impl Iterator<Item = Piece<'a>>,
    mut actual: impl Iterator<Item = Piece<'a>>,
    same: impl Fn(&[u8], &[u8]) -> bool,
) -> Option<Difference> {
    let mut after = (0, 0);
    loop {
        match (expected.next(), actual.next()) {
            (None, None) => return None,
            (Some(a), Some(b)) if same(a.1, b.1) => after = (a.0 + 1, b.0 + 1),
            (a, b) => {
                return Some(Difference {
                    expected: a.map_or(after.0, |piece| piece.0),
                    actual: b.map_or(after.1, |piece| piece.0),
                });
            }
        }
    }
}

pub fn lines(text: &[u8]) -> impl Iterator<Item = Piece<'_>> {
    let lines = text.trim_ascii_end().split_inclusive(|&byte| byte == b'\n');
    lines.map(<[u8]>::trim_ascii_end).enumerate()
}

/// A sample copied from a web page may be spaced with no-break spaces, so those count too.
fn words(text: &[u8]) -> impl Iterator<Item = Piece<'_>> {
    lines(text).flat_map(|(index, line)| {
        let words = line.utf8_chunks().flat_map(|chunk| {
            let words = chunk.valid().split_whitespace().map(str::as_bytes);
            words.chain(Some(chunk.invalid()).filter(|bytes| !bytes.is_empty()))
        });
        words.map(move |word| (index, word))
    })
}

fn are_close(expected: &[u8], actual: &[u8], gap: f64) -> bool {
    let number = |word| {
        let value: f64 = str::from_utf8(word).ok()?.parse().ok()?;
        value.is_finite().then_some(value)
    };
    number(expected).zip(number(actual)).is_some_and(|(a, b)| {
        // A gap of exactly the tolerance passes, however its decimals round in binary.
        let slack = if gap > 0.0 { 2.0 * f64::EPSILON } else { 0.0 };
        (a - b).abs() <= (gap + slack) * a.abs().max(1.0)
    })
}
