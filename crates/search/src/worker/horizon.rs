//! Quiescence: past the depth, forced moves are followed until a position can be judged.

use board_core::Position;

use super::{Aborted, Window, Worker};
use crate::{
    Evaluator, Tension,
    value::{INFINITE, Value},
};

impl<P: Position, E: Evaluator<P>> Worker<'_, P, E> {
    #[inline]
    pub(super) fn settle(&mut self, position: &P, window: Window) -> Result<Value, Aborted> {
        if let Some(value) = self.final_value(position) {
            Ok(value)
        } else if self.evaluator().tension(position) == Tension::Forced {
            self.settle_moves(position, window)
        } else {
            Ok(self.known_value(position, 0).unwrap_or_else(|| self.estimate(position)))
        }
    }

    #[inline(never)]
    fn settle_moves(&mut self, position: &P, mut window: Window) -> Result<Value, Aborted> {
        let moves = self.push_moves(position, None);
        let mut best = -INFINITE;
        for index in moves.clone() {
            let candidate = self.pick(index..moves.end);
            let value = -self.after(position, candidate.mv, candidate.kind, |worker, next| {
                worker.settle(next, window.flipped())
            })?;
            best = best.max(value);
            window.alpha = window.alpha.max(value);
            if value >= window.beta {
                break;
            }
        }
        self.candidates.truncate(moves.start);
        Ok(best)
    }
}
