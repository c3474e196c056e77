//! The number line that the search works on, for the side to move.
//!
//! From zero outwards: estimates; wins that a database promises, but without a distance or with
//! one that a draw rule might cut short; and proven wins, the nearest highest.

use board_core::{Outcome, Side, Verdict};

use crate::tuning::{DRAW_CHANCES_DIVISOR, MOST_DRAW_CHANCES};

/// A point on the line. Every value fits 16 bits.
pub type Value = i32;

/// Plies below the root.
pub type Ply = usize;

/// The search looks no further than this.
pub const MAX_PLY: Ply = 200;

pub const DRAW: Value = 0;
pub const MAX_ESTIMATE: Value = 9_000;
/// A database win with no distance is this, plus an estimate that shows the way.
pub const PROMISED: Value = 15_000;
/// A database win that is too long to prove is this, less its distance.
pub const PROMISED_SOON: Value = 22_000;
pub const PROVEN: Value = 28_000;
pub const WIN: Value = 30_000;
pub const INFINITE: Value = WIN + 1;

pub const fn win_at(ply: Ply) -> Value {
    WIN - ply as Value
}

/// The value of a game that has ended at `ply`.
#[inline(always)]
pub fn of_outcome(outcome: Outcome, side_to_move: Side, ply: Ply) -> Value {
    match outcome.verdict(side_to_move) {
        Verdict::Win => win_at(ply),
        Verdict::Draw => DRAW,
        Verdict::Loss => -win_at(ply),
    }
}

/// What is left of an `estimate` where the position is known to be drawn.
pub fn draw_chances(estimate: Value) -> Value {
    (estimate / DRAW_CHANCES_DIVISOR).clamp(-MOST_DRAW_CHANCES, MOST_DRAW_CHANCES)
}

pub const fn is_proven(value: Value) -> bool {
    value.abs() >= PROVEN
}

pub const fn is_estimate(value: Value) -> bool {
    value.abs() <= MAX_ESTIMATE
}

/// The plies to the end of the game, for a proven value.
pub const fn distance(value: Value) -> u32 {
    (WIN - value.abs()).unsigned_abs()
}

/// Counts a distance from the node at `ply`, as the table stores it, and not from the root.
pub const fn from_node(value: Value, ply: Ply) -> Value {
    value + sign_if_timed(value) * ply as Value
}

/// Undoes [`from_node`].
pub const fn from_root(value: Value, ply: Ply) -> Value {
    value - sign_if_timed(value) * ply as Value
}

const fn sign_if_timed(value: Value) -> Value {
    if value.abs() > PROMISED + MAX_ESTIMATE / 2 { value.signum() } else { 0 }
}
