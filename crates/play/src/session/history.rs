//! Taking moves back and playing them again. To look at them, there is a [`Table`](crate::Table).

use board_pdn::NodeId;

use super::Session;
use crate::{Refusal, Seat, TableGame};

impl<P: TableGame> Session<P> {
    /// Takes back a resignation, an agreed draw or a loss on time, or else the moves back to a
    /// person's last turn. Returns the number of plies, which is 0 in the first case.
    ///
    /// # Errors
    /// No person has moved.
    pub fn undo(&mut self) -> Result<usize, Refusal> {
        let played = self.game.moves().len();
        if self.outcome() != self.game.outcome() {
            self.clear_result();
            self.start_turn_again();
            return Ok(0);
        }
        let earlier = &self.game.positions()[..played];
        let is_persons = |position: &P| self.seats[position.side_to_move()] == Seat::Person;
        let ply = earlier.iter().rposition(is_persons).ok_or(Refusal::NothingToUndo)?;
        self.go_to_ply(ply).map(|()| played - ply)
    }

    /// Plays undone moves again, up to a person's next turn. Returns the number of plies.
    ///
    /// # Errors
    /// No move is undone.
    pub fn redo(&mut self) -> Result<usize, Refusal> {
        if self.game.undone_moves().is_empty() {
            return Err(Refusal::NothingToRedo);
        }
        self.start_turn_again();
        let played = self.game.moves().len();
        while self.game.redo().is_some() && self.computer_to_move().is_some() {}
        Ok(self.game.moves().len() - played)
    }

    /// Takes the game back or on to the position after `ply` plies of the main line.
    ///
    /// ```
    /// use board_play::{Session, board_core::{Checkers, Game, Side}};
    ///
    /// let mut game = Game::new(Checkers::START);
    /// game.play_all("11-15 23-19 8-11")?;
    /// let mut session = Session::new(game);
    ///
    /// session.go_to_ply(1)?;
    /// session.play_text(Side::White, "22-18")?;
    /// assert!(session.to_record()?.to_string().ends_with("22-18 (1... 23-19 2. 8-11) *\n"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The main line is shorter.
    pub fn go_to_ply(&mut self, ply: usize) -> Result<(), Refusal> {
        if ply > self.game.moves().len() + self.game.undone_moves().len() {
            return Err(Refusal::NoSuchMove);
        }
        self.start_turn_again();
        self.stand_at(ply);
        Ok(())
    }

    /// Takes the game to any node of the [`tree`](Self::tree), whose line becomes the main line.
    ///
    /// # Errors
    /// The tree has no such node.
    pub fn go_to_node(&mut self, node: NodeId) -> Result<(), Refusal> {
        self.tree.make_main_line(node).map_err(|_| Refusal::NoSuchMove)?;
        self.start_turn_again();
        self.stand_at(self.tree.path(node).len());
        Ok(())
    }

    /// Forgets the turn that was under way: its offer, and the time that it took.
    fn start_turn_again(&mut self) {
        let side = self.side_to_move();
        self.draw_offer = None;
        if let Some(clocks) = &mut self.clocks {
            clocks.refund_turn(side);
            clocks.stop();
        }
    }
}
