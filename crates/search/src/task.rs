//! What alpha-beta is asked to do.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use board_core::{Game, Key, Oracle, Position, Verdict};

use crate::{
    Limits, Selectivity, Stop, proof::Prover, table::TranspositionTable, timer::Timer, value::Value,
};

/// One search, as all its threads see it.
pub struct Task<'a, P: Position> {
    pub game: &'a Game<P>,
    /// The moves to choose from.
    pub root_moves: Vec<P::Move>,
    /// For each of them; none where all are equal.
    pub ranks: Vec<Rank>,
    /// What the estimate of each is lowered by; nothing where the list is empty.
    pub penalties: Vec<Value>,
    /// Whether the next rank is turned to when all the moves of one are proven to lose.
    pub falls_back: bool,
    /// Whether the moves of lower ranks get a mate search.
    pub seeks_mates: bool,
    pub limits: Limits,
    pub selectivity: Selectivity,
    pub table: &'a TranspositionTable,
    pub oracle: Option<&'a dyn Oracle<P>>,
    /// What the oracle says of the root, for its mover.
    pub root_verdict: Option<Verdict>,
    /// The most that is added to an evaluation, or taken from it.
    pub noise: Value,
    pub timer: Option<Timer>,
    /// Set when the leader is done.
    pub finished: Stop,
    pub nodes: AtomicU64,
    /// The probes that had to wait, as for a disk.
    pub waits: AtomicU64,
}

/// How willingly a move is played, the most willingly first. The root chooses within one rank,
/// but a move of any rank is played for a better result that is proven.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    Favoured,
    Usual,
    Reserve,
    /// It is not played merely to put off a loss.
    ProofOnly,
}

impl<P: Position> Task<'_, P> {
    pub fn nodes_so_far(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    pub fn prover(&self) -> Prover<'_, P> {
        Prover::new(self.game, self.oracle, self.timer.is_some())
    }

    /// The noise in the evaluation of `position`: the difference of two dice.
    #[inline(never)]
    pub fn noise_at(&self, position: &P) -> Value {
        // It changes with each move of the game, or it would lead round in circles.
        let turn = self.game.moves().len() as u64;
        let bits = Key::of([self.limits.seed, turn, position.key().get()]).get();
        let die = |bits: u32| (bits % (self.noise as u32 + 1)) as Value;
        die(bits as u32) - die((bits >> u32::BITS) as u32)
    }
}
