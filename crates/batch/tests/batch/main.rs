//! The three calls on every back end, against the single-position calls.

mod moves;
mod playouts;
mod positions;
mod statistics;

use board_batch::{Backend, Batch};

/// Each back end on one thread, and the fastest on three.
fn batches() -> Vec<Batch> {
    let on_one = Backend::available().map(|backend| Batch::new().with_backend(backend).unwrap());
    on_one.chain([Batch::new().with_threads(3).unwrap()]).collect()
}
