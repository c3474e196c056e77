//! One game, and all that its players can do.

mod endings;
mod history;
mod record;
#[cfg(feature = "serde")]
mod stored;

use board_core::{Game, MoveError, Outcome, Reason, Side};
use board_pdn::{EditError, NodeId, Tree};
use search::Level;

use crate::{Clocks, Refusal, Seats, Stall, TableGame, keyboard};
use endings::DrawOffer;

pub(crate) const ADOPTED_RULE: &str = "AdoptedRule";

/// A game in progress: its seats, moves, variations, draw offer and clocks.
///
/// Play is strict. A request names the side that makes it, and nothing is played once the game is
/// over, which a draw that could be claimed makes it. A new session seats two people, with no clock.
///
/// ```
/// use board_play::{Session, board_core::{Checkers, Game, Reason, Side}};
///
/// let mut session = Session::new(Game::new(Checkers::START));
/// session.play_text(Side::Black, "11-15")?;
/// session.offer_draw(Side::Black)?;
/// session.accept_draw(Side::White)?;
///
/// assert_eq!(session.outcome().map(|outcome| outcome.reason()), Some(Reason::Agreement));
/// assert_eq!(session.play_text(Side::White, "22-18").unwrap_err().code(), "game-over");
/// # Ok::<(), board_play::Refusal>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Session<P: TableGame> {
    /// Its main line is the game, and its result holds an end that the board does not show.
    tree: Tree<P>,
    /// The main line, undone as far as the current position.
    game: Game<P>,
    /// The tree's result, if it is a resignation, an agreement or a loss on time.
    declared: Option<Outcome>,
    seats: Seats,
    seed: u64,
    clocks: Option<Clocks>,
    draw_offer: Option<DrawOffer>,
}

impl<P: TableGame> Session<P> {
    /// A session that goes on from the current position of `game`.
    pub fn new(game: Game<P>) -> Session<P> {
        Session::from_tree(Tree::new(&game))
    }

    fn from_tree(tree: Tree<P>) -> Session<P> {
        Session {
            game: main_line(&tree),
            declared: declared_result(&tree),
            tree,
            seats: Seats::PEOPLE,
            seed: 0,
            clocks: None,
            draw_offer: None,
        }
    }

    /// Catches up with a change to the tree, and stands after `plies` of its main line.
    pub(crate) fn stand_at(&mut self, plies: usize) {
        self.game = main_line(&self.tree);
        self.declared = declared_result(&self.tree);
        while self.game.moves().len() > plies {
            self.game.undo();
        }
    }

    /// The moves to the current position. Its undone moves are the rest of the main line.
    pub fn game(&self) -> &Game<P> {
        &self.game
    }

    /// The current position.
    pub fn position(&self) -> &P {
        self.game.position()
    }

    /// The side whose turn it is.
    pub fn side_to_move(&self) -> Side {
        self.position().side_to_move()
    }

    /// How the game has ended, at the current position.
    pub fn outcome(&self) -> Option<Outcome> {
        let declared = self.declared.filter(|_| self.game.undone_moves().is_empty());
        self.game.outcome().or(declared)
    }

    /// Whether the game has an [`outcome`](Self::outcome), or stands at the end of a record that
    /// gives it a result.
    pub fn is_finished(&self) -> bool {
        self.result().is_some()
    }

    fn result(&self) -> Option<Outcome> {
        let is_at_end = self.game.undone_moves().is_empty();
        self.outcome().or_else(|| self.tree.result().filter(|_| is_at_end))
    }

    pub(crate) fn check_is_unfinished(&self) -> Result<(), Refusal> {
        self.result().map_or(Ok(()), |result| Err(MoveError::GameOver(result).into()))
    }

    /// Who plays each side.
    pub fn seats(&self) -> Seats {
        self.seats
    }

    /// Changes who plays, at any point of the game.
    pub fn set_seats(&mut self, seats: Seats) {
        self.seats = seats;
    }

    /// What varies the computer's play below [`Level::Max`], and its choice of book moves.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Sets the [`seed`](Self::seed). Give each game another.
    pub fn set_seed(&mut self, seed: u64) {
        self.seed = seed;
    }

    /// The computer's level, if the game is waiting for its move.
    pub fn computer_to_move(&self) -> Option<Level> {
        self.seats[self.side_to_move()].level().filter(|_| self.outcome().is_none())
    }

    /// Checks that `side` may move now.
    ///
    /// # Errors
    /// The game is over, or it is the other side's turn.
    pub fn check_turn(&self, side: Side) -> Result<(), Refusal> {
        self.check_is_on()?;
        let to_move = self.side_to_move();
        if side == to_move { Ok(()) } else { Err(Refusal::OutOfTurn { to_move }) }
    }

    fn check_is_on(&self) -> Result<(), Refusal> {
        self.outcome().map_or(Ok(()), |outcome| Err(MoveError::GameOver(outcome).into()))
    }

    /// Plays `mv` for `side`, at the time of the last [`tick`](Self::tick). It declines the other
    /// side's draw offer. Moves that were undone stay in the [`tree`](Self::tree), as a variation.
    ///
    /// # Errors
    /// Those of [`check_turn`](Self::check_turn), or the rule that the move breaks.
    pub fn play(&mut self, side: Side, mv: P::Move) -> Result<(), Refusal> {
        self.check_turn(side)?;
        self.position().play(mv)?;
        let is_redo = self.game.undone_moves().first() == Some(&mv);
        self.tree.add_main(self.node(), mv).map_err(|_| Refusal::NoSuchMove)?;
        if !is_redo {
            self.tree.remove_tag(record::PLY_COUNT);
        }
        self.stand_at(self.game.moves().len() + 1);
        self.draw_offer = self.draw_offer.and_then(|offer| offer.after_move_by(side));
        if let Some(clocks) = &mut self.clocks {
            clocks.finish_move(side);
        }
        Ok(())
    }

    /// Plays the move that `text` names, as [`keyboard::parse_move`] reads it, and returns it.
    ///
    /// # Errors
    /// Those of [`play`](Self::play), or why the text is no move.
    pub fn play_text(&mut self, side: Side, text: &str) -> Result<P::Move, Refusal> {
        self.check_turn(side)?;
        let mv = keyboard::parse_move(self.position(), text)?;
        self.play(side, mv).map(|()| mv)
    }

    /// A side that keeps the game from ending by staying at home, and the rule that would end that.
    pub fn stall(&self) -> Option<Stall> {
        P::stall(&self.game).filter(|_| self.outcome().is_none())
    }

    /// Takes up the rule of the current [`stall`](Self::stall), which is returned.
    ///
    /// # Errors
    /// Nobody stalls, or a variation has moves that the rule would not have allowed.
    pub fn forbid_stalling(&mut self) -> Result<Stall, Refusal> {
        let stall = self.stall().ok_or(Refusal::NobodyStalls)?;
        let rule = format!("leave-by={}", stall.leave_by);
        let rules = format!("{},{rule}", self.game.rules());
        self.edit(|tree| tree.set_rules(&rules).and_then(|()| tree.set_tag(ADOPTED_RULE, &rule)))
            .map_err(|_| Refusal::RuleDoesNotFit)?;
        Ok(stall)
    }

    /// The rule list with which the game began: without a rule against stalling that was taken up.
    pub fn agreed_rules(&self) -> String {
        let rules = self.game.rules();
        let agreed = rules.split(',').filter(|&rule| Some(rule) != self.tree.tag(ADOPTED_RULE));
        agreed.collect::<Vec<_>>().join(",")
    }

    /// Every line that was played or loaded, with the notes and tags.
    pub fn tree(&self) -> &Tree<P> {
        &self.tree
    }

    /// The current position's node in the [`tree`](Self::tree), which is on its main line.
    pub fn node(&self) -> NodeId {
        self.node_at(self.game.moves().len())
    }

    pub(crate) fn node_at(&self, ply: usize) -> NodeId {
        self.tree.line_from(NodeId::ROOT).take(ply).last().unwrap_or(NodeId::ROOT)
    }

    /// Changes the tree: its tags, notes or variations. The session then stands at the same node,
    /// or at the last one on the way there that is still on the main line.
    ///
    /// ```
    /// use board_play::{Session, board_core::{Game, Side, Ugolki}};
    ///
    /// let mut session = Session::new(Game::new(Ugolki::START));
    /// session.play_text(Side::White, "b3-d3")?;
    /// let node = session.node();
    /// session.edit(|tree| tree.add_comment(node, "A jump."))?;
    /// session.edit(|tree| tree.set_tag("Event", "Club night"))?;
    /// assert!(session.to_record()?.to_string().contains("1. b3-d3 {A jump.}"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Those of `change`, none of whose edits is then kept.
    pub fn edit<T>(
        &mut self,
        change: impl FnOnce(&mut Tree<P>) -> Result<T, EditError>,
    ) -> Result<T, EditError> {
        let path = self.tree.path(self.node());
        let mut tree = self.tree.clone();
        let value = change(&mut tree)?;
        self.tree = tree;
        let main_line = self.tree.line_from(NodeId::ROOT);
        self.stand_at(main_line.zip(path).take_while(|(now, before)| now == before).count());
        Ok(value)
    }
}

fn main_line<P: TableGame>(tree: &Tree<P>) -> Game<P> {
    tree.game_at(tree.end()).expect("a tree has the end of its main line, and only legal moves")
}

fn declared_result<P: TableGame>(tree: &Tree<P>) -> Option<Outcome> {
    let declared = [Reason::Resignation, Reason::Agreement, Reason::Timeout];
    tree.result().filter(|result| declared.contains(&result.reason()))
}
