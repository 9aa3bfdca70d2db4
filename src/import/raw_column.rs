//! The cells of one column as the pass leaves them: plain numbers as values, and the rest as text.

/// Up to this many digits make an exact `f64`, so one division rounds correctly (Clinger's fast path).
const EXACT_DIGITS: usize = 15;
const POWERS_OF_TEN: [f64; EXACT_DIGITS + 1] = [
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
];

/// How a cell is written. A number with a mark has the value that it has if the mark is decimal.
#[derive(Clone, Copy, PartialEq)]
pub enum Spelling {
    /// The value is NaN.
    NoNumber,
    /// No mark, or none that could be decimal.
    Whole,
    Point,
    Comma,
    /// 1.234
    PointOrThousands,
    /// 1,234
    CommaOrThousands,
}

#[derive(Default)]
pub struct RawColumn {
    pub values: Vec<f64>,
    pub spellings: Vec<Spelling>,
    pub texts: Texts,
}

/// The cells that are neither empty nor plain numbers.
#[derive(Default)]
pub struct Texts {
    joined: String,
    /// The row of each, and where it ends in `joined`.
    ends: Vec<(u32, u32)>,
}

impl Texts {
    /// Each with its row.
    pub fn iter(&self) -> impl Iterator<Item = (usize, &str)> + Clone {
        self.ends.iter().scan(0, |start, &(row, end)| {
            let text = &self.joined[*start..end as usize];
            *start = end as usize;
            Some((row as usize, text))
        })
    }

    pub fn push(&mut self, row: usize, text: &str) {
        self.joined += text;
        self.ends.push((row as u32, self.joined.len() as u32));
    }

    /// The cell in each of the first `rows` rows.
    pub fn by_row(&self, rows: usize) -> impl Iterator<Item = &str> {
        let mut cells = self.iter().peekable();
        (0..rows).map(move |row| {
            cells
                .next_if(|cell| cell.0 == row)
                .map_or("", |cell| cell.1)
        })
    }

    pub fn count(&self) -> usize {
        self.ends.len()
    }
}

impl RawColumn {
    #[inline(always)]
    pub fn push_number(&mut self, row: usize, value: f64, spelling: Spelling) {
        if self.values.len() != row {
            self.resize(row);
        }
        self.values.push(value);
        self.spellings.push(spelling);
    }

    /// Fills up with empty cells, or drops the last ones.
    pub fn resize(&mut self, rows: usize) {
        self.values.resize(rows, f64::NAN);
        self.spellings.resize(rows, Spelling::NoNumber);
    }

    /// Forgets the cells from `rows` on.
    pub fn truncate(&mut self, rows: usize) {
        self.values.truncate(rows);
        self.spellings.truncate(rows);
        let Texts { joined, ends } = &mut self.texts;
        while ends.pop_if(|(row, _)| *row as usize >= rows).is_some() {}
        joined.truncate(ends.last().map_or(0, |&(_, end)| end as usize));
    }
}

/// Reads what programs write: a minus, digits, one mark and an exponent.
#[inline(always)]
pub fn plain_number(cell: &[u8]) -> Option<(f64, Spelling)> {
    let (sign, digits) = match cell {
        [b'-', digits @ ..] => (-1.0, digits),
        _ => (1.0, cell),
    };
    let mut number: u64 = 0;
    let mut mark = None;
    let mut at = 0;
    while at < digits.len() {
        match digits[at] {
            digit @ b'0'..=b'9' => {
                number = number
                    .wrapping_mul(10)
                    .wrapping_add(u64::from(digit - b'0'))
            }
            b'.' | b',' if mark.is_none() => mark = Some(at),
            b'e' | b'E' => return long_number(cell, mark.is_some()),
            _ => return None,
        }
        at += 1;
    }
    let Some(mark) = mark else {
        return match at {
            0 => None,
            1..=EXACT_DIGITS => Some((sign * number as f64, Spelling::Whole)),
            _ => long_number(cell, false),
        };
    };
    let decimals = at - mark - 1;
    if decimals == 0 {
        return None;
    }
    if at > EXACT_DIGITS + 1 {
        return long_number(cell, true);
    }
    let may_group = decimals == 3 && matches!(mark, 1..=3) && digits[0] != b'0';
    let spelling = match (digits[mark], may_group) {
        (b'.', false) => Spelling::Point,
        (b'.', true) => Spelling::PointOrThousands,
        (_, false) => Spelling::Comma,
        (_, true) => Spelling::CommaOrThousands,
    };
    Some((sign * number as f64 / POWERS_OF_TEN[decimals], spelling))
}

fn long_number(cell: &[u8], has_mark: bool) -> Option<(f64, Spelling)> {
    let value = str::from_utf8(cell).ok()?.parse().ok()?;
    Some((
        value,
        if has_mark {
            Spelling::Point
        } else {
            Spelling::Whole
        },
    ))
}
