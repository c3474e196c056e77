//! What was played in a position, and how it went.

use std::cmp::Reverse;

use board_core::{Outcome, Verdict};
use board_pdn::Record;

use super::plies_to;
use crate::StudyGame;

/// Counts the moves that games play in one position, however they reach it.
///
/// ```
/// use board_study::{Explorer, board_core::Checkers, board_pdn::Reader};
///
/// let mut explorer = Explorer::new(Checkers::START);
/// for record in Reader::new("9-14 0-1  11-15 1-0  11-15 1/2-1/2".as_bytes()).records() {
///     explorer.add(&record?);
/// }
/// let (favourite, results) = explorer.moves()[0];
/// assert_eq!((favourite.to_string().as_str(), results.games(), results.wins()), ("11-15", 2, 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Explorer<P: StudyGame> {
    position: P,
    total: Results,
    /// Every legal move.
    moves: Vec<(P::Move, Results)>,
}

/// How some games ended, for the side to move in the explored position.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Results {
    games: usize,
    wins: usize,
    draws: usize,
    losses: usize,
}

impl<P: StudyGame> Explorer<P> {
    /// An explorer of `position` that has seen no game.
    pub fn new(position: P) -> Explorer<P> {
        let moves = position.legal_moves().into_iter().map(|mv| (mv, Results::default()));
        Explorer { position, total: Results::default(), moves: moves.collect() }
    }

    /// Counts a game if its main line reaches the position: once, by its first visit.
    pub fn add(&mut self, record: &Record<P>) {
        self.add_line(*record.start(), record.moves(), || record.tagged_result());
    }

    pub(super) fn add_line(
        &mut self,
        start: P,
        mut moves: impl Iterator<Item = P::Move>,
        result: impl FnOnce() -> Option<Outcome>,
    ) {
        if plies_to(&self.position, start, &mut moves).is_none() {
            return;
        }
        let verdict = result().map(|outcome| outcome.verdict(self.position.side_to_move()));
        self.total.count(verdict);
        let next = moves.next();
        if let Some((_, results)) = self.moves.iter_mut().find(|(mv, _)| Some(*mv) == next) {
            results.count(verdict);
        }
    }

    /// The position that is explored.
    pub fn position(&self) -> &P {
        &self.position
    }

    /// All the games that reach the position, those that end there included.
    pub fn total(&self) -> Results {
        self.total
    }

    /// Each move that was played, the most popular first.
    pub fn moves(&self) -> Vec<(P::Move, Results)> {
        let mut played = self.moves.clone();
        played.retain(|(_, results)| results.games > 0);
        played.sort_by_key(|(_, results)| Reverse(results.games));
        played
    }
}

impl Results {
    fn count(&mut self, verdict: Option<Verdict>) {
        self.games += 1;
        match verdict {
            Some(Verdict::Win) => self.wins += 1,
            Some(Verdict::Draw) => self.draws += 1,
            Some(Verdict::Loss) => self.losses += 1,
            None => {}
        }
    }

    /// The games, with or without a result.
    pub const fn games(self) -> usize {
        self.games
    }

    /// Those that the side to move won.
    pub const fn wins(self) -> usize {
        self.wins
    }

    /// Those that were drawn.
    pub const fn draws(self) -> usize {
        self.draws
    }

    /// Those that the side to move lost.
    pub const fn losses(self) -> usize {
        self.losses
    }

    /// The share of the points, from 0 to 1; `None` if no game has a result.
    pub fn score(self) -> Option<f64> {
        let finished = self.wins + self.draws + self.losses;
        (finished > 0).then(|| (self.wins as f64 + self.draws as f64 / 2.0) / finished as f64)
    }
}
