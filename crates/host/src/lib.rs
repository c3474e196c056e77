//! What search, perft and the endgame solvers all ask of the machine: how much memory is free,
//! hints to its caches, new threads, and a signal between them.
//!
//! Programs need not depend on this crate: `search` and `perft` re-export [`Stop`].

mod available;
mod hints;
mod stop;
mod threads;

pub use available::available_mib;
pub use hints::{prefer_huge_pages, prefetch};
pub use stop::Stop;
pub use threads::spawn;
