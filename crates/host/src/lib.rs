//! What search, perft and the endgame solvers all ask of the machine: how much memory is free,
//! its CPU level, hints to its caches, thread pools, and a signal between threads.
//!
//! Programs need not depend on this crate: `search` and `perft` re-export [`Stop`].

#[doc(hidden)]
pub mod cpu;

mod available;
mod hints;
#[cfg(feature = "rayon")]
mod pool;
mod stop;
mod threads;

pub use available::available_mib;
#[doc(hidden)]
pub use hints::HUGE_PAGE;
pub use hints::{prefer_huge_pages, prefetch};
#[cfg(feature = "rayon")]
#[doc(hidden)]
pub use pool::{Pool, pool};
pub use stop::Stop;
pub use threads::spawn;
