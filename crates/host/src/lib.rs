//! What search, perft and the endgame solvers all ask of the machine: how much memory is free,
//! its CPU level, hints to its caches, thread pools, and a signal between threads.
//!
//! Programs need not depend on this crate: `search` and `perft` re-export [`Stop`].

pub mod cpu;

mod available;
mod hints;
#[cfg(feature = "rayon")]
mod pool;
mod stop;
mod threads;

pub use available::available_mib;
pub use hints::{HUGE_PAGE, prefer_huge_pages, prefetch};
#[cfg(feature = "rayon")]
pub use pool::{Pool, pool};
pub use stop::Stop;
pub use threads::spawn;
