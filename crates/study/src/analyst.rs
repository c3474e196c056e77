//! Searches that count only if they run to their end.

use board_core::Game;
use search::{Engine, Limits, Line, Playable, Report, Score};

/// An engine with its caller's stop test. Each search gives `None` once that has said to stop.
pub(crate) struct Analyst<'a, P: Playable> {
    engine: &'a mut Engine<P>,
    should_stop: &'a mut dyn FnMut() -> bool,
    is_stopped: bool,
    /// The size of the largest search so far.
    pub most_nodes: u64,
}

impl<'a, P: Playable> Analyst<'a, P> {
    pub fn new(engine: &'a mut Engine<P>, should_stop: &'a mut dyn FnMut() -> bool) -> Self {
        Analyst { engine, should_stop, is_stopped: false, most_nodes: 0 }
    }

    pub fn is_stopped(&mut self) -> bool {
        self.is_stopped = self.is_stopped || (self.should_stop)();
        self.is_stopped
    }

    pub fn search(&mut self, game: &Game<P>, limits: &Limits) -> Option<Report<P::Move>> {
        self.search_among(game, limits, None)
    }

    /// The best line that does not begin with `mv`, where there is another move.
    pub fn best_but(
        &mut self,
        game: &Game<P>,
        limits: &Limits,
        mv: P::Move,
    ) -> Option<Line<P::Move>> {
        let mut others = game.position().legal_moves().to_vec();
        others.retain(|&other| other != mv);
        self.search_among(game, limits, Some(&others))?.lines().first().cloned()
    }

    /// The score of the legal move `mv` for the side that makes it, and the play that follows.
    pub fn after(
        &mut self,
        game: &Game<P>,
        limits: &Limits,
        mv: P::Move,
    ) -> Option<(Score, Vec<P::Move>)> {
        let mut game = game.clone();
        game.play(mv).ok()?;
        if game.draw_claim().is_some() {
            return Some((Score::Draw, Vec::new()));
        }
        let report = self.search(&game, limits)?;
        let line = report.lines().first().map(|line| line.moves().to_vec());
        Some((for_mover(report.score()), line.unwrap_or_default()))
    }

    fn search_among(
        &mut self,
        game: &Game<P>,
        limits: &Limits,
        moves: Option<&[P::Move]>,
    ) -> Option<Report<P::Move>> {
        let Analyst { engine, should_stop, is_stopped, .. } = self;
        let mut search = engine.prepare(game, limits).stop_when(|| {
            *is_stopped = *is_stopped || should_stop();
            *is_stopped
        });
        if let Some(moves) = moves {
            search = search.only(moves).ok()?;
        }
        let report = search.run();
        self.most_nodes = self.most_nodes.max(report.nodes());
        (!self.is_stopped).then_some(report)
    }
}

/// The score of the side that has just moved, given that of its opponent.
pub(crate) fn for_mover(score: Score) -> Score {
    match -score {
        Score::Win { plies } => Score::Win { plies: plies.saturating_add(1) },
        Score::Loss { plies } => Score::Loss { plies: plies.saturating_add(1) },
        score => score,
    }
}
