//! What an oracle's answers are worth to the search.
//!
//! A verdict alone leaves most moves equal. So a draw keeps a little of the evaluation, which
//! leads to the draws that an opponent finds hardest to hold, and a win is graded by its progress.
//! Where the root itself is known, the search goes on through the positions that keep its verdict.

use board_core::{Exact, Key, Position, Verdict};

use super::Worker;
use crate::{
    Evaluator,
    table::{Bound, Entry},
    tuning::{DRAW_CHANCES_DIVISOR, MOST_DRAW_CHANCES, ORACLE_DEPTH_BONUS, SLOW_PROBE_DEPTH},
    value::{self, MAX_ESTIMATE, PROMISED, PROMISED_SOON, Ply, Value},
};

/// Longer database wins count as promised, which keeps proven values in their band.
const LONGEST_PROOF: u16 = 1000;

impl<P: Position, E: Evaluator<P>> Worker<'_, P, E> {
    /// What the oracle knows, where that spares a search of `depth` more plies.
    #[inline(always)]
    pub(super) fn oracle_value(&mut self, position: &P, depth: i32) -> Option<Value> {
        let oracle = self.task.oracle?;
        // Without a clock the result must not depend on what happens to be in a cache.
        let is_hurried = self.task.timer.is_some() && self.task.root_verdict.is_none();
        let may_wait = !is_hurried || depth >= SLOW_PROBE_DEPTH;
        let exact = if may_wait { oracle.probe(position) } else { oracle.probe_cached(position) }?;
        self.value_of_exact(position, exact, depth)
    }

    fn value_of_exact(&mut self, position: &P, exact: Exact, depth: i32) -> Option<Value> {
        let verdict = exact.verdict();
        let is_roots_turn = position.side_to_move() == self.task.game.position().side_to_move();
        let for_root = if is_roots_turn { verdict } else { -verdict };
        let searches_on = depth > 0 && self.task.root_verdict == Some(for_root);
        let sign = if verdict == Verdict::Loss { -1 } else { 1 };
        match exact.plies().filter(|&plies| plies <= LONGEST_PROOF) {
            _ if verdict == Verdict::Draw && !self.selectivity.is_selective => Some(value::DRAW),
            Some(plies) if verdict != Verdict::Draw && self.draws.has_room_for(plies.into()) => {
                Some(sign * value::win_at(self.ply + Ply::from(plies)))
            }
            _ if searches_on => None,
            _ if verdict == Verdict::Draw => {
                let chances = self.static_eval(position) / DRAW_CHANCES_DIVISOR;
                Some(chances.clamp(-MOST_DRAW_CHANCES, MOST_DRAW_CHANCES))
            }
            Some(plies) => Some(sign * (PROMISED_SOON - self.ply as Value - Value::from(plies))),
            None => {
                let mover = position.side_to_move();
                let winner = if verdict == Verdict::Win { mover } else { !mover };
                let progress = self.data.evaluator.progress(position, winner);
                Some(sign * (PROMISED + progress.clamp(-MAX_ESTIMATE, MAX_ESTIMATE) / 2))
            }
        }
    }

    pub(super) fn store_oracle_value(&self, key: Key, value: Value, depth: i32) {
        if self.selectivity.is_selective {
            let value = value::from_node(value, self.ply);
            let depth = (depth + ORACLE_DEPTH_BONUS).min(u8::MAX.into());
            self.task.table.store(key, Entry { value, bound: Bound::Exact, depth, best: None });
        }
    }

    /// What was stored on the way to a known root would end the search that goes on from there.
    #[inline(always)]
    pub(super) fn table_key(&self, depth: i32) -> Key {
        let key = self.draws.table_key(depth);
        match self.task.root_verdict {
            Some(verdict) => Key::of([key.get(), verdict as u64]),
            None => key,
        }
    }
}
