//! Games that can be read and written as text.

use alloc::string::{String, ToString};
use core::fmt::Display;

use crate::{Game, MoveError, Position, RuleOption, RulePreset, StartError, rule_option};

/// A [`Position`] with a written form. It displays as its FEN, and its moves as their notation.
pub trait Notation: Position<Move: Display> + Display {
    /// The game's name in lower case, such as `checkers`.
    const NAME: &'static str;

    /// The game's number in PDN's `GameType` tag, if the standard gives it one.
    const GAME_TYPE: Option<u8> = None;

    /// The options that its rule lists take.
    const RULE_OPTIONS: &[RuleOption] = &[];

    /// The names that stand for several options.
    const RULE_PRESETS: &[RulePreset] = &[];

    /// All that a rule list can name, as in `repetitions=N|off, quiet-plies=N|off`.
    fn rule_usage() -> String {
        rule_option::usage(Self::RULE_OPTIONS, Self::RULE_PRESETS)
    }

    /// A game that starts from `fen`, or else from the usual start, under a comma-separated list
    /// of rule options, which may be empty.
    ///
    /// ```
    /// use board_core::{Notation, Position, Ugolki};
    ///
    /// let game = Ugolki::new_game(None, "home=3x4")?;
    /// assert_eq!(game.position().count_moves(), 14);
    /// # Ok::<(), board_core::StartError>(())
    /// ```
    ///
    /// # Errors
    /// What is wrong with the FEN or the rule list.
    fn new_game(fen: Option<&str>, rules: &str) -> Result<Game<Self>, StartError>;

    /// The legal move that `text` names.
    ///
    /// ```
    /// use board_core::{Checkers, Notation};
    ///
    /// let position: Checkers = "W:W22:B11,18".parse()?;
    /// assert_eq!(position.parse_move("c3:g7")?.to_string(), "22x15x8");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Why the text is no move, or the rule that the move breaks.
    fn parse_move(&self, text: &str) -> Result<Self::Move, MoveError>;

    /// The legal move `mv` as a game record writes it, which may leave out what the position
    /// makes plain. [`parse_move`](Self::parse_move) reads it back.
    ///
    /// ```
    /// use board_core::{Checkers, Notation};
    ///
    /// let position: Checkers = "W:W22:B11,18".parse()?;
    /// assert_eq!(position.recorded_move(position.parse_move("22x15x8")?), "22x8");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn recorded_move(&self, mv: Self::Move) -> String {
        mv.to_string()
    }

    /// The FEN from which [`new_game`](Self::new_game) starts `game` again, with its counters.
    fn start_fen(game: &Game<Self>) -> String {
        game.start().to_string()
    }

    /// The rule list under which [`new_game`](Self::new_game) starts `game` again. It is empty
    /// for the default rules.
    fn rule_list(game: &Game<Self>) -> String {
        let _ = game;
        String::new()
    }
}
