//! Exact results: checkers endgame databases and Ugolki races.
//!
//! A [`Builder`] solves every checkers position with few pieces into a folder, and [`Databases`]
//! answers from that folder. A [`Racer`] finds the shortest way for an Ugolki army to its goal.
//!
//! ```
//! use board_core::{Checkers, Oracle, Verdict};
//! use board_endgame::{Builder, Databases};
//!
//! let folder = tempfile::tempdir()?;
//! Builder::new(3).plan(folder.path())?.run(|_| {})?;
//!
//! let databases = Databases::open(folder.path())?;
//! let exact = databases.probe(&"B:WK32:BK1,K5".parse::<Checkers>()?).unwrap();
//! assert_eq!((exact.verdict(), exact.plies()), (Verdict::Win, Some(31)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![forbid(unsafe_code)]

mod checkers;
mod race;
mod size;

pub use board_core;
pub use board_host::Stop;
pub use checkers::{
    BuildProgress, Builder, Census, DatabaseError, Databases, Flaw, Job, OnDemand, Plan,
    default_dir,
};
pub use race::{Margin, RaceError, RaceEstimate, RaceGuide, RaceProgress, Racer};
pub use size::Bytes;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
