//! What the package asks of a game.

use board_core::{Action, Checkers, Game, GameKind, PerGame, Ugolki};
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

    fn widen_game(game: Game<Self>) -> AnyGame;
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
                let PerGame::$name(game) = game else { return None };
                Some(game)
            }

            fn widen_game(game: Game<$name>) -> AnyGame {
                PerGame::$name(game)
            }
        }
    };
}
kind!(Checkers);
kind!(Ugolki);

pub type AnyGame = PerGame<Game<Checkers>, Game<Ugolki>>;
