//! The history heuristic and continuation history: which kinds of move have caused cutoffs.

use board_core::Side;

use crate::{MoveHint, tuning::HISTORY_LIMIT};

/// The places at which the scores for the answers to one move can begin.
const STARTS: usize = 1 << 15;
/// After those come each side's scores for a move alone.
const ALONE: usize = STARTS + MoveHint::KINDS;
const SLOTS: usize = ALONE + 2 * MoveHint::KINDS;
/// Fibonacci hashing: the multiplier, and the poorly mixed low bits that are dropped.
const HASH_FACTOR: u32 = 0x9e37_79b1;
const HASH_SHIFT: u32 = 12;

/// Where the scores for the moves of one node begin.
#[derive(Clone, Copy)]
pub struct Context([u16; 3]);

impl Context {
    /// For `side`, after moves of the kinds `earlier`, the latest first. Few pairs of moves ever
    /// occur, so they share one hashed table that stays in the cache.
    #[inline(always)]
    pub fn new(side: Side, earlier: [u16; 2]) -> Context {
        let continuation = |plies_back: usize| {
            let code = (u32::from(earlier[plies_back]) * 2 + plies_back as u32) * 2 + side as u32;
            ((code.wrapping_mul(HASH_FACTOR) >> HASH_SHIFT) as usize % STARTS) as u16
        };
        let alone = ALONE + side as usize * MoveHint::KINDS;
        Context([alone as u16, continuation(0), continuation(1)])
    }

    #[inline(always)]
    fn slots(self, kind: u16) -> [usize; 3] {
        let slot = |start: u16| usize::from(start) + usize::from(kind);
        [slot(self.0[0]), slot(self.0[1]), slot(self.0[2])]
    }
}

/// Scores for a kind of move alone, and for it after each of the two moves before.
#[derive(Clone, Default)]
pub struct History(Box<[i16]>);

impl History {
    /// Put off until a search needs it, so that an idle engine is small.
    pub fn allocate(&mut self) {
        if self.0.is_empty() {
            self.0 = vec![0; SLOTS].into();
        }
    }

    pub fn clear(&mut self) {
        self.0.fill(0);
    }

    #[inline(always)]
    pub fn score(&self, context: Context, kind: u16) -> i32 {
        let [alone, answer, follow_up] = context.slots(kind);
        i32::from(self.0[alone]) + i32::from(self.0[answer]) + i32::from(self.0[follow_up])
    }

    /// History gravity: moves a score towards the limit, by less the nearer it is.
    #[inline(always)]
    pub fn learn(&mut self, context: Context, kind: u16, bonus: i32) {
        for slot in context.slots(kind) {
            let score = i32::from(self.0[slot]);
            self.0[slot] = (score + bonus - score * bonus.abs() / HISTORY_LIMIT) as i16;
        }
    }
}
