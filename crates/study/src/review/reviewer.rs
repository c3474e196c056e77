//! A review in the making, one position at a time.

use board_core::Game;
use search::{Engine, Limits, Score};

use super::{JudgedMove, Judgement, Review, before, tactic, turning_point::Trace};
use crate::{
    StudyGame,
    analyst::{Analyst, for_mover},
    standing,
};

/// A closer look visits so many times the positions of the largest first search.
const DEEPER: u64 = 6;
/// Searches that end early, with a proof, say nothing of the caller's limits.
const LEAST_DEEPER_NODES: u64 = 10_000;
/// The part of the progress that the first pass stands for.
const FIRST_PASS_SHARE: f64 = 0.7;

/// Makes a [`Review`] in short steps, between which the caller can show progress or give up.
///
/// ```
/// use board_study::board_core::{Game, Ugolki};
/// use board_study::{Reviewer, search::{Engine, Limits}};
///
/// let mut game = Game::new(Ugolki::START);
/// game.play_all("b3-d3 g6-e6")?;
///
/// let mut engine = Engine::default();
/// let mut reviewer = Reviewer::new(&game, &Limits::nodes(1_000));
/// let review = loop {
///     match reviewer.step(&mut engine, || false) {
///         Some(review) => break review,
///         None => println!("{:.0}%", 100.0 * reviewer.progress()),
///     }
/// };
/// assert_eq!(review.moves().len(), 2);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Reviewer<P: StudyGame> {
    game: Game<P>,
    limits: Limits,
    most_nodes: u64,
    /// During the first pass, the last move comes first.
    moves: Vec<JudgedMove<P>>,
    stage: Stage,
}

#[derive(Clone, Copy, Debug)]
enum Stage {
    /// Going backwards, so that the engine has seen what follows each move.
    FirstPass,
    /// Asking a deeper search whether the game is really lost.
    Verdict,
    TurningPoint(Trace),
    /// Naming what the faults from this index on allowed.
    Tactics(usize),
    Done,
}

impl<P: StudyGame> Reviewer<P> {
    /// A review of the moves of `game`, with `limits` for each position. They must set a limit.
    pub fn new(game: &Game<P>, limits: &Limits) -> Reviewer<P> {
        let stage = if game.moves().is_empty() { Stage::Done } else { Stage::FirstPass };
        Reviewer { game: game.clone(), limits: *limits, most_nodes: 0, moves: Vec::new(), stage }
    }

    /// How much is done, from 0 to 1. It never falls.
    pub fn progress(&self) -> f64 {
        let afterwards = |share: f64| FIRST_PASS_SHARE + (1.0 - FIRST_PASS_SHARE) * share;
        match self.stage {
            Stage::FirstPass => {
                FIRST_PASS_SHARE * self.moves.len() as f64 / self.game.moves().len() as f64
            }
            Stage::Verdict => afterwards(0.0),
            Stage::TurningPoint(trace) => afterwards(0.1 + 0.7 * trace.progress()),
            Stage::Tactics(index) => afterwards(0.8 + 0.2 * index as f64 / self.moves.len() as f64),
            Stage::Done => 1.0,
        }
    }

    /// Looks at one more position, and returns the review if that was the last.
    ///
    /// Once `should_stop` returns `true` the step is given up, and the next call does it again.
    pub fn step(
        &mut self,
        engine: &mut Engine<P>,
        mut should_stop: impl FnMut() -> bool,
    ) -> Option<Review<P>> {
        let analyst = &mut Analyst::new(engine, &mut should_stop);
        self.stage = match self.stage {
            Stage::FirstPass => self.judge_next(analyst)?,
            Stage::Verdict => self.find_loser(analyst)?,
            Stage::TurningPoint(trace) => {
                let deeper = self.deeper();
                let next = trace.step(&self.game, &mut self.moves, analyst, &deeper)?;
                next.map_or(Stage::Tactics(0), Stage::TurningPoint)
            }
            Stage::Tactics(index) => self.name_tactic(index, analyst)?,
            Stage::Done => Stage::Done,
        };
        matches!(self.stage, Stage::Done).then(|| Review {
            game: self.game.clone(),
            moves: self.moves.clone(),
            deeper: self.deeper(),
        })
    }

    fn deeper(&self) -> Limits {
        Limits::nodes(self.most_nodes.saturating_mul(DEEPER).max(LEAST_DEEPER_NODES))
    }

    fn judge_next(&mut self, analyst: &mut Analyst<'_, P>) -> Option<Stage> {
        let index = self.game.moves().len() - self.moves.len() - 1;
        let game = before(&self.game, index);
        let played = self.game.moves()[index];
        let score = match self.moves.last() {
            Some(next) => for_mover(next.score_before()),
            None => analyst.after(&game, &self.limits, played)?.0,
        };
        let mut judged = JudgedMove::forced(&game, played, score);
        if game.position().count_moves() > 1 {
            let report = analyst.search(&game, &self.limits)?;
            let line = report.lines().first()?;
            judged.compare(line.moves(), line.score());

            // The played move was searched a ply deeper, so the choice gets the same test.
            if judged.judgement.is_fault() {
                let (tested, _) = analyst.after(&game, &self.limits, line.moves()[0])?;
                judged.compare(line.moves(), line.score().min(tested));
            }
        }
        self.most_nodes = self.most_nodes.max(analyst.most_nodes);
        self.moves.push(judged);
        if index > 0 {
            return Some(Stage::FirstPass);
        }
        self.moves.reverse();
        Some(Stage::Verdict)
    }

    fn find_loser(&mut self, analyst: &mut Analyst<'_, P>) -> Option<Stage> {
        let index = self.moves.len() - 1;
        let last = &self.moves[index];
        let is_decided = |score: Score| standing::<P>(score).abs() >= P::THRESHOLDS.lost();
        if is_decided(last.score) {
            let game = before(&self.game, index);
            let (score, _) = analyst.after(&game, &self.deeper(), last.played)?;
            if is_decided(score) {
                let loser = if score < Score::Draw { last.side() } else { !last.side() };
                let trace = Trace::start(&self.moves, loser);
                return Some(trace.map_or(Stage::Tactics(0), Stage::TurningPoint));
            }
        }
        self.spare_sound_game();
        Some(Stage::Tactics(0))
    }

    /// In a game that nobody lost and that has no mistake, small swings are the engine's own.
    fn spare_sound_game(&mut self) {
        let faults = || self.moves.iter().filter(|judged| judged.judgement.is_fault());
        if faults().all(|judged| judged.judgement == Judgement::Inaccuracy) {
            for judged in self.moves.iter_mut().filter(|judged| judged.judgement.is_fault()) {
                judged.judgement = Judgement::Good;
            }
        }
    }

    fn name_tactic(&mut self, from: usize, analyst: &mut Analyst<'_, P>) -> Option<Stage> {
        let is_fault = |&index: &usize| self.moves[index].judgement.is_fault();
        let Some(index) = (from..self.moves.len()).find(is_fault) else { return Some(Stage::Done) };
        let judged = &mut self.moves[index];
        let game = before(&self.game, index);
        let (_, refutation) = analyst.after(&game, &self.limits, judged.played)?;
        judged.tactic = tactic::of(judged, &refutation);
        Some(Stage::Tactics(index + 1))
    }
}
