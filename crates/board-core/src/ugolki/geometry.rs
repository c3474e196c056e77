//! The geometry of the race: how far men have to go, whether the armies have passed, and who holds
//! up the end. Distances are in files plus ranks, whatever the rules allow.
//!
//! ```
//! use board_core::{Side, Ugolki, ugolki::geometry};
//!
//! assert_eq!(geometry::distance_to_go(Side::White, "c3".parse()?), 10);
//! assert_eq!(geometry::headway(Side::Black, "f7-d7".parse()?), 2);
//! assert!(!Ugolki::START.have_passed());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use super::{Move, Ugolki};
use crate::{Bitboard, Position, Side, Square};

/// From one corner to the opposite one.
const WHOLE_WAY: u8 = 14;

/// `square` on a board that is turned so that `side` races from a1 to h8.
#[inline(always)]
pub const fn as_white(side: Side, square: Square) -> Square {
    if matches!(side, Side::White) { square } else { square.turned() }
}

/// [`as_white`] for a set of squares.
#[inline(always)]
pub fn all_as_white(side: Side, squares: Bitboard) -> Bitboard {
    if side == Side::White { squares } else { squares.turned() }
}

/// The distance between two squares.
#[inline(always)]
pub const fn distance(a: Square, b: Square) -> u8 {
    a.file().abs_diff(b.file()) + a.rank().abs_diff(b.rank())
}

/// The distance of `square` from the corner in which `side` starts.
#[inline(always)]
pub const fn advance(side: Side, square: Square) -> u8 {
    let square = as_white(side, square);
    square.file() + square.rank()
}

/// The distance from `square` to the corner that `side` races to.
#[inline(always)]
pub const fn distance_to_go(side: Side, square: Square) -> u8 {
    WHOLE_WAY - advance(side, square)
}

/// How much nearer `mv` brings a man of `side` to that corner; negative for a move backwards.
#[inline(always)]
pub fn headway(side: Side, mv: Move) -> i16 {
    let climb =
        i16::from(advance(Side::White, mv.to())) - i16::from(advance(Side::White, mv.from()));
    if side == Side::White { climb } else { -climb }
}

impl Ugolki {
    /// Like [`headway`] for the side to move, but a man outside the goal measures its way through a
    /// goal square that is still to be filled. So the last men gain by making for the holes.
    pub fn headway_to_holes(&self, mv: Move) -> i16 {
        let side = self.side_to_move();
        let goal = self.rules().home().goal(side);
        let way = |square: Square| {
            let through = |hole| distance(square, hole) + distance_to_go(side, hole);
            let detour = (goal & !self.men(side)).iter().map(through).min();
            detour.filter(|_| !goal.contains(square)).unwrap_or(distance_to_go(side, square))
        };
        i16::from(way(mv.from())) - i16::from(way(mv.to()))
    }

    /// Black's legal move that leaves the position [symmetric](Self::is_symmetric), as a copier's does.
    pub fn copying_move(&self) -> Option<Move> {
        let (black, wanted) = (self.men(Side::Black), self.men(Side::White).turned());
        let mv = Move::new((black & !wanted).iter().next()?, (wanted & !black).iter().next()?);
        let is_copy = self.side_to_move() == Side::Black && (black ^ wanted).len() == 2;
        (is_copy && self.is_legal(mv)).then_some(mv)
    }

    /// Whether every White man is nearer to h8 than every Black one.
    pub fn have_passed(&self) -> bool {
        let heights = |side| self.men(side).iter().map(|man| advance(Side::White, man));
        heights(Side::White).min() > heights(Side::Black).max()
    }

    /// Whether `side` has men at home although most of one side's men have arrived.
    #[inline(always)]
    pub fn is_awaited(&self, side: Side) -> bool {
        let home = self.rules().home().squares(side);
        let has_mostly_arrived = |side| 2 * self.arrived(side).len() > home.len();
        !self.at_home(side).is_empty() && Side::BOTH.into_iter().any(has_mostly_arrived)
    }

    /// Whether `side` is [awaited](Self::is_awaited), and its men at home are all that one side or
    /// the other still waits for.
    pub fn holds_up_the_end(&self, side: Side) -> bool {
        let at_home = self.at_home(side).len();
        let is_waiting = |waiter| {
            let arrived = self.arrived(waiter).len();
            arrived > at_home && arrived + at_home == self.men(side).len()
        };
        at_home > 0 && Side::BOTH.into_iter().any(is_waiting)
    }

    /// Whether `mv` takes a man of `side` out of its home, or nearer to that.
    pub fn is_leaving(&self, side: Side, mv: Move) -> bool {
        let home = self.rules().home().squares(side);
        home.contains(mv.from()) && (headway(side, mv) > 0 || !home.contains(mv.to()))
    }

    /// Whether `side`, were it to move, would have a move that [leaves](Self::is_leaving). If it has
    /// men at home and none, they are walled in.
    pub fn can_leave(&self, side: Side) -> bool {
        self.at_home(side).iter().any(|from| {
            self.reach(from.into()).iter().any(|to| self.is_leaving(side, Move::new(from, to)))
        })
    }

    /// The sum of the [`advance`] of the men that `side` has at home.
    pub fn advance_at_home(&self, side: Side) -> u8 {
        self.at_home(side).iter().map(|man| advance(side, man)).sum()
    }
}

#[cfg(test)]
mod tests {
    use Side::{Black, White};

    use super::*;

    fn position(fen: &str) -> Ugolki {
        fen.parse().unwrap()
    }

    #[test]
    fn only_black_copies_and_only_by_one_legal_move() {
        let copy = |moves: &str| {
            let play = |before: Ugolki, mv: &str| before.play(mv.parse().unwrap()).unwrap();
            moves.split(' ').fold(Ugolki::START, play).copying_move()
        };
        assert_eq!(copy("c3-d3"), "f6-e6".parse().ok());
        assert_eq!(copy("c3-d3 f6-f5 d3-c3"), "f5-f6".parse().ok());
        for moves in ["c3-d3 f6-f5", "c3-d3 f6-f5 d3-e3", "c3-d3 f7-e7 a3-a4"] {
            assert_eq!(copy(moves), None, "{moves}");
        }
    }

    #[test]
    fn the_last_man_gains_by_making_for_the_hole() {
        let hole_at_f8 = position("W:We6,f6,g6,h6,f7,g7,h7,g8,h8:Ba1,b1,c1,a2,b2,c2,a3,b3,e3");
        let gain = |mv: &str| hole_at_f8.headway_to_holes(mv.parse().unwrap());
        assert_eq!([gain("e6-e7"), gain("e6-d6"), gain("f7-f8")], [1, -1, 1]);
        assert!(hole_at_f8.have_passed());
        assert_eq!([White, Black].map(|side| Ugolki::START.advance_at_home(side)), [18, 18]);
    }

    #[test]
    fn a_man_at_home_holds_up_the_end_whether_or_not_it_is_walled_in() {
        let free = position("W:Wc3,g6,h6,f7,g7,h7,f8,g8,h8:Ba1,b1,c1,a2,b2,c2,a3,b3,e3");
        let walled_in = position("W:Wa1,g6,h6,f7,g7,h7,f8,g8,h8:Bb1,c1,a2,b2,c2,a3,b3,c3,e3");
        for late in [free, walled_in] {
            assert!(late.is_awaited(White) && late.holds_up_the_end(White) && !late.have_passed());
            assert!(!late.is_awaited(Black) && !late.holds_up_the_end(Black));
        }
        assert!(free.can_leave(White) && !walled_in.can_leave(White));

        let both_have_more_to_do =
            position("W:Wc3,d6,h6,f7,g7,h7,f8,g8,h8:Ba1,b1,c1,a2,b2,c2,a3,e4,e3");
        assert!(both_have_more_to_do.is_awaited(White));
        assert!(!both_have_more_to_do.holds_up_the_end(White));
    }
}
