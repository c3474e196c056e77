//! Quiescence: past the depth, play goes on until a position can be judged as it stands.

use board_core::Position;

use super::{Aborted, Window, Worker};
use crate::{
    Evaluator, Tension,
    value::{INFINITE, Value},
};

impl<P: Position, E: Evaluator<P>> Worker<'_, P, E> {
    /// Follows all forced moves, and answers up to `threats` threats.
    #[inline]
    pub(super) fn settle(
        &mut self,
        position: &P,
        window: Window,
        threats: u8,
    ) -> Result<Value, Aborted> {
        if let Some(value) = self.final_value(position) {
            return Ok(value);
        }
        let tension = self.evaluator().tension(position);
        if tension == Tension::Forced {
            return self.settle_moves(position, window, threats);
        }
        if let Some(value) = self.known_value(position, 0) {
            return Ok(value);
        }
        match tension {
            Tension::Threatened if threats > 0 => self.settle_moves(position, window, threats - 1),
            _ => Ok(self.estimate(position)),
        }
    }

    #[inline(never)]
    fn settle_moves(
        &mut self,
        position: &P,
        mut window: Window,
        threats: u8,
    ) -> Result<Value, Aborted> {
        let moves = self.push_moves(position, None);
        let mut best = -INFINITE;
        for index in moves.clone() {
            let candidate = self.pick(index..moves.end);
            let value = -self.after(position, candidate.mv, candidate.kind, |worker, next| {
                worker.settle(next, window.flipped(), threats)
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
