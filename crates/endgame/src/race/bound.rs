//! A lower bound on a race's length, from counting men.
//!
//! Each man outside the goal must move. A jump keeps the parities of a man's file and rank, so it
//! takes steps to give the army the goal's number of men in each of the four parity classes.

use super::{
    course::{Course, indices},
    profile,
};

// The bytes of a tally. The classes are in an order in which one orthogonal step leads to the next.
const CLASSES: [usize; 4] = [0, 1, 3, 2];
const NEAR: usize = 4;
const FAR: usize = 5;
const LAG: usize = 6;

/// Several counts over an army's men, one in each byte, so that a move changes all by one sum.
#[derive(Clone, Copy)]
pub struct Tally(u64);

impl Tally {
    /// The men's distances from h8, added up.
    #[inline]
    pub fn lag(self) -> u8 {
        self.0.to_le_bytes()[LAG]
    }
}

pub struct Bound {
    of_man: [u64; 64],
    of_goal: Tally,
    has_diagonals: bool,
}

impl Bound {
    pub fn new(course: &Course) -> Bound {
        // Beyond this, a man needs one move more than the steps that change its class.
        let mut near = course.neighbours(course.goal);
        if !course.has_diagonals {
            near |= course.neighbours(near);
        }
        let of_man = std::array::from_fn(|square| {
            let mut bytes = [0; 8];
            bytes[CLASSES[square % 2 + square / 8 % 2 * 2]] = 1;
            if course.goal >> square & 1 == 0 {
                bytes[if near >> square & 1 == 1 { NEAR } else { FAR }] = 1;
            }
            bytes[LAG] = (profile::line(63) - profile::line(square)) as u8;
            u64::from_le_bytes(bytes)
        });
        let bound = Bound { of_man, of_goal: Tally(0), has_diagonals: course.has_diagonals };
        Bound { of_goal: bound.tally(course.goal), ..bound }
    }

    #[inline]
    pub fn tally(&self, army: u64) -> Tally {
        Tally(indices(army).map(|square| self.of_man[square]).sum())
    }

    #[inline]
    pub fn after_move(&self, tally: Tally, from: usize, to: usize) -> Tally {
        Tally(tally.0 - self.of_man[from] + self.of_man[to])
    }

    /// No race of an army with this tally is shorter.
    #[inline]
    pub fn moves(&self, tally: Tally) -> u8 {
        let (ours, goal) = (tally.0.to_le_bytes(), self.of_goal.0.to_le_bytes());
        let [a, b, c, d] =
            [0, 1, 2, 3].map(|class| i32::from(ours[class]) - i32::from(goal[class]));
        let misplaced = (a.abs() + b.abs() + c.abs() + d.abs()) / 2;
        // An orthogonal step mends the parity of a file or that of a rank, never both.
        let steps = if self.has_diagonals {
            misplaced
        } else {
            misplaced.max((a + b).abs() + (b + c).abs())
        };
        ours[FAR] + ours[NEAR].max(steps as u8)
    }
}
