//! Placing checkers pieces freely.

use super::{Bitboard, Checkers, Square};
use crate::{Piece, Position, Role, SetupError, Side};

/// Pieces on a board that need not make a position yet, as in a board editor.
///
/// ```
/// use board_core::{Piece, Side, checkers::Setup};
///
/// let position = Setup::empty(Side::Black)
///     .with("32".parse()?, Some(Piece::king(Side::White)))
///     .with("1".parse()?, Some(Piece::man(Side::Black)))
///     .position()?;
/// assert_eq!(position.to_string(), "B:WK32:B1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Setup {
    pieces: [Bitboard; 2],
    kings: Bitboard,
    side_to_move: Side,
}

impl Setup {
    /// An empty board.
    pub const fn empty(side_to_move: Side) -> Setup {
        Setup { pieces: [Bitboard::EMPTY; 2], kings: Bitboard::EMPTY, side_to_move }
    }

    /// Puts `piece` on `square` in place of what was there; `None` clears the square.
    #[must_use]
    pub fn with(mut self, square: Square, piece: Option<Piece>) -> Setup {
        let square = Bitboard::from(square);
        self.pieces = self.pieces.map(|pieces| pieces & !square);
        self.kings &= !square;
        if let Some(Piece { side, role }) = piece {
            self.pieces[side as usize] |= square;
            if role == Role::King {
                self.kings |= square;
            }
        }
        self
    }

    /// Gives the turn to `side_to_move`.
    #[must_use]
    pub const fn with_side_to_move(self, side_to_move: Side) -> Setup {
        Setup { side_to_move, ..self }
    }

    /// The piece on `square`, if any.
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        let mut sides = Side::BOTH.into_iter();
        let side = sides.find(|&side| self.pieces[side as usize].contains(square))?;
        Some(if self.kings.contains(square) { Piece::king(side) } else { Piece::man(side) })
    }

    /// The side whose turn it is.
    pub const fn side_to_move(&self) -> Side {
        self.side_to_move
    }

    /// The position that the pieces make.
    ///
    /// # Errors
    /// More than twelve pieces a side, or a man on its crowning row.
    pub fn position(&self) -> Result<Checkers, SetupError> {
        let [white, black] = self.pieces;
        Checkers::from_bitboards(white, black, self.kings, self.side_to_move)
    }
}

impl From<Checkers> for Setup {
    fn from(position: Checkers) -> Setup {
        Setup {
            pieces: Side::BOTH.map(|side| position.pieces(side)),
            kings: position.all_kings(),
            side_to_move: position.side_to_move(),
        }
    }
}
