//! The books that come with the crate. To build new ones, which takes about an hour of one core, delete
//! the files in `books/` and run there:
//!
//! ```sh
//! board book build checkers --file checkers.book --positions 50000
//! board book build ugolki --file ugolki.book --positions 1 --nodes 500000
//! board book build ugolki --file ugolki.book --positions 3000 --nodes 500000 --rules tournament
//! ```

use std::sync::LazyLock;

use board_core::{Checkers, Notation, Ugolki};

use crate::Book;

impl Book<Checkers> {
    /// The built-in book for checkers, over all the ballots. It is unpacked at its first use.
    pub fn checkers() -> &'static Book<Checkers> {
        static BOOK: LazyLock<Book<Checkers>> =
            LazyLock::new(|| unpack(include_bytes!("../books/checkers.book")));
        &BOOK
    }
}

impl Book<Ugolki> {
    /// The built-in book for Ugolki with the 3x3 home, under the basic rules and under
    /// `tournament`. It is unpacked at its first use.
    pub fn ugolki() -> &'static Book<Ugolki> {
        static BOOK: LazyLock<Book<Ugolki>> =
            LazyLock::new(|| unpack(include_bytes!("../books/ugolki.book")));
        &BOOK
    }
}

fn unpack<P: Notation>(bytes: &[u8]) -> Book<P> {
    Book::from_bytes(bytes).expect("a built-in book is sound")
}
