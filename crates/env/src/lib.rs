//! A reinforcement learning environment: many games of checkers or Ugolki, stepped at once.
//!
//! An [`Env`] takes one action for each game, and writes observations, legal-action masks and
//! rewards into the caller's [`Buffers`]. A game that ends starts again. A seed gives the same
//! games on any number of threads.
//!
//! ```
//! use board_env::{Opponent, Settings, Storage, board_core::{Checkers, Game}};
//!
//! let settings = Settings::new(Game::new(Checkers::START)).with_opponent(Opponent::random());
//! let mut env = settings.with_seed(7).build(64)?;
//! let mut storage = Storage::new(&env);
//!
//! env.reset(storage.buffers())?;
//! let mut wins = 0;
//! for _ in 0..100 {
//!     let actions = env.random_actions();
//!     env.step(&actions, storage.buffers())?;
//!     wins += storage.rewards.iter().filter(|&&reward| reward > 0.0).count();
//! }
//! assert!(wins > 0);
//! # Ok::<(), board_env::EnvError>(())
//! ```
//!
//! For a tree search, [`States`] holds games that the caller copies and steps as it likes.
//!
//! Observations and actions are from the mover's side: see [`Learnable`]. A [`Symmetry`] makes
//! more training data. Random Ugolki play almost never ends in a win, so an agent learns nothing
//! from it without [`Settings::with_shaping`] or [`Settings::with_near_goal`].

#![forbid(unsafe_code)]

mod actions;
mod buffers;
mod checkers;
mod dice;
mod env;
mod episode;
mod error;
mod history;
mod learnable;
mod opponent;
mod plane;
mod settings;
mod snapshot;
mod state;
mod states;
mod symmetry;
mod ugolki;
mod workers;

pub use board_core;
pub use board_host::Stop;
pub use search;

pub use actions::LegalActions;
#[doc(hidden)]
pub use actions::Lister;
pub use buffers::{Buffers, Storage};
pub use env::Env;
pub use error::EnvError;
pub use learnable::Learnable;
pub use opponent::Opponent;
pub use plane::Plane;
pub use settings::{Autoreset, Settings};
pub use snapshot::{GameSnapshot, Snapshot};
pub use state::State;
pub use states::States;
pub use symmetry::Symmetry;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
