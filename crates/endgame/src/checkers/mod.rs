//! Checkers endgame databases. docs/endgames.md describes the method, and docs/endgame-format.md
//! the files.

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
