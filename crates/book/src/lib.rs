//! Opening names, three-move ballots and opening books.
//!
//! [`Openings`] recognises the traditional names and the ballots of checkers. A [`Book`] holds
//! searched opening positions of any game, and a [`Builder`] grows one by drop-out expansion.
//!
//! ```
//! use board_book::{Book, Openings, board_core::{Checkers, Game}};
//!
//! let mut game = Game::new(Checkers::START);
//! game.play_all("11-15 23-19 8-11 22-17 4-8")?;
//! assert_eq!(Openings::checkers().identify(&game).unwrap().name(), Some("Old Fourteenth"));
//!
//! let seed = 7;
//! assert!(Book::checkers().choose(&Game::default(), seed).is_some());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![forbid(unsafe_code)]

mod back_up;
mod ballot;
mod book;
mod book_game;
mod builder;
mod drop_out;
mod eleven_man;
mod error;
mod file;
mod format;
mod graph;
mod openings;
mod rules;
mod shard;
mod shipped;

pub use board_core;
pub use search::{self, Stop};

pub use ballot::Ballot;
pub use book::{Book, BookMove};
pub use book_game::BookGame;
pub use builder::Builder;
pub use eleven_man::ElevenManBallot;
pub use error::{BookError, FormatError, OtherRules, ShardError};
pub use file::BookFile;
pub use openings::{Opening, Openings};
pub use shard::Shard;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
