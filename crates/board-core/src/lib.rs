//! The rules of American checkers and Ugolki (Corners), on 64-bit bitboards.
//!
//! [`Checkers`] and [`Ugolki`] are small `Copy` positions that are always valid. A [`Game`] adds
//! the history: undo, redo and draw claims. The crate has no I/O, clock or threads, and is
//! `no_std` with `alloc`.
//!
//! ```
//! use board_core::{Checkers, Game, Position};
//!
//! let mut game = Game::new(Checkers::START);
//! game.play_all("10-14 23-18")?;
//! assert_eq!(game.position().legal_moves().len(), 1);
//!
//! let refusal = game.play_text("11-15").unwrap_err();
//! assert_eq!(refusal.to_string(), "a capture is compulsory: 14x23");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Three traits build on each other. [`Position`] is all that search and perft need, and any
//! two-player game can implement it. [`Notation`] adds text, and [`Board`] adds what a front end
//! needs to draw a game and take its moves. A [`GameKind`] chooses the game at run time, a
//! [`PerGame`] holds a value of that game, and a [`MoveBuilder`] takes a move click by click.
//!
//! The `serde` feature writes positions, moves, rules and games as their notation.

#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

pub mod checkers;
pub mod ugolki;

mod bitboard;
mod board;
mod draw_rules;
mod error;
mod error_code;
mod fen;
mod game;
mod game_kind;
mod guide;
mod key;
mod move_builder;
mod move_list;
mod named_square;
mod notation;
mod oracle;
mod outcome;
mod per_game;
mod piece;
mod playout;
mod position;
mod rng;
mod rule_option;
#[cfg(feature = "serde")]
mod serde_text;
mod square;
mod text;

pub use bitboard::{BitIndex, Bitboard, Squares};
pub use board::{Action, Board, Diagram, Entry};
pub use checkers::Checkers;
pub use draw_rules::DrawRules;
pub use error::{FenError, LineError, MoveError, RulesError, SetupError, SquareError, StartError};
pub use game::Game;
pub use game_kind::{GameKind, GameKindError};
pub use guide::Guide;
pub use key::Key;
pub use move_builder::MoveBuilder;
pub use move_list::{MoveList, Moves};
pub use named_square::NamedSquare;
pub use notation::Notation;
pub use oracle::{Exact, Oracle, Verdict};
pub use outcome::{Outcome, Reason};
pub use per_game::PerGame;
pub use piece::{Piece, Role, Side};
pub use playout::Playout;
pub use position::Position;
pub use rng::Rng;
#[doc(hidden)]
pub use rule_option::rules_in_words;
pub use rule_option::{Affects, RuleOption, RulePreset, RuleValues};
pub use square::Square;
#[doc(hidden)]
pub use text::excerpt;
pub use ugolki::Ugolki;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
