//! What playing needs to know of a game, beyond its rules.

use std::sync::Arc;

use board_book::{Book, BookGame, Opening, Openings};
use board_core::{Bitboard, Game, Guide, Oracle, Role, Side, Square};
use board_endgame::Databases;
use search::Playable;

use crate::{Margins, WonRace, teaching::Goal};

pub(crate) type MakeOracle<P> = fn(Databases) -> Arc<dyn Oracle<P>>;

/// A game that people sit down to play: the one bound that a generic front end needs.
///
/// Every item has a default, so a game with an evaluator needs an empty `impl` of this and of
/// [`BookGame`].
///
/// ```
/// use board_play::{TableGame, Tally, board_core::{Side, Ugolki}};
///
/// assert_eq!(Ugolki::START.home_at("a1".parse()?), Some(Side::White));
/// assert_eq!(Ugolki::START.tally(Side::White), Tally::Race { arrived: 0, men: 9 });
/// # Ok::<(), board_play::board_core::SquareError>(())
/// ```
pub trait TableGame: Playable<Evaluator: Sync> + BookGame {
    /// Whether the game's own notation numbers the squares.
    const IS_NUMBERED: bool = false;

    /// The score, in hundredths, at which a side is about three quarters of the way to a win.
    const CLEAR_LEAD: i32 = 150;

    /// What a learner is asked to do, in order.
    const GOALS: &[Goal] = &[];

    /// How the engine probes the endgame databases; `None` for a game that they do not cover.
    #[doc(hidden)]
    const ORACLE: Option<MakeOracle<Self>> = None;

    /// How far `side` has come.
    fn tally(&self, side: Side) -> Tally {
        let pieces = Square::all().filter_map(|square| self.piece_at(square));
        let count = |role| pieces.clone().filter(|it| it.side == side && it.role == role).count();
        Tally::Pieces { men: count(Role::Man), kings: count(Role::King) }
    }

    /// The side whose home `square` is in.
    fn home_at(&self, square: Square) -> Option<Side> {
        let _ = square;
        None
    }

    /// The pieces of which one has to capture now.
    fn must_capture(&self) -> Bitboard {
        Bitboard::EMPTY
    }

    /// A rule's deadline that is near, for the side to move.
    fn deadline(&self) -> Option<Deadline> {
        None
    }

    /// Whether a rule will soon decide the game, so that a search sees further than a book did.
    fn is_end_in_sight(&self) -> bool {
        false
    }

    /// The margin of a race that has been won here. Ask for it through [`Margins::of`].
    fn won_race(&self, known: &mut Margins) -> Option<WonRace> {
        let _ = known;
        None
    }

    /// Whether so much has been played that an even game may as well be drawn.
    fn is_late(&self) -> bool {
        false
    }

    /// A side that keeps the game from ending, where no rule forbids that.
    fn stall(game: &Game<Self>) -> Option<Stall> {
        let _ = game;
        None
    }

    /// The legal move `mv` with every landing square.
    fn spelled_out(&self, mv: Self::Move) -> String {
        mv.to_string()
    }

    /// The game's named openings and ballots.
    fn openings() -> Option<&'static Openings<Self>> {
        None
    }

    /// What the first moves of `game` are called, by its [`openings`](Self::openings).
    fn opening(game: &Game<Self>) -> Option<Opening> {
        Self::openings()?.identify(game)
    }

    /// The built-in opening book.
    fn book() -> Option<&'static Book<Self>> {
        None
    }

    /// The solver whose plans the engine follows.
    fn guide() -> Option<Box<dyn Guide<Self>>> {
        None
    }
}

/// How far a side has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Tally {
    /// What it has left on the board.
    Pieces {
        /// Its uncrowned pieces.
        men: usize,
        /// Its crowned pieces.
        kings: usize,
    },
    /// How much of its goal it has filled.
    Race {
        /// Its men in the goal.
        arrived: usize,
        /// All of its men.
        men: usize,
    },
}

/// A move number at which a rule takes effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Deadline {
    /// A man that is still at home after this move loses.
    LeaveHome(u16),
    /// The game ends after this move.
    LastMove(u16),
    /// Black is in a position to copy White, and loses if it still does at this move.
    StopCopying(u16),
    /// That move has come: Black loses by moving between these squares now.
    LosingCopy(Square, Square),
}

/// A side whose men at home the game is waiting for, and the rule that would end that.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stall {
    /// The side that keeps men at home.
    pub side: Side,
    /// Whether none of those men can come nearer to leaving.
    pub is_walled_in: bool,
    /// The move number for the `leave-by` rule, which gives both sides time to leave.
    pub leave_by: u16,
}
