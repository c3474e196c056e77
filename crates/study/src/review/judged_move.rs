//! One move with the engine's opinion of it, as values and in words.

use board_core::{Game, Side};
use board_pdn::Mark;
use board_play::{Words, say};
use search::Score;

use crate::{StudyGame, Tactic, standing, words};

/// The engine is less sure of a line the longer it runs.
pub(super) const LINE_PLIES: usize = 6;

/// What a review thinks of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Judgement {
    /// There was no other move.
    Forced,
    /// The engine's own choice.
    Best,
    /// Nearly as good.
    Good,
    /// `?!`
    Inaccuracy,
    /// `?`
    Mistake,
    /// `??`
    Blunder,
}

impl Judgement {
    /// The name in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Judgement::Forced => "forced",
            Judgement::Best => "best",
            Judgement::Good => "good",
            Judgement::Inaccuracy => "inaccuracy",
            Judgement::Mistake => "mistake",
            Judgement::Blunder => "blunder",
        }
    }

    /// The mark of a fault.
    pub const fn mark(self) -> Option<Mark> {
        match self {
            Judgement::Inaccuracy => Some(Mark::DUBIOUS),
            Judgement::Mistake => Some(Mark::MISTAKE),
            Judgement::Blunder => Some(Mark::BLUNDER),
            _ => None,
        }
    }

    pub(super) fn is_fault(self) -> bool {
        self.mark().is_some()
    }
}

/// One move of a [`Review`](crate::Review). Its scores are for the side that made it.
#[derive(Clone, Debug)]
pub struct JudgedMove<P: StudyGame> {
    pub(super) position: P,
    number: usize,
    pub(super) played: P::Move,
    pub(super) score: Score,
    pub(super) best_line: Vec<P::Move>,
    pub(super) best_score: Score,
    pub(super) judgement: Judgement,
    pub(super) is_turning_point: bool,
    /// With the opponent's moves that carry it out.
    pub(super) tactic: Option<(Tactic, Vec<P::Move>)>,
}

impl<P: StudyGame> JudgedMove<P> {
    /// `played`, in the current position of `game`, as if there were no other move.
    pub(super) fn forced(game: &Game<P>, played: P::Move, score: Score) -> Self {
        JudgedMove {
            position: *game.position(),
            number: game.move_number(game.moves().len()),
            played,
            score,
            best_line: vec![played],
            best_score: score,
            judgement: Judgement::Forced,
            is_turning_point: false,
            tactic: None,
        }
    }

    /// Judges the move against the engine's `line`.
    pub(super) fn compare(&mut self, line: &[P::Move], score: Score) {
        self.best_line = line.iter().copied().take(LINE_PLIES).collect();
        self.best_score = score;
        self.rescore(self.score);
    }

    /// Judges the move by a new `score` of its own.
    pub(super) fn rescore(&mut self, score: Score) {
        self.score = score;
        if self.best_line[0] == self.played {
            self.best_score = score;
            let is_forced = self.position.count_moves() == 1;
            self.judgement = if is_forced { Judgement::Forced } else { Judgement::Best };
            return;
        }
        self.judgement = match self.loss() {
            loss if loss >= P::THRESHOLDS.blunder() => Judgement::Blunder,
            loss if loss >= P::THRESHOLDS.mistake() => Judgement::Mistake,
            loss if loss >= P::THRESHOLDS.inaccuracy() => Judgement::Inaccuracy,
            _ => Judgement::Good,
        };
    }

    /// The standing that the move gives away. A ballot is drawn by lot and can be held, so its moves
    /// give none.
    pub(super) fn loss(&self) -> f64 {
        let after = self.position.play_unchecked(self.played);
        if P::openings().is_some_and(|openings| openings.is_balloted(&after)) {
            return 0.0;
        }
        standing::<P>(self.best_score) - standing::<P>(self.score)
    }

    /// The score of the position in which the move was chosen.
    pub(super) fn score_before(&self) -> Score {
        self.best_score.max(self.score)
    }

    /// As in `12.`, or `12...` for the side that moves second.
    pub fn number(&self) -> String {
        let dots = if self.side() == P::FIRST_TO_MOVE { "." } else { "..." };
        format!("{}{dots}", self.number)
    }

    /// The side that made the move.
    pub fn side(&self) -> Side {
        self.position.side_to_move()
    }

    /// The move.
    pub fn played(&self) -> P::Move {
        self.played
    }

    /// The score after the move.
    pub fn score(&self) -> Score {
        self.score
    }

    /// The engine's choice, and the play that it expects after that. It is never empty.
    pub fn best_line(&self) -> &[P::Move] {
        &self.best_line
    }

    /// The score after the engine's choice.
    pub fn best_score(&self) -> Score {
        self.best_score
    }

    /// How good the move is.
    pub fn judgement(&self) -> Judgement {
        self.judgement
    }

    /// The mark of a fault.
    pub fn mark(&self) -> Option<Mark> {
        self.judgement.mark()
    }

    /// Whether the loser went wrong here. Such a move always has a mark.
    pub fn is_turning_point(&self) -> bool {
        self.is_turning_point
    }

    /// What a fault allowed or missed, if that is plain.
    pub fn tactic(&self) -> Option<Tactic> {
        self.tactic.as_ref().map(|&(tactic, _)| tactic)
    }

    /// The move with its mark, as in `14-18??`.
    pub fn marked(&self, words: Words) -> String {
        words.notation(self.played) + &self.mark().map(|mark| mark.to_string()).unwrap_or_default()
    }

    /// The move with its number, and one sentence of judgement.
    pub fn headline(&self, words: Words) -> String {
        let message = match self.judgement {
            Judgement::Forced => "review-forced",
            Judgement::Best => "review-best",
            Judgement::Good => "review-good",
            _ => "review-fault",
        };
        self.said(words, message)
    }

    /// For a fault, what it led to and what was better. For any other move, the score.
    pub fn detail(&self, words: Words) -> String {
        let words = words::own(words);
        if !self.judgement.is_fault() {
            let score = words.phrase(&self.score);
            return say!(words, "review-stands", side = self.side(), score = score);
        }
        let best = words.notation(self.best_line[0]);
        let better = match &self.best_line[1..] {
            [] => say!(words, "review-better", best = best),
            rest => say!(words, "review-better-line", best = best, rest = words::line(words, rest)),
        };
        self.consequences(words).chain([better]).collect::<Vec<_>>().join(" ")
    }

    /// The [`tactic`](Self::tactic) as a sentence, such as `It gives two for one: 19-15 10x19 23x7.`
    pub fn tactic_in_words(&self, words: Words) -> Option<String> {
        let (tactic, line) = self.tactic.as_ref()?;
        Some(tactic.sentence(words::own(words), &words::line(words, line)))
    }

    /// What a record says of a fault.
    pub(super) fn comment(&self, words: Words) -> String {
        let change = self.said(words, "review-comment");
        [change].into_iter().chain(self.consequences(words)).collect::<Vec<_>>().join(" ")
    }

    fn consequences(&self, words: Words) -> impl Iterator<Item = String> {
        let turned = self.is_turning_point.then(|| say!(words::own(words), "review-turning-point"));
        self.tactic_in_words(words).into_iter().chain(turned)
    }

    fn said(&self, words: Words, message: &str) -> String {
        say!(
            words::own(words),
            message,
            notation = format!("{} {}", self.number(), self.marked(words)),
            judgement = self.judgement.name(),
            side = self.side(),
            before = words.phrase(&self.best_score),
            after = words.phrase(&self.score),
        )
    }
}
