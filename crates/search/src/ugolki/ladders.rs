//! Ladders: the chains of forward jumps that are open to an army which races towards h8.

use board_core::Bitboard;

const FILES_A_TO_F: u64 = 0x3f3f_3f3f_3f3f_3f3f;
/// The bit distance to the next square up, to the right, and between the two.
const STRIDES: [u32; 3] = [8, 1, 9];
/// No chain is followed further.
const LONGEST: u32 = 5;

/// The forward jumps that are open on one board.
#[derive(Clone, Copy)]
pub struct Jumps {
    /// For each of the strides, the squares from which a jump goes that way.
    takeoffs: [u64; 3],
}

impl Jumps {
    #[inline(always)]
    pub fn new(occupied: Bitboard, diagonal: bool) -> Jumps {
        let open = |stride: u32| occupied.bits() >> stride & !occupied.bits() >> (2 * stride);
        let [up, right, slanted] = STRIDES;
        let slanted = if diagonal { open(slanted) } else { 0 };
        Jumps { takeoffs: [open(up), open(right) & FILES_A_TO_F, slanted & FILES_A_TO_F] }
    }

    /// Where `men` land after one jump.
    #[inline(always)]
    pub fn after_one(self, men: Bitboard) -> Bitboard {
        let way = |way: usize| (men.bits() & self.takeoffs[way]) << (2 * STRIDES[way]);
        Bitboard::from_bits(way(0) | way(1) | way(2))
    }

    /// The squares from which one jump lands on any of `squares`.
    #[inline(always)]
    fn onto(self, squares: Bitboard) -> Bitboard {
        let way = |way: usize| squares.bits() >> (2 * STRIDES[way]) & self.takeoffs[way];
        Bitboard::from_bits(way(0) | way(1) | way(2))
    }
}

pub struct Ladders {
    /// Where one jump lands.
    pub first_jumps: Bitboard,
    /// The men that have two jumps or more.
    pub feet: Bitboard,
    /// Where such chains end.
    pub tops: Bitboard,
    /// The most jumps in a chain.
    pub longest: u32,
}

impl Ladders {
    #[inline(always)]
    pub fn new(men: Bitboard, occupied: Bitboard, diagonal: bool) -> Ladders {
        let jumps = Jumps::new(occupied, diagonal);
        let takeoffs = jumps.onto(Bitboard::FULL);
        let first_jumps = jumps.after_one(men);
        let mut longest = u32::from(!first_jumps.is_empty());
        let mut reached = Bitboard::EMPTY;
        let mut front = first_jumps;
        for _ in 1..LONGEST {
            front = jumps.after_one(front);
            reached |= front;
            longest += u32::from(!front.is_empty());
        }
        Ladders {
            first_jumps,
            feet: men & jumps.onto(takeoffs),
            tops: reached & !takeoffs,
            longest,
        }
    }
}

#[cfg(test)]
mod tests {
    use board_core::Square;

    use super::*;

    fn squares(names: &str) -> Bitboard {
        names.split_whitespace().map(|name| name.parse::<Square>().unwrap()).collect()
    }

    #[test]
    fn a_ladder_runs_from_its_foot_to_its_top_and_not_round_the_edge() {
        let men = squares("a1 b1 g5");
        let occupied = men | squares("c2 d4 h5");
        let straight = Ladders::new(men, occupied, false);
        assert_eq!(straight.first_jumps, squares("c1"));
        assert_eq!((straight.feet, straight.tops), (squares("a1"), squares("c3")));
        assert_eq!(straight.longest, 2);
        let diagonal = Ladders::new(men, occupied, true);
        assert_eq!(diagonal.tops, squares("d5 e5"));
        assert_eq!(diagonal.longest, 3);
    }
}
