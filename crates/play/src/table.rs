//! A game at one board, with people sitting at it: the sequence of a turn, for every front end.

mod reply;
mod timing;
mod view;

use board_core::{Game, Side, StartError};
use board_pdn::NodeId;

use crate::{
    Refusal, Seats, Session, Stall, TableGame, TimeControl,
    teaching::{self, ClosingNote, Gift, Goal},
};
pub use reply::Reply;

/// A [`Session`] that people are playing at one board.
///
/// The session is what has happened. The table adds what is being looked at, when the clocks run,
/// and teaching. Looking never changes the session: only a move, an undo or
/// [`play_on`](Self::play_on) does, and the game and its clocks go on meanwhile.
///
/// ```
/// use board_play::{Session, Table, board_core::{Checkers, Game, Side}};
///
/// let mut game = Game::new(Checkers::START);
/// game.play_all("11-15 23-19")?;
/// let mut table = Table::new(Session::new(game));
/// table.resign(Side::Black)?;
///
/// table.look_at(1)?;
/// assert_eq!(table.in_view().moves().len(), 1);
/// assert!(table.session().is_finished());
///
/// table.play_on();
/// assert!(!table.session().is_finished());
/// assert!(table.take_finished().is_some_and(|kept| kept.is_finished()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Table<P: TableGame> {
    session: Session<P>,
    /// The main line at another ply than the game's; `None` while the view follows the game.
    looked_at: Option<Game<P>>,
    is_teaching: bool,
    /// A move that teaching has held back, and its position.
    held: Option<(P, P::Move)>,
    /// The clocks wait for a move, so that nobody loses time before sitting down.
    has_begun: bool,
    is_paused: bool,
    finished: Option<Session<P>>,
}

/// What came of a person's move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Attempt<M> {
    /// It was played, and perhaps reached a learner's goal.
    Played(Option<Goal>),
    /// Teaching warns of it. The same move is played at the second attempt.
    Held(Gift<M>),
}

impl<P: TableGame> Table<P> {
    /// A table whose clocks wait for the next move, with no teaching.
    pub fn new(mut session: Session<P>) -> Table<P> {
        session.pause();
        Table {
            session,
            looked_at: None,
            is_teaching: false,
            held: None,
            has_begun: false,
            is_paused: false,
            finished: None,
        }
    }

    /// What has happened.
    pub fn session(&self) -> &Session<P> {
        &self.session
    }

    /// A table for the next game, from `fen` or the usual start. It has the same seats, time
    /// control and teaching, and the [rules as agreed](Session::agreed_rules).
    ///
    /// # Errors
    /// What is wrong with the FEN.
    pub fn next_game(&self, fen: Option<&str>, seed: u64) -> Result<Table<P>, StartError> {
        let mut session = Session::new(P::new_game(fen, &self.session.agreed_rules())?);
        session.set_seats(self.session.seats());
        session.set_seed(seed);
        session.set_time_control(self.session.clocks().map(|clocks| clocks.control()));
        Ok(Table { is_teaching: self.is_teaching, ..Table::new(session) })
    }

    /// Plays a person's move in the position in view, unless teaching holds it back. It may be for
    /// either seat, unless the caller asks [`is_persons_turn`](Self::is_persons_turn) first.
    ///
    /// # Errors
    /// Those of [`play`](Self::play).
    pub fn attempt(&mut self, mv: P::Move) -> Result<Attempt<P::Move>, Refusal> {
        self.check_is_open()?;
        let position = *self.in_view().position();
        if self.is_teaching
            && self.held != Some((position, mv))
            && let Some(gift) = teaching::gift(&position, mv)
        {
            self.held = Some((position, mv));
            return Ok(Attempt::Held(gift));
        }
        self.play(mv)?;
        let reached = self.is_teaching.then(|| teaching::goal_just_reached(self.session.game()));
        Ok(Attempt::Played(reached.flatten()))
    }

    /// Plays `mv` in the position in view, from where the game [goes on](Self::play_on).
    ///
    /// # Errors
    /// The game is over there, or the rule that the move breaks.
    pub fn play(&mut self, mv: P::Move) -> Result<(), Refusal> {
        self.check_is_open()?;
        self.in_view().position().play(mv)?;
        self.play_on();
        self.make_move(mv)
    }

    fn make_move(&mut self, mv: P::Move) -> Result<(), Refusal> {
        self.session.play(self.session.side_to_move(), mv)?;
        self.held = None;
        self.has_begun = true;
        Ok(())
    }

    /// Lets the game go on from the position in view. The moves after it stay as a variation. From
    /// a finished game this starts another, and [`take_finished`](Self::take_finished) has the old.
    pub fn play_on(&mut self) {
        let is_at_game = self.looked_at.is_none();
        if is_at_game && (!self.session.is_finished() || self.session.outcome().is_some()) {
            return;
        }
        let went = self.play_on_from(self.node_in_view());
        debug_assert_eq!(went, Ok(()), "the view is on the main line");
    }

    /// As [`play_on`](Self::play_on), from any node of the tree.
    ///
    /// # Errors
    /// The tree has no such node.
    pub fn play_on_from(&mut self, node: NodeId) -> Result<(), Refusal> {
        if node == self.session.node() && self.session.outcome().is_some() {
            self.stop_looking();
            return Ok(());
        }
        let finished = self.session.is_finished().then(|| self.session.clone());
        self.go_back_or_on(|session| session.go_to_node(node))?;
        if finished.is_some() {
            self.session.clear_result();
            self.finished = finished;
        }
        Ok(())
    }

    /// The finished game that was played on from, once. A front end keeps it beside the new one.
    pub fn take_finished(&mut self) -> Option<Session<P>> {
        self.finished.take()
    }

    /// As [`Session::undo`].
    pub fn undo(&mut self) -> Result<usize, Refusal> {
        self.go_back_or_on(Session::undo)
    }

    /// As [`Session::redo`].
    pub fn redo(&mut self) -> Result<usize, Refusal> {
        self.go_back_or_on(Session::redo)
    }

    fn go_back_or_on<T>(
        &mut self,
        go: impl FnOnce(&mut Session<P>) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        self.act(go).inspect(|_| self.has_begun = false)
    }

    /// Makes a request of the game as it stands, and brings that back into view.
    fn act<T>(
        &mut self,
        request: impl FnOnce(&mut Session<P>) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        request(&mut self.session).inspect(|_| self.stop_looking())
    }

    /// As `act`, for what would rewrite the story of a finished game.
    fn amend<T>(
        &mut self,
        request: impl FnOnce(&mut Session<P>) -> Result<T, Refusal>,
    ) -> Result<T, Refusal> {
        self.session.check_is_unfinished()?;
        self.act(request)
    }

    /// Changes who plays.
    ///
    /// # Errors
    /// The game is finished, so that it is settled who played it.
    pub fn set_seats(&mut self, seats: Seats) -> Result<(), Refusal> {
        self.session.check_is_unfinished()?;
        self.session.set_seats(seats);
        Ok(())
    }

    /// Gives both sides a full clock, which runs after the next move, or none.
    ///
    /// # Errors
    /// The game is finished.
    pub fn set_time_control(&mut self, control: Option<TimeControl>) -> Result<(), Refusal> {
        self.session.check_is_unfinished()?;
        self.session.set_time_control(control);
        self.has_begun = false;
        Ok(())
    }

    /// As [`Session::forbid_stalling`].
    pub fn forbid_stalling(&mut self) -> Result<Stall, Refusal> {
        self.amend(Session::forbid_stalling)
    }

    /// As [`Session::resign`].
    pub fn resign(&mut self, side: Side) -> Result<(), Refusal> {
        self.amend(|session| session.resign(side))
    }

    /// Offers a draw for the person who plays the computer. Between two people it is for the one
    /// who has just moved, as at a real board. Returns that side.
    ///
    /// # Errors
    /// Those of [`Session::offer_draw`].
    pub fn offer_draw(&mut self) -> Result<Side, Refusal> {
        let to_move = self.session.side_to_move();
        let last = if self.session.game().moves().is_empty() { to_move } else { !to_move };
        let side = self.session.seats().lone_person().unwrap_or(last);
        self.amend(|session| session.offer_draw(side)).map(|()| side)
    }

    /// Accepts or declines the standing offer, and returns the side that has answered.
    ///
    /// # Errors
    /// There is none.
    pub fn answer_draw(&mut self, is_accepted: bool) -> Result<Side, Refusal> {
        self.session.check_is_unfinished()?;
        let side = !self.session.draw_offer().ok_or(Refusal::NoDrawOffer)?;
        match is_accepted {
            true => self.act(|session| session.accept_draw(side))?,
            false => self.session.decline_draw(side)?,
        }
        Ok(side)
    }

    /// Whether a learner is given goals and warnings.
    pub fn is_teaching(&self) -> bool {
        self.is_teaching
    }

    /// Switches teaching, whose default is [`teaching::is_usual_against`] the opponent.
    pub fn set_teaching(&mut self, is_on: bool) {
        self.is_teaching = is_on;
    }

    /// While teaching, the next goal of the person who plays the computer or is to move.
    pub fn goal(&self) -> Option<Goal> {
        let game = self.in_view();
        let side = self.session.seats().lone_person().unwrap_or(game.position().side_to_move());
        self.is_teaching.then(|| teaching::next_goal(game, side)).flatten()
    }

    /// While teaching, the note on a game whose end is in view.
    pub fn closing_note(&self) -> Option<ClosingNote> {
        let is_due = self.is_teaching && self.outcome_in_view().is_some();
        is_due.then(|| teaching::closing_note(self.in_view()))
    }
}
