//! Ugolki (Corners).
//!
//! Each side races its men from its own corner into the opposite one, by single steps and by
//! chains of jumps. White moves first, and nothing is captured. [`Rules`] holds the options.

pub mod geometry;

mod entry;
mod home;
mod listing;
mod movegen;
mod moves;
mod notation;
mod position;
mod rules;
mod setup;

pub use home::Home;
pub use moves::Move;
pub use position::Ugolki;
pub use rules::{Rule, Rules};
pub use setup::Setup;
