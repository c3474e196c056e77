//! The rule options, as they bear on the positions of one ply.

use board_core::{Position, Side, Ugolki, ugolki::Rules};

use crate::lanes::Simd;
use crate::ugolki::{
    layout::{Squares, lane},
    options::{KNOWN_RULES, blockades, unopposed},
};

#[derive(Clone, Copy)]
pub struct Ply {
    rules: Rules,
    side: Side,
    move_number: u16,
    /// The mover's home, and its goal.
    home: u64,
    goal: u64,
}

impl Ply {
    /// `None` if the kernel may be wrong within `depth` plies.
    pub fn of(position: &Ugolki, depth: u32) -> Option<Ply> {
        let (rules, side) = (position.rules(), position.side_to_move());
        let home = lane(rules.home().squares(side));
        let goal = lane(rules.home().goal(side));
        let ply = Ply { rules, side, move_number: position.move_number().unwrap_or(1), home, goal };
        (rules.uses_only(KNOWN_RULES) && !may_be_held_to_leave(position, depth)).then_some(ply)
    }

    #[inline(always)]
    pub fn next(self) -> Ply {
        let move_number = self.move_number.saturating_add((self.side == Side::Black).into());
        Ply { side: !self.side, move_number, home: self.goal, goal: self.home, ..self }
    }

    #[inline(always)]
    pub fn is_diagonal(self) -> bool {
        self.rules.diagonal()
    }

    #[inline(always)]
    fn is_past(self, deadline: Option<u16>) -> bool {
        deadline.is_some_and(|deadline| self.move_number > deadline)
    }

    #[inline(always)]
    fn is_home_barred(self) -> bool {
        self.side == Side::White && self.is_past(self.rules.leave_by())
    }

    #[inline(always)]
    fn is_copying_judged(self) -> bool {
        let is_due = |check| self.move_number.checked_sub(1) == Some(check);
        self.side == Side::White && self.rules.no_copying().is_some_and(is_due)
    }

    /// `movers`, in the lanes where `men` have not filled `goal`.
    #[inline(always)]
    fn unless_filled<S: Simd>(
        self,
        movers: Squares<S>,
        [men, others]: [Squares<S>; 2],
        goal: u64,
    ) -> Squares<S> {
        if self.rules.blockade() {
            movers.unless(blockades(men, men.filled(goal), men | others))
        } else {
            movers.when(men.masked(!goal))
        }
    }

    /// The mover's men, in the lanes where the game goes on.
    #[inline(always)]
    pub fn movers<S: Simd>(self, [ours, theirs]: [Squares<S>; 2]) -> Squares<S> {
        if self.is_past(self.rules.limit()) {
            return ours.zeroed();
        }
        let mut movers = self.unless_filled(ours, [ours, theirs], self.goal);
        if !(self.rules.equalize() && self.side == Side::Black) {
            movers = self.unless_filled(movers, [theirs, ours], self.home);
        }
        if self.is_copying_judged() {
            movers = movers.when(unopposed([ours, theirs]));
        }
        if self.is_home_barred() {
            movers = movers.unless(ours.masked(self.home) | theirs.masked(self.goal));
        }
        movers
    }

    /// The squares on which a move may change whether the game goes on after it.
    #[inline(always)]
    pub fn decisive_squares<S: Simd>(self, [ours, theirs]: [Squares<S>; 2]) -> Squares<S> {
        let mut decisive = if self.rules.blockade() {
            let (home, occupied) = (ours.filled(self.home), ours | theirs);
            let last_holes = sole((!occupied).masked(self.goal)) | sole(home & !occupied);
            // Black's extra move may leave a goal that White has filled.
            last_holes | home.when(blockades(theirs, home, occupied))
        } else {
            sole(ours.masked(!self.goal))
        };
        if self.next().is_copying_judged() {
            // One man can complete a copy, and any man can break one.
            let unopposed = unopposed([ours, theirs]);
            decisive = decisive | sole(unopposed) | ours.unless(unopposed);
        }
        decisive | ours.filled(if self.next().is_home_barred() { self.home } else { 0 })
    }
}

/// `squares`, in the lanes where there is only one.
#[inline(always)]
fn sole<S: Simd>(squares: Squares<S>) -> Squares<S> {
    squares.unless(squares ^ squares.lowest())
}

/// Whether `must-leave` may bar a move within `depth` plies. It takes a side with at most two men
/// outside its goal, and each turn before its last can bring one in.
fn may_be_held_to_leave(position: &Ugolki, depth: u32) -> bool {
    let mover = position.side_to_move();
    let may_be_held = |(side, turns): (Side, u32)| {
        let outside = position.men(side).len() - position.arrived(side).len();
        turns > 0 && outside < 2 + turns as usize
    };
    position.rules().must_leave()
        && [(mover, depth.div_ceil(2)), (!mover, depth / 2)].into_iter().any(may_be_held)
}
