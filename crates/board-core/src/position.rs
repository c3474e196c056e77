//! The trait that search, perft and history are generic over.

use core::{fmt::Debug, hash::Hash};

use crate::{DrawRules, Key, MoveError, MoveList, Outcome, Side};

/// A position in a game for two players who move in turn.
///
/// Search relies on two things. A position has an [`outcome`](Self::outcome) exactly when it has no
/// moves. And every move passes the turn: where a player may go again, make the whole turn one
/// move, or give the opponent a pass. Five methods make a game:
///
/// ```
/// use board_core::{Key, Outcome, Position, Reason, Side};
///
/// /// Take one or two sticks; whoever cannot move has lost.
/// #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
/// struct Sticks(u8, Side);
///
/// impl Position for Sticks {
///     type Move = u8;
///
///     fn side_to_move(&self) -> Side {
///         self.1
///     }
///     fn for_each_move(&self, visit: impl FnMut(u8)) {
///         (1..=self.0.min(2)).for_each(visit);
///     }
///     fn play_unchecked(&self, taken: u8) -> Self {
///         Sticks(self.0 - taken, !self.1)
///     }
///     fn outcome(&self) -> Option<Outcome> {
///         (self.0 == 0).then_some(Outcome::win(!self.1, Reason::NoMoves))
///     }
///     fn key(&self) -> Key {
///         Key::of([self.0.into(), self.1 as u64])
///     }
/// }
///
/// assert_eq!(*Sticks(5, Side::White).legal_moves(), [1, 2]);
/// assert!(Sticks(1, Side::White).play(2).is_err());
/// ```
pub trait Position: Copy + Eq + Hash + Debug + Send + Sync + 'static {
    /// A move of this game.
    type Move: Copy + Eq + Debug + Send + Sync + 'static;

    /// The draw claims that a new [`Game`](crate::Game) allows.
    const DRAW_RULES: DrawRules = DrawRules::NONE;

    /// The side whose turn it is.
    fn side_to_move(&self) -> Side;

    /// Calls `visit` with each legal move, in the same order every time.
    fn for_each_move(&self, visit: impl FnMut(Self::Move));

    /// The position after `mv`, which must be one of this position's legal moves.
    ///
    /// Any other move gives a meaningless position, but is never unsafe.
    #[must_use]
    fn play_unchecked(&self, mv: Self::Move) -> Self;

    /// How the game has ended, if it has. Draws by history are in [`Game`](crate::Game).
    fn outcome(&self) -> Option<Outcome>;

    /// A hash of everything that makes positions unequal.
    fn key(&self) -> Key;

    /// The legal moves; none in a finished position.
    #[inline]
    fn legal_moves(&self) -> MoveList<Self::Move> {
        let mut moves = MoveList::new();
        self.for_each_move(|mv| moves.push(mv));
        moves
    }

    /// The number of legal moves, which a game can often tell without making them.
    #[inline]
    fn count_moves(&self) -> usize {
        let mut count = 0;
        self.for_each_move(|_| count += 1);
        count
    }

    /// Whether `mv` can be played here.
    fn is_legal(&self, mv: Self::Move) -> bool {
        let mut found = false;
        self.for_each_move(|legal| found |= legal == mv);
        found
    }

    /// The position after `mv`.
    ///
    /// # Errors
    /// The rule that the move breaks.
    fn play(&self, mv: Self::Move) -> Result<Self, MoveError> {
        if self.is_legal(mv) {
            Ok(self.play_unchecked(mv))
        } else {
            Err(self.outcome().map_or_else(|| self.objection(mv), MoveError::GameOver))
        }
    }

    /// Why `mv`, which is not legal in this unfinished position, is refused.
    fn objection(&self, mv: Self::Move) -> MoveError {
        MoveError::Illegal(alloc::format!("{mv:?}"))
    }

    /// The number of the move about to be played, in a game whose rules depend on it.
    fn move_number(&self) -> Option<u16> {
        None
    }

    /// Whether the legal move `mv` makes progress: no earlier position can come up after it, and
    /// the count of quiet plies starts again.
    #[inline]
    fn is_irreversible(&self, mv: Self::Move) -> bool {
        let _ = mv;
        false
    }
}
