//! Values of a game that is chosen at run time.

use board_core::{Action, Checkers, Game, GameKind, Ugolki};
use board_env::Learnable;
use board_pdn::Recordable;
use board_study::StudyGame;
use perft::Checkable;

/// All that the package asks of a game.
pub trait Kind: StudyGame + Learnable + Checkable + Recordable {
    const KIND: GameKind;

    /// `Board::action`, but quicker.
    fn index(mv: Self::Move) -> Action;

    fn narrow_game(game: AnyGame) -> Option<Game<Self>>;
}

macro_rules! kind {
    ($name:ident) => {
        impl Kind for $name {
            const KIND: GameKind = GameKind::$name;

            #[inline(always)]
            fn index(mv: Self::Move) -> Action {
                $name::START.action_for(mv)
            }

            fn narrow_game(game: AnyGame) -> Option<Game<$name>> {
                let Either::$name(game) = game else { return None };
                Some(game)
            }
        }
    };
}
kind!(Checkers);
kind!(Ugolki);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Either<C, U> {
    Checkers(C),
    Ugolki(U),
}

pub type AnyGame = Either<Game<Checkers>, Game<Ugolki>>;

impl<C, U> Either<C, U> {
    pub fn kind(&self) -> GameKind {
        match self {
            Either::Checkers(_) => GameKind::Checkers,
            Either::Ugolki(_) => GameKind::Ugolki,
        }
    }
}

/// Evaluates `$body` with whichever value there is.
macro_rules! with {
    ($either:expr, $value:pat => $body:expr) => {
        match $either {
            $crate::either::Either::Checkers($value) => $body,
            $crate::either::Either::Ugolki($value) => $body,
        }
    };
}

/// Like `with!`, for a `$body` whose type depends on the game.
macro_rules! map {
    ($either:expr, $value:pat => $body:expr) => {
        match $either {
            $crate::either::Either::Checkers($value) => $crate::either::Either::Checkers($body),
            $crate::either::Either::Ugolki($value) => $crate::either::Either::Ugolki($body),
        }
    };
}

/// Like `for_game!`, for a `$body` whose type depends on the game.
macro_rules! make {
    ($kind:expr, $position:ident => $body:expr) => {
        match $kind {
            board_core::GameKind::Checkers => {
                type $position = board_core::Checkers;
                $crate::either::Either::Checkers($body)
            }
            board_core::GameKind::Ugolki => {
                type $position = board_core::Ugolki;
                $crate::either::Either::Ugolki($body)
            }
        }
    };
}

pub(crate) use {make, map, with};
