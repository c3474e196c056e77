//! The tunable numbers that every game shares. Those that differ are in
//! [`Selectivity`](crate::Selectivity), and those of the levels in each game's `levels`.

use std::time::Duration;

// The root.

/// Shallower values swing too much to centre an aspiration window on.
pub const ASPIRATION_DEPTH: i32 = 4;
/// A window that fails grows by this factor.
pub const ASPIRATION_GROWTH: i32 = 2;
/// On a clock, a forced move is searched this far, for a score and a reply to ponder on.
pub const FORCED_MOVE_DEPTH: i32 = 6;
/// A selective search goes on to this many times a proof's length, in case there is a shorter one.
pub const PROOF_DEPTH_FACTOR: u32 = 2;
/// A move of a lower rank is searched for a forced win to so many plies...
pub const MATE_SEARCH_PLIES: i32 = 2;
/// ...and one more for every so many of the depth.
pub const MATE_SEARCH_DIVISOR: i32 = 3;
/// Moves that draw by rule are compared to this depth, in case the game goes on.
pub const PLAY_ON_DEPTH: i32 = 14;
/// Where an oracle knows the root to be drawn, the best try is looked for to this depth.
pub const KNOWN_DRAW_DEPTH: i32 = 24;

// The singular extension.

/// A hash move is tested if its entry is at most so many plies shallower than the node.
pub const SINGULAR_DEPTH_MARGIN: i32 = 3;

// The history heuristic.

/// A score stays within this, either way.
pub const HISTORY_LIMIT: i32 = 8192;
/// What is taken off the bonus for a cutoff.
pub const HISTORY_BONUS_OFFSET: i32 = 50;

// Oracles.

/// On a clock, a node waits for the disk only if the search has had so many nodes for each wait
/// so far, divided by the node's depth.
pub const NODES_PER_WAIT: u64 = 2048;
/// An answer is stored in the table as if searched so many plies deeper.
pub const ORACLE_DEPTH_BONUS: i32 = 32;
/// A draw keeps the evaluation divided by this...
pub const DRAW_CHANCES_DIVISOR: i32 = 3;
/// ...within this, either way.
pub const MOST_DRAW_CHANCES: i32 = 25;

// Replacement in the transposition table.

/// A bound does not replace an entry of the same search that is more than so many plies deeper.
pub const REPLACEMENT_DEPTH_MARGIN: i32 = 3;
/// An entry is worth so many plies less for each search since it was stored.
pub const REPLACEMENT_AGE_PENALTY: i32 = 4;

// Time management.

/// Kept on the clock for the way to the opponent, and for a busy machine.
pub const MOVE_OVERHEAD: Duration = Duration::from_millis(50);
/// A clock that is down to its overhead still gives one part in so many.
pub const LAST_RESORT_PARTS: u32 = 32;
/// The moves that a clock is spread over, where nothing says how many are left.
pub const MOVES_TO_GO: u32 = 24;
/// How many times its share one move may take...
pub const OVERRUN: u32 = 4;
/// ...within so many quarters of the clock...
pub const MOST_QUARTERS: u32 = 2;
/// ...or so many on the last move before a refill.
pub const MOST_QUARTERS_BEFORE_REFILL: u32 = 3;
/// An iteration is started within this share of a move's time, in hundredths...
pub const UNSTABLE_PERCENT: u32 = 110;
/// ...less this for each iteration that the best move has stood...
pub const STABILITY_PERCENT: u32 = 10;
/// ...up to so many.
pub const STABLE_ITERATIONS: u32 = 6;

// Guides.

/// A guide's node costs several of the search's, and it gets half of the work.
pub const GUIDE_NODE_COST: u64 = 8;
/// What a guide gets where no time limits it.
pub const UNTIMED_GUIDE_NODES: u64 = 100_000;
