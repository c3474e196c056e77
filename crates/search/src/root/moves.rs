//! The moves at the root.

use std::cmp::Reverse;

use board_core::Position;
use smallvec::smallvec;

use crate::{
    Evaluator, MoveHint,
    report::Moves,
    task::{Rank, Task},
    value::{MAX_ESTIMATE, PROVEN, Value},
    worker::{Aborted, Window, Worker},
};

pub struct RootMove<M> {
    pub rank: Rank,
    pub hint: MoveHint,
    penalty: Value,
    /// The value from the last search in which the move was the best so far.
    pub value: Value,
    /// Whether some search has proven that the move loses.
    pub is_refuted: bool,
    /// Whether the move is proven not to lose, once that has been tried.
    pub is_safe: Option<bool>,
    /// The principal variation, which starts with the move.
    pub pv: Moves<M>,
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
        let [alpha, beta] = [window.alpha, window.beta].map(|bound| shifted(bound, self.penalty));
        let value =
            worker.search_root_move(self.mv(), self.hint, number, Window { alpha, beta }, depth)?;
        let value = shifted(value, -self.penalty);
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

/// An estimate moved by `shift`. Proofs, and the marks at the end of the estimates, stay.
fn shifted(value: Value, shift: Value) -> Value {
    if value.abs() < MAX_ESTIMATE - shift.abs() { value + shift } else { value }
}

/// The task's moves, by rank and then by their hints. Each starts with `value`.
pub fn ranked<P: Position>(
    task: &Task<'_, P>,
    evaluator: &mut impl Evaluator<P>,
    value: Value,
) -> Vec<RootMove<P::Move>> {
    let hints = evaluator.hints(task.game.position());
    let root_move = |(index, &mv): (usize, _)| RootMove {
        rank: task.ranks.get(index).copied().unwrap_or(Rank::Usual),
        hint: hints(mv),
        penalty: task.penalties.get(index).copied().unwrap_or(0),
        value,
        is_refuted: false,
        is_safe: None,
        pv: smallvec![mv],
    };
    let mut moves: Vec<_> = task.root_moves.iter().enumerate().map(root_move).collect();
    moves.sort_by_key(|root_move| (root_move.rank, Reverse(root_move.hint.gain)));
    moves
}
