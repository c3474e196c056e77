//! One army's captures, against every placement of the opponent's kings at once.
//!
//! A chain of jumps is followed over each square that has a man or could have a king. What it leads
//! to is a row of a smaller table, with a cell for each set of the kings that are left. On the way
//! back, the kings that were jumped are added to those sets again.

use super::tables::Tables;
use crate::checkers::{
    build::king_moves::KingMoves,
    cells::{Cells, bits},
    king_sets::{KingSets, STEPS, STRIP, Setting, shift},
    material::{Force, Material},
    pieces::Army,
    sets,
};

/// The squares on which the mover's men are crowned. All squares here are as the opponent sees them.
const CROWNING_ROW: u64 = 0xf;

/// The number of the square at a bit of a bitboard, counted from 0.
#[inline(always)]
fn number(bit: u32) -> u32 {
    bit - bit / 9
}

/// A piece on its way, and what it has left on the board.
#[derive(Clone, Copy)]
struct Chain {
    at: u64,
    is_king: bool,
    /// The mover's other pieces.
    rest: Army,
    rest_squares: u64,
    prey: Force,
    prey_men: u32,
    prey_men_squares: u64,
    jumped: u64,
}

#[derive(Clone, Copy, Default)]
struct Jump {
    over: usize,
    landing: usize,
    is_over_man: bool,
}

impl Chain {
    /// The jumps that are open, or would be with kings on the right squares.
    #[inline(always)]
    fn jumps(&self, jumps: &mut [Jump; 4]) -> usize {
        let prey = if self.prey.kings > 0 {
            !(self.rest_squares | self.jumped)
        } else {
            self.prey_men_squares
        };
        let free = !(self.rest_squares | self.prey_men_squares);
        let mut count = 0;
        let around = self.at << 4 | self.at << 5 | self.at >> 4 | self.at >> 5;
        if around & prey == 0 {
            return 0;
        }
        for step in STEPS {
            let over = shift(self.at, step) & prey;
            let landing = shift(over, step) & free;
            let is_over_man = over & self.prey_men_squares != 0;
            jumps[count % 4] = Jump {
                over: over.trailing_zeros() as usize % 64,
                landing: landing.trailing_zeros() as usize % 64,
                is_over_man,
            };
            count += usize::from((landing != 0) & (self.is_king | (step < 0)));
        }
        count
    }

    #[inline(always)]
    fn after(self, jump: Jump) -> Chain {
        let men = usize::from(jump.is_over_man);
        Chain {
            at: 1 << jump.landing,
            prey: Force { men: self.prey.men - men, kings: self.prey.kings - (1 - men) },
            prey_men: self.prey_men & !(1 << number(jump.over as u32)),
            prey_men_squares: self.prey_men_squares & !(1 << jump.over),
            jumped: self.jumped | 1 << jump.over,
            ..self
        }
    }
}

pub struct Captures<'a> {
    tables: &'a Tables,
    moves: &'a KingMoves,
    /// By the number of kings, as far as the opponent has them.
    sets: Vec<&'static KingSets>,
    material: Material,
}

/// A row for each jump of a chain.
pub type Scratch = Vec<Vec<Cells>>;

impl<'a> Captures<'a> {
    pub fn new(tables: &'a Tables, moves: &'a KingMoves, material: Material) -> Captures<'a> {
        Captures {
            tables,
            moves,
            sets: (0..=material.theirs.kings).map(KingSets::of).collect(),
            material,
        }
    }

    pub fn scratch(&self) -> Scratch {
        let row = vec![Cells::NONE; self.sets[self.material.theirs.kings].strips.len()];
        vec![row; self.material.theirs.pieces()]
    }

    /// Adds the successors of the captures of `army` to `row`. `setting` has the same pieces, and
    /// the opponent's men `their_men`.
    #[inline(always)]
    pub fn add(
        &self,
        army: Army,
        their_men: u32,
        setting: Setting,
        row: &mut [Cells],
        scratch: &mut Scratch,
    ) {
        let squares = setting.other_men | setting.other_kings;
        let jumpers =
            if self.material.theirs.kings == 0 { setting.jumpers_of_men() } else { squares };
        for from in bits(jumpers) {
            let others = !(1 << 31 >> number(from as u32));
            let chain = Chain {
                at: 1 << from,
                is_king: setting.other_kings >> from & 1 != 0,
                rest: Army { men: army.men & others, kings: army.kings & others },
                rest_squares: squares ^ 1 << from,
                prey: self.material.theirs,
                prey_men: their_men,
                prey_men_squares: setting.own_men,
                jumped: 0,
            };
            let mut jumps = [Jump::default(); 4];
            let count = chain.jumps(&mut jumps);
            for &jump in &jumps[..count] {
                self.add_jump(&chain, jump, row, scratch);
            }
        }
    }

    /// Adds the successors of the captures that go on from `before` with `jump`.
    fn add_jump(&self, before: &Chain, jump: Jump, row: &mut [Cells], scratch: &mut [Vec<Cells>]) {
        let [buffer, deeper @ ..] = scratch else { return };
        let chain = before.after(jump);
        if chain.prey.kings == 0 {
            // With no king left there is one cell, and no doubt about what is open.
            let cell = self.finish_among_men(&chain);
            return match jump.is_over_man {
                true => row[0] |= cell,
                false => cell.add_to(row, number(jump.over as u32) as usize),
            };
        }
        let strips = self.sets[chain.prey.kings].strips.as_slice();
        let buffer = &mut buffer[..strips.len()];
        buffer.fill(Cells::NONE);
        self.add_successors(&chain, buffer);

        // The move may end here only where no further jump is open.
        let mut jumps = [Jump::default(); 4];
        let count = chain.jumps(&mut jumps);
        for further in &jumps[..count] {
            for (cells, strip) in buffer.iter_mut().zip(strips) {
                let prey =
                    if further.is_over_man { u64::MAX } else { strip.has[further.over % 64] };
                *cells = *cells & !(prey & !strip.has[further.landing % 64]);
            }
        }
        for &further in &jumps[..count] {
            self.add_jump(&chain, further, buffer, deeper);
        }

        if jump.is_over_man {
            for ((out, &cells), strip) in row.iter_mut().zip(buffer.iter()).zip(strips) {
                *out |= cells & !strip.has[jump.landing % 64];
            }
            return;
        }
        let ranks = self.moves.with_one_more(chain.prey.kings, number(jump.over as u32) as usize);
        for ((cells, strip), ranks) in buffer.iter().zip(strips).zip(ranks.chunks(STRIP)) {
            for cell in
                bits(cells.not_won & !strip.has[jump.landing % 64] & !strip.has[jump.over % 64])
            {
                Cells { lost: cells.lost >> cell & 1, not_won: 1 }
                    .add_to(row, ranks[cell] as usize);
            }
        }
    }

    fn finish_among_men(&self, chain: &Chain) -> Cells {
        let mut jumps = [Jump::default(); 4];
        let mut cell = [Cells::NONE];
        match chain.jumps(&mut jumps) {
            0 if chain.prey.men == 0 => cell[0] = Cells { lost: 1, not_won: 1 },
            0 => self.add_successors(chain, &mut cell),
            count => jumps[..count]
                .iter()
                .for_each(|&jump| cell[0] |= self.finish_among_men(&chain.after(jump))),
        }
        cell[0]
    }

    /// Adds the positions in which the move has ended as `chain` stands.
    #[inline(always)]
    fn add_successors(&self, chain: &Chain, row: &mut [Cells]) {
        let square = 1 << 31 >> number(chain.at.trailing_zeros());
        let Army { mut men, mut kings } = chain.rest;
        let mut force = self.material.ours;
        if chain.is_king {
            kings |= square;
        } else if chain.at & CROWNING_ROW != 0 {
            kings |= square;
            force = Force { men: force.men - 1, kings: force.kings + 1 };
        } else {
            men |= square;
        }
        let block =
            self.tables.block(Material { ours: chain.prey, theirs: force }, chain.prey_men, men);
        block.add_row_to(sets::size_and_rank(kings).1, row);
    }
}
