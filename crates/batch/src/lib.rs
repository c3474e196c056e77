//! Many positions of checkers or Ugolki at once, with one in each lane of a vector.
//!
//! A [`Batch`] takes a slice of positions, of any length. It counts their moves, gives their
//! successors, or plays a random game from each.
//!
//! ```
//! use board_batch::board_core::{Checkers, Side};
//! use board_batch::{Batch, Successors};
//!
//! let batch = Batch::new();
//! let mut successors = Successors::new();
//! batch.successors(&[Checkers::START], &mut successors);
//!
//! let mut counts = Vec::new();
//! batch.count_moves(successors.positions(), &mut counts);
//! assert_eq!(counts, [7; 7]);
//!
//! let (seed, max_plies, mut games) = (1, 500, Vec::new());
//! batch.playouts(&[Checkers::START; 1000], seed, max_plies, &mut games);
//! let black_wins = games.iter().filter(|game| game.winner() == Some(Side::Black)).count();
//! assert!((400..600).contains(&black_wins));
//! ```
//!
//! AVX2, AVX-512 or NEON is chosen at run time. The results are the same on every [`Backend`] and
//! on any number of threads. A game of your own needs an empty `impl` of [`Batchable`].

#![cfg_attr(
    not(all(feature = "batch", feature = "leaves")),
    allow(
        dead_code,
        unused_macros,
        unused_imports,
        reason = "each feature uses its own part of the lanes"
    )
)]

mod backend;
#[cfg(feature = "batch")]
mod batch;
mod checkers;
mod error;
#[cfg(feature = "batch")]
mod kernels;
mod lanes;
#[cfg(feature = "leaves")]
pub mod leaves;
#[cfg(feature = "batch")]
mod playouts;
#[cfg(feature = "batch")]
mod successors;
mod ugolki;
#[cfg(feature = "leaves")]
mod walk;

pub use backend::Backend;
pub use board_core;
pub use error::BatchError;
#[cfg(feature = "batch")]
pub use {
    batch::Batch,
    kernels::{Batchable, Kernels},
    playouts::RandomGame,
    successors::Successors,
};

#[cfg(all(doctest, feature = "batch"))]
#[doc = include_str!("../README.md")]
struct Readme;
