//! Keeping the result: neither a move's rank nor a draw in sight may cost what can be proven.

use board_core::Position;

use super::RootSearch;
use crate::{
    Evaluator,
    draws::DrawTracker,
    task::Rank,
    tuning::{MATE_SEARCH_DIVISOR, MATE_SEARCH_PLIES, PLAY_ON_DEPTH},
    value::{DRAW, INFINITE, MAX_ESTIMATE, PROVEN},
    worker::{Aborted, Window},
};

impl<P: Position, E: Evaluator<P>> RootSearch<'_, P, E> {
    /// Ends an iteration for a single line.
    pub(super) fn keep_the_result(&mut self, depth: i32) -> Result<(), Aborted> {
        while self.moves[0].value <= -PROVEN
            && self.worker.task.falls_back
            && self.reserves.first().is_some_and(|next| next.rank < Rank::ProofOnly)
        {
            self.admit_next_rank();
            self.aspiration_search(0, depth)?;
        }
        self.try_reserves(depth)?;
        let is_draw_in_sight = !self.worker.draws.has_room_for(depth as u32 + 1);
        let is_exact = !self.worker.task.selectivity.is_selective;
        if self.moves[0].value == DRAW && is_draw_in_sight && !is_exact {
            self.prefer_a_sound_draw(depth)?;
        }
        Ok(())
    }

    /// A reserve takes the lead with a quicker win, or with a sure draw where the best move is
    /// worse than that.
    fn try_reserves(&mut self, depth: i32) -> Result<(), Aborted> {
        let task = self.worker.task;
        let mut index = 0;
        while let Some(reserve) = self.reserves.get_mut(index) {
            let best = self.moves[0].value;
            let window = Window { alpha: best, beta: INFINITE };
            let number = self.moves.len() + index;
            let mut value = reserve.search(&mut self.worker, number, window, depth)?;
            if value <= best && best < PROVEN && task.seeks_mates {
                // A short mate search, since forward pruning can hide a win behind a poor look.
                let only_wins = Window { alpha: PROVEN - 1, beta: INFINITE };
                let plies = depth.min(MATE_SEARCH_PLIES + depth / MATE_SEARCH_DIVISOR);
                let bound = reserve.search(&mut self.worker, 0, only_wins, plies)?;
                if bound >= PROVEN {
                    value = bound;
                }
            }

            let mv = reserve.mv();
            let side = task.game.position().side_to_move();
            let prove_safe = || task.prover().cannot_lose(side, &[mv]);
            let wins = value >= PROVEN && value > best;
            let saves =
                best < DRAW && value >= DRAW && *reserve.is_safe.get_or_insert_with(prove_safe);
            if wins || saves {
                reserve.record(value, self.worker.pv_after_root_move());
                self.moves.insert(0, self.reserves.remove(index));
            } else {
                index += 1;
            }
        }
        Ok(())
    }

    /// With a draw rule in sight, a blunder scores 0 like any other move. But the opponent may
    /// play on, so of the moves that draw this takes the best in a game without its history.
    fn prefer_a_sound_draw(&mut self, depth: i32) -> Result<(), Aborted> {
        let mut played_on = DrawTracker::without_history(self.worker.task.game);
        let mut play_on = Window::FULL;
        for index in 0..self.moves.len() {
            let root_move = &mut self.moves[index];

            std::mem::swap(&mut self.worker.draws, &mut played_on);
            let shallow = depth.min(PLAY_ON_DEPTH);
            let merit = self.worker.search_root_move(
                root_move.mv(),
                root_move.hint,
                index,
                play_on,
                shallow,
            );
            std::mem::swap(&mut self.worker.draws, &mut played_on);
            let merit = merit?;
            if merit <= play_on.alpha {
                continue;
            }

            let around_draw = Window { alpha: DRAW - 1, beta: DRAW + 1 };
            if index > 0 {
                if root_move.search(&mut self.worker, 0, around_draw, depth)? != DRAW {
                    continue;
                }
                root_move.record(DRAW, self.worker.pv_after_root_move());
                self.moves[..=index].rotate_right(1);
            }
            play_on.alpha = merit;
        }
        Ok(())
    }

    /// After an abort, a move that has not been searched yet is better than one that loses.
    pub(super) fn avoid_refuted_move(&mut self) {
        if !self.moves[..self.lines].iter().all(|root_move| root_move.is_refuted) {
            return;
        }
        let in_contention = self.moves.iter().position(|root_move| !root_move.is_refuted);
        let in_reserve =
            self.reserves.iter().position(|it| !it.is_refuted && it.rank < Rank::ProofOnly);
        let mut hope = match (in_contention, in_reserve) {
            (Some(index), _) => self.moves.remove(index),
            (None, Some(index)) => self.reserves.remove(index),
            (None, None) => return,
        };
        hope.value = self.completed_value.clamp(-MAX_ESTIMATE, MAX_ESTIMATE);
        self.moves.insert(0, hope);
    }

    /// Whether every line is lost, although some move is not proven to lose.
    pub(super) fn is_loss_in_doubt(&self) -> bool {
        self.moves[..self.lines].iter().all(|root_move| root_move.value <= -PROVEN)
            && self.moves.iter().chain(&self.reserves).any(|root_move| !root_move.is_refuted)
    }
}
