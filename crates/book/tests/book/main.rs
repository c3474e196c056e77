//! Names, ballots and books, through the public API.

mod building;
mod choosing;
mod files;
mod openings;
mod shipped;
mod symmetry;

use board_book::{Book, BookGame, Builder, Stop, search::Playable};

/// A builder whose searches take no time.
fn quick<P: Playable + BookGame>() -> Builder<P> {
    Builder::default().with_nodes(300.try_into().unwrap()).with_threads(1)
}

fn grown<P: Playable<Evaluator: Sync> + BookGame>(start: P, positions: usize) -> Book<P> {
    let mut book = Book::new();
    quick().grow(&mut book, &[start], positions, &Stop::new(), |_| {}).unwrap();
    book
}
