//! What happens by itself: the computer's turn, its answers, and the clocks.

use std::time::{Duration, Instant};

use board_core::Square;
use board_play::{AssemblyError, Computer, Reply, Session, say};
use board_study::StudyGame;
use search::Stop;

use super::{GameScreen, analysis::LiveAnalysis, questions::Question};
use crate::{
    commands::play::{local_game::sentences, screen::Screen, worker::Background},
    engine,
};

/// A reply that came at once would be hard to follow.
const PAUSE: Duration = Duration::from_millis(500);
const HOP: Duration = Duration::from_millis(220);

pub type Pending<T> = Background<Result<T, AssemblyError>>;

/// How far the computer is with its reply. That concerns the game as it stands, whatever is in view.
pub enum ComputerTurn<P: StudyGame> {
    Thinking {
        task: Pending<Reply<P::Move>>,
        since: Instant,
    },
    /// A chosen move is shown hop by hop, from a moment that may be still to come.
    Hops {
        reply: Reply<P::Move>,
        route: Vec<Square>,
        from: Instant,
    },
}

impl<P: StudyGame> GameScreen<P> {
    /// Sets the computer to work on `session`. The analysis gives way meanwhile.
    fn start_task<T: Send + 'static>(
        &mut self,
        session: Session<P>,
        work: impl FnOnce(&mut Computer, Session<P>, &Stop) -> Result<T, AssemblyError> + Send + 'static,
    ) -> std::io::Result<Pending<T>> {
        self.analysis.iter_mut().for_each(LiveAnalysis::reset);
        self.worker.start(move |computer, stop| work(computer, session, stop))
    }

    pub(super) fn ask_for_hint(&mut self) -> anyhow::Result<()> {
        self.check_is_persons_turn()?;
        if let Some(mv) = self.game.puzzle_hint() {
            return self.show_hint(mv);
        }
        let task = self
            .start_task(self.game.table.session_in_view(), |computer, session, stop| {
                computer.hint(&session, || stop.is_stopped())
            })?;
        self.hinting = Some(task);
        self.tell(say!(self.words(), "looking-for-hint"));
        Ok(())
    }

    fn show_hint(&mut self, mv: P::Move) -> anyhow::Result<()> {
        self.builder.clear();
        self.hint = self.game.in_view().position().route(mv)?;
        self.tell(say!(self.words(), "screen-hint", notation = self.game.spelled_out(mv)));
        Ok(())
    }

    pub(super) fn offer_draw(&mut self) -> anyhow::Result<()> {
        let side = self.game.table.offer_draw()?;
        self.changed(say!(self.words(), "draw-offered", side = side));
        if !self.game.has_computer() {
            self.ask(Question::Draw(side));
        }
        Ok(())
    }

    pub(super) fn answer_draw_offer(&mut self, is_accepted: bool) -> anyhow::Result<()> {
        let side = self.game.table.answer_draw(is_accepted)?;
        let declined = (!is_accepted).then(|| say!(self.words(), "draw-declined", side = side));
        self.changed(declined.unwrap_or_default());
        Ok(())
    }

    /// Nobody is charged while the board is hidden, or while a chosen move is being shown.
    pub(super) fn run_clocks(&mut self) {
        let now = self.now.saturating_duration_since(self.epoch);
        let is_chosen = matches!(self.turn, Some(ComputerTurn::Hops { .. }));
        let is_hidden = self.dialog.is_some() || self.review.is_some() || self.viewer.is_some();
        let fallen = match is_chosen || is_hidden || self.has_failed {
            true => self.game.table.pause(now),
            false => self.game.table.resume(now),
        };
        if fallen.is_some() {
            self.changed(String::new());
        }
    }

    pub(super) fn think(&mut self) -> anyhow::Result<()> {
        if let Some(review) = &mut self.review {
            return Ok(review.tick()?);
        }
        if let Some(hint) = self.hinting.as_mut().and_then(Background::poll) {
            self.hinting = None;
            hint?.map_or(Ok(()), |mv| self.show_hint(mv))?;
        }
        if let Some(turn) = self.turn.take() {
            self.follow(turn)?;
        } else if self.game.session().awaits_computer() && !self.has_failed {
            let task = self
                .start_task(self.game.session().clone(), |computer, session, stop| {
                    computer.reply(&session, || stop.is_stopped())
                })?;
            self.turn = Some(ComputerTurn::Thinking { task, since: self.now });
        } else if let Some(analysis) = self.analysis.as_mut().filter(|_| self.hinting.is_none()) {
            analysis.tick(&self.game.table, &self.worker)?;
        }
        Ok(())
    }

    /// Takes the computer's turn a step further, if that is due.
    fn follow(&mut self, mut turn: ComputerTurn<P>) -> anyhow::Result<()> {
        match &mut turn {
            ComputerTurn::Thinking { task, since } => {
                if let Some(reply) = task.poll().transpose()? {
                    let route = reply.mv.map(|mv| self.game.session().position().route(mv));
                    let route = route.transpose()?.unwrap_or_default();
                    turn = ComputerTurn::Hops { reply, route, from: self.now.max(*since + PAUSE) };
                }
            }
            ComputerTurn::Hops { reply, route, from } => {
                if self.now >= *from && self.hops_shown(*from) + 1 >= route.len() {
                    let said = sentences([self.praise.take(), Some(self.game.take_reply(*reply)?)]);
                    match self.game.table.is_looking() {
                        true => self.tell(said),
                        false => self.view_changed(said),
                    }
                    return Ok(());
                }
            }
        }
        self.turn = Some(turn);
        Ok(())
    }

    /// How many hops of a move that is shown from that moment are behind it.
    pub(super) fn hops_shown(&self, from: Instant) -> usize {
        let shown = self.now.checked_duration_since(from);
        shown.map_or(0, |shown| 1 + (shown.as_millis() / HOP.as_millis()) as usize)
    }

    /// Opens a dialog for what the players have not asked about, but should know.
    pub(super) fn raise_notices(&mut self) {
        let is_quiet =
            self.turn.is_none() && self.review.is_none() && !self.game.table.is_looking();
        if let Some(fault) = self.worker.take_warning() {
            self.ask(Question::Notice(engine::passed_over(self.words(), fault)));
        } else if let Some(rules) = self.worker.take_book_warning() {
            self.ask(Question::Notice(self.words().phrase(&rules)));
        } else if is_quiet
            && !self.has_offered_rule
            && let Some(stall) = self.game.session().stall()
        {
            self.has_offered_rule = true;
            self.ask(Question::Stall(stall));
        }
    }
}
