//! Checkers endgame databases. docs/endgames.md describes the method, and docs/formats.md the files.

mod build;
mod cache;
mod cells;
mod census;
mod databases;
mod error;
mod folder;
mod format;
mod grid;
mod king_sets;
mod levels;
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

/// The most pieces that the indexing and the file names provide for.
const MAX_PIECES: usize = 8;
