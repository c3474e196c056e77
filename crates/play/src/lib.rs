//! A game of checkers or Ugolki between people and computers, for any front end.
//!
//! A [`Session`] is one game: its seats, moves, variations, offers and clocks. An [`AnySession`] is
//! the same with the game chosen at run time, and a [`Table`] is one that people are playing at a
//! board. A [`Correspondence`] is played by links. A [`Computer`] plays and advises, [`teaching`]
//! helps a learner, and [`Words`] says all of it in English or Russian.
//!
//! ```
//! use board_play::{AnySession, Computer, Language, Level, Seat, Seats, Words, board_core::Side};
//!
//! let mut session = AnySession::new("ugolki".parse()?, None, "home=2x2")?;
//! session.set_seats(Seats::PEOPLE.with(Side::Black, Seat::Computer(Level::Beginner)));
//!
//! session.play_text(Side::White, "a1-c1")?;
//! session.play_computer(&mut Computer::default(), || false)?;
//! assert_eq!(session.moves().len(), 2);
//!
//! session.resign(Side::White)?;
//! let said = Words::new(Language::Russian).phrase(&session.outcome().unwrap());
//! assert_eq!(said, "Чёрные победили: белые сдались.");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Nothing here reads a file, reads a clock or starts a thread unless it is asked to, so it also
//! runs as WebAssembly. The `serde` feature stores a whole session.

#![forbid(unsafe_code)]

#[doc(hidden)]
pub mod cells;
pub mod keyboard;
#[doc(hidden)]
pub mod packed_clock;
pub mod teaching;

mod any_session;
mod assembly;
mod checkers;
mod clock;
mod computer;
mod correspondence;
mod full_engine;
mod margins;
mod refusal;
mod seat;
mod session;
mod table;
mod table_game;
mod ugolki;
mod words;

pub use board_book::{self, Opening};
pub use board_core::{self, GameKind, MoveBuilder};
pub use board_endgame;
pub use board_pdn::{self, NodeId, Tree};
pub use search::{self, Level};

pub use any_session::AnySession;
pub use assembly::{AssemblyError, BookSource, Endgames, EngineSettings};
pub use clock::{Clocks, TimeControl, TimeControlError};
pub use computer::Computer;
pub use correspondence::{Arrival, Correspondence, CorrespondenceError, GameLink};
pub use full_engine::{Answer, FullEngine};
pub use margins::{Margins, WonRace};
pub use refusal::Refusal;
pub use seat::{Seat, Seats, draw_lots};
pub use session::Session;
pub use table::{Attempt, Reply, Table};
pub use table_game::{Deadline, Stall, TableGame, Tally};
pub use words::{Argument, Catalogue, Language, LanguageError, Phrase, SquareNames, Words};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
