//! The exact longest common subsequence, 64 cells of the table at a time.
//!
//! A row of the table is a bit vector with a 0 wherever the length grows from one column to the
//! next, and the next row follows from it by one addition (Crochemore and others, 2001). The table
//! is filled in strips of columns, so a token's match mask is only a strip wide. All that one strip
//! needs from the strips before it is each row's carry. Those carries are the checkpoints from
//! which a trace refills the strips, last to first: one bit for every 512 cells.

use crate::vocabulary::{Token, table_length};

const WORDS: usize = 8;
const STRIP: usize = 64 * WORDS;

/// The length of the longest common subsequence.
pub fn length(a: &[Token], b: &[Token]) -> usize {
    let tokens = table_length(&[a, b]);
    let (a, b) = (shared(a, b, tokens), shared(b, a, tokens));
    let prefix = a.iter().zip(&b).take_while(|(a, b)| a == b).count();
    let (a, b) = (&a[prefix..], &b[prefix..]);
    let suffix = a.iter().rev().zip(b.iter().rev()).take_while(|(a, b)| a == b).count();
    let (a, b) = (&a[..a.len() - suffix], &b[..b.len() - suffix]);
    let (rows, columns) = if a.len() < b.len() { (a, b) } else { (b, a) };

    // A narrow band gives some common subsequence. No longer one skips as many rows as that does,
    // so a band as wide as its skipped rows is sure to hold the longest.
    let mut masks = Masks::new(tokens);
    let narrow = rows.len() / 16;
    let is_worth_it = columns.len() - rows.len() + 2 * narrow + STRIP < columns.len() / 2;
    let slack = if is_worth_it { narrow } else { rows.len() };
    let mut found = length_in_band(rows, columns, slack, &mut masks);
    if rows.len() - found > slack {
        found = length_in_band(rows, columns, rows.len() - found, &mut masks);
    }
    prefix + suffix + found
}

/// The length of a common subsequence, as long as any that skips at most `slack` of the rows.
fn length_in_band(
    rows: &[Token],
    columns: &[Token],
    slack: usize,
    masks: &mut Masks<WORDS>,
) -> usize {
    let mut carries = vec![0; rows.len().div_ceil(64)];
    let strips = columns.chunks(STRIP).enumerate().map(|(index, strip)| {
        let first = (index * STRIP).saturating_sub(columns.len() - rows.len() + slack) / 64;
        let end = rows.len().min((index + 1) * STRIP + slack);
        masks.load(strip);
        zeros(&masks.fill(&rows[64 * first..end], &mut carries[first..], |_| ()))
    });
    strips.sum()
}

/// The tokens of `text` that `other` has too. No others can be in a common subsequence.
fn shared(text: &[Token], other: &[Token], tokens: usize) -> Vec<Token> {
    let mut present = vec![false; tokens];
    for token in other {
        present[*token as usize] = true;
    }
    text.iter().copied().filter(|token| present[*token as usize]).collect()
}

/// A move of a trace, from a cell to one before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Step {
    /// Past a token of each text: a match if they are equal.
    Both,
    Row,
    Column,
}

/// A cell that a trace has reached: the last tokens of two prefixes, and which steps from there
/// would keep the length of their longest common subsequence.
#[derive(Clone, Copy, Debug)]
pub struct Cell {
    pub row: usize,
    pub column: usize,
    pub row_is_spare: bool,
    pub column_is_spare: bool,
    pub both_are_spare: bool,
}

/// Traces alignments, and keeps its buffers from one to the next.
pub struct Tracer {
    short: Table<1>,
    long: Table<WORDS>,
}

impl Tracer {
    /// A tracer for any parts of these texts.
    pub fn new(texts: &[&[Token]]) -> Self {
        let tokens = table_length(texts);
        Self { short: Table::new(tokens), long: Table::new(tokens) }
    }

    /// Walks from the ends of both texts to the start of one, by the steps that `choose` picks.
    pub fn trace(&mut self, rows: &[Token], columns: &[Token], choose: impl FnMut(Cell) -> Step) {
        if columns.len() <= 256 {
            self.short.trace(rows, columns, choose);
        } else {
            self.long.trace(rows, columns, choose);
        }
    }
}

/// For each token, the columns of one strip that hold it.
struct Masks<const N: usize> {
    of_token: Vec<[u64; N]>,
    strip: Vec<Token>,
}

impl<const N: usize> Masks<N> {
    fn new(tokens: usize) -> Self {
        Self { of_token: vec![[0; N]; tokens], strip: Vec::new() }
    }

    fn load(&mut self, strip: &[Token]) {
        if self.strip == strip {
            return;
        }
        for token in self.strip.drain(..) {
            self.of_token[token as usize] = [0; N];
        }
        for (column, token) in strip.iter().enumerate() {
            self.of_token[*token as usize][column / 64] |= 1 << (column % 64);
        }
        self.strip.extend(strip);
    }

    /// Fills the strip and gives its last row. `carries` has a bit for each row: it comes in from
    /// the strip before, and leaves for the next.
    #[inline]
    fn fill(
        &self,
        rows: &[Token],
        carries: &mut [u64],
        mut each: impl FnMut([u64; N]),
    ) -> [u64; N] {
        let mut row = [u64::MAX; N];
        for (tokens, carries) in rows.chunks(64).zip(carries) {
            let mut leaving = 0;
            for (bit, token) in tokens.iter().enumerate() {
                let mask = &self.of_token[*token as usize];
                let matches: [u64; N] = std::array::from_fn(|word| row[word] & mask[word]);
                let mut carry = *carries >> bit & 1 == 1;
                let mut sum = [0; N];
                for word in 0..N {
                    (sum[word], carry) = row[word].carrying_add(matches[word], carry);
                }
                row = std::array::from_fn(|word| sum[word] | (row[word] ^ matches[word]));
                leaving |= u64::from(carry) << bit;
                each(row);
            }
            *carries = leaving;
        }
        row
    }
}

fn zeros(row: &[u64]) -> usize {
    row.iter().map(|word| word.count_zeros() as usize).sum()
}

/// The buffers of a trace.
struct Table<const N: usize> {
    masks: Masks<N>,
    /// The carries that enter each strip.
    checkpoints: Vec<u64>,
    carries: Vec<u64>,
    /// One strip, after the row for no tokens.
    rows: Vec<[u64; N]>,
}

impl<const N: usize> Table<N> {
    fn new(tokens: usize) -> Self {
        let masks = Masks::new(tokens);
        Self { masks, checkpoints: Vec::new(), carries: Vec::new(), rows: Vec::new() }
    }

    fn trace(&mut self, rows: &[Token], columns: &[Token], mut choose: impl FnMut(Cell) -> Step) {
        let strips = columns.chunks(64 * N);
        let height = rows.len().div_ceil(64);
        self.checkpoints.clear();
        self.checkpoints.reserve(height * strips.len());
        self.checkpoints.resize(height, 0);
        for (index, strip) in strips.clone().take(strips.len().saturating_sub(1)).enumerate() {
            self.checkpoints.extend_from_within(index * height..);
            self.masks.load(strip);
            self.masks.fill(rows, &mut self.checkpoints[(index + 1) * height..], |_| ());
        }

        let mut row = rows.len();
        for (index, strip) in strips.enumerate().rev() {
            let entering = &self.checkpoints[index * height..][..height];
            self.carries.clear();
            self.carries.extend(entering);
            self.rows.clear();
            self.rows.push([u64::MAX; N]);
            self.masks.load(strip);
            self.masks.fill(&rows[..row], &mut self.carries, |row| self.rows.push(row));

            let mut column = strip.len();
            while row > 0 && column > 0 {
                let (here, above) = (&self.rows[row], &self.rows[row - 1]);
                let (word, bit) = ((column - 1) / 64, (column - 1) % 64);
                // The length's growth from the row above is 0 or 1. It starts as the carry, and
                // flips in each column where the two rows differ.
                let before = (0..word).fold(0, |flips, word| flips ^ here[word] ^ above[word]);
                let flips = before ^ (here[word] ^ above[word]) << (63 - bit);
                let carry = entering[(row - 1) / 64] >> ((row - 1) % 64) & 1;
                let row_is_spare = (flips ^ carry).count_ones().is_multiple_of(2);
                let step = choose(Cell {
                    row: row - 1,
                    column: index * 64 * N + column - 1,
                    row_is_spare,
                    column_is_spare: here[word] >> bit & 1 == 1,
                    both_are_spare: row_is_spare && above[word] >> bit & 1 == 1,
                });
                row -= usize::from(step != Step::Column);
                column -= usize::from(step != Step::Row);
            }
            if row == 0 {
                return;
            }
        }
    }
}
