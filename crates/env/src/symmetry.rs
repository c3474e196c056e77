//! The ways to move a board that leave the game the same.

use board_core::Action;

use crate::Learnable;

/// A map of positions, moves and actions that keeps every result. Each is its own inverse, and the
/// two can be combined in either order.
///
/// ```
/// use board_env::{Symmetry, board_core::{Notation, Position, Ugolki, ugolki::Rules}};
///
/// let start = Ugolki::new(Rules::TOURNAMENT).at_move(12);
/// let mv = start.parse_move("b3-d3")?;
/// let image = Symmetry::Mirror.of_move::<Ugolki>(mv).unwrap();
/// assert_eq!(image.to_string(), "c2-c4");
/// assert_eq!(Symmetry::Mirror.of_position(&start.play(mv)?), start.play(image).ok());
/// assert_eq!(Symmetry::Turn.of_position(&start), None);
/// # Ok::<(), board_env::board_core::MoveError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Symmetry {
    /// The board turned half round, with the colours swapped. Ugolki has it unless `equalize`,
    /// `leave-by`, `limit` or `no-copying` tells White from Black.
    Turn,
    /// The image in the a1-h8 diagonal, at the same move number. Ugolki has it with every home but
    /// `3x4` and `4x3`, and checkers does not. It swaps the ranks and files of each plane.
    Mirror,
}

impl Symmetry {
    /// The image of `position`; `None` if its rules lack this symmetry.
    pub fn of_position<P: Learnable>(self, position: &P) -> Option<P> {
        match self {
            Symmetry::Turn => position.has_symmetry(self).then(|| position.turned()),
            Symmetry::Mirror => position.mirrored(),
        }
    }

    /// The image of `mv`; `None` if the game never has this symmetry.
    pub fn of_move<P: Learnable>(self, mv: P::Move) -> Option<P::Move> {
        match self {
            Symmetry::Turn => Some(P::turned_move(mv)),
            Symmetry::Mirror => P::mirrored_move(mv),
        }
    }

    /// The image of a move's [index](board_core::Board::action); `None` if it stands for no move,
    /// or the game never has this symmetry.
    ///
    /// The mirror maps actions from the mover's side in the same way. The turn leaves those as they
    /// are, since the mover turns with the board.
    pub fn of_action<P: Learnable>(self, action: Action) -> Option<Action> {
        self.of_move::<P>(P::action_move(action)?).map(P::action)
    }
}
