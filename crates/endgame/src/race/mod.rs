//! Shortest races of a lone Ugolki army. docs/races.md describes the method.

mod beam;
mod bound;
mod course;
mod depths;
mod guide;
mod knowledge;
mod profile;
mod racer;
mod search;
mod surroundings;

pub use guide::RaceGuide;
pub use racer::{RaceError, Racer};
pub use search::RaceProgress;
