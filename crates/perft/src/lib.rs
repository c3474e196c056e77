//! Counts, divides and verifies the move trees of checkers, Ugolki or your own game.
//!
//! Perft is the number of move sequences of a given length. It is the usual proof that a move
//! generator is right, and the usual measure of its speed.
//!
//! ```
//! use perft::{Perft, board_core::Checkers};
//!
//! let count = Perft::new().count(&Checkers::START, 8)?;
//! assert_eq!(count.leaves(), 845_931);
//! assert_eq!(count.divide().len(), 7);
//! # Ok::<(), perft::PerftError>(())
//! ```
//!
//! [`Perft`] takes any [`Position`](board_core::Position). Checkers and Ugolki also have vector
//! kernels, which are chosen at run time: see [`Backend`]. A [`Suite`] holds known counts for
//! [`Perft::verify`] to check. A [`Check`] finds where a move generator of your own goes wrong.
//! Those two are the default features `suites` and `check`.

#[cfg(feature = "check")]
mod check;
mod descent;
mod distinct;
mod error;
mod estimate;
mod games;
mod merged;
mod packed;
mod perft;
mod scalar;
mod shard;
mod stats;
#[cfg(feature = "suites")]
mod suite;
mod sweep;
mod table;
#[cfg(feature = "suites")]
mod verify;
mod walkers;
mod workers;

pub use board_batch::Backend;
pub use board_core;
pub use board_host::Stop;
#[cfg(feature = "check")]
pub use check::{Agreement, Answer, Check, Checkable, Fault, NoAnswer};
pub use distinct::Distinct;
pub use error::PerftError;
pub use perft::{Count, Perft};
pub use shard::Shard;
pub use stats::{MoveKinds, PlyStats};
#[cfg(feature = "suites")]
pub use suite::{Suite, SuiteError};
#[cfg(feature = "suites")]
pub use verify::{Case, Mismatch, Mode, Verification};
pub use workers::Progress;

const MIB: usize = 1 << 20;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
