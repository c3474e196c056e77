//! Judging a node by less than a full search: forward pruning, and the singular extension.

use board_core::Position;

use super::{Aborted, Window, Worker, node::Node};
use crate::{
    Evaluator, Tension,
    table::Bound,
    tuning::SINGULAR_DEPTH_MARGIN,
    value::{self, MAX_PLY, Value},
};

impl<P: Position, E: Evaluator<P>> Worker<'_, P, E> {
    /// A value for a node that is very likely to reach `beta`.
    #[inline(always)]
    pub(super) fn forward_prune(
        &mut self,
        position: &P,
        node: Node,
        beta: Value,
    ) -> Result<Option<Value>, Aborted> {
        let Some(static_eval) = node.static_eval.filter(|&eval| eval >= beta) else {
            return Ok(None);
        };
        let selectivity = &self.selectivity;

        // Reverse futility pruning: near the horizon, the evaluation alone is far above beta.
        let margin = selectivity.reverse_futility_base
            + selectivity.reverse_futility_margin * node.depth
            + selectivity.threat_margin * i32::from(node.tension != Tension::Quiet)
            + selectivity.worsening_margin * i32::from(!node.is_improving);
        if node.depth <= selectivity.reverse_futility_depth
            && static_eval - selectivity.widened(margin, beta) >= beta
        {
            return Ok(Some((static_eval + beta) / 2));
        }
        if node.depth >= selectivity.probcut_depth {
            return self.probcut(position, node, beta);
        }
        Ok(None)
    }

    /// ProbCut: a shallow search that beats beta by a margin stands for a full one.
    #[inline(always)]
    fn probcut(&mut self, position: &P, node: Node, beta: Value) -> Result<Option<Value>, Aborted> {
        let selectivity = &self.selectivity;
        let margin = selectivity.probcut_margin + selectivity.probcut_slope * node.depth / 100;
        let margin = selectivity.widened(margin, beta);
        let window = Window::below(beta + margin);
        let shallow =
            Node { depth: (node.depth * selectivity.probcut_percent / 100).max(1), ..node };
        let value = match node.stored {
            Some(entry)
                if entry.cuts_off(window.alpha, window.beta)
                    && self.can_trust(&entry, shallow.depth) =>
            {
                entry.value
            }
            _ => self.search_moves::<false>(position, shallow, window)?,
        };
        let without_margin = if value::is_estimate(value) { value - margin } else { value };
        Ok((value >= window.beta).then_some(without_margin))
    }

    /// The plies that the hash move gains: one if it is singular, so that no other comes near it
    /// in a search of half the depth. Where others could cut the node off too, it may lose one.
    #[inline(always)]
    pub(super) fn singular_extension<const PV: bool>(
        &mut self,
        position: &P,
        node: Node,
        beta: Value,
    ) -> Result<i32, Aborted> {
        if node.depth < self.selectivity.singular_depth || node.skips_hash_move {
            return Ok(0);
        }
        let is_telling = node.stored.filter(|entry| {
            entry.best.is_some()
                && entry.bound != Bound::Upper
                && entry.depth + SINGULAR_DEPTH_MARGIN >= node.depth
                && value::is_estimate(entry.value)
        });
        // A line may grow to twice the depth of its iteration.
        let has_room = self.ply < (2 * self.root_depth as usize).min(MAX_PLY / 2);
        let Some(entry) = is_telling.filter(|_| has_room) else { return Ok(0) };
        let margin = self.selectivity.singular_margin * node.depth / 100;
        let window = Window::below(entry.value - self.selectivity.widened(margin, entry.value));
        let others = Node { depth: node.depth / 2, skips_hash_move: true, ..node };
        if self.search_moves::<false>(position, others, window)? < window.beta {
            return Ok(1);
        }
        Ok(-i32::from(!PV && self.selectivity.negative_extension > 0 && entry.value >= beta))
    }
}
