//! Finding the move that lost a game.
//!
//! A game can slide from even to lost with no large step, because the first pass sees each loss
//! late. So the loser's moves are searched again more deeply, backwards from where the game could
//! no longer be held to where it was even. The one that gave most away is the turning point.

use board_core::{Game, Side};
use search::Limits;

use super::{JudgedMove, Judgement, before};
use crate::{
    StudyGame,
    analyst::{Analyst, for_mover},
    standing,
};

/// Once it has a suspect, the trace leaves a slide after so many moves.
const USUAL_MOVES: usize = 6;
/// A deeper search may find a defence so many moves after the last one that the first pass saw.
const LATER_MOVES: usize = 2;

/// The walk back through the loser's moves.
#[derive(Clone, Copy, Debug)]
pub(super) struct Trace {
    first: usize,
    /// Where the walk through the present slide began.
    slide: usize,
    /// The index of the move to search next.
    next: usize,
}

impl Trace {
    /// Starts just after the loser's last position that seemed holdable. It is `None` if the loser
    /// made no move.
    pub fn start<P: StudyGame>(moves: &[JudgedMove<P>], loser: Side) -> Option<Trace> {
        let own = || (0..moves.len()).filter(|&index| moves[index].side() == loser);
        let last_within = |limit| own().rfind(|&index| deficit(&moves[index]) < limit);
        let held = last_within(P::THRESHOLDS.holdable()).or(last_within(P::THRESHOLDS.lost()));
        let first = own().filter(|&index| Some(index) > held).take(LATER_MOVES).last().or(held)?;
        Some(Trace { first, slide: first, next: first })
    }

    pub fn progress(self) -> f64 {
        ((self.first - self.next) as f64 / (2 * USUAL_MOVES) as f64).min(1.0)
    }

    /// A game that seemed holdable again, but never even, may have been lost in an earlier slide.
    fn earlier_slide<P: StudyGame>(self, moves: &[JudgedMove<P>]) -> Option<Trace> {
        let is_held = |&index: &usize| deficit(&moves[index]) < P::THRESHOLDS.holdable();
        let mut back = (0..=self.next).rev().step_by(2);
        let mut uneven =
            back.by_ref().take_while(|&it| deficit(&moves[it]) >= P::THRESHOLDS.even());
        uneven.find(|index| !is_held(index))?;
        let held = back.find(is_held)?;
        let slide = (held + 2 * LATER_MOVES).min(self.next - 2);
        Some(Trace { slide, next: slide, ..self })
    }

    /// Searches one move, and gives the rest of the trace, if any. `None` means stopped.
    pub fn step<P: StudyGame>(
        self,
        game: &Game<P>,
        moves: &mut [JudgedMove<P>],
        analyst: &mut Analyst<'_, P>,
        deeper: &Limits,
    ) -> Option<Option<Trace>> {
        search_again(&before(game, self.next), &mut moves[self.next], analyst, deeper)?;
        pass_back(moves, self.next);

        let suspect = self.worst_move(moves, P::THRESHOLDS.holdable());
        let is_far_enough = deficit(&moves[self.next]) < P::THRESHOLDS.even()
            || (self.slide - self.next) / 2 + 1 >= USUAL_MOVES;
        if self.next >= 2 && !(suspect.is_some() && is_far_enough) {
            return Some(Some(Trace { next: self.next - 2, ..self }));
        }
        if let Some(rest) = self.earlier_slide(moves) {
            return Some(Some(rest));
        }
        // A defence that was found late clears the earlier moves that the first pass had blamed.
        (0..=self.next).rev().step_by(2).for_each(|index| pass_back(moves, index));
        if let Some(index) = suspect.or(self.worst_move(moves, P::THRESHOLDS.lost())) {
            let judged = &mut moves[index];
            judged.is_turning_point = true;
            if !judged.judgement.is_fault() {
                judged.judgement = Judgement::Inaccuracy;
            }
        }
        Some(None)
    }

    /// Of the moves so far that were made less than `limit` behind, the one that gave most away.
    fn worst_move<P: StudyGame>(self, moves: &[JudgedMove<P>], limit: f64) -> Option<usize> {
        let searched = (self.next..=self.first).step_by(2);
        searched
            .filter(|&index| deficit(&moves[index]) < limit && moves[index].loss() > 0.0)
            .max_by(|&one, &other| moves[one].loss().total_cmp(&moves[other].loss()))
    }
}

/// How far behind the mover stood before the move.
fn deficit<P: StudyGame>(judged: &JudgedMove<P>) -> f64 {
    -standing::<P>(judged.score_before())
}

fn search_again<P: StudyGame>(
    game: &Game<P>,
    judged: &mut JudgedMove<P>,
    analyst: &mut Analyst<'_, P>,
    deeper: &Limits,
) -> Option<()> {
    if judged.judgement == Judgement::Forced {
        return Some(());
    }
    let (score, mut line) = analyst.after(game, deeper, judged.played)?;
    let other = analyst.best_but(game, deeper, judged.played)?;
    // The game itself has shown what the opponent can make of the move.
    judged.score = judged.score.min(score);
    if other.score() > judged.score {
        judged.compare(other.moves(), other.score());
    } else {
        line.insert(0, judged.played);
        judged.compare(&line, judged.score);
    }
    Some(())
}

/// Tells the two moves before `index` what the position there is now known to be worth.
fn pass_back<P: StudyGame>(moves: &mut [JudgedMove<P>], index: usize) {
    if let Some(winners) = index.checked_sub(1) {
        let score = for_mover(moves[index].score_before());
        let judged = &mut moves[winners];
        // The winner's other moves were not searched as deeply, so a defence is no new fault.
        if score < judged.score && !judged.judgement.is_fault() {
            judged.best_score = judged.best_score.min(score);
        }
        judged.rescore(score);
    }
    if let Some(losers) = index.checked_sub(2) {
        let score = for_mover(moves[index - 1].score_before());
        moves[losers].rescore(score);
    }
}
