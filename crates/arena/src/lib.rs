//! Matches between engines for checkers and Ugolki, and their statistics.
//!
//! A [`Match`] has two [`Entrant`]s play each opening of an [`OpeningSet`] with both colours, under
//! a [`TimeControl`]. It hands over each [`PlayedGame`] as it ends, and returns the [`Standing`].
//!
//! ```
//! use board_arena::{Entrant, Level, Match, OpeningSet, TimeControl, board_core::Ugolki};
//!
//! let standing = Match::<Ugolki>::new(Entrant::level(Level::Easy), Entrant::level(Level::Beginner))
//!     .with_rules("tournament")
//!     .with_openings(OpeningSet::random(2))
//!     .with_time_control(TimeControl::Nodes(1_000))
//!     .with_pairs(1)
//!     .play(|game, standing| println!("{}: {standing}", game.outcome()))?;
//! assert_eq!(standing.wins() + standing.draws() + standing.losses(), 2);
//! # Ok::<(), board_arena::MatchError>(())
//! ```

pub use board_core;
pub use board_hub;
pub use board_pdn;
pub use board_play;
pub use search::{self, Level, Stop};

mod checkerboard;
mod command_line;
mod entrant;
mod error;
mod fault;
mod match_game;
mod matches;
mod openings;
mod played_game;
mod players;
mod referee;
mod standing;
mod statistics;
mod time_control;

pub use checkerboard::serve_library;
pub use entrant::Entrant;
pub use error::{EntrantError, MatchError, OpeningsError, SprtError};
pub use fault::{Fault, FaultKind};
pub use match_game::MatchGame;
pub use matches::Match;
pub use openings::OpeningSet;
pub use played_game::{Ending, PlayedGame, PlayedMove, Slot};
pub use players::{Decision, Turn};
pub use standing::{Effort, Standing};
pub use statistics::{Elo, Pairs, Sprt, SprtVerdict};
pub use time_control::TimeControl;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
