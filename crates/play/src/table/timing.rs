//! When the clocks run: from the first move on, except while the front end pauses them. After an
//! undo they wait for the next move.

use std::time::Duration;

use board_core::Outcome;

use super::Table;
use crate::{Session, TableGame};

impl<P: TableGame> Table<P> {
    /// Tells the table the time, and returns the outcome if a flag has just fallen. Call it before
    /// each request, and at [`Session::flag_fall`].
    pub fn tick(&mut self, now: Duration) -> Option<Outcome> {
        let is_running = self.has_begun && !self.is_paused;
        is_running.then(|| self.session.tick(now)).flatten().inspect(|_| self.stop_looking())
    }

    /// Stops the clocks, while the board is hidden or a chosen move is being shown. Returns the
    /// outcome if a flag had fallen by `now`.
    pub fn pause(&mut self, now: Duration) -> Option<Outcome> {
        if self.is_paused {
            return None;
        }
        let fallen = self.tick(now);
        self.session.pause();
        self.is_paused = true;
        fallen
    }

    /// Ends a pause at the time `from`, which may be still to come. Otherwise it is a tick.
    pub fn resume(&mut self, from: Duration) -> Option<Outcome> {
        self.is_paused = false;
        self.tick(from)
    }

    /// Takes the session as it was stored, here or by another table at the same game.
    ///
    /// Clocks that run in it go on. If their flag fell before `now`, no table was left to see that,
    /// so they stand as they were stored.
    pub fn follow(&mut self, session: Session<P>, now: Duration) {
        let is_same_turn = session.game().moves() == self.session.game().moves();
        let is_running = session.flag_fall().is_some_and(|fall| fall > now);
        self.has_begun = is_running || (self.has_begun && is_same_turn);
        self.session = session;
        if !is_running {
            self.session.pause();
        }
        if !is_same_turn {
            self.keep_view();
        }
        // An undo leaves neither of these, so the session was stored while someone looked back.
        let game = self.session.game();
        let (ply, later) = (game.moves().len(), game.undone_moves().len());
        if later > 0 && (self.session.is_declared() || self.session.computer_to_move().is_some()) {
            self.session.stand_at(ply + later);
            _ = self.look_at(ply);
        }
    }
}
