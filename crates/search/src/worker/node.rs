//! Principal variation search. `PV` tells the nodes that need an exact value and a line from
//! those that only test a bound.

use board_core::{Key, Position};

use super::{Aborted, Window, Worker};
use crate::{
    Evaluator, Tension,
    table::{Bound, Entry},
    value::{self, INFINITE, MAX_ESTIMATE, Value},
};

/// What is known about a node before its moves are tried.
#[derive(Clone, Copy)]
struct Node {
    key: Key,
    depth: i32,
    tension: Tension,
    estimate: Option<Value>,
    stored: Option<Entry>,
}

impl<P: Position, E: Evaluator<P>> Worker<'_, P, E> {
    #[inline(always)]
    fn search<const PV: bool>(
        &mut self,
        position: &P,
        window: Window,
        depth: i32,
    ) -> Result<Value, Aborted> {
        if PV {
            self.lines[self.ply].clear();
        }
        if depth <= 0 {
            self.settle(position, window)
        } else {
            self.search_node::<PV>(position, window, depth)
        }
    }

    fn search_node<const PV: bool>(
        &mut self,
        position: &P,
        window: Window,
        depth: i32,
    ) -> Result<Value, Aborted> {
        if let Some(value) = self.final_value(position) {
            return Ok(value);
        }
        // No win from here is sooner than the next ply.
        let best_possible = value::win_at(self.ply + 1);
        if window.alpha >= best_possible {
            return Ok(best_possible);
        } else if window.beta <= -best_possible {
            return Ok(-best_possible);
        }
        let tension = self.evaluator().tension(position);
        if tension != Tension::Forced
            && let Some(value) = self.known_value(position, depth)
        {
            return Ok(value);
        }

        let key = self.trail.table_key(depth);
        let stored = self.task.table.probe(key);
        let stored = stored.map(|it| Entry { value: value::from_root(it.value, self.ply), ..it });
        if let Some(entry) = stored
            && !PV
            && entry.settles(window.alpha, window.beta)
            && self.can_trust(&entry, depth)
        {
            return Ok(entry.value);
        }

        let mut node = Node { key, depth, tension, estimate: None, stored };
        if self.selectivity.is_selective && !PV && value::is_estimate(window.beta) {
            if tension != Tension::Forced {
                let known = stored.and_then(|entry| entry.estimate);
                node.estimate = Some(known.unwrap_or_else(|| self.estimate(position)));
            }
            if let Some(value) = self.prune(position, node, window.beta)? {
                return Ok(value);
            }
        }
        self.search_moves::<PV>(position, node, window)
    }

    /// Whether an entry, which may come from another way here, can stand for a search.
    #[inline]
    fn can_trust(&self, entry: &Entry, depth: i32) -> bool {
        if !self.selectivity.is_selective {
            entry.depth == depth && self.trail.is_forgotten()
        } else if value::is_proven(entry.value) {
            let plies = value::distance(entry.value).saturating_sub(self.ply as u32);
            entry.depth >= depth && self.trail.has_room_for(plies)
        } else {
            entry.depth >= depth
        }
    }

    /// Cuts off a node that is very likely to reach beta, by its evaluation or a shallow search.
    #[inline]
    fn prune(&mut self, position: &P, node: Node, beta: Value) -> Result<Option<Value>, Aborted> {
        let (depth, tuning) = (node.depth, &self.selectivity);
        let Some(estimate) = node.estimate else { return Ok(None) };
        if node.tension == Tension::Quiet
            && depth <= tuning.standing_depth
            && estimate - tuning.standing_margin * depth >= beta
        {
            return Ok(Some((estimate + beta) / 2));
        }
        if depth >= tuning.probe_depth && estimate >= beta {
            let margin = tuning.probe_margin + tuning.probe_slope * depth;
            let shallow = Node { depth: depth * 2 / 5, ..node };
            let window = Window::below(beta + margin);
            let value = match node.stored {
                Some(entry)
                    if entry.settles(window.alpha, window.beta)
                        && self.can_trust(&entry, shallow.depth) =>
                {
                    entry.value
                }
                _ => self.search_moves::<false>(position, shallow, window)?,
            };
            if value >= window.beta {
                return Ok(Some(if value::is_estimate(value) { value - margin } else { value }));
            }
        }
        Ok(None)
    }

    fn search_moves<const PV: bool>(
        &mut self,
        position: &P,
        node: Node,
        mut window: Window,
    ) -> Result<Value, Aborted> {
        let (depth, first_alpha) = (node.depth, window.alpha);
        let moves = self.push_moves(position, node.stored.and_then(|entry| entry.best));
        let is_forced = node.tension == Tension::Forced;
        let quota = if PV || is_forced { usize::MAX } else { self.selectivity.move_quota(depth) };

        let (mut best, mut best_place) = (-INFINITE, None);
        for (number, index) in moves.clone().enumerate() {
            if number >= quota && best >= -MAX_ESTIMATE {
                break;
            }
            let candidate = self.pick(index..moves.end);
            let reduction = match number >= self.selectivity.unreduced_moves && !is_forced {
                true => self.selectivity.reduction(depth, number) - i32::from(PV),
                false => 0,
            };
            let value = self.after(position, candidate.mv, candidate.kind, |worker, next| {
                worker.search_move::<PV>(next, window, depth - 1, number == 0, reduction)
            })?;

            best = best.max(value);
            if value > window.alpha {
                best_place = Some(candidate.place);
                if PV {
                    self.extend_line(candidate.mv);
                }
                if value >= window.beta {
                    if moves.len() > 1 {
                        self.learn_from_cutoff(position, moves.start..index + 1, depth);
                    }
                    break;
                }
                window.alpha = value;
            }
        }
        self.candidates.truncate(moves.start);

        if self.selectivity.is_selective || self.trail.is_forgotten() {
            let bound = match best {
                _ if best >= window.beta => Bound::Lower,
                _ if best > first_alpha => Bound::Exact,
                _ => Bound::Upper,
            };
            let (value, estimate) = (value::from_node(best, self.ply), node.estimate);
            let entry = Entry { value, bound, depth, estimate, best: best_place };
            self.task.table.store(node.key, entry);
        }
        Ok(best)
    }

    /// The value of the move that led to `next`, for the side that made it. A move after the
    /// first must show that it beats alpha, first at reduced depth, before it gets a full search.
    #[inline(always)]
    pub(super) fn search_move<const PV: bool>(
        &mut self,
        next: &P,
        window: Window,
        depth: i32,
        is_first: bool,
        reduction: i32,
    ) -> Result<Value, Aborted> {
        if !(PV && is_first) {
            let test = Window::below(-window.alpha);
            let reduced = (depth - reduction.max(0)).max(depth.min(1));
            let mut value = -self.search::<false>(next, test, reduced)?;
            if value > window.alpha && reduced < depth {
                value = -self.search::<false>(next, test, depth)?;
            }
            if !PV || value <= window.alpha {
                return Ok(value);
            }
        }
        Ok(-self.search::<true>(next, window.flipped(), depth)?)
    }
}
