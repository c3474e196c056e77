//! Checkers endgame databases. FORMAT.md describes the files.
//!
//! A position is seen from the side to move, so one table serves both colours. A *slice* is a pair of
//! forces, with a table for each to move, and is solved after those that its captures and crownings
//! lead to. Each placement of its men is a subgame that only kings' steps stay in. A man's step adds
//! one to the sum of the men's rows, the *layer*, so layers are solved from the highest down, and a
//! layer's subgames in parallel. A slice of kings alone is one subgame, and runs on one thread.
//!
//! Verdicts are solved 64 positions to a word, in a matrix with a row for each set of one side's kings
//! and a column for each set of the other's. A man's step is the OR of two matrices, and a king's that
//! of two rows. Distances take a byte each, and spread by un-moving kings in order of distance.
//!
//! Ten pieces are 10.6 trillion positions: about 100 hours of CPU time and 330 GB of disk. Memory is
//! the obstacle: two layers of the largest slice are some 250 GB, each table that its captures lead to
//! has up to 90 GB, and five kings against five is one subgame of 80 GB. The format would serve.

mod build;
mod cache;
mod cells;
mod census;
mod databases;
mod draw_rules;
mod error;
mod folder;
mod format;
mod grid;
mod king_sets;
mod layers;
mod material;
mod open;
mod pieces;
mod sets;
mod value;
mod verify;

pub use build::{BuildProgress, Builder, Job, Plan};
pub use census::Census;
pub use databases::Databases;
pub use error::{DatabaseError, Flaw};
pub use folder::default_dir;
pub use open::OnDemand;
use sets::MAX_PIECES;
