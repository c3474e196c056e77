//! What the Ugolki networks see: the men, their ladders, the rules and the deadline.
//!
//! One network is for the usual board, one for the other homes, and one for `diagonal`.

use board_core::{
    Bitboard, Position, Side, Ugolki,
    ugolki::{Home, Rules},
};

use super::{hand_written, ladders::Ladders};
use crate::network::{Inputs, Shape, Trainable, unary};

const USUAL_NETWORK: usize = 0;
const HOMES_NETWORK: usize = 1;
const DIAGONAL_NETWORK: usize = 2;

/// The squares above the a8-h1 diagonal.
const FAR_HALF: Bitboard = Bitboard::from_bits(0xfefc_f8f0_e0c0_8000);
/// A feature is set for each of these that the moves left before `leave-by` have come down to.
const DEADLINE_STEPS: [u16; 10] = [u16::MAX, 22, 16, 12, 9, 7, 5, 3, 2, 1];
/// More open jumps than this make no difference.
const JUMPS: u32 = 8;

// Where each part begins in the plane that sums the position up.
const THEIR_LADDERS_AT: u32 = 16;
const DEADLINE_AT: u32 = 32;
const EQUALIZE_AT: u32 = 44;
const MUST_LEAVE_AT: u32 = 46;
const HOME_AT: u32 = 48;

impl Trainable for Ugolki {
    const SHAPE: Shape = Shape { networks: 3, planes: 8, heads: 10 };
    const SCORE_PER_LOGIT: i32 = 100;

    #[inline(always)]
    fn inputs(&self) -> Inputs {
        let mover = self.side_to_move();
        let rules = self.rules();
        let mut home = rules.home();
        let mut men = [self.men(mover), self.men(!mover)];
        if home == Home::FourByThree {
            home = Home::ThreeByFour;
            men = [men[0].mirrored(), men[1].mirrored()];
        }
        // Each side's view has that side racing towards h8.
        let views = [men, [men[0].turned(), men[1].turned()]];
        let [ours, theirs] = views[mover as usize];
        let [ours_turned, theirs_turned] = views[!mover as usize];
        let our_ladders = Ladders::new(ours, ours | theirs, rules.diagonal());
        let their_ladders =
            Ladders::new(theirs_turned, ours_turned | theirs_turned, rules.diagonal());

        let across = (ours & FAR_HALF).len() + (theirs_turned & FAR_HALF).len();
        let (network, head) = choose(rules, home, mover, across);
        let holes = home.goal(Side::White) & !ours | home.goal(Side::Black) & !theirs;
        let summary = summed_up(&our_ladders)
            | summed_up(&their_ladders) << THEIR_LADDERS_AT
            | deadline(self) << DEADLINE_AT
            | u64::from(rules.equalize()) << (EQUALIZE_AT + mover as u32)
            | u64::from(rules.must_leave()) << MUST_LEAVE_AT
            | 1 << (HOME_AT + home_number(home) as u32);
        let planes = [
            ours.bits(),
            theirs.bits(),
            our_ladders.feet.bits(),
            their_ladders.feet.bits(),
            our_ladders.tops.bits(),
            their_ladders.tops.bits(),
            summary,
            // With one home, the men tell this already.
            if network == USUAL_NETWORK { 0 } else { holes.bits() },
        ];
        Inputs { planes, network, head }
    }

    #[inline(always)]
    fn known_score(&self) -> i32 {
        hand_written::deadlines(self)
    }
}

/// The network and its head, with so many men `across` the middle.
#[inline(always)]
fn choose(rules: Rules, home: Home, mover: Side, across: usize) -> (usize, usize) {
    if home == Home::ThreeByThree && !rules.diagonal() {
        // `equalize` favours Black.
        let phase = (across + 2) / 6;
        return (USUAL_NETWORK, 2 * phase + usize::from(rules.equalize() && mover == Side::Black));
    }
    let network = if rules.diagonal() { DIAGONAL_NETWORK } else { HOMES_NETWORK };
    let is_late = 2 * across > 3 * home.squares(mover).len() - 3;
    (network, 2 * home_number(home) + usize::from(is_late))
}

#[inline(always)]
fn home_number(home: Home) -> usize {
    match home {
        Home::ThreeByThree => 0,
        Home::TwoByTwo => 1,
        Home::Triangle => 2,
        Home::FourByFour => 3,
        _ => 4,
    }
}

#[inline(always)]
fn summed_up(ladders: &Ladders) -> u64 {
    unary(ladders.first_jumps.len() as u32, JUMPS) | unary(ladders.longest, JUMPS) << JUMPS
}

#[inline(always)]
fn deadline(position: &Ugolki) -> u64 {
    let Some((last, now)) = position.rules().leave_by().zip(position.move_number()) else {
        return 0;
    };
    let left = (last + 1).saturating_sub(now);
    let reached = DEADLINE_STEPS.iter().filter(|&&step| left <= step).count();
    unary(reached as u32, u32::BITS)
}
