//! One subgame's cells for one side to move, and marks on some of its words.

use crate::checkers::{
    cells::{Cells, bits},
    king_sets::STRIP,
};

/// A row for each set of one side's kings, and a cell for each set of the other's.
pub struct Matrix {
    pub rows: usize,
    pub columns: usize,
    /// The words in a row.
    pub strips: usize,
    pub cells: Vec<Cells>,
}

impl Matrix {
    pub fn new(rows: usize, columns: usize) -> Matrix {
        let strips = columns.div_ceil(STRIP);
        Matrix { rows, columns, strips, cells: vec![Cells::NONE; rows * strips] }
    }

    /// Makes this the transpose of `other`.
    #[inline(always)]
    pub fn transpose_from(&mut self, other: &Matrix) {
        if other.columns == 1 {
            for (word, cells) in self.cells.iter_mut().zip(other.cells.chunks(STRIP)) {
                let push = |word: Cells, cell: &Cells| {
                    Cells { lost: word.lost << 1, not_won: word.not_won << 1 } | *cell
                };
                *word = cells.iter().rfold(Cells::NONE, push);
            }
        } else if other.rows == 1 {
            for (row, cell) in self.cells.iter_mut().enumerate() {
                *cell = Cells::read(&other.cells, row, 1);
            }
        } else {
            for (strip, rows) in other.cells.chunks(STRIP * other.strips).enumerate() {
                for (other_strip, out) in self.cells.chunks_mut(STRIP * self.strips).enumerate() {
                    let mut square = [Cells::NONE; STRIP];
                    for (cells, row) in square.iter_mut().zip(rows.chunks_exact(other.strips)) {
                        *cells = row[other_strip];
                    }
                    transpose(&mut square);
                    for (cells, row) in square.into_iter().zip(out.chunks_exact_mut(self.strips)) {
                        row[strip] = cells;
                    }
                }
            }
        }
    }

    /// Adds the rows to a packed run from the cell `start` on, `row_cells` apart.
    #[inline(always)]
    pub fn add_to(&self, run: &mut [Cells], start: usize, row_cells: usize) {
        let step = row_cells.min(STRIP);
        for (number, cells) in self.cells.iter().enumerate() {
            cells.add_to(run, start + number * step);
        }
    }
}

/// Swaps ever smaller quarters across the diagonal.
#[inline(always)]
fn transpose(square: &mut [Cells; STRIP]) {
    #[inline(always)]
    fn swap_quarters<const SIZE: usize>(square: &mut [Cells; STRIP]) {
        let mask = u64::MAX / ((1 << SIZE) + 1);
        let swap = |low: &mut u64, high: &mut u64| {
            let differing = (*low >> SIZE ^ *high) & mask;
            *low ^= differing << SIZE;
            *high ^= differing;
        };
        for rows in square.chunks_exact_mut(2 * SIZE) {
            let (lows, highs) = rows.split_at_mut(SIZE);
            for (low, high) in lows.iter_mut().zip(highs) {
                swap(&mut low.lost, &mut high.lost);
                swap(&mut low.not_won, &mut high.not_won);
            }
        }
    }
    swap_quarters::<32>(square);
    swap_quarters::<16>(square);
    swap_quarters::<8>(square);
    swap_quarters::<4>(square);
    swap_quarters::<2>(square);
    swap_quarters::<1>(square);
}

/// A bit for each word of a matrix, with one for each row that has any.
pub struct Marks {
    rows: Vec<u64>,
    words_per_row: usize,
    strips: Vec<u64>,
}

impl Marks {
    pub fn new(matrix: &Matrix) -> Marks {
        let words_per_row = matrix.strips.div_ceil(64);
        Marks {
            rows: vec![0; matrix.rows.div_ceil(64)],
            words_per_row,
            strips: vec![0; matrix.rows * words_per_row],
        }
    }

    /// Marks the `strips` of a row, among the 64 of the group number `group`.
    #[inline(always)]
    pub fn add(&mut self, row: usize, group: usize, strips: u64) {
        self.rows[row / 64] |= 1 << (row % 64);
        self.strips[row * self.words_per_row + group] |= strips;
    }

    #[inline(always)]
    pub fn mark(&mut self, row: usize, strip: usize) {
        self.add(row, strip / 64, 1 << (strip % 64));
    }

    /// Takes the marks off, and gives `visit` each row, group and strips that had some. It returns
    /// whether there were any.
    #[inline(always)]
    pub fn drain(&mut self, mut visit: impl FnMut(usize, usize, u64)) -> bool {
        let mut had_any = false;
        for (number, rows) in self.rows.iter_mut().enumerate() {
            for row in bits(std::mem::take(rows)).map(|bit| 64 * number + bit) {
                had_any = true;
                let groups = &mut self.strips[row * self.words_per_row..][..self.words_per_row];
                for (group, strips) in
                    groups.iter_mut().enumerate().filter(|(_, strips)| **strips != 0)
                {
                    visit(row, group, std::mem::take(strips));
                }
            }
        }
        had_any
    }
}
