//! A checkers evaluation from the textbook: material, the back row, the centre and free moves.

use board_core::{Checkers, Position, Side, Square, checkers::Bitboard};
use board_host::cpu::with_bit_instructions;

const MAN: i32 = 100;
const KING: i32 = 130;
const BACK_ROW_GUARD: i32 = 7;
const CENTRAL_MAN: i32 = 4;
const CENTRAL_KING: i32 = 6;
const KING_ON_EDGE: i32 = -6;
const FREE_STEP: i32 = 2;
/// A lead is worth this much more, shared among the pieces on the board, so the leader trades.
const TRADE_DOWN: i32 = 2;
/// With so few pieces, men run for the crown and the leader's kings close in.
const ENDING: usize = 10;
const ADVANCE: i32 = 2;
const KING_DISTANCE: i32 = -3;

// Progress in a won ending. Any capture or man's move that keeps the win brings it nearer.
const PIECE_GONE: i32 = 400;
const ENEMY_GONE: i32 = 300;
const ROW_TO_CROWN: i32 = -30;
const ENEMY_ROW_TO_CROWN: i32 = -8;
const ENEMY_STEP: i32 = -4;

const fn squares(numbers: &[u8]) -> Bitboard {
    let mut bits = 0;
    let mut rest = numbers;
    while let [number, others @ ..] = rest {
        bits |= 1 << board_core::checkers::Square::new(*number).unwrap().index();
        rest = others;
    }
    Bitboard::from_bits(bits)
}

// As Black sees them.
const GUARDS: Bitboard = squares(&[1, 2, 3]);
const CENTRE: Bitboard = squares(&[10, 11, 14, 15, 18, 19, 22, 23]);
const EDGE: Bitboard = squares(&[2, 3, 4, 12, 13, 20, 21, 29, 30, 31]);

pub fn evaluate(position: &Checkers) -> i32 {
    with_bit_instructions(
        #[inline(always)]
        || score(position),
    )
}

#[inline(always)]
fn score(position: &Checkers) -> i32 {
    let side = position.side_to_move();
    let lead = material(position, side) - material(position, !side);
    let pieces = position.occupied().len();
    let mut score = lead + lead * TRADE_DOWN / pieces.max(1) as i32;
    score += placement(position, side) - placement(position, !side);
    if pieces <= ENDING && lead.abs() >= MAN / 2 {
        score += lead.signum() * pursuit(position, if lead > 0 { side } else { !side });
    }
    score
}

/// How near `winner` is to the end of a game that it is known to win.
pub fn progress(position: &Checkers, winner: Side) -> i32 {
    let rows_to_crown = |side: Side| -> i32 {
        let men =
            if side == Side::Black { position.men(side) } else { position.men(side).turned() };
        men.iter().map(|man| 7 - i32::from(man.number() - 1) / 4).sum()
    };
    let enemy_kings = position.kings(!winner).bits();
    let around = enemy_kings << 4 | enemy_kings << 5 | enemy_kings >> 4 | enemy_kings >> 5;
    PIECE_GONE * (ENDING as i32 - count(position.occupied()))
        - ENEMY_GONE * count(position.pieces(!winner))
        + material(position, winner)
        + ROW_TO_CROWN * rows_to_crown(winner)
        + ENEMY_ROW_TO_CROWN * rows_to_crown(!winner)
        + ENEMY_STEP * count(Bitboard::from_bits(around) & !position.occupied())
        + CENTRAL_KING
            * (count(position.kings(winner) & CENTRE) - count(position.kings(!winner) & CENTRE))
        + pursuit(position, winner)
}

#[inline(always)]
fn count(squares: Bitboard) -> i32 {
    squares.len() as i32
}

#[inline(always)]
fn material(position: &Checkers, side: Side) -> i32 {
    MAN * count(position.men(side)) + KING * count(position.kings(side))
}

#[inline(always)]
fn placement(position: &Checkers, side: Side) -> i32 {
    let view = |squares: Bitboard| if side == Side::Black { squares } else { squares.turned() };
    let men = view(position.men(side));
    let kings = view(position.kings(side));
    let empty = view(!position.occupied());
    let all = (men | kings).bits();
    let steps = [all << 4, all << 5, kings.bits() >> 4, kings.bits() >> 5];
    let mut free_steps = 0;
    for to in steps {
        free_steps += count(Bitboard::from_bits(to) & empty);
    }

    let mut score = FREE_STEP * free_steps
        + CENTRAL_MAN * count(men & CENTRE)
        + CENTRAL_KING * count(kings & CENTRE)
        + KING_ON_EDGE * count(kings & EDGE);
    if position.occupied().len() <= ENDING {
        score += ADVANCE * men.iter().map(|man| i32::from(man.number() - 1) / 4).sum::<i32>();
    } else if !position.men(!side).is_empty() {
        score += BACK_ROW_GUARD * count(men & GUARDS);
    }
    score
}

/// Draws each of the leader's kings towards the nearest enemy piece.
#[inline(always)]
fn pursuit(position: &Checkers, leader: Side) -> i32 {
    let gap = |a: Square, b: Square| a.file().abs_diff(b.file()).max(a.rank().abs_diff(b.rank()));
    let nearest = |king| position.pieces(!leader).iter().map(|prey| gap(king, prey.into())).min();
    let gaps = position.kings(leader).iter().filter_map(|king| nearest(king.into()));
    KING_DISTANCE * gaps.map(i32::from).sum::<i32>()
}
