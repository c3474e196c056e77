//! The trait that search, perft and history are generic over.

use core::{fmt::Debug, hash::Hash};

use crate::{DrawRules, Key, MoveError, MoveList, Outcome, Playout, Rng, Side};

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

    /// Refills `moves` with the legal moves, so that one list serves a whole loop.
    ///
    /// ```
    /// use board_core::{Checkers, MoveList, Position};
    ///
    /// let (mut position, mut moves) = (Checkers::START, MoveList::new());
    /// for _ in 0..4 {
    ///     position.legal_moves_into(&mut moves);
    ///     position = position.play_unchecked(moves[0]);
    /// }
    /// assert_ne!(position, Checkers::START);
    /// ```
    #[inline]
    fn legal_moves_into(&self, moves: &mut MoveList<Self::Move>) {
        moves.clear();
        self.for_each_move(|mv| moves.push(mv));
    }

    /// The move at `index` among the [`legal_moves`](Self::legal_moves), with no list made.
    ///
    /// ```
    /// use board_core::{Checkers, Position};
    ///
    /// assert_eq!(Checkers::START.nth_move(6), Some(Checkers::START.legal_moves()[6]));
    /// assert_eq!(Checkers::START.nth_move(7), None);
    /// ```
    #[inline]
    fn nth_move(&self, index: usize) -> Option<Self::Move> {
        let mut found = None;
        let mut passed = 0;
        self.for_each_move(|mv| {
            if passed == index {
                found = Some(mv);
            }
            passed += 1;
        });
        found
    }

    /// One of the legal moves, each as likely as any other; `None` in a finished position.
    ///
    /// Within a release, a seed gives the same moves on every machine. With random numbers of
    /// your own, take the [`nth_move`](Self::nth_move) below [`count_moves`](Self::count_moves).
    #[inline]
    fn random_move(&self, rng: &mut Rng) -> Option<Self::Move> {
        self.nth_move(rng.below(self.count_moves()))
    }

    /// Plays [`random_move`](Self::random_move)s until the game ends.
    ///
    /// A position claims no draw, and random Ugolki hardly ever ends under the basic rules, so
    /// `take` as many plies as you can afford.
    ///
    /// ```
    /// use board_core::{Checkers, Position, Rng};
    ///
    /// let mut rng = Rng::new(1);
    /// let (_, end) = Checkers::START.playout(&mut rng).take(1000).last().unwrap();
    /// assert!(end.outcome().is_some());
    /// ```
    #[inline]
    fn playout<'a>(&self, rng: &'a mut Rng) -> Playout<'a, Self> {
        Playout::new(*self, rng)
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

    /// This position as checkers, if it is that, so that generic code can take a fast path for it.
    #[inline(always)]
    fn as_checkers(&self) -> Option<&crate::Checkers> {
        None
    }

    /// The same for Ugolki.
    #[inline(always)]
    fn as_ugolki(&self) -> Option<&crate::Ugolki> {
        None
    }
}
