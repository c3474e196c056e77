//! What search, perft and the endgame solvers all ask of the machine: how much memory is free,
//! its CPU level, hints to its caches, thread pools, and a signal between threads. The `files`
//! feature adds `Replacement`, through which every file of the user's is saved, and `text`
//! adds `TextReader`, through which text files are read. `process` adds `Process`, through which
//! other people's programs are run.
//!
//! Programs need not depend on this crate: `search` and `perft` re-export [`Stop`].

#[doc(hidden)]
pub mod cpu;
#[cfg(feature = "table")]
#[doc(hidden)]
pub mod table;

mod available;
mod causes;
mod hints;
#[cfg(feature = "rayon")]
mod pool;
#[cfg(feature = "process")]
mod process;
#[cfg(feature = "files")]
mod replace;
mod stop;
#[cfg(feature = "text")]
mod text;
mod threads;

pub use available::available_mib;
#[doc(hidden)]
pub use causes::with_causes;
#[doc(hidden)]
pub use hints::HUGE_PAGE;
pub use hints::{prefer_huge_pages, prefetch};
#[cfg(feature = "rayon")]
#[doc(hidden)]
pub use pool::{Pool, pool};
#[cfg(feature = "process")]
pub use process::{Capture, Process};
#[cfg(feature = "files")]
pub use replace::{OtherKind, Replacement, open_stream};
pub use stop::Stop;
#[cfg(feature = "text")]
pub use text::{Encoding, TextReader, Undecodable, UnknownEncoding};
#[doc(hidden)]
pub use threads::STACK_BYTES;
pub use threads::spawn;

#[cfg(all(doctest, feature = "files"))]
#[doc = include_str!("../README.md")]
struct Readme;
