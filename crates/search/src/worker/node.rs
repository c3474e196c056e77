//! Principal variation search (PVS): what ends a node before its moves are tried. `PV` tells the
//! nodes that need an exact value and a line from those that only test a bound, in a null window.

use board_core::{Key, Position};
use board_host::cpu::with_bit_instructions;

use super::{Aborted, Window, Worker, ordering};
use crate::{
    Evaluator, Tension,
    table::Entry,
    value::{self, Value},
};

/// What is known about a node before its moves are tried.
#[derive(Clone, Copy)]
pub struct Node {
    pub key: Key,
    pub depth: i32,
    pub tension: Tension,
    pub static_eval: Option<Value>,
    /// Whether the evaluation has not fallen since the mover's last turn.
    pub is_improving: bool,
    /// Whether a move is expected to reach beta.
    pub is_cut_node: bool,
    /// Whether the search leaves the hash move out, to see if it is singular.
    pub skips_hash_move: bool,
    pub stored: Option<Entry>,
}

impl<P: Position, E: Evaluator<P>> Worker<'_, P, E> {
    #[inline(always)]
    pub(super) fn search<const PV: bool>(
        &mut self,
        position: &P,
        window: Window,
        depth: i32,
        is_cut_node: bool,
    ) -> Result<Value, Aborted> {
        if depth <= 0 {
            return self.quiescence::<PV>(position, window);
        }
        self.task.table.prefetch(self.draws.key());
        with_bit_instructions(
            #[inline(always)]
            || self.search_node::<PV>(position, window, depth, is_cut_node),
        )
    }

    #[inline(always)]
    fn search_node<const PV: bool>(
        &mut self,
        position: &P,
        window: Window,
        depth: i32,
        is_cut_node: bool,
    ) -> Result<Value, Aborted> {
        if PV {
            self.pv_table[self.ply].clear();
        }
        if let Some(value) = self.terminal_value(position) {
            return Ok(value);
        }

        // Mate distance pruning: no win from here is sooner than the next ply.
        let best_possible = value::win_at(self.ply + 1);
        if window.alpha >= best_possible {
            return Ok(best_possible);
        } else if window.beta <= -best_possible {
            return Ok(-best_possible);
        }

        // A single forced move needs neither the table nor an order.
        let tension = self.evaluator().tension(position);
        if tension == Tension::Forced
            && let Some(mv) = ordering::only_move(position)
        {
            self.frame_mut().static_eval = None;
            let depth = depth - i32::from(depth > self.selectivity.forced_extension_depth);
            return self.follow::<PV>(
                position,
                mv,
                #[inline(always)]
                |worker, next| {
                    worker.search::<PV>(next, window.flipped(), depth, !PV && !is_cut_node)
                },
            );
        }

        // The static evaluation comes before the table, whose bucket is still on its way.
        let mut static_eval = None;
        if self.selectivity.is_selective && tension != Tension::Forced {
            static_eval = Some(self.static_eval(position));
        }
        self.frame_mut().static_eval = static_eval;

        // Transposition table cutoff.
        let key = self.table_key(depth);
        let stored = self.task.table.probe(key);
        let stored = stored.map(|it| Entry { value: value::from_root(it.value, self.ply), ..it });
        if let Some(entry) = stored
            && !PV
            && entry.cuts_off(window.alpha, window.beta)
            && self.can_trust(&entry, depth)
        {
            return Ok(entry.value);
        }

        // Endgame database probe.
        if tension != Tension::Forced
            && let Some(value) = self.oracle_value::<PV>(position, depth)
        {
            self.store_oracle_value(key, value, depth);
            return Ok(value);
        }

        let earlier = self.frame(2).static_eval;
        let is_improving = static_eval.is_none() || static_eval >= earlier;
        let mut node = Node {
            key,
            depth,
            tension,
            static_eval,
            is_improving,
            is_cut_node,
            skips_hash_move: false,
            stored,
        };
        if !PV
            && value::is_estimate(window.beta)
            && let Some(value) = self.forward_prune(position, node, window.beta)?
        {
            return Ok(value);
        }

        // Internal iterative reduction (IIR).
        let has_hash_move = stored.is_some_and(|entry| entry.best.is_some());
        if depth >= self.selectivity.iir_depth && (PV || is_cut_node) && !has_hash_move {
            node.depth -= 1;
        }
        self.search_moves::<PV>(position, node, window)
    }

    /// Whether an entry, which may come from another way here, can stand for a search.
    #[inline(always)]
    pub(super) fn can_trust(&self, entry: &Entry, depth: i32) -> bool {
        if !self.selectivity.is_selective {
            entry.depth == depth && self.draws.is_path_independent()
        } else if value::is_proven(entry.value) {
            let plies = value::distance(entry.value).saturating_sub(self.ply as u32);
            entry.depth >= depth && self.draws.has_room_for(plies)
        } else {
            entry.depth >= depth
        }
    }
}
