//! What an oracle's answers are worth to the search.
//!
//! A verdict alone leaves most moves equal. So a draw keeps a little of the evaluation, which
//! leads to the draws that an opponent finds hardest to hold, and a win is graded by its progress.
//! Where the root itself is known, the search goes on through the positions that keep its verdict.

use std::sync::atomic::Ordering::Relaxed;

use board_core::{Exact, Key, Oracle, Position, Verdict};

use super::Worker;
use crate::{
    Evaluator,
    table::{Bound, Entry},
    tuning::{NODES_PER_WAIT, ORACLE_DEPTH_BONUS},
    value::{self, MAX_ESTIMATE, PROMISED, PROMISED_SOON, Ply, Value},
};

/// Longer database wins count as promised, which keeps proven values in their band.
const LONGEST_PROOF: u16 = 1000;

impl<P: Position, E: Evaluator<P>> Worker<'_, P, E> {
    /// What the oracle knows, where that spares a search of `depth` more plies.
    #[inline(always)]
    pub(super) fn oracle_value<const PV: bool>(
        &mut self,
        position: &P,
        depth: i32,
    ) -> Option<Value> {
        let oracle = self.task.oracle?;
        // Without a clock the result must not depend on what happens to be in a cache.
        let exact = if self.task.timer.is_some() {
            match oracle.probe_cached(position) {
                Some(exact) => exact,
                None if PV || self.is_worth_a_wait(depth) => self.wait_for(oracle, position)?,
                None => return None,
            }
        } else {
            oracle.probe(position)?
        };
        self.value_of_exact(position, exact, depth)
    }

    /// Waits get a share of the search, and deeper nodes a larger one, since they spare more.
    /// The way to a known win needs every verdict.
    #[inline(always)]
    fn is_worth_a_wait(&self, depth: i32) -> bool {
        let earned = self.task.nodes_so_far() * u64::from(depth.unsigned_abs());
        matches!(self.task.root_verdict, Some(Verdict::Win | Verdict::Loss))
            || depth > 0 && self.task.waits.load(Relaxed) * NODES_PER_WAIT <= earned
    }

    fn wait_for(&mut self, oracle: &dyn Oracle<P>, position: &P) -> Option<Exact> {
        let exact = oracle.probe(position)?;
        self.task.waits.fetch_add(1, Relaxed);
        // This also has the next move look at the clock.
        self.publish_nodes();
        Some(exact)
    }

    fn value_of_exact(&mut self, position: &P, exact: Exact, depth: i32) -> Option<Value> {
        let verdict = exact.verdict();
        let is_roots_turn = position.side_to_move() == self.task.game.position().side_to_move();
        let for_root = if is_roots_turn { verdict } else { -verdict };
        let searches_on =
            self.task.root_verdict == Some(for_root) && (depth > 0 || verdict == Verdict::Draw);
        let sign = if verdict == Verdict::Loss { -1 } else { 1 };
        match exact.plies().filter(|&plies| plies <= LONGEST_PROOF) {
            _ if verdict == Verdict::Draw && !self.selectivity.is_selective => Some(value::DRAW),
            Some(plies) if verdict != Verdict::Draw && self.draws.has_room_for(plies.into()) => {
                Some(sign * value::win_at(self.ply + Ply::from(plies)))
            }
            _ if searches_on => None,
            _ if verdict == Verdict::Draw => Some(value::draw_chances(self.static_eval(position))),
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
