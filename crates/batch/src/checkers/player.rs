//! Random checkers, one hop at a time.
//!
//! A choice among hops is fair to whole moves if each hop begins one move, or if there is one hop.
//! The rare position where neither is sure has its captures listed.

use board_core::{Checkers, Position, Side};

use super::{
    hops::{Hops, Layout},
    layout::{self, Direction, FAR_ROWS, Squares},
};
use crate::{
    Backend, RandomGame,
    lanes::{Simd, Twice, on_backend},
    playouts::{self, Course, Player},
};

/// Each diagonal's direction towards White's side, and then the opposite of each.
const DIRECTIONS: [Direction; 4] = Direction::all(true);

/// The layout of 32 bits.
struct Rotated;

impl Layout for Rotated {
    type Word = u32;

    const STEPS: [u32; 2] = [DIRECTIONS[0].can_step, DIRECTIONS[1].can_step];
    const JUMPS: [u32; 2] = [DIRECTIONS[0].can_jump, DIRECTIONS[1].can_jump];

    #[inline(always)]
    fn shift<S: Simd>(squares: Squares<S>, diagonal: usize, steps: i32) -> Squares<S> {
        DIRECTIONS[diagonal].shift(squares, steps)
    }
}

pub fn play(backend: Backend, games: &mut [RandomGame<Checkers>], course: Course) {
    on_backend!(backend, |cpu| playouts::play(Twice(cpu), &CheckersPlayer, games, course));
}

/// A game is the mover's pieces, the opponent's, the kings, all ones if Black is to move, the
/// pieces that may hop, and the plies to spare.
struct CheckersPlayer;

impl<S: Simd> Player<S, u32, 8> for CheckersPlayer {
    type Position = Checkers;

    #[inline(always)]
    fn words(&self, start: &Checkers, max_plies: u32) -> [u32; 8] {
        let [ours, theirs, kings] = layout::pack(start);
        let black = if start.side_to_move() == Side::Black { !0 } else { 0 };
        [ours, theirs, kings, black, ours, max_plies, 0, 0]
    }

    #[inline(always)]
    fn advance(&self, rows: &mut [Squares<S>; 8], roll: Squares<S>) -> u32 {
        let [ours, theirs, kings, black, pieces, spare, ..] = *rows;
        let hops = Hops::<S, Rotated>::new([pieces, theirs, kings, !(ours | theirs), black]);
        let on_first = hops.sets[0].ones().widened();
        let count = on_first + hops.sets[1].ones().widened();
        let is_tangled = hops.chains().when(count.shifted(-1));

        let index = playouts::below(count, roll);
        let is_first = on_first.greater(index);
        let set = is_first.select(hops.sets[0], hops.sets[1]).when(spare).unless(is_tangled);
        let low = set.nth::<5>(index - (on_first & !is_first));
        let next = is_first.select(Rotated::shift(low, 0, 1), Rotated::shift(low, 1, 1));
        let beyond = is_first.select(Rotated::shift(low, 0, 2), Rotated::shift(low, 1, 2));
        let over = next.when(hops.jumping);
        let ends = low | next ^ over | beyond.when(hops.jumping);
        let (from, to) = (ends & ours, ends & !ours);

        let goes_on = (to & hops.onward(from)).when(hops.jumping);
        let is_done = ours.filled(!0).when(to ^ goes_on);

        let kings = kings & !(from | over) | to.when(kings & from) | to.masked(FAR_ROWS);
        let (ours, theirs) = (ours ^ ends, theirs ^ over);
        let swap = (ours ^ theirs) & is_done;
        let pieces = theirs & is_done | goes_on | pieces.unless(low);
        rows[..6].copy_from_slice(&[
            ours ^ swap,
            theirs ^ swap,
            kings,
            black ^ is_done,
            pieces,
            spare + is_done,
        ]);
        low.zero_lanes()
    }

    #[inline(always)]
    fn attend(&self, words: &mut [u32; 8], roll: u32) -> Option<(Checkers, u32)> {
        let [ours, theirs, kings, black, pieces, spare, ..] = *words;
        let board = Board { ours, theirs, kings, is_black: black != 0 };
        if let Some(after) = (spare > 0).then(|| board.random_capture(pieces, roll)).flatten() {
            let Board { ours, theirs, kings, .. } = after;
            words[..6].copy_from_slice(&[theirs, ours, kings, !black, theirs, spare - 1]);
            return None;
        }
        let side = if board.is_black { Side::Black } else { Side::White };
        Some((layout::unpack([ours, theirs, kings], side), spare))
    }
}

/// One lane, in the course of a capture.
#[derive(Clone, Copy)]
struct Board {
    ours: u32,
    theirs: u32,
    kings: u32,
    is_black: bool,
}

impl Board {
    /// The board after one of the captures that `pieces` begin or finish.
    fn random_capture(self, pieces: u32, roll: u32) -> Option<Board> {
        let mut count = 0_u64;
        self.for_each_capture(pieces, &mut |_| count += 1);
        let (mut before, mut chosen) = ((u64::from(roll) * count) >> 32, None);
        self.for_each_capture(pieces, &mut |board| {
            chosen = if before == 0 { Some(board) } else { chosen };
            before = before.wrapping_sub(1);
        });
        chosen
    }

    /// Returns whether there was any.
    fn for_each_capture(self, pieces: u32, visit: &mut impl FnMut(Board)) -> bool {
        let Board { ours, theirs, kings, is_black } = self;
        let mut has_jumped = false;
        for (way, direction) in DIRECTIONS.into_iter().enumerate() {
            let movers = if (way < 2) == is_black { pieces } else { pieces & kings };
            let prey = direction.shift_word(movers & direction.can_jump, 1) & theirs;
            let mut landings = direction.shift_word(prey, 1) & !(ours | theirs);
            while landings != 0 {
                let to = landings & landings.wrapping_neg();
                landings ^= to;
                let (over, from) = (direction.shift_word(to, -1), direction.shift_word(to, -2));
                let kings = kings & !(from | over) | if kings & from != 0 { to } else { 0 };
                let after =
                    Board { ours: ours ^ from ^ to, theirs: theirs ^ over, kings, is_black };
                if !after.for_each_capture(to, visit) {
                    visit(Board { kings: kings | to & FAR_ROWS, ..after });
                }
                has_jumped = true;
            }
        }
        has_jumped
    }
}
