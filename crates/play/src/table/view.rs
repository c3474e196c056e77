//! What is being looked at. Nothing here changes the session.

use board_core::{Game, MoveError, Outcome};
use board_pdn::NodeId;

use super::Table;
use crate::{Refusal, Seat, Session, TableGame};

impl<P: TableGame> Table<P> {
    /// The moves to the position in view. Its undone moves are the rest of the main line.
    pub fn in_view(&self) -> &Game<P> {
        self.looked_at.as_ref().unwrap_or(self.session.game())
    }

    /// Whether the position in view is another than the one where the game stands.
    pub fn is_looking(&self) -> bool {
        self.looked_at.is_some()
    }

    /// Shows the main line after `ply` plies.
    ///
    /// # Errors
    /// The main line is shorter.
    pub fn look_at(&mut self, ply: usize) -> Result<(), Refusal> {
        let mut game = self.session.game().clone();
        let is_elsewhere = ply != game.moves().len();
        while game.moves().len() != ply {
            let step = if game.moves().len() > ply { game.undo() } else { game.redo() };
            step.ok_or(Refusal::NoSuchMove)?;
        }
        self.looked_at = is_elsewhere.then_some(game);
        Ok(())
    }

    /// Shows the game as it stands, and follows it from now on.
    pub fn stop_looking(&mut self) {
        self.looked_at = None;
    }

    /// Stays at the same position after the game has gone on, unless it has ended or left that line.
    pub(super) fn keep_view(&mut self) {
        let Some(seen) = self.looked_at.take() else { return };
        let is_there = self.look_at(seen.moves().len()).is_ok();
        if !is_there || self.in_view().moves() != seen.moves() || self.session.outcome().is_some() {
            self.stop_looking();
        }
    }

    /// The node of the position in view.
    pub fn node_in_view(&self) -> NodeId {
        self.session.node_at(self.in_view().moves().len())
    }

    /// How the game has ended, if its end is in view.
    pub fn outcome_in_view(&self) -> Option<Outcome> {
        self.looked_at.as_ref().map_or(self.session.outcome(), Game::outcome)
    }

    /// Checks that a move can be played in the position in view.
    ///
    /// # Errors
    /// The game is over there.
    pub fn check_is_open(&self) -> Result<(), Refusal> {
        self.outcome_in_view().map_or(Ok(()), |outcome| Err(MoveError::GameOver(outcome).into()))
    }

    /// Whether a person is to move in the position in view.
    pub fn is_persons_turn(&self) -> bool {
        let seat = self.session.seats()[self.in_view().position().side_to_move()];
        seat == Seat::Person && self.outcome_in_view().is_none()
    }

    /// A copy of the session that stands at the position in view, for a hint or an analysis.
    pub fn session_in_view(&self) -> Session<P> {
        let mut copy = self.clone();
        if self.is_looking() {
            copy.play_on();
        }
        copy.session
    }
}
