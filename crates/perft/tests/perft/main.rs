//! Counting, verifying and checking, through the public API.

mod backends;
mod check;
#[path = "../../../batch/tests/batch/positions.rs"]
mod positions;
mod settings;
mod stats;
mod stress;
mod suite;
mod third_game;
