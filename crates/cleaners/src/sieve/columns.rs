//! The table that trees read, and the scales that bring any measure to one of its levels.

/// How many values a cell can take.
pub const LEVELS: usize = 64;
/// Trees label this many blocks at once, so columns are padded to a multiple of it.
pub const LANES: usize = 32;
const TOP: f32 = (LEVELS - 1) as f32;

/// A row for each block of a page, stored by column.
#[derive(Clone)]
pub struct Columns {
    rows: usize,
    stride: usize,
    cells: Vec<u8>,
}

impl Columns {
    pub fn new(rows: usize, room: usize) -> Self {
        let stride = rows.max(1).next_multiple_of(LANES);
        Self { rows, stride, cells: Vec::with_capacity(stride * room) }
    }

    pub fn count(&self) -> usize {
        self.cells.len() / self.stride
    }

    /// With its padding.
    pub fn column(&self, index: usize) -> &[u8] {
        &self.cells[index * self.stride..][..self.stride]
    }

    pub fn truncate(&mut self, count: usize) {
        self.cells.truncate(count * self.stride);
    }

    /// Adds a column from a level for each row, and gives its index.
    pub fn push(&mut self, levels: impl IntoIterator<Item = u8>) -> usize {
        let start = self.cells.len();
        self.cells.resize(start + self.stride, 0);
        for (cell, level) in self.cells[start..][..self.rows].iter_mut().zip(levels) {
            *cell = level;
        }
        start / self.stride
    }

    /// Adds a column's values from `offset` rows further down. Past the page's ends they are 0.
    pub fn push_shifted(&mut self, column: usize, offset: isize) {
        let (from, to) = (column * self.stride, self.cells.len());
        self.cells.resize(to + self.stride, 0);
        let distance = offset.unsigned_abs().min(self.rows);
        let (from, to) = if offset > 0 { (from + distance, to) } else { (from, to + distance) };
        self.cells.copy_within(from..from + self.rows - distance, to);
    }

    /// Adds `N` columns from a row of levels for each block.
    pub fn push_rows<const N: usize>(&mut self, rows: impl IntoIterator<Item = [u8; N]>) {
        let start = self.cells.len();
        self.cells.resize(start + N * self.stride, 0);
        let cells = &mut self.cells[start..];
        for (row, levels) in (0..self.rows).zip(rows) {
            for (column, level) in levels.into_iter().enumerate() {
                cells[column * self.stride + row] = level;
            }
        }
    }
}

/// Four levels for each doubling.
pub fn magnitude(amount: f32) -> u8 {
    const ONE: u32 = 1f32.to_bits() >> 21;
    (((amount.max(0.0) + 1.0).to_bits() >> 21) - ONE).min(TOP as u32) as u8
}

/// A magnitude with a sign, around the middle level.
pub fn signed(amount: f32) -> u8 {
    let steps = magnitude(amount.abs()) / 2;
    if amount < 0.0 { 31 - steps } else { 32 + steps }
}

pub fn level(fraction: f32) -> u8 {
    (fraction * TOP + 0.5).clamp(0.0, TOP) as u8
}

pub fn ratio(part: f32, whole: f32) -> f32 {
    part / whole.max(1e-3)
}

pub fn share(part: f32, whole: f32) -> u8 {
    level(ratio(part, whole))
}

/// A share, with finer levels near 0.
pub fn small_share(part: f32, whole: f32) -> u8 {
    level(ratio(part, whole).max(0.0).sqrt())
}

pub fn capped(count: u32) -> u8 {
    count.min(TOP as u32) as u8
}

/// Log odds from -8 to 8.
pub fn odds(score: f32) -> u8 {
    level(score / 16.0 + 0.5)
}

/// For each row, the sum of the values before it, each step back multiplying them by `decay`.
pub fn fading(values: impl Iterator<Item = f32>, decay: f32) -> Vec<f32> {
    // The floor keeps a long fade out of the subnormal numbers, which are slow.
    let mut sum = 0.0;
    values
        .map(|value| {
            let next = sum * decay + value + 1e-12;
            std::mem::replace(&mut sum, next)
        })
        .collect()
}

/// The same for the values after each row.
pub fn fading_back(values: impl DoubleEndedIterator<Item = f32>, decay: f32) -> Vec<f32> {
    let mut sums = fading(values.rev(), decay);
    sums.reverse();
    sums
}
