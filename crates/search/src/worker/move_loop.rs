//! The loop over a node's moves, with what is pruned, reduced and extended there.

use board_core::Position;
use board_host::cpu::with_bit_instructions;

use super::{Aborted, Window, Worker, node::Node};
use crate::{
    Evaluator, Tension,
    table::{Bound, Entry},
    value::{self, INFINITE, MAX_ESTIMATE, Value},
};

/// The most moves that are blamed for a later one's cutoff.
const BLAMED_MOVES: usize = 32;
/// A greater shortfall from alpha reduces no further.
const GREATEST_DEFICIT: Value = 150;

/// How one move is to be searched.
#[derive(Clone, Copy)]
pub struct MovePlan {
    /// The plies left after the move.
    pub depth: i32,
    /// The plies fewer at which it is tried first.
    pub reduction: i32,
    pub is_first: bool,
    /// Whether the node after it is expected to have a cutoff.
    pub meets_cutoff: bool,
}

impl<P: Position, E: Evaluator<P>> Worker<'_, P, E> {
    #[inline(always)]
    pub(super) fn search_moves<const PV: bool>(
        &mut self,
        position: &P,
        node: Node,
        window: Window,
    ) -> Result<Value, Aborted> {
        with_bit_instructions(
            #[inline(always)]
            || self.search_moves_inlined::<PV>(position, node, window),
        )
    }

    #[inline(always)]
    fn search_moves_inlined<const PV: bool>(
        &mut self,
        position: &P,
        node: Node,
        mut window: Window,
    ) -> Result<Value, Aborted> {
        let depth = node.depth;
        let first_alpha = window.alpha;
        let quota = if PV { usize::MAX } else { self.move_quota(node, window.alpha) };
        let least_priority = if PV { i32::MIN } else { self.selectivity.least_priority(depth) };
        let node_reduction = self.node_reduction::<PV>(node, window.alpha);
        let mut extension = self.singular_extension::<PV>(position, node, window.beta)?;
        let mut picker = self.picker(position, node.stored.and_then(|entry| entry.best));
        if node.skips_hash_move {
            picker.skip_hash_move();
        }

        let mut best = -INFINITE;
        let mut best_place = None;
        let mut failed = [0; BLAMED_MOVES];
        for number in 0.. {
            // Late move pruning (LMP) and futility pruning, unless every move so far loses.
            if number >= quota && best >= -MAX_ESTIMATE {
                break;
            }
            let Some(candidate) = self.next_move(&mut picker, position) else { break };
            if number > 0 && i32::from(candidate.priority) < least_priority && best >= -MAX_ESTIMATE
            {
                break;
            }

            // Late move reductions (LMR).
            let mut reduction = 0;
            if number as i32 >= self.selectivity.unreduced_moves && node.tension != Tension::Forced
            {
                let own = self.selectivity.reduction(depth, number, candidate.priority.into());
                reduction = (node_reduction + own) / 100;
            }
            let plan = MovePlan {
                depth: depth - 1 + std::mem::take(&mut extension),
                reduction,
                is_first: number == 0,
                meets_cutoff: !node.is_cut_node,
            };
            let value = self.with_move(
                position,
                candidate.mv,
                candidate.kind,
                #[inline(always)]
                |worker, next| worker.search_move::<PV>(next, window, plan),
            )?;

            best = best.max(value);
            if value > window.alpha {
                best_place = Some(candidate.place);
                if PV {
                    self.update_pv(candidate.mv);
                }
                if value >= window.beta {
                    let failed = &failed[..number.min(BLAMED_MOVES)];
                    self.update_history(position, candidate.kind, failed, depth);
                    break;
                }
                window.alpha = value;
            }
            failed[number % BLAMED_MOVES] = candidate.kind;
        }
        self.release(&picker);

        let is_path_safe = self.selectivity.is_selective || self.draws.is_path_independent();
        if is_path_safe && !node.skips_hash_move {
            let bound = match best {
                _ if best >= window.beta => Bound::Lower,
                _ if best > first_alpha => Bound::Exact,
                _ => Bound::Upper,
            };
            let value = value::from_node(best, self.ply);
            self.task.table.store(node.key, Entry { value, bound, depth, best: best_place });
        }
        Ok(best)
    }

    /// The number of moves worth trying at a node that only tests a bound.
    #[inline(always)]
    fn move_quota(&self, node: Node, alpha: Value) -> usize {
        let Some(static_eval) = node.static_eval else { return usize::MAX };
        let selectivity = &self.selectivity;
        let margin = selectivity.widened(selectivity.futility_margin * node.depth, alpha);
        let is_futile = node.depth <= selectivity.futility_depth && static_eval + margin <= alpha;
        if is_futile && value::is_estimate(alpha) {
            1
        } else {
            selectivity.move_quota(node.depth, node.is_improving)
        }
    }

    /// The hundredths of a ply by which all late moves of `node` are reduced further.
    #[inline(always)]
    fn node_reduction<const PV: bool>(&self, node: Node, alpha: Value) -> i32 {
        let selectivity = &self.selectivity;
        let deficit = node.static_eval.map_or(0, |eval| (alpha - eval).clamp(0, GREATEST_DEFICIT));
        let deficit = if value::is_estimate(alpha) { deficit } else { 0 };
        selectivity.lmr_deficit * deficit / 100
            + selectivity.lmr_cut_node * i32::from(node.is_cut_node)
            + selectivity.lmr_worsening * i32::from(!node.is_improving)
            - selectivity.lmr_pv * i32::from(PV)
    }

    /// The value of the move that led to `next`, for the side that made it. A move after the
    /// first must show that it beats alpha, first at reduced depth, before it gets a full search.
    #[inline(always)]
    pub(super) fn search_move<const PV: bool>(
        &mut self,
        next: &P,
        window: Window,
        plan: MovePlan,
    ) -> Result<Value, Aborted> {
        let MovePlan { depth, reduction, is_first, meets_cutoff } = plan;
        if !(PV && is_first) {
            let null_window = Window::below(-window.alpha);
            let reduced = (depth - reduction.max(0)).max(depth.min(1));
            let is_cut_node = meets_cutoff || reduced < depth;
            let mut value = -self.search::<false>(next, null_window, reduced, is_cut_node)?;
            if value > window.alpha && reduced < depth {
                value = -self.search::<false>(next, null_window, depth, meets_cutoff)?;
            }
            if !PV || value <= window.alpha {
                return Ok(value);
            }
        }
        Ok(-self.search::<true>(next, window.flipped(), depth, false)?)
    }
}
