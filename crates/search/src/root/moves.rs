//! The moves at the root, and which of them the engine would rather play.

use std::cmp::Reverse;

use board_core::Position;

use crate::{
    Evaluator, MoveHint,
    value::{MAX_ESTIMATE, PROVEN, Value},
    worker::{Aborted, Task, Window, Worker},
};

/// How willingly a move is played, the most willingly first. The root chooses within one rank,
/// and turns to the next when all of those moves are proven to lose. A move of any rank is played
/// for a better result that is proven.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    /// A guide advises it, a level has noticed it, or it keeps the verdict of an oracle.
    Favoured,
    Sporting,
    Unsporting,
    /// It is not played merely to put off a loss.
    Stalling,
}

pub struct RootMove<M> {
    pub rank: Rank,
    pub hint: MoveHint,
    /// The value from the last search in which the move was the best so far.
    pub value: Value,
    /// Whether some search has proven that the move loses.
    pub is_refuted: bool,
    /// Whether the move is proven not to lose, once that has been tried.
    pub is_safe: Option<bool>,
    /// The principal variation, which starts with the move.
    pub pv: Vec<M>,
}

impl<M: Copy> RootMove<M> {
    pub fn mv(&self) -> M {
        self.pv[0]
    }

    /// The move's value as the root's move `number`, counted from 0 in the order of search.
    pub fn search<P: Position<Move = M>, E: Evaluator<P>>(
        &mut self,
        worker: &mut Worker<'_, P, E>,
        number: usize,
        window: Window,
        depth: i32,
    ) -> Result<Value, Aborted> {
        let value = worker.search_root_move(self.mv(), self.hint, number, window, depth)?;
        if value <= -PROVEN && value < window.beta {
            self.is_refuted = true;
            self.value = self.value.min(-MAX_ESTIMATE);
        }
        Ok(value)
    }

    pub fn record(&mut self, value: Value, replies: &[M]) {
        self.value = value;
        self.pv.truncate(1);
        self.pv.extend_from_slice(replies);
    }
}

/// The task's moves, by rank and then by their hints. Each starts with `value`.
pub fn ranked<P: Position>(
    task: &Task<'_, P>,
    evaluator: &impl Evaluator<P>,
    value: Value,
) -> Vec<RootMove<P::Move>> {
    let has_manners = task.limits.lines.get() == 1 && task.selectivity.is_selective;
    let rank = |mv| {
        if task.favoured.contains(&mv) {
            Rank::Favoured
        } else if !has_manners || evaluator.is_sporting(task.game, mv) {
            Rank::Sporting
        } else if evaluator.is_stalling(task.game, mv) {
            Rank::Stalling
        } else {
            Rank::Unsporting
        }
    };
    let root_move = |&mv| RootMove {
        rank: rank(mv),
        hint: evaluator.hint(task.game.position(), mv),
        value,
        is_refuted: false,
        is_safe: None,
        pv: vec![mv],
    };
    let mut moves: Vec<_> = task.root_moves.iter().map(root_move).collect();
    moves.sort_by_key(|root_move| (root_move.rank, Reverse(root_move.hint.gain)));
    moves
}
