//! Retrograde analysis of the positions that share one placement of the men, 64 at a time.
//!
//! Only kings' steps stay among them. A side's step changes the row of the opponent's matrix and
//! keeps the column, so a word of successors is read at once. Each wave looks again at the words
//! whose successors have changed.

use board_host::{Stop, cpu::with_bit_instructions};

use super::{
    matrix::{Marks, Matrix},
    seeds::{Seeder, Undecided},
    tables::Tables,
};
use crate::checkers::{
    build::king_moves::{KingMoves, Steps},
    cells::{Cells, bits},
    king_sets::STRIP,
    material::Slice,
};

/// The positions with one side to move.
struct Half<'a> {
    seeder: Seeder<'a>,
    steps: &'a Steps,
    /// A row for each set of the mover's kings, as the opponent's values have.
    undecided: Vec<Undecided>,
    /// The words of those to look at again.
    pending: Marks,
    /// A row for each set of the opponent's kings.
    values: Matrix,
    changed: Marks,
    positions: u64,
}

/// One thread's solver for the subgames of a slice.
pub struct Subgame<'a>([Half<'a>; 2]);

impl<'a> Subgame<'a> {
    /// The most memory that a solver takes, for matrices with so many words in all.
    pub fn bytes(words: u64) -> u64 {
        // Seeds, steps, undecided positions and values, and two sets of marks.
        words * (4 * size_of::<Cells>() + 2 * size_of::<u64>()) as u64
    }

    pub fn new(tables: &'a Tables, moves: &'a KingMoves, slice: Slice) -> Subgame<'a> {
        Subgame([0, 1].map(|side| {
            let seeder = Seeder::new(tables, moves, slice.material(side));
            let values = Matrix::new(seeder.values.columns, seeder.values.rows);
            Half {
                steps: moves.steps(slice.material(side).ours.kings),
                undecided: vec![Undecided::default(); seeder.values.cells.len()],
                pending: Marks::new(&seeder.values),
                changed: Marks::new(&values),
                positions: 0,
                seeder,
                values,
            }
        }))
    }

    /// Solves the subgame in which the slice's forces have these men, unless it is stopped.
    pub fn solve(&mut self, men: [u32; 2], stop: &Stop) {
        with_bit_instructions(
            #[inline(always)]
            || {
                for (side, half) in self.0.iter_mut().enumerate() {
                    half.seed([men[side], men[1 - side]]);
                }
                let [first, second] = &mut self.0;
                while (first.wave(second) | second.wave(first)) && !stop.is_stopped() {}
            },
        );
    }

    pub fn values(&self, side: usize) -> &Matrix {
        &self.0[side].values
    }

    /// The losses, draws and wins with `side` to move.
    pub fn census(&self, side: usize) -> [u64; 3] {
        let half = &self.0[side];
        with_bit_instructions(
            #[inline(always)]
            || {
                let mut lost = 0;
                let mut not_won = 0;
                for cells in &half.values.cells {
                    lost += u64::from(cells.lost.count_ones());
                    not_won += u64::from(cells.not_won.count_ones());
                }
                [lost, not_won - lost, half.positions - not_won]
            },
        )
    }
}

impl Half<'_> {
    #[inline(always)]
    fn seed(&mut self, men: [u32; 2]) {
        self.positions = self.seeder.seed(men, &mut self.undecided);
        self.values.transpose_from(&self.seeder.values);
        for (row, words) in self.undecided.chunks_exact(self.seeder.values.strips).enumerate() {
            for (group, words) in words.chunks(64).enumerate() {
                let strips = words
                    .iter()
                    .rev()
                    .fold(0, |strips, word| strips << 1 | u64::from(word.all != 0));
                if strips != 0 {
                    self.pending.add(row, group, strips);
                }
            }
        }
    }

    /// Decides what follows from the opponent's values, and returns whether anything did.
    #[inline(always)]
    fn wave(&mut self, opponent: &mut Half<'_>) -> bool {
        let Half { steps, undecided, pending, values, changed, .. } = self;
        let successors = &opponent.values;
        pending.drain(
            #[inline(always)]
            |row, group, strips| {
                let steps = steps.after(row);
                for strip in bits(strips).map(|bit| 64 * group + bit) {
                    let undecided = &mut undecided[row * successors.strips + strip];
                    if undecided.all == 0 {
                        continue;
                    }
                    let after =
                        |&row: &u32| successors.cells[row as usize * successors.strips + strip];
                    let best =
                        steps.iter().map(after).fold(Cells::NONE, |best, cells| best | cells);
                    let won = undecided.all & best.lost;
                    let lost = undecided.all & undecided.may_lose & !best.not_won;
                    undecided.all ^= won | lost;
                    for cell in bits(won | lost) {
                        let column = strip * STRIP + cell;
                        let cells = &mut values.cells[column * values.strips + row / STRIP];
                        cells.lost |= (lost >> cell & 1) << (row % STRIP);
                        cells.not_won ^= (won >> cell & 1) << (row % STRIP);
                        changed.mark(column, row / STRIP);
                    }
                }
            },
        );
        changed.drain(
            #[inline(always)]
            |row, group, strips| {
                for &predecessor in opponent.steps.after(row) {
                    opponent.pending.add(predecessor as usize, group, strips);
                }
            },
        )
    }
}
