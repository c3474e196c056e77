//! Neither colour has rules of its own.

use board_core::{Bitboard, Board, Outcome, Piece, Square, Ugolki, ugolki::Setup};
use proptest::prelude::*;

use crate::strategies::{checkers, seeded, ugolki};

fn assert_symmetric<P: Board>(position: P) {
    let turned = position.turned();
    assert_eq!((turned.turned(), turned.side_to_move()), (position, !position.side_to_move()));
    for square in Square::all() {
        let swapped = position.piece_at(square).map(|piece| Piece { side: !piece.side, ..piece });
        assert_eq!(turned.piece_at(square.turned()), swapped);
    }
    for mv in position.legal_moves() {
        assert_eq!(turned.play(P::turned_move(mv)), Ok(position.play_unchecked(mv).turned()));
    }
    assert_eq!(turned.count_moves(), position.count_moves());
    let swapped = position.outcome().map(|it| Outcome::win(!it.winner().unwrap(), it.reason()));
    assert_eq!(turned.outcome(), swapped);
}

/// Drops the options that tell White from Black.
fn even_handed(position: Ugolki) -> Ugolki {
    let rules = position.rules().with_equalize(false).with_leave_by(None).unwrap();
    let rules = rules.with_limit(None).unwrap().with_no_copying(None).unwrap();
    Setup::from(position).position(rules).unwrap()
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn in_checkers(position in checkers()) {
        assert_symmetric(position);
    }

    #[test]
    fn in_ugolki(position in ugolki()) {
        assert_symmetric(even_handed(position));
    }
}

#[test]
fn mirroring_swaps_files_and_ranks() {
    for square in Square::all() {
        let image = Square::new(square.rank(), square.file()).unwrap();
        assert_eq!(Bitboard::from(square).mirrored(), image.into());
    }
}
