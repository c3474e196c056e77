//! An Ugolki evaluation for every home and rule: the way still to go, stragglers and ladders.

use board_core::{Position, Side, Square, Ugolki, ugolki::geometry};
use board_host::cpu::with_bit_instructions;

use super::ladders::Jumps;

/// The weights of the hand-written Ugolki evaluation, as costs for one army.
///
/// In order: each square of the way to the far corner; the square of that way, in sixteenths;
/// the last man's way; each square off the long diagonal, outside the goal; each man outside the
/// goal; the last men's ways to a free goal square; and, as credits, each open forward jump, each
/// second jump after one, and the move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Weights(pub [i32; 9]);

/// With so few men outside the goal, it matters which squares are left for them.
const LAST_MEN: usize = 3;
/// What is charged for each of them until then, so that a man's arrival is never a setback.
const USUAL_WAY_TO_HOLE: i32 = 4;

impl Weights {
    /// The weights that the engine plays with.
    pub const TUNED: Weights = Weights([0, 42, 24, 22, 4, 26, 10, 27, 52]);

    pub(super) fn evaluate(&self, position: &Ugolki) -> i32 {
        let side = position.side_to_move();
        let [.., tempo] = self.0;
        with_bit_instructions(
            #[inline(always)]
            || self.cost(position, !side) - self.cost(position, side) + tempo + deadlines(position),
        )
    }

    #[inline(always)]
    fn cost(&self, position: &Ugolki, side: Side) -> i32 {
        let [way, way_squared, last_man, off_centre, outsider, to_hole, jump, ladder, _] = self.0;
        let men = geometry::all_as_white(side, position.men(side));
        let occupied = geometry::all_as_white(side, position.occupied());
        let goal = position.rules().home().goal(Side::White);
        let diagonal = position.rules().diagonal();

        let mut ways = 0;
        let mut squares = 0;
        let mut longest = 0;
        for man in men {
            let way = distance((7 - man.file(), 7 - man.rank()), diagonal);
            ways += way;
            squares += way * way;
            longest = longest.max(way);
        }
        let mut cost = way * ways + way_squared * squares / 16 + last_man * longest;

        let outside = men & !goal;
        let holes = goal & !men;
        for man in outside {
            cost += outsider + off_centre * i32::from(man.file().abs_diff(man.rank()));
        }
        if outside.len() <= LAST_MEN {
            let nearest = |man| holes.iter().map(|hole| between(man, hole, diagonal)).min();
            cost += to_hole * outside.iter().filter_map(nearest).sum::<i32>();
        } else {
            cost += to_hole * USUAL_WAY_TO_HOLE * LAST_MEN as i32;
        }
        let jumps = Jumps::new(occupied, diagonal);
        let first = jumps.after_one(outside);
        let second = jumps.after_one(first);
        cost - jump * first.len() as i32 - ladder * second.len() as i32
    }
}

/// The way across so many files and ranks. With diagonals, the longer of the two counts most.
#[inline(always)]
fn distance((files, ranks): (u8, u8), diagonal: bool) -> i32 {
    let longer = i32::from(files.max(ranks));
    let shorter = i32::from(files.min(ranks));
    if diagonal { (3 * longer + shorter + 1) / 2 } else { longer + shorter }
}

#[inline(always)]
fn between(a: Square, b: Square, diagonal: bool) -> i32 {
    distance((a.file().abs_diff(b.file()), a.rank().abs_diff(b.rank())), diagonal)
}

/// Men at home start to cost when their steps out come within so many moves of `leave-by`.
const LEAVING_SLACK: i32 = 6;
/// About the most moves that one man needs to leave home.
const LONGEST_WAY_OUT: i32 = 3;
const LATE_LEAVING: i32 = 60;
/// Men in the goal count for more with each of the last so many moves before `limit`.
pub const COUNTING_MOVES: i32 = 12;
const COUNTED_MAN: i32 = 25;

/// The moves that are left before `limit`, the current one included.
pub fn moves_to_limit(position: &Ugolki) -> Option<i32> {
    Some(i32::from(position.rules().limit()?) + 1 - i32::from(position.move_number()?))
}

/// What `leave-by` and `limit` add to the race, for the side to move.
#[inline(always)]
fn deadlines(position: &Ugolki) -> i32 {
    let Some(move_number) = position.move_number() else { return 0 };
    let side = position.side_to_move();
    let rules = position.rules();
    let moves_until = |deadline: u16| (i32::from(deadline) + 1 - i32::from(move_number)).max(0);
    let mut score = 0;
    if let Some(moves_left) = rules.leave_by().map(moves_until) {
        let lateness = |side| {
            let steps = steps_to_leave(position, side, moves_left - LEAVING_SLACK);
            if steps == 0 { 0 } else { (steps + LEAVING_SLACK - moves_left).max(0) }
        };
        score += LATE_LEAVING * (lateness(!side) - lateness(side));
    }
    if let Some(moves_left) = rules.limit().map(moves_until).filter(|&left| left < COUNTING_MOVES) {
        let lead = position.arrived(side).len() as i32 - position.arrived(!side).len() as i32;
        score += COUNTED_MAN * (COUNTING_MOVES - moves_left) * lead;
    }
    score
}

/// Roughly the moves in which `side` can empty its home; 0 if that is plainly within `enough`.
#[inline(always)]
fn steps_to_leave(position: &Ugolki, side: Side, enough: i32) -> i32 {
    let stayers = position.at_home(side);
    if LONGEST_WAY_OUT * stayers.len() as i32 <= enough {
        return 0;
    }
    let way_out = |man: Square| {
        let man = geometry::as_white(side, man);
        (LONGEST_WAY_OUT + 1 - i32::from(man.file().max(man.rank()))).clamp(1, LONGEST_WAY_OUT)
    };
    stayers.iter().map(way_out).sum()
}
