//! The 11-man ballots of American checkers, worked out from their rule.

use board_core::{
    Checkers, Piece, Position, Side,
    checkers::{Setup, Square},
};

use crate::ballot;

/// Black's two front rows, from which a man is taken.
const FRONT_ROWS: std::ops::RangeInclusive<u8> = 5..=12;

/// The openings that CheckerBoard's list leaves out, besides those that lose a man outright. A
/// search gives Black two thirds of a man or more in each.
const ALSO_LOST: [&str; 5] = [
    "B:W17,22,23,24,25,26,27,29,30,31,32:B1,2,3,4,5,6,8,9,10,12,15",
    "B:W17,22,23,24,25,26,27,29,30,31,32:B1,2,3,4,6,7,8,9,10,12,15",
    "B:W17,22,23,24,25,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,10,11,13",
    "B:W18,21,22,24,25,26,28,29,30,31,32:B1,2,3,4,5,6,7,10,11,12,14",
    "B:W18,21,22,24,25,26,28,29,30,31,32:B1,2,3,4,6,7,8,10,11,12,14",
];

/// One of the 2,500 openings of 11-man ballot checkers. Each side gives up a man of its two front
/// rows, and makes a move with another.
///
/// ```
/// use board_book::ElevenManBallot;
///
/// let ballots = ElevenManBallot::all();
/// assert_eq!(ballots.len(), 2_500);
/// assert_eq!(ballots.iter().filter(|it| !it.is_barred()).count(), 2_400);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ElevenManBallot(Checkers);

impl ElevenManBallot {
    /// Every ballot, each position once.
    pub fn all() -> Vec<ElevenManBallot> {
        let armies = black_armies();
        let pairs = armies.iter().flat_map(|black| armies.iter().map(move |white| (black, white)));
        let position = |(black, white): (&Vec<Square>, &Vec<Square>)| {
            let placed = black.iter().map(|&square| (square, Side::Black));
            let placed = placed.chain(white.iter().map(|square| (square.turned(), Side::White)));
            let setup = placed.fold(Setup::empty(Side::Black), |setup, (square, side)| {
                setup.with(square, Some(Piece::man(side)))
            });
            setup.position().ok()
        };
        pairs.filter_map(position).map(ElevenManBallot).collect()
    }

    /// The position after both moves, with Black to play.
    pub const fn position(&self) -> Checkers {
        self.0
    }

    /// Whether matches leave it out, because it loses.
    pub fn is_barred(&self) -> bool {
        ballot::loses_a_man(&self.0) || ALSO_LOST.contains(&&*self.0.to_string())
    }
}

/// The 50 ways in which Black's men can stand after its removal and its move.
fn black_armies() -> Vec<Vec<Square>> {
    let is_in_front = |square: &Square| FRONT_ROWS.contains(&square.number());
    let mut armies = Vec::new();
    for removed in Square::all().filter(is_in_front) {
        let reduced = Setup::from(Checkers::START).with(removed, None).position();
        let Ok(reduced) = reduced else { continue };
        for mv in reduced.legal_moves().into_iter().filter(|mv| is_in_front(&mv.from())) {
            let army = reduced.play_unchecked(mv).pieces(Side::Black).into_iter().collect();
            if !armies.contains(&army) {
                armies.push(army);
            }
        }
    }
    armies
}
