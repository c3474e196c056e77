//! What a front end or a learning program needs from a game on the 8x8 board.

use alloc::{string::String, vec::Vec};
use core::fmt;

use crate::{Bitboard, MoveError, Notation, Piece, Side, Square};

/// A game played with pieces on the 8x8 board.
pub trait Board: Notation {
    /// The side that opens a game.
    const FIRST_TO_MOVE: Side;

    /// Every [`Action`] of this game is below this number.
    ///
    /// Checkers has 1,426: by origin, its steps and then its capture paths. Ugolki has 4,096: 64
    /// times the origin's index, plus the destination's.
    const ACTIONS: usize;

    /// The piece on `square`, if any.
    fn piece_at(&self, square: Square) -> Option<Piece>;

    /// The square's name in this game's notation; `None` if play never uses it.
    fn square_name(square: Square) -> Option<String>;

    /// The origin and each landing square of a legal move. Where an Ugolki move has several
    /// routes, this is a shortest one.
    ///
    /// # Errors
    /// The rule that the move breaks.
    fn route(&self, mv: Self::Move) -> Result<Vec<Square>, MoveError>;

    /// Enters a move hop by hop: given the squares so far, what may come next?
    ///
    /// With no squares, the next ones are those of the pieces that can move.
    ///
    /// ```
    /// use board_core::{Board, Checkers, Square};
    ///
    /// let position: Checkers = "W:W22:B11,18".parse()?;
    /// let [c3, e5, g7] = ["c3", "e5", "g7"].map(|name| name.parse::<Square>().unwrap());
    ///
    /// let halfway = position.enter(&[c3, e5])?;
    /// assert!(halfway.next().contains(g7) && halfway.finished().is_none());
    /// assert!(position.enter(&[c3, e5, g7])?.finished().is_some());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// The rule that the squares break, if no legal move begins with them.
    fn enter(&self, squares: &[Square]) -> Result<Entry<Self::Move>, MoveError>;

    /// The legal moves whose [`route`](Self::route) goes on from `squares`, each with its last
    /// square. With the origin alone, these are the places where a dragged piece may be dropped.
    ///
    /// ```
    /// use board_core::{Board, Checkers};
    ///
    /// let position: Checkers = "W:W22:B11,18".parse()?;
    /// let [(mv, end)] = position.completions(&["c3".parse()?])[..] else { panic!() };
    /// assert_eq!(format!("{mv} ends on {end}"), "22x15x8 ends on g7");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn completions(&self, squares: &[Square]) -> Vec<(Self::Move, Square)> {
        let completion = |mv| Some((mv, *self.route(mv).ok()?.strip_prefix(squares)?.last()?));
        self.legal_moves().into_iter().filter_map(completion).collect()
    }

    /// The move's own index, which depends on no position and is the same in every release.
    fn action(mv: Self::Move) -> Action;

    /// The move with this index, legal or not; `None` if the index stands for no move.
    fn action_move(action: Action) -> Option<Self::Move>;

    /// The same position for the other side: the board turned half round, and colours swapped.
    ///
    /// Rule options that tell White from Black, such as Ugolki's `equalize`, are not turned. Under
    /// them, take the moves and the outcome from the real position.
    #[must_use]
    fn turned(&self) -> Self;

    /// The move that `mv` becomes in the [`turned`](Self::turned) position.
    fn turned_move(mv: Self::Move) -> Self::Move;

    /// A text picture of the board, with White at the bottom.
    fn diagram(&self) -> Diagram<Self> {
        Diagram(*self)
    }
}

/// A move's slot in a policy vector or a legality mask of [`Board::ACTIONS`] entries.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Action(usize);

impl Action {
    /// The action in slot `index`.
    #[inline]
    pub const fn new(index: usize) -> Action {
        Action(index)
    }

    /// The slot.
    #[inline]
    pub const fn index(self) -> usize {
        self.0
    }
}

/// The state of a move that is being entered with [`Board::enter`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry<M> {
    next: Bitboard,
    finished: Option<M>,
}

impl<M: Copy> Entry<M> {
    /// An entry that can go on to `next`, and can stop here if `finished` is a move.
    pub const fn new(next: Bitboard, finished: Option<M>) -> Self {
        Entry { next, finished }
    }

    /// The squares that may come next.
    pub const fn next(&self) -> Bitboard {
        self.next
    }

    /// The move so far, if it may stop here.
    pub const fn finished(&self) -> Option<M> {
        self.finished
    }
}

/// A position that displays as a picture: `w` and `b` are men, and capitals are kings.
#[derive(Clone, Copy, Debug)]
pub struct Diagram<P>(P);

impl<P: Board> fmt::Display for Diagram<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for rank in (0..8).rev() {
            let mut row = String::new();
            for square in Square::all().filter(|square| square.rank() == rank) {
                let empty = if P::square_name(square).is_some() { '.' } else { ' ' };
                row.extend([' ', self.0.piece_at(square).map_or(empty, Piece::letter)]);
            }
            writeln!(f, "{} {}", rank + 1, row.trim_end())?;
        }
        f.write_str("   a b c d e f g h")
    }
}
