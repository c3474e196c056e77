//! The computer's part of a turn.

use super::Table;
use crate::{AssemblyError, Computer, Refusal, Seat, Session, TableGame};

/// What the computer does when a game is waiting for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reply<M> {
    /// Whether it takes a draw, if it was offered one.
    pub takes_draw: Option<bool>,
    /// Its move, if it is its turn and the game goes on.
    pub mv: Option<M>,
}

impl Computer {
    /// Answers a draw offer, and then chooses a move if it is its turn. The session is not changed,
    /// so this can run elsewhere, on a copy.
    ///
    /// # Errors
    /// Those of [`choose_move`](Self::choose_move).
    pub fn reply<P: TableGame>(
        &mut self,
        session: &Session<P>,
        should_stop: impl FnMut() -> bool,
    ) -> Result<Reply<P::Move>, AssemblyError> {
        let mut after = session.clone();
        self.answer_draw_offer(&mut after)?;
        let has_answered = after.draw_offer() != session.draw_offer();
        Ok(Reply {
            takes_draw: has_answered.then(|| after.outcome().is_some()),
            mv: self.choose_move(&after, should_stop)?,
        })
    }
}

impl<P: TableGame> Session<P> {
    /// Whether the computer owes a move, or an answer to a draw offer.
    pub fn awaits_computer(&self) -> bool {
        let is_asked = self.draw_offer().is_some_and(|by| self.seats()[!by] != Seat::Person);
        !self.is_finished() && (is_asked || self.computer_to_move().is_some())
    }
}

impl<P: TableGame> Table<P> {
    /// Carries out the computer's reply in the game as it stands, whatever is in view. Drop a reply
    /// if the session has changed since it was asked for.
    ///
    /// # Errors
    /// No draw is on offer, the move is illegal, or a person is to move.
    pub fn take_reply(&mut self, reply: Reply<P::Move>) -> Result<(), Refusal> {
        let to_move = self.session.side_to_move();
        if reply.mv.is_some() && self.session.seats()[to_move] == Seat::Person {
            return Err(Refusal::OutOfTurn { to_move });
        }
        reply.takes_draw.map(|is_accepted| self.answer_draw(is_accepted)).transpose()?;
        if let Some(mv) = reply.mv {
            self.make_move(mv)?;
            self.keep_view();
        }
        Ok(())
    }
}
