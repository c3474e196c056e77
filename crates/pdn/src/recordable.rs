//! The games that the reader knows by itself.

use board_core::{Board, Checkers, Position, Ugolki};

use crate::{AnyRecord, Record};

/// A game that a [`Reader`](crate::Reader) recognises, however loosely it is written: [`Checkers`]
/// or [`Ugolki`].
///
/// Any other game with a [`Notation`](board_core::Notation) has records too, and is read by
/// [`Reader::records_as`](crate::Reader::records_as).
pub trait Recordable: Board + sealed::Sealed {}

impl Recordable for Checkers {}
impl Recordable for Ugolki {}

impl<P: Recordable> From<Record<P>> for AnyRecord {
    fn from(record: Record<P>) -> AnyRecord {
        P::widen(record)
    }
}

pub(crate) mod sealed {
    use super::{AnyRecord, Position, Record};

    pub trait Sealed: Position {
        fn narrow(record: AnyRecord) -> Option<Record<Self>>;
        fn widen(record: Record<Self>) -> AnyRecord;
    }
}

impl sealed::Sealed for Checkers {
    fn widen(record: Record<Checkers>) -> AnyRecord {
        AnyRecord::Checkers(record)
    }

    fn narrow(record: AnyRecord) -> Option<Record<Checkers>> {
        match record {
            AnyRecord::Checkers(record) => Some(record),
            AnyRecord::Ugolki(_) => None,
        }
    }
}

impl sealed::Sealed for Ugolki {
    fn widen(record: Record<Ugolki>) -> AnyRecord {
        AnyRecord::Ugolki(record)
    }

    fn narrow(record: AnyRecord) -> Option<Record<Ugolki>> {
        match record {
            AnyRecord::Ugolki(record) => Some(record),
            AnyRecord::Checkers(_) => None,
        }
    }
}
