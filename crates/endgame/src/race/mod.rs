//! Shortest races of a lone Ugolki army.
//!
//! Iterative deepening from the army meets a breadth-first table around the goal. The table grows in
//! step with the search, so a short race pays for no large table. Where the goal is symmetric about
//! the a1-h8 diagonal, an army and its mirror image are one node. Two lower bounds prune: `bound` and
//! `profile`. A beam search gets a share of the work, and where its race is as short as the lower
//! bound, the last round of deepening is not needed.

mod beam;
mod bound;
mod course;
mod depths;
mod guide;
mod knowledge;
mod margin;
mod profile;
mod racer;
mod search;
mod surroundings;

pub use guide::RaceGuide;
pub use margin::Margin;
pub use racer::{RaceError, RaceEstimate, Racer};
pub use search::RaceProgress;
