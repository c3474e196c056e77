//! What the exits of a subgame, the men's steps and the captures, are worth to one side.

use super::{
    captures::{Captures, Scratch},
    matrix::Matrix,
    tables::{Block, Tables},
};
use crate::checkers::{
    build::king_moves::{KingMoves, TAKEN},
    cells::Cells,
    grid,
    king_sets::{KingSets, STRIP, Setting},
    material::Material,
    pieces::{self, Army, facing, widen},
    sets::MAN_SQUARES,
};

/// The positions of one word that the kings' steps have yet to decide.
#[derive(Clone, Copy, Default)]
pub struct Undecided {
    pub all: u64,
    /// Those that have no exit to a draw.
    pub may_lose: u64,
}

pub struct Seeder<'a> {
    tables: &'a Tables,
    moves: &'a KingMoves,
    material: Material,
    ours: &'static KingSets,
    theirs: &'static KingSets,
    captures: Captures<'a>,
    scratch: Scratch,
    /// The OR of the blocks that the men's steps lead to, short of crowning.
    steps: Vec<Cells>,
    /// The block that each crowning leads to, and the row there for each set of our kings.
    crownings: Vec<(Block<'a>, &'a [u32])>,
    /// For each word of a row: its positions, and those with a capture due.
    masks: Vec<[u64; 2]>,
    /// A row for each set of the mover's kings.
    pub values: Matrix,
}

impl<'a> Seeder<'a> {
    pub fn new(tables: &'a Tables, moves: &'a KingMoves, material: Material) -> Seeder<'a> {
        let ours = KingSets::of(material.ours.kings);
        let theirs = KingSets::of(material.theirs.kings);
        let captures = Captures::new(tables, moves, material);
        Seeder {
            tables,
            moves,
            material,
            ours,
            theirs,
            scratch: captures.scratch(),
            captures,
            steps: Vec::new(),
            crownings: Vec::new(),
            masks: vec![[0; 2]; theirs.strips.len()],
            values: Matrix::new(ours.sets.len(), theirs.sets.len()),
        }
    }

    /// Gives the positions in which a capture is due their values, and the others none.
    #[inline(always)]
    pub fn seed_captures(&mut self, men: [u32; 2]) {
        self.values.cells.fill(Cells::NONE);
        let setting = Setting { own_men: widen(men[1]), other_men: facing(men[0]), other_kings: 0 };
        for row in 0..self.values.rows {
            if self.add_captures(men, setting, row) {
                let cells = &mut self.values.cells[row * self.values.strips..][..self.masks.len()];
                for (cells, &[_, due]) in cells.iter_mut().zip(&self.masks) {
                    *cells = Cells { lost: !cells.not_won, not_won: !cells.lost } & due;
                }
            }
        }
    }

    /// Gives each position the value that its exits prove, or else a draw, and returns the number of
    /// positions. The mover's men come first in `men`.
    #[inline(always)]
    pub fn seed(&mut self, men: [u32; 2], undecided: &mut [Undecided]) -> u64 {
        self.find_steps(men);
        let setting = Setting { own_men: widen(men[1]), other_men: facing(men[0]), other_kings: 0 };
        let strips = self.values.strips;
        let row_cells = grid::padded(self.material.theirs.kings);
        let can_step = if self.material.ours.kings > 0 { u64::MAX } else { 0 };
        let mut positions = 0;
        for (row, undecided) in undecided.chunks_exact_mut(strips).enumerate() {
            let cells = &mut self.values.cells[row * strips..][..strips];
            cells.fill(Cells::NONE);
            if self.ours.facing[row] & (setting.own_men | setting.other_men) != 0 {
                undecided.fill(Undecided::default());
                continue;
            }
            Block { cells: &self.steps, start: 0, row_cells }.add_row_to(row, cells);
            for (block, rows) in self.crownings.iter().filter(|(_, rows)| rows[row] != TAKEN) {
                block.add_row_to(rows[row] as usize, cells);
            }
            self.add_captures(men, setting, row);

            let cells = &mut self.values.cells[row * strips..][..strips];
            for ((cells, undecided), &[room, due]) in
                cells.iter_mut().zip(undecided).zip(&self.masks)
            {
                let Cells { lost: wins, not_won: holds } = *cells;
                let all = room & !due & !wins & can_step;
                *undecided = Undecided { all, may_lose: all & !holds };
                *cells = Cells { lost: !holds & !all, not_won: !wins } & room;
                positions += u64::from(room.count_ones());
            }
        }
        positions
    }

    /// Takes each man's step for all placements of the kings at once.
    #[inline(always)]
    fn find_steps(&mut self, [ours, theirs]: [u32; 2]) {
        let block_cells = grid::block_cells(self.material);
        self.steps.clear();
        self.steps.resize(block_cells.div_ceil(STRIP), Cells::NONE);
        self.crownings.clear();
        let free = !ours & !theirs.reverse_bits();
        for from in pieces::squares(ours) {
            for to in pieces::squares(pieces::steps(from, false) & free) {
                let square = to.trailing_zeros() as usize;
                if let Some(crowned) =
                    self.material.after_crowning().filter(|_| square >= MAN_SQUARES)
                {
                    let rows = self.moves.with_one_more(self.material.ours.kings, square);
                    self.crownings.push((self.tables.block(crowned, theirs, ours ^ from), rows));
                } else {
                    let block =
                        self.tables.block(self.material.swapped(), theirs, ours ^ from ^ to);
                    Block { row_cells: block_cells, ..block }.add_row_to(0, &mut self.steps);
                }
            }
        }
    }

    /// Finds the row's masks, and puts the captures' successors in place of the steps' where one is
    /// due. It returns whether any is.
    #[inline(always)]
    fn add_captures(&mut self, men: [u32; 2], setting: Setting, row: usize) -> bool {
        let setting = Setting { other_kings: self.ours.facing[row], ..setting };
        if !setting.is_legal() {
            return false;
        }
        let cells = &mut self.values.cells[row * self.values.strips..][..self.masks.len()];
        let mut any_due = 0;
        if self.material.theirs.kings == 0 {
            any_due = u64::from(setting.jumpers_of_men() != 0);
            self.masks[0] = [1, any_due];
            cells[0] = cells[0] & !any_due;
        } else {
            let jumps = setting.other_jumps();
            for ((masks, strip), cells) in
                self.masks.iter_mut().zip(&self.theirs.strips).zip(cells.iter_mut())
            {
                let room = setting.room(strip);
                let due = jumps.open(strip) & room;
                *masks = [room, due];
                *cells = *cells & !due;
                any_due |= due;
            }
        }
        if any_due != 0 {
            let army = Army { men: men[0], kings: self.ours.sets[row] };
            self.captures.add(army, men[1], setting, cells, &mut self.scratch);
        }
        any_due != 0
    }
}
