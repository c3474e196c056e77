//! Checkers and Ugolki positions in twelve bytes, for tables. Within one count, the depth tells the
//! rest: the side to move and the move number.

use board_batch::leaves::Packed;
use board_core::{Checkers, Position, Side, Ugolki, checkers::Bitboard, ugolki::Rule};

/// The options under which [`pack_ugolki`] keeps all that matters.
pub(crate) const PACKED_RULES: &[Rule] = &[
    Rule::Home,
    Rule::Diagonal,
    Rule::MustLeave,
    Rule::Equalize,
    Rule::LeaveBy,
    Rule::Limit,
    Rule::NoCopying,
    Rule::Blockade,
];

#[inline]
pub(crate) fn pack_checkers(position: &Checkers) -> Packed {
    let side = position.side_to_move();
    let [mover, waiter] = [side, !side].map(|side| position.pieces(side).packed());
    Packed { waiter, mover, kings: position.all_kings().packed() }
}

/// The inverse of [`pack_checkers`].
#[inline]
pub(crate) fn unpack_checkers(Packed { waiter, mover, kings }: Packed, side: Side) -> Checkers {
    let [waiter, mover, kings] = [waiter, mover, kings].map(|it| Bitboard::from_packed(it).bits());
    Checkers::from_words_unchecked([mover, waiter, kings, (side == Side::Black).into()])
}

/// The occupied squares, and which of those (at most 32) are White's. Where the homes allow it, a
/// position and its mirror image in the a1-h8 diagonal pack alike.
#[inline]
pub(crate) fn pack_ugolki(position: &Ugolki) -> (u32, u32, u32) {
    let home = position.rules().home().squares(Side::White);
    let men = [position.occupied(), position.men(Side::White)];
    let mut bits = men.map(|set| set.bits());
    if home.mirrored() == home {
        bits = bits.min(men.map(|set| set.mirrored().bits()));
    }
    let [occupied, mut white] = bits;
    let mut colours = 0;
    while white != 0 {
        colours |= 1_u32.wrapping_shl((occupied & (white - 1) & !white).count_ones());
        white &= white - 1;
    }
    (occupied as u32, (occupied >> 32) as u32, colours)
}
