//! Quiescence search: past the depth, forced moves are followed until a position can be judged.

use board_core::Position;
use board_host::cpu::with_bit_instructions;

use super::{Aborted, Window, Worker, ordering};
use crate::{
    Evaluator, Tension,
    value::{INFINITE, Value},
};

impl<P: Position, E: Evaluator<P>> Worker<'_, P, E> {
    #[inline(always)]
    pub(super) fn quiescence<const PV: bool>(
        &mut self,
        position: &P,
        window: Window,
    ) -> Result<Value, Aborted> {
        with_bit_instructions(
            #[inline(always)]
            || self.quiescence_inlined::<PV>(position, window),
        )
    }

    #[inline(always)]
    fn quiescence_inlined<const PV: bool>(
        &mut self,
        position: &P,
        window: Window,
    ) -> Result<Value, Aborted> {
        if PV {
            self.pv_table[self.ply].clear();
        }
        if let Some(value) = self.terminal_value(position) {
            Ok(value)
        } else if self.evaluator().tension(position) != Tension::Forced {
            match self.oracle_value::<PV>(position, 0) {
                Some(value) => Ok(value),
                None => Ok(self.static_eval(position)),
            }
        } else if let Some(mv) = ordering::only_move(position) {
            self.follow::<PV>(
                position,
                mv,
                #[inline(always)]
                |worker, next| worker.quiescence::<PV>(next, window.flipped()),
            )
        } else {
            self.search_forced_moves::<PV>(position, window)
        }
    }

    #[inline(always)]
    fn search_forced_moves<const PV: bool>(
        &mut self,
        position: &P,
        mut window: Window,
    ) -> Result<Value, Aborted> {
        let mut picker = self.picker(position, None);
        let mut best = -INFINITE;
        while let Some(candidate) = self.next_move(&mut picker, position) {
            let value = -self.with_move(
                position,
                candidate.mv,
                candidate.kind,
                #[inline(always)]
                |worker, next| worker.quiescence::<PV>(next, window.flipped()),
            )?;
            best = best.max(value);
            if PV && value > window.alpha {
                self.update_pv(candidate.mv);
            }
            window.alpha = window.alpha.max(value);
            if value >= window.beta {
                break;
            }
        }
        self.release(&picker);
        Ok(best)
    }
}
