//! What the Ugolki network sees: the men, their ladders, the rules and the deadlines.

use board_core::{
    Bitboard, Position, Side, Square, Ugolki,
    ugolki::{Home, Move, geometry},
};

use super::ladders::Ladders;
use crate::network::{Inputs, Shape, Trainable, unary};

/// Each kind of board has a policy, and a head for each of so many phases.
const PHASES: usize = 4;
/// The squares above the a8-h1 diagonal.
const FAR_HALF: Bitboard = Bitboard::from_bits(0xfefc_f8f0_e0c0_8000);

/// More first jumps, or more jumps in a chain, than this make no difference.
const FIRST_JUMPS: u32 = 8;
const CHAIN: u32 = 5;
/// A feature is set for each of these that the moves left before a deadline have come down to.
const LEAVE_BY_STEPS: [u16; 10] = [u16::MAX, 22, 16, 12, 9, 7, 5, 3, 2, 1];
const LIMIT_STEPS: [u16; 5] = [12, 7, 4, 2, 1];
const COPYING_STEPS: [u16; 3] = [u16::MAX, 3, 1];
/// A greater lead in the count at `limit` makes no difference.
const COUNTED_LEAD: u32 = 4;

impl Trainable for Ugolki {
    const SHAPE: Shape =
        Shape { networks: 1, planes: 8, width: 512, heads: 3 * PHASES, policies: 3 };
    /// A logit is about a move.
    const SCORE_PER_LOGIT: i32 = 100;

    #[inline(always)]
    fn inputs(&self) -> Inputs {
        let mover = self.side_to_move();
        let rules = self.rules();
        let home = if is_mirrored(self) { Home::ThreeByFour } else { rules.home() };
        let ours = all_in_view(self, self.men(mover));
        let theirs = all_in_view(self, self.men(!mover));
        let our_ladders = Ladders::new(ours, ours | theirs, rules.diagonal());
        let their_ladders =
            Ladders::new(theirs.turned(), (ours | theirs).turned(), rules.diagonal());

        let mut summary = Summary::default();
        for ladders in [&our_ladders, &their_ladders] {
            summary.count(ladders.first_jumps.len() as u32, FIRST_JUMPS);
            summary.count(ladders.longest, CHAIN);
        }
        for other in [Home::ThreeByFour, Home::FourByFour, Home::Triangle, Home::TwoByTwo] {
            summary.flag(home == other);
        }
        summary.flag(rules.diagonal());
        summary.flag(rules.must_leave());
        summary.flag(rules.blockade());
        for side in Side::BOTH {
            summary.flag(rules.equalize() & (mover == side));
        }
        add_deadlines(self, &mut summary);
        debug_assert!(summary.used <= u64::BITS);

        let [our_goal, their_goal] = Side::BOTH.map(|side| home.goal(side));
        let planes = [
            (ours & !our_goal).bits(),
            (theirs & !their_goal).bits(),
            (our_goal & !ours | their_goal & !theirs).bits(),
            our_ladders.feet.bits(),
            their_ladders.feet.bits(),
            our_ladders.tops.bits(),
            their_ladders.tops.bits(),
            summary.bits,
        ];
        let board = if rules.diagonal() { 2 } else { usize::from(home != Home::ThreeByThree) };
        let across = (ours & FAR_HALF).len() + (theirs.turned() & FAR_HALF).len();
        let progress = (3 * across + ours.len()) as u32 / (2 * ours.len() as u32).max(1);
        Inputs { planes, network: 0, head: PHASES * board + (progress as usize).min(PHASES - 1) }
    }

    /// `equalize` is worth half a move to Black.
    #[inline(always)]
    fn known_score(&self) -> i32 {
        let half_a_move = i32::from(self.rules().equalize()) * Self::SCORE_PER_LOGIT / 2;
        if self.side_to_move() == Side::Black { half_a_move } else { -half_a_move }
    }

    #[inline(always)]
    fn choices(&self) -> [u64; 2] {
        let men = self.men(self.side_to_move());
        [all_in_view(self, men).bits(), all_in_view(self, self.reach(men)).bits()]
    }

    #[inline(always)]
    fn choice(&self, mv: Move) -> [usize; 2] {
        let in_view = |square: Square| {
            let square = geometry::as_white(self.side_to_move(), square);
            if is_mirrored(self) { square.mirrored() } else { square }.index()
        };
        [in_view(mv.from()), in_view(mv.to())]
    }
}

/// `home=4x3` is seen as its mirror image, `home=3x4`.
#[inline(always)]
fn is_mirrored(position: &Ugolki) -> bool {
    position.rules().home() == Home::FourByThree
}

/// `squares` as the mover sees them, who races towards h8.
#[inline(always)]
fn all_in_view(position: &Ugolki, squares: Bitboard) -> Bitboard {
    let squares = geometry::all_as_white(position.side_to_move(), squares);
    if is_mirrored(position) { squares.mirrored() } else { squares }
}

/// The plane of features that are not squares, filled from its lowest bit up.
#[derive(Default)]
struct Summary {
    bits: u64,
    used: u32,
}

impl Summary {
    #[inline(always)]
    fn count(&mut self, count: u32, most: u32) {
        self.bits |= unary(count, most) << self.used;
        self.used += most;
    }

    #[inline(always)]
    fn flag(&mut self, is_set: bool) {
        self.count(is_set.into(), 1);
    }

    /// Returns whether any of the `steps` has been reached.
    #[inline(always)]
    fn countdown<const N: usize>(&mut self, moves_left: Option<u16>, steps: [u16; N]) -> bool {
        let reached = |left| steps.iter().filter(|&&step| left <= step).count();
        let reached = moves_left.map_or(0, reached);
        self.count(reached as u32, N as u32);
        reached > 0
    }
}

/// A deadline shows only while it can matter, so that all other play is learnt as one.
#[inline(always)]
fn add_deadlines(position: &Ugolki, summary: &mut Summary) {
    let Some(now) = position.move_number() else { return };
    let (mover, rules) = (position.side_to_move(), position.rules());
    let moves_left = |last: u16| last.saturating_add(1).saturating_sub(now);

    let has_stayers = !(position.at_home(mover) | position.at_home(!mover)).is_empty();
    let leave_by = rules.leave_by().filter(|_| has_stayers);
    let must_leave = summary.countdown(leave_by.map(moves_left), LEAVE_BY_STEPS);

    let differences = (position.men(mover).turned() ^ position.men(!mover)).len();
    let check = rules.no_copying().filter(|&check| now <= check && differences <= 2);
    let is_copying = summary.countdown(check.map(moves_left), COPYING_STEPS);

    let is_counted = summary.countdown(rules.limit().map(moves_left), LIMIT_STEPS);
    for side in [mover, !mover] {
        let lead = position.arrived(side).len().saturating_sub(position.arrived(!side).len());
        summary.count(if is_counted { lead as u32 } else { 0 }, COUNTED_LEAD);
    }
    // Each of them is judged after Black's move.
    summary.flag((must_leave | is_copying | is_counted) & (mover == Side::Black));
}
