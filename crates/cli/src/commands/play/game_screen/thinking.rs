//! What happens by itself: the computer's turn, its answers, and the clocks.

use std::time::{Duration, Instant};

use board_core::Square;
use board_play::{AssemblyError, Computer, Session, say};
use board_study::StudyGame;
use search::Stop;

use super::{GameScreen, analysis::LiveAnalysis, questions::Question};
use crate::{
    commands::play::{screen::Screen, worker::Job},
    engine,
};

/// A reply that came at once would be hard to follow.
const PAUSE: Duration = Duration::from_millis(500);
const HOP: Duration = Duration::from_millis(220);

type Pending<T> = Job<Result<T, AssemblyError>>;

/// What the computer is busy with. It always concerns the current position.
pub enum Thought<P: StudyGame> {
    Move {
        job: Pending<Option<P::Move>>,
        since: Instant,
    },
    /// A chosen move is shown hop by hop, from a moment that may be still to come.
    Hops {
        mv: P::Move,
        route: Vec<Square>,
        from: Instant,
    },
    Hint(Pending<Option<P::Move>>),
    /// Whether it takes a draw.
    DrawAnswer(Pending<bool>),
}

impl<P: StudyGame> GameScreen<P> {
    /// Sets the computer to work on a copy of the session. The analysis gives way meanwhile.
    fn start_job<T: Send + 'static>(
        &mut self,
        work: impl FnOnce(&mut Computer, Session<P>, &Stop) -> Result<T, AssemblyError> + Send + 'static,
    ) -> std::io::Result<Pending<T>> {
        self.analysis.iter_mut().for_each(LiveAnalysis::reset);
        let session = self.game.session.clone();
        self.worker.start(move |computer, stop| work(computer, session, stop))
    }

    pub(super) fn ask_for_hint(&mut self) -> anyhow::Result<()> {
        self.check_is_persons_turn()?;
        if let Some(mv) = self.game.puzzle_hint() {
            return self.show_hint(mv);
        }
        let job = self
            .start_job(|computer, session, stop| computer.hint(&session, || stop.is_stopped()))?;
        self.thought = Some(Thought::Hint(job));
        self.tell(say!(self.words(), "looking-for-hint"));
        Ok(())
    }

    fn show_hint(&mut self, mv: P::Move) -> anyhow::Result<()> {
        self.builder.clear();
        self.hint = self.game.session.position().route(mv)?;
        self.tell(say!(self.words(), "screen-hint", notation = self.game.spelled_out(mv)));
        Ok(())
    }

    pub(super) fn offer_draw(&mut self) -> anyhow::Result<()> {
        self.check_is_persons_turn()?;
        self.game.session.offer_draw(self.game.own_side())?;
        match self.game.has_computer() {
            true => self.tell(say!(self.words(), "draw-offered", side = self.game.own_side())),
            false => self.ask(Question::Draw(self.game.own_side())),
        }
        Ok(())
    }

    /// Nobody is charged while the board is hidden, or while a chosen move is being shown.
    pub(super) fn run_clocks(&mut self) {
        let is_chosen = matches!(self.thought, Some(Thought::Hops { .. }));
        if is_chosen || self.is_browsing || self.dialog.is_some() || self.review.is_some() {
            self.game.session.pause();
        } else if self.game.tick(self.now.saturating_duration_since(self.epoch)) {
            self.changed(String::new());
        }
    }

    pub(super) fn think(&mut self) -> anyhow::Result<()> {
        if let Some(review) = &mut self.review {
            return Ok(review.tick()?);
        }
        match self.thought.take() {
            Some(thought) => self.follow(thought),
            None => self.begin_thought(),
        }
    }

    fn begin_thought(&mut self) -> anyhow::Result<()> {
        let session = &self.game.session;
        if self.game.has_computer() && session.draw_offer().is_some() {
            let job = self.start_job(|computer, mut session, _| {
                computer.answer_draw_offer(&mut session).map(|()| session.outcome().is_some())
            })?;
            self.thought = Some(Thought::DrawAnswer(job));
        } else if session.computer_to_move().is_some() && !self.is_browsing {
            let job = self.start_job(|computer, session, stop| {
                computer.choose_move(&session, || stop.is_stopped())
            })?;
            self.thought = Some(Thought::Move { job, since: self.now });
        } else if let Some(analysis) = &mut self.analysis {
            analysis.tick(session, &self.worker)?;
        }
        Ok(())
    }

    /// Acts on a thought that has come to its end, or keeps it.
    fn follow(&mut self, mut thought: Thought<P>) -> anyhow::Result<()> {
        let position = *self.game.session.position();
        match &mut thought {
            Thought::Move { job, since } => {
                if let Some(mv) = job.poll().transpose()?.flatten() {
                    let from = self.now.max(*since + PAUSE);
                    thought = Thought::Hops { mv, route: position.route(mv)?, from };
                }
            }
            Thought::Hops { mv, route, from } => {
                if self.now >= *from && self.hops_shown(*from) + 1 >= route.len() {
                    let said = self.game.play(*mv)?;
                    let praise = self.praise.take();
                    self.changed(praise.into_iter().chain([said]).collect::<Vec<_>>().join(" "));
                    return Ok(());
                }
            }
            Thought::Hint(job) => {
                if let Some(mv) = job.poll().transpose()?.flatten() {
                    return self.show_hint(mv);
                }
            }
            Thought::DrawAnswer(job) => {
                if let Some(answer) = job.poll() {
                    self.answer_draw_offer(matches!(answer, Ok(true)))?;
                    return Ok(answer.map(drop)?);
                }
            }
        }
        self.thought = Some(thought);
        Ok(())
    }

    pub(super) fn answer_draw_offer(&mut self, is_accepted: bool) -> anyhow::Result<()> {
        let Some(side) = self.game.session.draw_offer().map(|offerer| !offerer) else {
            return Ok(());
        };
        if is_accepted {
            self.game.session.accept_draw(side)?;
            self.changed(String::new());
        } else {
            self.game.session.decline_draw(side)?;
            self.tell(say!(self.words(), "draw-declined", side = side));
        }
        Ok(())
    }

    /// How many hops of a move that is shown from that moment are behind it.
    pub(super) fn hops_shown(&self, from: Instant) -> usize {
        let shown = self.now.checked_duration_since(from);
        shown.map_or(0, |shown| 1 + (shown.as_millis() / HOP.as_millis()) as usize)
    }

    /// Opens a dialog for what the players have not asked about, but should know.
    pub(super) fn raise_notices(&mut self) {
        let is_quiet = self.thought.is_none() && self.review.is_none() && !self.is_browsing;
        if let Some(fault) = self.worker.take_warning() {
            self.ask(Question::Notice(engine::passed_over(self.words(), fault)));
        } else if is_quiet
            && !self.has_offered_rule
            && let Some(stall) = self.game.session.stall()
        {
            self.has_offered_rule = true;
            self.ask(Question::Stall(stall));
        }
    }
}
