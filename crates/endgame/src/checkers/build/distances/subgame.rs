//! Retrograde analysis of the positions that share one placement of the men.
//!
//! Only kings' steps stay among them: a man's step or a capture is an exit to a position that is
//! already solved. Such a subgame is small enough to be solved within the processor's caches.

use std::mem;

use board_host::cpu;

use super::{kings::Kings, table::Tables};
use crate::checkers::{
    material::Material,
    pieces::{self, Pieces, facing, widen},
    value::Value,
};

#[derive(Clone, Copy)]
struct Cell {
    /// The best that the exits, and the kings' steps that are known to win, give so far.
    value: Value,
    /// The kings' steps that are not yet known to lose.
    open_steps: u8,
}

const OVERLAP: Cell = Cell { value: Value::NONE, open_steps: 0 };

/// The positions with one side to move: a row for each set of the opponent's kings, so that all
/// the predecessors of a position lie in one row.
#[derive(Default)]
struct Half {
    cells: Vec<Cell>,
    /// By plies, the won and lost cells whose predecessors have not been told.
    queues: Vec<Vec<u32>>,
    queued: usize,
}

impl Half {
    #[inline]
    fn enqueue(&mut self, cell: usize, value: Value) {
        self.queues[value.plies()].push(cell as u32);
        self.queued += 1;
    }

    /// The cell has a step to a lost position, which makes it worth `win`.
    #[inline]
    fn offer_win(&mut self, index: usize, win: Value) {
        let cell = &mut self.cells[index];
        if (cell.open_steps != 0) & (cell.value < win) {
            cell.value = win;
            self.enqueue(index, win);
        }
    }

    /// The cell has a step to a won position, which is worth `loss`. No earlier one was longer.
    #[inline]
    fn close_step(&mut self, index: usize, loss: Value) {
        let cell = &mut self.cells[index];
        let was_last = cell.open_steps == 1;
        cell.open_steps = cell.open_steps.saturating_sub(1);
        if was_last & (cell.value < Value::DRAW) {
            cell.value = cell.value.max(loss);
            let value = cell.value;
            self.enqueue(index, value);
        }
    }

    /// Writes the block, with a row for each of the `width` sets of the mover's kings.
    fn write(&self, width: usize, block: &mut [Value]) {
        let height = self.cells.len() / width;
        for (column, row) in block.chunks_exact_mut(height).enumerate() {
            for (value, cell) in row.iter_mut().zip(self.cells[column..].iter().step_by(width)) {
                // A step that was never shown to lose holds the draw.
                *value =
                    cell.value.max(if cell.open_steps > 0 { Value::DRAW } else { Value::LOSS });
            }
        }
    }
}

/// One thread's solver for the subgames of a slice.
pub struct Subgame<'a> {
    tables: &'a Tables,
    kings: &'a [Kings<'a>; 2],
    halves: [Half; 2],
    /// For each cell of one half, the least value that a man's step leads to.
    exits: Vec<Value>,
}

impl<'a> Subgame<'a> {
    /// The most memory that a solver takes for each value of a block: for both halves, a cell and
    /// a place in a queue with as much again to grow in; and an exit.
    pub const BYTES_PER_VALUE: u64 = 2 * (2 + 8) + 1;

    pub fn new(tables: &'a Tables, kings: &'a [Kings<'a>; 2]) -> Self {
        let half = || Half { queues: vec![Vec::new(); Value::PLIES], ..Half::default() };
        Subgame { tables, kings, halves: [half(), half()], exits: Vec::new() }
    }

    /// Solves the subgame with these men, into a block for each side to move.
    pub fn solve(&mut self, men: [u32; 2], blocks: &mut [Value]) {
        cpu::with_bit_instructions(
            #[inline(always)]
            || {
                for side in 0..2 {
                    self.find_exits(side, men);
                    self.seed(side, men);
                }
            },
        );
        self.propagate();
        for (side, block) in blocks.chunks_exact_mut(self.exits.len()).enumerate() {
            self.halves[side].write(self.kings[side].len(), block);
        }
    }

    /// Takes each man's step for all placements of the kings at once. A successor's block has the
    /// opponent's kings in its rows, just as the cells have.
    #[inline(always)]
    fn find_exits(&mut self, side: usize, men: [u32; 2]) {
        let (mover, waiter) = (&self.kings[side], &self.kings[1 - side]);
        let (ours, theirs) = (men[side], men[1 - side]);
        self.exits.clear();
        self.exits.resize(mover.len() * waiter.len(), Value::NONE);
        for from in pieces::squares(ours) {
            let open = pieces::steps(from, false) & !ours & !theirs.reverse_bits();
            for to in pieces::squares(open) {
                let material = Material { ours: waiter.force, theirs: mover.force };
                let Some((ranks, force)) = mover.crowned_on(to).zip(mover.force.crowned()) else {
                    let block = self.tables.block(material, theirs, ours ^ from ^ to);
                    for (exit, value) in self.exits.iter_mut().zip(block) {
                        exit.0 = exit.0.min(value.0);
                    }
                    continue;
                };
                let material = Material { theirs: force, ..material };
                let block = self.tables.block(material, theirs, ours ^ from);
                let rows = block.chunks_exact(block.len() / waiter.len());
                for (exits, row) in self.exits.chunks_exact_mut(mover.len()).zip(rows) {
                    for (exit, &rank) in exits.iter_mut().zip(ranks) {
                        *exit = Value::min(*exit, *row.get(rank as usize).unwrap_or(&Value::NONE));
                    }
                }
            }
        }
    }

    /// Gives each cell the value of its exits, and queues those that are decided by them.
    #[inline(always)]
    fn seed(&mut self, side: usize, men: [u32; 2]) {
        let (mover, waiter) = (&self.kings[side], &self.kings[1 - side]);
        let (our_men, their_men) = (widen(men[side]), facing(men[1 - side]));
        let has_predecessors = waiter.force.kings > 0;
        let half = &mut self.halves[side];
        half.cells.clear();
        half.cells.resize(self.exits.len(), OVERLAP);
        for (row, &their_kings) in waiter.as_theirs.iter().enumerate() {
            if their_kings & (our_men | their_men) != 0 {
                continue;
            }
            for (index, &our_kings) in (row * mover.len()..).zip(&mover.as_ours) {
                if our_kings & (our_men | their_men | their_kings) != 0 {
                    continue;
                }
                let pieces = Pieces { our_men, our_kings, their_men, their_kings };
                let (least, open_steps) = if pieces.has_capture() {
                    (self.tables.least_after_capture(pieces), 0)
                } else {
                    (self.exits[index], pieces.king_steps())
                };
                let value = least.backed_up();
                half.cells[index] = Cell { value, open_steps };
                let is_decided = (value > Value::DRAW) | (value < Value::DRAW) & (open_steps == 0);
                if has_predecessors && is_decided {
                    half.enqueue(index, value);
                }
            }
        }
    }

    /// Un-moves the kings from each decided position, nearest to the end of the game first.
    fn propagate(&mut self) {
        let mut plies = 0;
        while self.halves.iter().any(|half| half.queued > 0) {
            let next = plies + 1;
            for side in 0..2 {
                if !self.halves[side].queues[plies].is_empty() {
                    self.tell_predecessors(side, Value::ending_in(plies), Value::ending_in(next));
                }
            }
            plies = next;
        }
    }

    /// Empties the queue of `side`'s cells of `value`, a step to which is worth `backed_up`.
    fn tell_predecessors(&mut self, side: usize, value: Value, backed_up: Value) {
        let [first, second] = &mut self.halves;
        let (half, other) = if side == 0 { (first, second) } else { (second, first) };
        let (width, waiter) = (self.kings[side].len() as u32, &self.kings[1 - side]);
        let mut queue = mem::take(&mut half.queues[value.plies()]);
        half.queued -= queue.len();
        for index in queue.drain(..) {
            // A win by an exit may since have been bettered by a king's step.
            if half.cells[index as usize].value != value {
                continue;
            }
            let row_start = (index % width) as usize * waiter.len();
            let columns = waiter.steps.after((index / width) as usize);
            let predecessors = columns.iter().map(|&column| row_start + column as usize);
            if value < Value::DRAW {
                predecessors.for_each(|cell| other.offer_win(cell, backed_up));
            } else {
                predecessors.for_each(|cell| other.close_step(cell, backed_up));
            }
        }
        half.queues[value.plies()] = queue;
    }
}
