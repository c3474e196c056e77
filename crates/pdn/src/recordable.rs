//! What records need to know about each game.

use board_core::{Board, Checkers, Position, Ugolki};

use crate::{AnyRecord, Record, tags};

/// A game that has records: [`Checkers`] or [`Ugolki`].
pub trait Recordable: Board + sealed::Sealed {}

impl Recordable for Checkers {}
impl Recordable for Ugolki {}

pub(crate) mod sealed {
    use super::{AnyRecord, Position, Record};

    pub trait Sealed: Position {
        /// The tag that names the game.
        const TAG: (&str, &str);

        /// The legal move `mv` as PDN 3.0 writes it.
        fn written(&self, mv: Self::Move) -> String;

        fn narrow(record: AnyRecord) -> Option<Record<Self>>;
    }
}

impl sealed::Sealed for Checkers {
    const TAG: (&str, &str) = (tags::GAME_TYPE, "21");

    /// A capture is written by its ends, unless another has the same.
    fn written(&self, mv: Self::Move) -> String {
        let has_twin = || {
            let mut moves = self.legal_moves().into_iter();
            moves.any(|other| other != mv && (other.from(), other.to()) == (mv.from(), mv.to()))
        };
        if mv.captured().len() > 1 && !has_twin() {
            format!("{}x{}", mv.from(), mv.to())
        } else {
            mv.to_string()
        }
    }

    fn narrow(record: AnyRecord) -> Option<Record<Checkers>> {
        match record {
            AnyRecord::Checkers(record) => Some(record),
            AnyRecord::Ugolki(_) => None,
        }
    }
}

impl sealed::Sealed for Ugolki {
    const TAG: (&str, &str) = (tags::VARIANT, "Ugolki");

    fn written(&self, mv: Self::Move) -> String {
        mv.to_string()
    }

    fn narrow(record: AnyRecord) -> Option<Record<Ugolki>> {
        match record {
            AnyRecord::Ugolki(record) => Some(record),
            AnyRecord::Checkers(_) => None,
        }
    }
}
