//! A value of whichever game was chosen at run time.

use core::fmt;

use crate::{Checkers, GameKind, Ugolki};

/// A `C` for checkers or a `U` for Ugolki: usually one generic type, of each game.
///
/// [`with_game!`](crate::with_game) runs generic code on the value, and
/// [`map_game!`](crate::map_game) keeps the result in a `PerGame` too.
///
/// ```
/// use board_core::{Game, GameKind, Notation, PerGame, Position, for_game, map_game, with_game};
///
/// let kind: GameKind = "ugolki".parse()?;
/// let mut game = for_game!(kind, P => P::per_game(P::new_game(None, "")?));
/// with_game!(&mut game, game => game.play_all("c3-d3"))?;
/// let position = map_game!(&game, game => *game.position());
/// assert_eq!((position.kind(), with_game!(position, it => it.count_moves())), (kind, 12));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "lowercase"))]
#[allow(missing_docs, reason = "each is named after its game")]
pub enum PerGame<C, U> {
    Checkers(C),
    Ugolki(U),
}

/// Evaluates an expression with a pattern standing for the value in a [`PerGame`].
#[macro_export]
macro_rules! with_game {
    ($any:expr, $value:pat => $body:expr) => {
        match $any {
            $crate::PerGame::Checkers($value) => $body,
            $crate::PerGame::Ugolki($value) => $body,
        }
    };
}

/// Like [`with_game!`], for an expression whose type depends on the game. It gives a [`PerGame`].
#[macro_export]
macro_rules! map_game {
    ($any:expr, $value:pat => $body:expr) => {
        match $any {
            $crate::PerGame::Checkers($value) => $crate::PerGame::Checkers($body),
            $crate::PerGame::Ugolki($value) => $crate::PerGame::Ugolki($body),
        }
    };
}

impl<C, U> PerGame<C, U> {
    /// Which game it is of.
    pub const fn kind(&self) -> GameKind {
        match self {
            PerGame::Checkers(_) => GameKind::Checkers,
            PerGame::Ugolki(_) => GameKind::Ugolki,
        }
    }

    /// Both values, if they are of one game.
    pub fn zip<D, V>(self, other: PerGame<D, V>) -> Option<PerGame<(C, D), (U, V)>> {
        match (self, other) {
            (PerGame::Checkers(a), PerGame::Checkers(b)) => Some(PerGame::Checkers((a, b))),
            (PerGame::Ugolki(a), PerGame::Ugolki(b)) => Some(PerGame::Ugolki((a, b))),
            _ => None,
        }
    }
}

impl<C: fmt::Display, U: fmt::Display> fmt::Display for PerGame<C, U> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        with_game!(self, value => value.fmt(f))
    }
}

impl Checkers {
    /// `value` as this game's side of a [`PerGame`], for use in [`for_game!`](crate::for_game).
    pub const fn per_game<C, U>(value: C) -> PerGame<C, U> {
        PerGame::Checkers(value)
    }
}

impl Ugolki {
    /// As [`Checkers::per_game`].
    pub const fn per_game<C, U>(value: U) -> PerGame<C, U> {
        PerGame::Ugolki(value)
    }
}
