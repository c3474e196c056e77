//! Checkers endgame databases. docs/endgames.md describes the method and the files.

mod build;
mod databases;
mod error;
mod file;
mod folder;
mod material;
mod pieces;
mod runs;
mod sets;
mod value;
mod verify;

pub use build::{BuildProgress, Builder, Plan};
pub use databases::Databases;
pub use error::{DatabaseError, Flaw};
pub use folder::default_dir;
pub use verify::Census;

/// The most pieces that the indexing and the file names provide for.
const MAX_PIECES: usize = 8;
