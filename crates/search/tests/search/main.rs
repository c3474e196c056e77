//! The tests of the search, in one binary, since each would compile the search again.

mod checkers;
mod common;
mod levels;
mod limits;
mod negamax;
mod oracles;
mod requests;
mod results;
#[cfg(feature = "serde")]
mod serde;
mod signature;
#[cfg(feature = "rayon")]
mod stress;
mod third_game;
mod ugolki;
