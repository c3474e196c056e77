//! Proofs that alpha-beta does not give: that a value of 0 is a draw and no even estimate, and
//! the rest of a line that an oracle has cut short.

use board_core::{Exact, Game, Oracle, Outcome, Position, Side, Verdict};
use smallvec::smallvec;

use crate::{draws::DrawTracker, report::Moves};

/// Draws that no database knows are proven only this close to the end.
const MAX_PLIES: u32 = 12;
/// The positions that an attempt may visit: a fraction of a millisecond.
const BUDGET: u32 = 4096;
/// On a clock, a probe that has to wait counts as so many of them.
const WAIT_COST: u32 = 128;
/// A drawn line is followed no further, whatever the draw rules allow.
const LONGEST_DRAWN_LINE: usize = 400;

/// A small exact search, from the end of a line that is played through it.
pub struct Prover<'a, P> {
    position: P,
    draws: DrawTracker,
    oracle: Option<&'a dyn Oracle<P>>,
    is_timed: bool,
    budget: u32,
}

impl<'a, P: Position> Prover<'a, P> {
    pub fn new(game: &Game<P>, oracle: Option<&'a dyn Oracle<P>>, is_timed: bool) -> Self {
        let draws = DrawTracker::new(game);
        Prover { position: *game.position(), draws, oracle, is_timed, budget: 0 }
    }

    /// Whether `side` is sure not to lose, where the side to move has only `moves` to choose from.
    pub fn cannot_lose(&mut self, side: Side, moves: &[P::Move]) -> bool {
        let position = self.position;
        self.budget = BUDGET;
        (1..=MAX_PLIES).any(|plies| self.holds_by_moves(side, &position, moves, plies))
    }

    /// Whether each side can hold the other to a draw after `mv`.
    pub fn is_drawn_by(&mut self, mv: P::Move) -> bool {
        Side::BOTH.into_iter().all(|side| self.cannot_lose(side, &[mv]))
    }

    /// Whether `side` is sure not to lose, by what happens within `plies`.
    fn holds(&mut self, side: Side, position: &P, plies: u32) -> bool {
        if let Some(outcome) = position.outcome() {
            return outcome.winner() != Some(!side);
        }
        if self.draws.is_drawn(false) {
            return true;
        }
        let defeat = if position.side_to_move() == side { Verdict::Loss } else { Verdict::Win };
        match self.probe(position).map(Exact::verdict) {
            Some(verdict) if verdict != defeat => true,
            // Only a draw rule saves a lost position.
            Some(_) if self.draws.has_room_for(plies + 1) => false,
            _ => plies > 0 && self.holds_by_moves(side, position, &position.legal_moves(), plies),
        }
    }

    fn probe(&mut self, position: &P) -> Option<Exact> {
        let oracle = self.oracle?;
        if !self.is_timed {
            return oracle.probe(position);
        }
        oracle.probe_cached(position).or_else(|| {
            let exact = oracle.probe(position)?;
            self.budget = self.budget.saturating_sub(WAIT_COST);
            Some(exact)
        })
    }

    fn holds_by_moves(&mut self, side: Side, position: &P, moves: &[P::Move], plies: u32) -> bool {
        let holds_after = |&mv: &P::Move| {
            let Some(budget) = self.budget.checked_sub(1) else { return false };
            self.budget = budget;
            let next = position.play_unchecked(mv);
            self.draws.push(next.key(), position.is_irreversible(mv));
            let holds = self.holds(side, &next, plies - 1);
            self.draws.pop();
            holds
        };
        if position.side_to_move() == side {
            moves.iter().any(holds_after)
        } else {
            moves.iter().all(holds_after)
        }
    }

    fn play(&mut self, mv: P::Move) {
        let next = self.position.play_unchecked(mv);
        self.draws.push(next.key(), self.position.is_irreversible(mv));
        self.position = next;
    }

    /// `first`, which is proven to draw, and then drawing moves until the game ends or a draw can
    /// be claimed. Both sides repeat a position where they can, which keeps the line short; in
    /// a game without draw rules, the first repetition ends it.
    pub fn drawn_line(mut self, first: P::Move, has_draw_rules: bool) -> Moves<P::Move> {
        let mut seen = vec![self.position];
        let mut line = smallvec![first];
        self.play(first);
        while !self.draws.is_drawn(false)
            && (has_draw_rules || !seen.contains(&self.position))
            && line.len() < LONGEST_DRAWN_LINE
        {
            let position = self.position;
            seen.push(position);
            let mut moves = position.legal_moves().to_vec();
            moves.sort_by_key(|&mv| {
                let next = position.play_unchecked(mv);
                let repeats = |&reply: &P::Move| seen.contains(&next.play_unchecked(reply));
                let offers_repetition = next.legal_moves().iter().any(repeats);
                (!seen.contains(&next), !offers_repetition, position.is_irreversible(mv))
            });
            let Some(mv) = moves.into_iter().find(|&mv| self.is_drawn_by(mv)) else { break };
            self.play(mv);
            line.push(mv);
        }
        line
    }
}

/// Lengthens a won or lost `line` from `root` to its `plies`, by the oracle's quickest wins and
/// longest defences.
pub fn finish_line<P: Position>(
    root: &P,
    oracle: &dyn Oracle<P>,
    line: &mut Moves<P::Move>,
    plies: usize,
) {
    let mut position = line.iter().fold(*root, |position, &mv| position.play_unchecked(mv));
    while line.len() < plies {
        let Some(exact) = oracle.probe(&position) else { return };
        let wanted = Exact::new(-exact.verdict(), exact.plies().map(|it| it.saturating_sub(1)));
        let keeps_the_distance = |&mv: &P::Move| {
            let next = position.play_unchecked(mv);
            let ended = |it: Outcome| Exact::new(it.verdict(next.side_to_move()), Some(0));
            next.outcome().map(ended).or_else(|| oracle.probe(&next)) == Some(wanted)
        };
        let Some(mv) = position.legal_moves().into_iter().find(keeps_the_distance) else { return };
        position = position.play_unchecked(mv);
        line.push(mv);
    }
}
