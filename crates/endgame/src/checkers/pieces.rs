//! A position as the side to move sees it, which is how one table serves both colours.

use std::ops::Range;

use board_core::{Checkers, Position, Rng, Side, checkers::Bitboard};

use super::{
    material::{Force, Material},
    sets::{self, KING_SQUARES, MAN_SQUARES},
};

pub const BOARD: u64 = Bitboard::FULL.bits();

/// A set of 32 bits in the layout of a [`Bitboard`], where a step is a shift by 4 or 5.
#[inline]
pub fn widen(set: u32) -> u64 {
    Bitboard::from_packed(set).bits()
}

/// The opponent's `set`, which is numbered from its side, in the layout of the side to move.
#[inline]
pub fn facing(set: u32) -> u64 {
    widen(set.reverse_bits())
}

/// The squares that one step from `square` reaches: forwards, and for a king also backwards.
pub fn steps(square: u32, is_king: bool) -> u32 {
    let from = widen(square);
    let backwards = if is_king { from >> 4 | from >> 5 } else { 0 };
    Bitboard::from_bits(from << 4 | from << 5 | backwards).packed()
}

/// Each square of `set` as a set of its own.
pub fn squares(mut set: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = set & set.wrapping_neg();
        set ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}

/// One side's pieces, with the squares numbered from its own back row.
#[derive(Clone, Copy, Debug)]
pub struct Army {
    pub men: u32,
    pub kings: u32,
}

impl Army {
    /// The army of the side to move, and its opponent's.
    #[inline]
    pub fn both(position: &Checkers) -> [Army; 2] {
        let sets = |side| (position.men(side).packed(), position.kings(side).packed());
        let (men, kings) = sets(Side::Black);
        let black = Army { men, kings };
        let (men, kings) = sets(Side::White);
        let white = Army { men: men.reverse_bits(), kings: kings.reverse_bits() };
        if position.side_to_move() == Side::Black { [black, white] } else { [white, black] }
    }

    #[inline(always)]
    pub fn force(self) -> Force {
        Force { men: self.men.count_ones() as usize, kings: self.kings.count_ones() as usize }
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.men | self.kings == 0
    }
}

/// A position's slot in its material's table.
#[inline(always)]
pub fn stored_slot([ours, theirs]: [Army; 2]) -> usize {
    let (our_men, our_men_rank) = sets::size_and_rank(ours.men);
    let (their_men, their_men_rank) = sets::size_and_rank(theirs.men);
    let men = ours.men | theirs.men.reverse_bits();
    let (our_kings, our_kings_rank) = sets::size_and_rank_skipping(ours.kings, men);
    let taken = (men | ours.kings).reverse_bits();
    let (their_kings, their_kings_rank) = sets::size_and_rank_skipping(theirs.kings, taken);

    let free = KING_SQUARES - our_men - their_men;
    let slot = our_men_rank * sets::count(MAN_SQUARES, their_men) + their_men_rank;
    let slot = slot * sets::count(free, our_kings) + our_kings_rank;
    slot * sets::count(free - our_kings, their_kings) + their_kings_rank
}

/// Pieces on distinct squares, in the layout of a [`Bitboard`], with Black to move.
#[derive(Clone, Copy, Debug)]
pub struct Pieces {
    pub our_men: u64,
    pub our_kings: u64,
    pub their_men: u64,
    pub their_kings: u64,
}

impl Pieces {
    #[inline]
    fn empty(self) -> u64 {
        BOARD ^ (self.our_men | self.our_kings | self.their_men | self.their_kings)
    }

    #[inline]
    pub fn has_capture(self) -> bool {
        let (theirs, empty) = (self.their_men | self.their_kings, self.empty());
        let forwards = (empty >> 4 & theirs) >> 4 | (empty >> 5 & theirs) >> 5;
        let backwards = (empty << 4 & theirs) << 4 | (empty << 5 & theirs) << 5;
        (self.our_men | self.our_kings) & forwards | self.our_kings & backwards != 0
    }

    /// The number of steps that our kings can make.
    #[inline(always)]
    pub fn king_steps(self) -> u8 {
        let (kings, empty) = (self.our_kings, self.empty());
        // No step forwards ends below bit 4, and none backwards above bit 30, so two sets fit.
        let pair =
            |shift: u32| (kings >> shift & empty | (kings << shift & empty) << 28).count_ones();
        (pair(4) + pair(5)) as u8
    }

    #[inline]
    pub fn position(self) -> Checkers {
        Checkers::from_bitboards(
            Bitboard::from_bits(self.their_men | self.their_kings),
            Bitboard::from_bits(self.our_men | self.our_kings),
            Bitboard::from_bits(self.our_kings | self.their_kings),
            Side::Black,
        )
        .expect("the pieces are few, on distinct squares, and no man is on its last row")
    }
}

/// Every way to place the pieces of one material, each kind in order of rank.
#[derive(Debug)]
pub struct Placements {
    our_men: Vec<u64>,
    their_men: Vec<u64>,
    our_kings: Vec<u64>,
    their_kings: Vec<u64>,
}

impl Placements {
    pub fn new(Material { ours, theirs }: Material) -> Placements {
        let all = |squares, size, view: fn(u32) -> u64| -> Vec<u64> {
            sets::all(squares, size).into_iter().map(view).collect()
        };
        Placements {
            our_men: all(MAN_SQUARES, ours.men, widen),
            their_men: all(MAN_SQUARES, theirs.men, facing),
            our_kings: all(KING_SQUARES, ours.kings, widen),
            their_kings: all(KING_SQUARES, theirs.kings, facing),
        }
    }

    /// Visits each position with the men's placement number `men`, in the order of the stored
    /// slots. `visit` also gets the kings' number: our kings' rank, then theirs, on the full board.
    #[inline]
    pub fn for_each(&self, men: usize, visit: impl FnMut(usize, Pieces)) {
        self.for_each_within(men, 0..self.our_kings.len(), 0..self.their_kings.len(), visit);
    }

    /// The number of patches with so many sets of each side's kings.
    pub fn patches(&self, size: usize) -> u64 {
        let kings = [&self.our_kings, &self.their_kings].map(|sets| sets.len().div_ceil(size));
        let men = [self.our_men.len(), self.their_men.len()];
        men.into_iter().chain(kings).map(|count| count as u64).product()
    }

    /// Visits each position of a random one of those patches.
    pub fn for_each_in_patch(&self, size: usize, rng: &mut Rng, mut visit: impl FnMut(Pieces)) {
        let men = rng.below(self.our_men.len() * self.their_men.len());
        let [ours, theirs] = [&self.our_kings, &self.their_kings].map(|sets| {
            let start = rng.below(sets.len().div_ceil(size)) * size;
            start..sets.len().min(start + size)
        });
        self.for_each_within(men, ours, theirs, |_, pieces| visit(pieces));
    }

    #[inline]
    fn for_each_within(
        &self,
        men: usize,
        our_ranks: Range<usize>,
        their_ranks: Range<usize>,
        mut visit: impl FnMut(usize, Pieces),
    ) {
        let our_men = self.our_men[men / self.their_men.len()];
        let their_men = self.their_men[men % self.their_men.len()];
        if our_men & their_men != 0 {
            return;
        }
        for (row, &our_kings) in our_ranks.clone().zip(&self.our_kings[our_ranks]) {
            if our_kings & (our_men | their_men) != 0 {
                continue;
            }
            for (column, &their_kings) in
                their_ranks.clone().zip(&self.their_kings[their_ranks.clone()])
            {
                if their_kings & (our_men | their_men | our_kings) == 0 {
                    let pieces = Pieces { our_men, our_kings, their_men, their_kings };
                    visit(row * self.their_kings.len() + column, pieces);
                }
            }
        }
    }
}
