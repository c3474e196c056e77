//! What a learning program needs of a game, beyond its rules.

use board_core::{Action, Board, Game, MoveError, Rng};

use crate::{LegalActions, Lister, Plane, State, Symmetry};

/// A game that an [`Env`](crate::Env) can run.
///
/// Observations and actions are from the mover's side. When the side that does not open a game is
/// to move, the board is [turned](Board::turned) half round, so one policy plays both colours.
///
/// ```
/// use board_env::{Learnable, board_core::{Checkers, Notation, Position}};
///
/// let opening = Checkers::START.parse_move("11-15")?;
/// let after = Checkers::START.play(opening)?;
/// let same_action = Checkers::START.action_for(opening);
/// assert_eq!(after.move_for(same_action)?.to_string(), "22-18");
/// # Ok::<(), board_env::board_core::MoveError>(())
/// ```
pub trait Learnable: Board {
    /// The name of each plane of an observation.
    const PLANES: &[&str];

    /// Writes every byte of the observation.
    ///
    /// # Panics
    /// If `planes` is not as long as [`PLANES`](Self::PLANES).
    fn write_planes(state: &State<Self>, planes: &mut [Plane]);

    /// For each plane, the most that it can hold under the rules of `game`, and at least 1.
    fn plane_bounds(game: &Game<Self>) -> Vec<u8>;

    /// How far the side to move is ahead, for shaped rewards. The opponent's lead is its negative,
    /// and 1 is about a whole game's worth.
    fn lead(&self) -> f32;

    /// A random position under these rules, in which each side has made `moves` moves from its
    /// filled goal. `None` if the game has no goal.
    fn near_goal(&self, moves: u16, rng: &mut Rng) -> Option<Self> {
        let _ = (moves, rng);
        None
    }

    /// Whether this position's rules have `symmetry`.
    fn has_symmetry(&self, symmetry: Symmetry) -> bool {
        symmetry == Symmetry::Turn
    }

    /// The image in the a1-h8 diagonal; `None` if these rules have no such symmetry.
    fn mirrored(&self) -> Option<Self> {
        None
    }

    /// The move that `mv` becomes in the [`mirrored`](Self::mirrored) position.
    fn mirrored_move(mv: Self::Move) -> Option<Self::Move> {
        let _ = mv;
        None
    }

    /// Whether the mover sees the board turned.
    #[doc(hidden)]
    #[inline(always)]
    fn is_seen_turned(&self) -> bool {
        self.side_to_move() != Self::FIRST_TO_MOVE
    }

    /// The action by which the mover plays `mv`.
    #[inline]
    fn action_for(&self, mv: Self::Move) -> Action {
        Self::action(if self.is_seen_turned() { Self::turned_move(mv) } else { mv })
    }

    /// The move that `action` stands for here, legal or not; `None` if it stands for no move.
    #[doc(hidden)]
    #[inline]
    fn decode(&self, action: Action) -> Option<Self::Move> {
        let mv = Self::action_move(action)?;
        Some(if self.is_seen_turned() { Self::turned_move(mv) } else { mv })
    }

    /// The legal move that `action` stands for here.
    ///
    /// # Errors
    /// The rule that the move breaks, or an action that stands for no move.
    fn move_for(&self, action: Action) -> Result<Self::Move, MoveError> {
        let no_move = || MoveError::Illegal(format!("action {}", action.index()));
        let mv = self.decode(action).ok_or_else(no_move)?;
        self.play(mv).map(|_| mv)
    }

    /// Appends the legal actions of each of `states`.
    #[doc(hidden)]
    fn list_actions(lister: &mut Lister<Self>, states: &[&State<Self>], lists: &mut LegalActions) {
        lister.list_singly(states, lists);
    }
}
