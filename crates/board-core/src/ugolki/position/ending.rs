//! How an Ugolki position is judged.

use core::cmp::Ordering;

use super::{Ugolki, turn};
use crate::{Outcome, Position, Reason, Side};

impl Ugolki {
    /// Whether each Black man stands opposite a White one, as after Black has copied every move.
    #[inline(always)]
    pub const fn is_symmetric(&self) -> bool {
        self.ours.reverse_bits() == self.theirs
    }

    /// Whether the men of `side` fill its goal, or under `blockade` what the enemy leaves of it.
    #[inline(always)]
    pub fn has_filled(&self, side: Side) -> bool {
        self.fills(self.men(side).bits(), self.rules.home().goal(side).bits())
    }

    #[inline(always)]
    fn fills(&self, men: u64, goal: u64) -> bool {
        men == goal
            || self.rules.blockade() && goal & !self.occupied().bits() == 0 && men & goal != 0
    }

    /// The ending by a filled goal, `no-copying` or `leave-by`, which come before any other.
    #[inline(always)]
    fn race_outcome(&self) -> Option<Outcome> {
        let (mover, home) = (self.side_to_move(), self.rules.home());
        let mover_filled = self.fills(self.ours, home.goal(mover).bits());
        let waiter_filled = self.fills(self.theirs, home.squares(mover).bits());
        let equalize = self.rules.equalize();
        let is_reprieved = equalize && mover == Side::Black;
        if mover_filled && waiter_filled && equalize && mover == Side::White {
            return Some(Outcome::draw(Reason::GoalFilled));
        } else if mover_filled {
            return Some(Outcome::win(mover, Reason::GoalFilled));
        } else if waiter_filled && !is_reprieved {
            return Some(Outcome::win(!mover, Reason::GoalFilled));
        }
        let is_checked = |check: u16| self.turn == turn(check, Side::Black) + 1;
        if self.rules.no_copying().is_some_and(is_checked) && self.is_symmetric() {
            return Some(Outcome::win(Side::White, Reason::Copied));
        }
        if !self.is_past(self.rules.leave_by()) || mover == Side::Black {
            return None;
        }
        match Side::BOTH.map(|side| self.at_home(side).is_empty()) {
            [true, true] => None,
            [true, false] => Some(Outcome::win(Side::White, Reason::StayedHome)),
            [false, true] => Some(Outcome::win(Side::Black, Reason::StayedHome)),
            [false, false] => Some(Outcome::draw(Reason::StayedHome)),
        }
    }

    #[inline(always)]
    fn is_past(&self, deadline: Option<u16>) -> bool {
        deadline.is_some_and(|deadline| self.turn / 2 > deadline.into())
    }

    #[inline(always)]
    pub(super) fn is_decided(&self) -> bool {
        self.race_outcome().is_some() || self.is_past(self.rules.limit())
    }

    #[inline(always)]
    pub(super) fn ending(&self) -> Option<Outcome> {
        if let Some(outcome) = self.race_outcome() {
            return Some(outcome);
        }
        if !self.can_move() {
            return Some(Outcome::win(!self.side_to_move(), Reason::NoMoves));
        }
        self.is_past(self.rules.limit()).then(|| {
            match self.arrived(Side::White).len().cmp(&self.arrived(Side::Black).len()) {
                Ordering::Greater => Outcome::win(Side::White, Reason::MoveLimit),
                Ordering::Less => Outcome::win(Side::Black, Reason::MoveLimit),
                Ordering::Equal => Outcome::draw(Reason::MoveLimit),
            }
        })
    }
}
