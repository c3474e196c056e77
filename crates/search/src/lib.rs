//! A parallel alpha-beta engine for checkers, Ugolki or any other [`board_core::Position`].
//!
//! ```
//! use search::{Depth, Engine, Limits, Score};
//! use search::board_core::{Checkers, Notation};
//!
//! let game = Checkers::new_game(Some("W:W14,19,23:B7,10"), "")?;
//! let report = Engine::<Checkers>::default().search(&game, &Limits::depth(Depth::new(8)?));
//! assert!(report.best().is_some());
//! assert!(report.score() > Score::Estimate(0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! An [`Engine`] searches a [`Game`](board_core::Game) within [`Limits`] and returns a [`Report`].
//! It knows a game through an [`Evaluator`]; both built-in games come with a trained one. With one
//! thread and no time limit a search is deterministic, reads no clock and starts no thread.
//!
//! The default feature `rayon` allows more than one thread. The feature `serde` stores reports,
//! scores, levels and limits.

pub use board_core;
pub use board_host::Stop;

mod checkers;
mod draws;
mod engine;
mod error;
mod eval_cache;
mod evaluator;
mod handicap;
mod history;
mod lazy_smp;
mod level;
mod limits;
mod network;
mod policy;
mod preference;
mod proof;
mod report;
mod root;
mod search;
mod selectivity;
#[cfg(feature = "serde")]
mod serde_checks;
mod table;
mod task;
mod timer;
mod tuning;
mod ugolki;
mod value;
mod worker;

pub use checkers::CheckersEvaluator;
pub use engine::Engine;
pub use error::{DepthError, EngineError, LevelError, RootMovesError};
pub use evaluator::{Evaluator, MoveHint, Playable, Tension};
pub use level::Level;
pub use limits::{Clock, Depth, Limits};
pub use policy::{Manners, RootPolicy};
pub use report::{Line, Report, Score};
pub use search::Search;
pub use selectivity::Selectivity;
pub use ugolki::UgolkiEvaluator;

/// What the project's trainer needs. It may change in any release.
#[cfg(feature = "unstable-training")]
pub mod training {
    pub use crate::network::{
        ACTIVATION_ONE, CHANCE_ONE, HIDDEN, Inputs, MOST_WIDTH, Networks, PLANE, Shape, Trainable,
        WeightsError,
    };
    pub use crate::selectivity::{
        least_tunable_value,
        self_play::{CHECKERS_SELF_PLAY, UGOLKI_SELF_PLAY},
        tunable_numbers,
    };
    pub use crate::ugolki::Weights as UgolkiWeights;
}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
