//! The three-move ballots of American checkers, worked out from the rules.

use std::collections::HashSet;

use board_core::{Checkers, Position, checkers::Move};

const PLIES: usize = 3;

/// A man is lost outright if one quiet move wins it, whatever the reply.
const SHOT_PLIES: usize = 2;

/// The numbers of the ballots that the American Checker Federation bars as lost.
const BARRED: [u8; 18] =
    [3, 13, 26, 35, 44, 45, 48, 52, 77, 88, 94, 109, 114, 137, 145, 156, 168, 171];

/// Where two lines reach a position, its ballot has the lower first move, but for these.
const HIGHER_MOVE_FIRST: [&str; 15] = [
    "9-14 22-18 14-17",
    "10-14 22-18 6-10",
    "10-14 23-19 6-10",
    "10-14 24-19 6-10",
    "10-14 24-20 6-10",
    "10-15 21-17 9-13",
    "10-15 22-17 9-14",
    "11-15 21-17 9-13",
    "11-15 23-19 9-13",
    "11-15 23-19 9-14",
    "11-16 21-17 9-13",
    "11-16 24-20 16-19",
    "12-16 21-17 9-13",
    "12-16 24-20 8-12",
    "12-16 24-20 10-15",
];

/// One of the 174 openings from which a three-move tournament draws.
///
/// ```
/// use board_book::Openings;
///
/// let ballot = &Openings::checkers().ballots()[67];
/// assert_eq!((ballot.number(), ballot.moves()), (68, "10-14 22-18 12-16"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ballot {
    number: u8,
    moves: String,
}

impl Ballot {
    /// Its number in the American Checker Federation's list, from 1.
    pub const fn number(&self) -> u8 {
        self.number
    }

    /// Its three moves, as [`Game::play_all`](board_core::Game::play_all) takes them.
    pub fn moves(&self) -> &str {
        &self.moves
    }

    /// Whether tournaments leave it out, because it loses.
    pub fn is_barred(&self) -> bool {
        BARRED.contains(&self.number)
    }
}

/// Moves from the start, and the position after them.
struct Line {
    moves: Vec<Move>,
    end: Checkers,
}

impl Line {
    fn continuations(&self) -> Vec<Line> {
        let continued = |mv: Move| Line {
            moves: [&self.moves[..], &[mv]].concat(),
            end: self.end.play_unchecked(mv),
        };
        self.end.legal_moves().into_iter().map(continued).collect()
    }

    fn text(&self) -> String {
        self.moves.iter().map(Move::to_string).collect::<Vec<_>>().join(" ")
    }

    fn squares(&self) -> Vec<[u8; 2]> {
        self.moves.iter().map(|mv| [mv.from().number(), mv.to().number()]).collect()
    }
}

/// Every position after three moves in which neither side loses a man outright, by its number.
pub(crate) fn all() -> Vec<(Ballot, Checkers)> {
    let mut lines = vec![Line { moves: Vec::new(), end: Checkers::START }];
    for _ in 0..PLIES {
        lines = lines.iter().flat_map(Line::continuations).collect();
    }
    lines.retain(|line| !loses_a_man(&line.end));

    lines.sort_by_cached_key(|line| (!HIGHER_MOVE_FIRST.contains(&&*line.text()), line.squares()));
    let mut reached = HashSet::new();
    lines.retain(|line| reached.insert(line.end));

    lines.sort_by_cached_key(Line::squares);
    (1..)
        .zip(lines)
        .map(|(number, line)| (Ballot { number, moves: line.text() }, line.end))
        .collect()
}

/// Whether either side loses a man outright.
pub(crate) fn loses_a_man(position: &Checkers) -> bool {
    material_lead(position, SHOT_PLIES, -1, 1) != 0
}

/// The mover's lead in pieces after `quiet_plies` of best play and all the compulsory captures,
/// found by alpha-beta: it is exact only between `alpha` and `beta`.
fn material_lead(position: &Checkers, quiet_plies: usize, mut alpha: isize, beta: isize) -> isize {
    let side = position.side_to_move();
    if quiet_plies == 0 && position.capturers(side).is_empty() {
        return position.pieces(side).len() as isize - position.pieces(!side).len() as isize;
    }
    position.for_each_move(|mv| {
        if alpha < beta {
            let left = quiet_plies - usize::from(!mv.is_capture());
            alpha = alpha.max(-material_lead(&position.play_unchecked(mv), left, -beta, -alpha));
        }
    });
    alpha
}
