//! The ends that the board does not show: resignation, agreement and time.

use std::time::Duration;

use board_core::{Outcome, Reason, Side};

use super::{Session, record};
use crate::{Clocks, Refusal, TableGame, TimeControl};

/// A declined offer is remembered until the next move, so that it cannot be repeated at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct DrawOffer {
    by: Side,
    declined: bool,
}

impl DrawOffer {
    pub fn after_move_by(self, mover: Side) -> Option<DrawOffer> {
        (self.by == mover && !self.declined).then_some(self)
    }
}

impl<P: TableGame> Session<P> {
    /// `side` gives up, on either side's turn.
    ///
    /// # Errors
    /// The game is over.
    pub fn resign(&mut self, side: Side) -> Result<(), Refusal> {
        self.check_is_on()?;
        self.declare(Outcome::win(!side, Reason::Resignation));
        Ok(())
    }

    /// The side whose draw offer is waiting for an answer.
    pub fn draw_offer(&self) -> Option<Side> {
        let standing = self.draw_offer.filter(|offer| !offer.declined && self.outcome().is_none());
        standing.map(|offer| offer.by)
    }

    /// `side` offers a draw, on either side's turn. The offer stands until the other side answers
    /// or moves. If that side has offered one too, the game is drawn.
    ///
    /// # Errors
    /// The game is over, or the side's last offer stands or has just been declined.
    pub fn offer_draw(&mut self, side: Side) -> Result<(), Refusal> {
        self.check_is_on()?;
        if self.draw_offer() == Some(!side) {
            return self.accept_draw(side);
        }
        if self.draw_offer.is_some_and(|offer| offer.by == side) {
            return Err(Refusal::DrawAlreadyOffered);
        }
        self.draw_offer = Some(DrawOffer { by: side, declined: false });
        Ok(())
    }

    /// `side` takes the draw that the other side has offered.
    ///
    /// # Errors
    /// The game is over, or there is no such offer.
    pub fn accept_draw(&mut self, side: Side) -> Result<(), Refusal> {
        self.check_offer_to(side)?;
        self.declare(Outcome::draw(Reason::Agreement));
        Ok(())
    }

    /// `side` turns down the draw that the other side has offered.
    ///
    /// # Errors
    /// The game is over, or there is no such offer.
    pub fn decline_draw(&mut self, side: Side) -> Result<(), Refusal> {
        self.check_offer_to(side)?;
        self.draw_offer = Some(DrawOffer { by: !side, declined: true });
        Ok(())
    }

    fn check_offer_to(&self, side: Side) -> Result<(), Refusal> {
        self.check_is_on()?;
        if self.draw_offer() == Some(!side) { Ok(()) } else { Err(Refusal::NoDrawOffer) }
    }

    /// The clocks, if the game has them.
    pub fn clocks(&self) -> Option<&Clocks> {
        self.clocks.as_ref()
    }

    /// Gives both sides a full clock, which runs from the next [`tick`](Self::tick), or none.
    pub fn set_time_control(&mut self, control: Option<TimeControl>) {
        self.clocks = control.map(Clocks::new);
    }

    /// Tells the session the time, counted from any fixed moment, and returns the outcome if a flag
    /// has just fallen. Call it before each request, and at [`flag_fall`](Self::flag_fall).
    ///
    /// ```
    /// use std::time::Duration;
    /// use board_play::{Session, board_core::{Game, Side, Ugolki}};
    ///
    /// let mut session = Session::new(Game::new(Ugolki::START));
    /// session.set_time_control(Some("1+2".parse()?));
    /// session.tick(Duration::from_secs(1000));
    ///
    /// session.tick(Duration::from_secs(1010));
    /// session.play_text(Side::White, "b3-d3")?;
    /// assert_eq!(session.clocks().unwrap().remaining(Side::White).as_secs(), 52);
    ///
    /// assert_eq!(session.flag_fall(), Some(Duration::from_secs(1070)));
    /// let outcome = session.tick(Duration::from_secs(1070)).unwrap();
    /// assert_eq!(outcome.to_string(), "White wins: Black ran out of time");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn tick(&mut self, now: Duration) -> Option<Outcome> {
        if self.clocks.is_none() || self.outcome().is_some() {
            return None;
        }
        let side = self.side_to_move();
        let clocks = self.clocks.as_mut()?;
        clocks.tick(side, now);
        if clocks.remaining(side).is_zero() {
            self.declare(Outcome::win(!side, Reason::Timeout));
        }
        self.outcome()
    }

    /// Stops the clocks. They run again from the next [`tick`](Self::tick).
    pub fn pause(&mut self) {
        if let Some(clocks) = &mut self.clocks {
            clocks.stop();
        }
    }

    /// The time at which the side to move will have lost, while its clock runs.
    pub fn flag_fall(&self) -> Option<Duration> {
        self.clocks?.flag_fall(self.side_to_move()).filter(|_| self.outcome().is_none())
    }

    /// Makes a game that goes on from the current position: later moves become a variation, and a
    /// result that the board does not show is dropped.
    ///
    /// # Errors
    /// The game is over on the board.
    pub fn reopen(&mut self) -> Result<(), Refusal> {
        if self.game.outcome().is_some() {
            return self.check_is_on();
        }
        self.end_main_line_here();
        self.clear_result();
        Ok(())
    }

    /// Ends the game at the current position.
    fn declare(&mut self, outcome: Outcome) {
        self.end_main_line_here();
        self.tree.set_result(Some(outcome));
        self.declared = Some(outcome);
        self.draw_offer = None;
    }

    /// Whether the main line ends in a resignation, an agreement or a loss on time.
    pub(crate) fn is_declared(&self) -> bool {
        self.declared.is_some()
    }

    /// Takes back any end that the board does not show.
    pub(crate) fn clear_result(&mut self) {
        self.tree.set_result(None);
        self.declared = None;
    }

    /// Makes a variation of the moves that were undone.
    pub(super) fn end_main_line_here(&mut self) {
        if !self.game.undone_moves().is_empty() && self.tree.end_main_line_at(self.node()).is_ok() {
            self.tree.remove_tag(record::PLY_COUNT);
            self.stand_at(self.game.moves().len());
        }
    }
}
