//! What the checkers networks see: the pieces, where they can safely step, and who has the move.
//!
//! One network is for endings, which the databases label, and one for the play before them.

use board_core::{Board, Checkers, Position, Side, checkers::Bitboard};

use crate::network::{Inputs, Shape, Trainable, unary};

const ENDING_NETWORK: usize = 1;
const ENDING_PIECES: usize = 8;
/// More safe steps than this make no difference.
const SAFE_STEPS: u32 = 8;
/// Rows 1, 3, 5 and 7. The pieces on them tell who has the opposition.
const SYSTEM: Bitboard = Bitboard::from_packed(0x0f0f_0f0f);

impl Trainable for Checkers {
    const SHAPE: Shape = Shape { networks: 2, planes: 4, width: 512, heads: 4, policies: 0 };
    const SCORE_PER_LOGIT: i32 = 50;
    const IS_SPARSE: bool = true;

    #[inline(always)]
    fn inputs(&self) -> Inputs {
        // Each side's view has that side as Black.
        let views = [self.turned(), *self];
        let mover = self.side_to_move();
        let ours = &views[mover as usize];
        let theirs = &views[!mover as usize];

        let army = |side| pair(ours.men(side), ours.kings(side));
        let our_steps = safe_steps(ours);
        let their_steps = safe_steps(theirs);
        let is_level = self.pieces(mover).len() == self.pieces(!mover).len();
        let has_opposition = (ours.occupied() & SYSTEM).len() % 2 == 1;
        let summary = unary(our_steps.len() as u32, SAFE_STEPS)
            | unary(their_steps.len() as u32, SAFE_STEPS) << SAFE_STEPS
            | u64::from(is_level) << (2 * SAFE_STEPS + u32::from(has_opposition))
            | u64::from(!theirs.capturers(Side::Black).is_empty()) << (2 * SAFE_STEPS + 2);
        let steps = pair(our_steps, their_steps);
        let planes = [army(Side::Black), army(Side::White), steps, summary, 0, 0, 0, 0];

        match self.occupied().len() {
            pieces @ ..=ENDING_PIECES => {
                Inputs { planes, network: ENDING_NETWORK, head: (ENDING_PIECES - pieces).min(3) }
            }
            pieces => {
                Inputs { planes, network: 0, head: ((pieces - ENDING_PIECES - 1) / 3).min(3) }
            }
        }
    }
}

#[inline(always)]
fn pair(low: Bitboard, high: Bitboard) -> u64 {
    u64::from(low.packed()) | u64::from(high.packed()) << u32::BITS
}

/// The squares to which Black can step without being jumped there at once.
#[inline(always)]
fn safe_steps(position: &Checkers) -> Bitboard {
    let pieces = position.pieces(Side::Black).bits();
    let kings = position.kings(Side::Black).bits();
    let enemies = position.pieces(Side::White).bits();
    let enemy_kings = position.kings(Side::White).bits();
    let empty = (!position.occupied()).bits();
    // The two diagonals are shifts by 4 and by 5.
    let along = |line: u32, across: u32| {
        let forwards = pieces << line & !(enemies >> line);
        let backwards = kings >> line & !(enemy_kings << line);
        let exposed = enemies >> across & empty << across | enemy_kings << across & empty >> across;
        (forwards | backwards) & !exposed
    };
    Bitboard::from_bits((along(4, 5) | along(5, 4)) & empty)
}

#[cfg(test)]
mod tests {
    use board_core::Rng;

    use super::*;

    #[test]
    fn a_step_is_safe_if_no_reply_jumps_the_piece_first() {
        let mut checked = 0;
        for seed in 0..40 {
            let mut rng = Rng::new(seed);
            let mut position = Checkers::START;
            for _ in 0..80 {
                let Some(mv) = position.random_move(&mut rng) else { break };
                if position.side_to_move() == Side::Black && !mv.is_capture() {
                    let mut expected = Bitboard::EMPTY;
                    for step in position.legal_moves() {
                        let replies = position.play_unchecked(step).legal_moves();
                        let jumps_it = |reply: &board_core::checkers::Move| {
                            let landing = reply.path().nth(1).unwrap();
                            reply.is_capture()
                                && reply.from().index() + landing.index() == 2 * step.to().index()
                        };
                        if !replies.iter().any(jumps_it) {
                            expected |= step.to().into();
                        }
                    }
                    assert_eq!(safe_steps(&position), expected, "{position}");
                    checked += 1;
                }
                position = position.play_unchecked(mv);
            }
        }
        assert!(checked > 500);
    }
}
