//! Studying checkers and Ugolki: review, collections, puzzles and diagrams.
//!
//! A [`Review`] judges each move of a game, and finds where it turned. A [`Query`] and an
//! [`Explorer`] ask questions of a stream of records, and a [`Collection`] keeps a whole file. A
//! [`Puzzle`] is shipped or found by a [`PuzzleFinder`], and solved in an [`Attempt`]. An
//! [`SvgDiagram`] draws a position.
//!
//! ```
//! use board_study::board_core::{Checkers, Game};
//! use board_study::board_play::{Language, Words};
//! use board_study::{Review, search::{Engine, Limits}};
//!
//! let mut game = Game::new(Checkers::START);
//! game.play_all("11-15 23-19 12-16 19x12")?;
//!
//! let review = Review::of(&game, &mut Engine::default(), &Limits::nodes(5_000));
//! let gift = &review.moves()[review.turning_point().unwrap()];
//! assert!(gift.detail(Words::new(Language::English)).contains("It loses a piece: 19x12."));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Nothing here needs a file, a clock or a thread, so it also runs as WebAssembly. The crate has
//! its own messages, and says them through any [`Words`](board_play::Words).

#![forbid(unsafe_code)]

mod analyst;
mod checkers;
mod collection;
mod diagram;
mod material;
mod puzzle;
mod review;
mod study_game;
mod ugolki;
mod words;

pub use board_core;
pub use board_pdn;
pub use board_play;
pub use search;

pub use collection::{
    Collectable, Collection, Explorer, Listing, MainLine, NearestPlayers, Query, ResultFilter,
    ResultFilterError, Results,
};
pub use diagram::SvgDiagram;
pub use puzzle::{Answer, Attempt, Grade, Puzzle, PuzzleError, PuzzleFinder, Task};
pub use review::{JudgedMove, Judgement, QUICK_REVIEW, Review, Reviewer, Tactic};
pub use study_game::{Race, StudyGame, Thresholds, standing};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
