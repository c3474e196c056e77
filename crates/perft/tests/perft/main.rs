//! Counting, verifying and checking, through the public API.

mod backends;
mod check;
mod settings;
mod stats;
mod stress;
mod suite;
mod third_game;
