//! Move generation, for all of a side's pieces at once.
//!
//! Everything on the hot path is inlined, so that a caller compiled for a newer CPU gets its
//! instructions, and so that each side gets code with constant shifts.

use core::hint::select_unpredictable;

use super::{
    Move, Square,
    hops::Steps,
    square::{BOARD, Direction},
};
use crate::{Side, bitboard::single_bits};

/// A position as the generator sees it, for the side that the constant names.
#[derive(Clone, Copy)]
pub(super) struct Mover<const BLACK: bool> {
    pub ours: u64,
    pub our_kings: u64,
    pub theirs: u64,
    pub empty: u64,
}

#[inline(always)]
fn square(bit: u64) -> Square {
    Square::from_index(bit.trailing_zeros())
}

impl<const BLACK: bool> Mover<BLACK> {
    const SIDE: Side = if BLACK { Side::Black } else { Side::White };
    pub const FORWARD: [Direction; 2] = Direction::forward(Self::SIDE);
    pub const BACKWARD: [Direction; 2] = Direction::forward(Self::SIDE.opponent());

    #[inline(always)]
    pub fn new(ours: u64, theirs: u64, kings: u64) -> Self {
        Mover { ours, our_kings: ours & kings, theirs, empty: BOARD ^ ours ^ theirs }
    }

    /// The pieces that may go in `direction`.
    #[inline(always)]
    pub fn movers(self, direction: Direction) -> u64 {
        let [left, right] = Self::FORWARD;
        if direction == left || direction == right { self.ours } else { self.our_kings }
    }

    /// The squares from which a jump in `direction` is open.
    #[inline(always)]
    pub fn takeoffs(self, direction: Direction) -> u64 {
        direction.unshift(direction.unshift(self.empty) & self.theirs)
    }

    #[inline(always)]
    pub fn takeoffs_either(self, [left, right]: [Direction; 2]) -> u64 {
        self.takeoffs(left) | self.takeoffs(right)
    }

    #[inline(always)]
    pub fn jumpers(self) -> u64 {
        self.ours & self.takeoffs_either(Self::FORWARD)
            | self.our_kings & self.takeoffs_either(Self::BACKWARD)
    }

    /// For each direction, the pieces that can step that way.
    #[inline(always)]
    fn steppers(self) -> [u64; 4] {
        let ([a, b], [c, d]) = (Self::FORWARD, Self::BACKWARD);
        [
            self.ours & a.unshift(self.empty),
            self.ours & b.unshift(self.empty),
            self.our_kings & c.unshift(self.empty),
            self.our_kings & d.unshift(self.empty),
        ]
    }

    /// The forward and the backward [`Steps`].
    #[inline(always)]
    pub fn steps(self) -> [u64; 2] {
        let south = Steps::<true>::new(self.movers(Direction::SouthWest), self.empty).bits();
        let north = Steps::<false>::new(self.movers(Direction::NorthWest), self.empty).bits();
        if BLACK { [south, north] } else { [north, south] }
    }

    #[inline]
    pub fn is_legal_capture(self, mv: Move) -> bool {
        let from = mv.from().mask();
        let mut at = from;
        let are_hops_open = mv.directions().all(|direction| {
            at = direction.shift(direction.shift(at));
            self.movers(direction) & from != 0 && (self.empty | from) & at != 0
        });
        are_hops_open && mv.captured_bits() & !self.theirs == 0 && self.jump_on(mv, 0).is_none()
    }

    #[inline(always)]
    pub fn for_each_move(self, mut visit: impl FnMut(Move)) {
        let jumpers = self.jumpers();
        if jumpers != 0 {
            return self.for_each_capture(jumpers, &mut visit);
        }
        let ([a, b], [c, d]) = (Self::FORWARD, Self::BACKWARD);
        let steppers = self.steppers();
        visit_steps(steppers[0], a, &mut visit);
        visit_steps(steppers[1], b, &mut visit);
        if self.our_kings != 0 {
            visit_steps(steppers[2], c, &mut visit);
            visit_steps(steppers[3], d, &mut visit);
        }
    }

    /// `visit` is never handed to a function that is not inlined, which would force all that it
    /// captures out of registers.
    #[inline(always)]
    pub fn for_each_capture(self, jumpers: u64, visit: &mut impl FnMut(Move)) {
        let [left, right] = Self::FORWARD;
        let (to_left, to_right) = (self.takeoffs(left), self.takeoffs(right));
        for from in single_bits(jumpers) {
            let mut mv = Move::step(square(from), square(from));
            let mut may_fork = from & self.our_kings != 0;
            // A man never comes back to what it has taken, so its takeoffs stay as they are.
            let mut at = from;
            while !may_fork && at & (to_left | to_right) != 0 {
                may_fork = at & to_left & to_right != 0;
                mv = if at & to_left != 0 { mv.then(left) } else { mv.then(right) };
                at = mv.to().mask();
            }
            if may_fork {
                mv = self.first_capture(mv);
            }
            loop {
                visit(mv);
                let Some(next) = may_fork.then(|| self.next_capture(mv)).flatten() else { break };
                mv = next;
            }
        }
    }

    /// The capture `so_far` with one more jump, in the first open direction from `ALL[least]` on.
    #[inline]
    fn jump_on(self, so_far: Move, least: usize) -> Option<Move> {
        let (from, at) = (so_far.from().mask(), so_far.to().mask());
        let theirs = self.theirs & !so_far.captured_bits();
        let board = Mover::<BLACK> { theirs, empty: self.empty | from, ..self };
        let mut open = 0_u32;
        for direction in Direction::ALL {
            let is_allowed = from & self.our_kings != 0 || Self::FORWARD.contains(&direction);
            open |=
                u32::from(is_allowed & (at & board.takeoffs(direction) != 0)) << direction as u32;
        }
        let first = (open >> least << least).trailing_zeros() as usize;
        Direction::ALL.get(first).map(|&direction| so_far.then(direction))
    }

    /// The first way to finish the capture `so_far`.
    #[inline(never)]
    fn first_capture(self, mut so_far: Move) -> Move {
        while let Some(longer) = self.jump_on(so_far, 0) {
            so_far = longer;
        }
        so_far
    }

    /// The same piece's capture after `mv`, in the dictionary order of their directions.
    #[inline(never)]
    fn next_capture(self, mut mv: Move) -> Option<Move> {
        loop {
            let direction;
            (mv, direction) = mv.without_last_jump()?;
            if let Some(other) = self.jump_on(mv, direction as usize + 1) {
                return Some(self.first_capture(other));
            }
        }
    }

    #[inline(always)]
    pub fn count_moves(self) -> u32 {
        // The constant lets the compiler drop the backward directions.
        if self.our_kings == 0 {
            Mover::<BLACK> { our_kings: 0, ..self }.count()
        } else {
            self.count()
        }
    }

    /// A man's chain that never forks is one move, so most captures are counted by their first
    /// jump, with no branch that depends on the position.
    #[inline(always)]
    fn count(self) -> u32 {
        let [left, right] = Self::FORWARD;
        let (to_left, to_right) = (self.takeoffs(left), self.takeoffs(right));
        let jump = |from: u64| {
            left.shift(left.shift(from & to_left)) | right.shift(right.shift(from & to_right))
        };
        // A man jumps at most three times, so it can fork after the first or the second.
        let first = jump(self.ours);
        let forks = (first | jump(first)) & to_left & to_right;
        let king_jumps = to_left | to_right | self.takeoffs_either(Self::BACKWARD);
        if forks | self.our_kings & king_jumps != 0 {
            return self.count_by_walking();
        }
        // Jumps in one direction start within 27 bits, so the two sets fit side by side.
        let captures = self.ours & to_left | (self.ours & to_right) << 29;
        let [forward, backward] = self.steps();
        let if_quiet = |steps: u64| select_unpredictable(first == 0, steps, 0);
        (captures | if_quiet(forward)).count_ones() + if_quiet(backward).count_ones()
    }

    #[inline(never)]
    fn count_by_walking(self) -> u32 {
        let mut count = 0;
        self.for_each_capture(self.jumpers(), &mut |_| count += 1);
        count
    }
}

#[inline(always)]
fn visit_steps(steppers: u64, direction: Direction, visit: &mut impl FnMut(Move)) {
    for from in single_bits(steppers) {
        visit(Move::step(square(from), square(direction.shift(from))));
    }
}
