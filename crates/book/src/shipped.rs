//! The books that come with the crate. docs/openings.md has the commands that build them.

use std::sync::LazyLock;

use board_core::{Checkers, Notation, Ugolki};

use crate::{Book, BookGame};

impl Book<Checkers> {
    /// The built-in book for checkers, over all the ballots. It is unpacked at its first use.
    pub fn checkers() -> &'static Book<Checkers> {
        static BOOK: LazyLock<Book<Checkers>> =
            LazyLock::new(|| unpack(include_bytes!("../books/checkers.book")));
        &BOOK
    }
}

impl Book<Ugolki> {
    /// The built-in book for Ugolki with the homes 3x3, 3x4 and 4x3, under the basic rules and
    /// `tournament`, and for 3x3 under `equalize,leave-by=40,limit=80` too. It is unpacked at its
    /// first use.
    pub fn ugolki() -> &'static Book<Ugolki> {
        static BOOK: LazyLock<Book<Ugolki>> =
            LazyLock::new(|| unpack(include_bytes!("../books/ugolki.book")));
        &BOOK
    }
}

fn unpack<P: BookGame + Notation>(bytes: &[u8]) -> Book<P> {
    Book::from_bytes(bytes).expect("a built-in book is sound")
}
