//! An Ugolki evaluation for every home and rule: the way still to go, stragglers and ladders.

use board_core::{Bitboard, Position, Side, Square, Ugolki};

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

impl Weights {
    /// The weights that the engine plays with.
    pub const TUNED: Weights = Weights([0, 42, 24, 22, 4, 26, 10, 27, 52]);

    pub(super) fn evaluate(&self, position: &Ugolki) -> i32 {
        let (side, [.., tempo]) = (position.side_to_move(), self.0);
        self.cost(position, !side) - self.cost(position, side) + tempo
    }

    fn cost(&self, position: &Ugolki, side: Side) -> i32 {
        let [way, way_squared, last_man, off_centre, outsider, to_hole, jump, ladder, _] = self.0;
        let view = |squares: Bitboard| if side == Side::White { squares } else { squares.turned() };
        let (men, occupied) = (view(position.men(side)), view(position.occupied()));
        let (goal, diagonal) =
            (position.rules().home().goal(Side::White), position.rules().diagonal());

        let (mut ways, mut squares, mut longest) = (0, 0, 0);
        for man in men {
            let way = distance((7 - man.file(), 7 - man.rank()), diagonal);
            (ways, squares, longest) = (ways + way, squares + way * way, longest.max(way));
        }
        let mut cost = way * ways + way_squared * squares / 16 + last_man * longest;

        let (outside, holes) = (men & !goal, goal & !men);
        for man in outside {
            cost += outsider + off_centre * i32::from(man.file().abs_diff(man.rank()));
        }
        if outside.len() <= LAST_MEN {
            let nearest = |man| holes.iter().map(|hole| between(man, hole, diagonal)).min();
            cost += to_hole * outside.iter().filter_map(nearest).sum::<i32>();
        } else {
            // About what that term starts at, so that a man's arrival is never a setback.
            cost += to_hole * 4 * LAST_MEN as i32;
        }
        let first = forward_jumps(outside, occupied, diagonal);
        let second = forward_jumps(first, occupied, diagonal);
        cost - jump * first.len() as i32 - ladder * second.len() as i32
    }
}

/// The way across so many files and ranks. With diagonals, the longer of the two counts most.
fn distance((files, ranks): (u8, u8), diagonal: bool) -> i32 {
    let (longer, shorter) = (i32::from(files.max(ranks)), i32::from(files.min(ranks)));
    if diagonal { (3 * longer + shorter + 1) / 2 } else { longer + shorter }
}

fn between(a: Square, b: Square, diagonal: bool) -> i32 {
    distance((a.file().abs_diff(b.file()), a.rank().abs_diff(b.rank())), diagonal)
}

/// Where White's `men` land after one jump towards h8.
fn forward_jumps(men: Bitboard, occupied: Bitboard, diagonal: bool) -> Bitboard {
    const FILES_A_TO_F: u64 = 0x3f3f_3f3f_3f3f_3f3f;
    let jump = |men: u64, stride: u32| (men << stride & occupied.bits()) << stride;
    let (all, with_room) = (men.bits(), men.bits() & FILES_A_TO_F);
    let slanted = if diagonal { jump(with_room, 9) } else { 0 };
    Bitboard::from_bits(jump(all, 8) | jump(with_room, 1) | slanted) & !occupied
}

/// Men at home start to cost when their steps out come within so many moves of `leave-by`.
const LEAVING_SLACK: i32 = 6;
const LATE_LEAVING: i32 = 60;
/// Men in the goal count for more with each of the last so many moves before `limit`.
const COUNTING_MOVES: i32 = 12;
const COUNTED_MAN: i32 = 25;

/// What `leave-by` and `limit` add to the race, for the side to move.
#[inline]
pub(super) fn deadlines(position: &Ugolki) -> i32 {
    let Some(move_number) = position.move_number() else { return 0 };
    let (side, rules) = (position.side_to_move(), position.rules());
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
#[inline]
fn steps_to_leave(position: &Ugolki, side: Side, enough: i32) -> i32 {
    let stayers = position.at_home(side);
    if 3 * stayers.len() as i32 <= enough {
        return 0;
    }
    let way_out = |man: Square| {
        let man = if side == Side::White { man } else { man.turned() };
        (4 - i32::from(man.file().max(man.rank()))).clamp(1, 3)
    };
    stayers.iter().map(way_out).sum()
}
